"""Clusters of the interaction network: finding, naming and scoring them."""
