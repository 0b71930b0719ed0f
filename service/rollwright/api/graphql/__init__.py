"""The GraphQL API: the same use cases as REST, under a schema derived from the same models."""

from rollwright.api.graphql.view import ENDPOINTS

__all__ = ["ENDPOINTS"]
