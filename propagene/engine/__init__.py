"""The arithmetic: matrices, methods, clustering and evaluation. No files, Cypher or terminal."""
