"""The service over HTTP: REST, GraphQL, their contracts, and the limits on both."""
