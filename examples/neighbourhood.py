"""Load the synthetic organism into a Neo4j of its own, and take a subgraph out of it."""

import networkx as nx

import propagene
from propagene.example import write_example

with propagene.connect(project="synthetic/neo4j") as database:
    try:
        propagene.load(propagene.read(**write_example("synthetic")), database, replace=True)
        print(propagene.query(database, "weights", protein="SYN00001").head())
        graph = propagene.to_networkx(database, around="SYN00001", steps=2)
        print(graph, "has a mean clustering coefficient of", round(nx.average_clustering(graph), 2))
    finally:
        database.server.stop()
