"""Rulings, exact odds and auditable roll logs for tabletop games."""
