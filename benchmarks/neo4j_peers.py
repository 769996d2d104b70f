"""The usual ways to move a network into and out of Neo4j, as each library's manual gives them."""

from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
import pandas as pd
import py2neo
from py2neo import bulk

from propagene.queries.database import Login

BATCH = 10_000
CONSTRAINT = "CREATE CONSTRAINT FOR (p:Protein) REQUIRE p.id IS UNIQUE"
MERGE_NODES = "UNWIND $rows AS row MERGE (:Protein {id: row.id})"
MERGE_EDGES = """
UNWIND $rows AS row
MATCH (a:Protein {id: row.a}), (b:Protein {id: row.b})
MERGE (a)-[link:INTERACTS_WITH]->(b)
SET link.score = row.score
"""
EDGES = "MATCH (a:Protein)-[link:INTERACTS_WITH]->(b:Protein) RETURN a.id, b.id, link.score"


def load_with_merge(network: str, login: Login) -> None:
    nodes, edges = _read(network)
    with _session(login) as session:
        session.run(CONSTRAINT).consume()
        for query, table in ((MERGE_NODES, nodes), (MERGE_EDGES, edges)):
            for batch in _batches(table):
                session.run(query, rows=batch.to_dict("records")).consume()


def load_with_py2neo(network: str, login: Login) -> None:
    nodes, edges = _read(network)
    key = ("Protein", "id")
    with _graph(login) as graph:
        graph.run(CONSTRAINT)
        for batch in _batches(nodes):
            bulk.create_nodes(graph.auto(), batch.to_dict("records"), labels={"Protein"})
        for batch in _batches(edges):
            rows = [(a, {"score": score}, b) for a, b, score in batch.itertuples(index=False)]
            bulk.create_relationships(graph.auto(), rows, "INTERACTS_WITH", key, key)


def pull_with_driver(login: Login) -> pd.DataFrame:
    with _session(login) as session:
        return session.run(EDGES).to_df()


def pull_with_py2neo(login: Login) -> pd.DataFrame:
    with _graph(login) as graph:
        return graph.run(EDGES).to_data_frame()


LOADERS = {"driver, batched UNWIND and MERGE": load_with_merge, "py2neo.bulk": load_with_py2neo}
PULLERS = {"driver, to_df": pull_with_driver, "py2neo, to_data_frame": pull_with_py2neo}


def _read(network: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    edges = pd.read_csv(network, sep="\t", header=None, usecols=range(3), dtype={0: str, 1: str})
    edges.columns = ["a", "b", "score"]
    return pd.DataFrame({"id": pd.concat([edges["a"], edges["b"]]).unique()}), edges


def _batches(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (table[start : start + BATCH] for start in range(0, len(table), BATCH))


@contextmanager
def _session(login: Login) -> Iterator[neo4j.Session]:
    auth = (login.username, login.password)
    with (
        neo4j.GraphDatabase.driver(login.uri, auth=auth, telemetry_disabled=True) as driver,
        driver.session(database=login.database) as session,
    ):
        yield session


@contextmanager
def _graph(login: Login) -> Iterator[py2neo.Graph]:
    graph = py2neo.Graph(login.uri, name=login.database, auth=(login.username, login.password))
    try:
        yield graph
    finally:
        graph.service.connector.close()
