"""All the Cypher, one file a query, and the typed functions that run it."""
