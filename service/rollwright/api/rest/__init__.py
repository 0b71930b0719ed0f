"""The REST routes."""

from rollwright.api.rest import campaigns, log, operations, probes

ENDPOINTS = (*operations.endpoints(), *campaigns.ENDPOINTS, *log.ENDPOINTS, *probes.ENDPOINTS)
