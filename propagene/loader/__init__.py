"""Files into a dataset, and a dataset into Neo4j."""
