"""The REST routes."""

from rollwright.api.rest import campaigns, log, operations, probes, tables

ENDPOINTS = (
    *operations.endpoints(),
    *tables.ENDPOINTS,
    *campaigns.ENDPOINTS,
    *log.ENDPOINTS,
    *probes.ENDPOINTS,
)
