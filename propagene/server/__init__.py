"""Provisions, starts and stops the private Neo4j."""
