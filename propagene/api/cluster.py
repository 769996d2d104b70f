"""Clustering the network, and naming the clusters."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from propagene.data.dataset import Dataset
from propagene.engine.clustering.agreement import agreement
from propagene.engine.clustering.methods import CLUSTERERS
from propagene.engine.core.task import Proteome
from propagene.engine.genesets.enrichment import cluster_enrichment
from propagene.engine.linalg.matrices import Sparse, from_entries
from propagene.engine.methods import configure
from propagene.errors import InputError
from propagene.workflow.inputs import Data, dataset_of

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Clusters, numbered from 1.

    Attributes
    ----------
    members
        ``protein``, ``cluster``, ``protein_name`` and the cluster's ``name``, which is its most
        enriched term of each aspect.
    enrichment
        Each cluster's enriched terms, with ``p_value`` and ``q_value`` (at most 0.05).
    figures
        Counts, the method's thresholds, and the agreement with the loaded complexes, which no
        clustering method sees.

    Examples
    --------
    >>> propagene.run_clustering(dataset, method="leiden").figures["n_proteins"]
    300
    """

    members: pd.DataFrame
    enrichment: pd.DataFrame
    figures: dict[str, float]

    def __str__(self) -> str:
        return f"{self.figures['n_proteins']:,} proteins in {self.figures['n_clusters']:,} clusters"

    def __repr__(self) -> str:
        return f"<Clustering: {self}>"


def cluster(
    data: Data, *, method: str = "funpred", settings: Mapping[str, Any] | None = None, seed: int = 0
) -> pd.DataFrame:
    """Cluster the network, and name each cluster by its enriched terms. A database stores them.

    Parameters
    ----------
    data
        A dataset or a database.
    method, settings
        ``"funpred"``, which clusters the dense core, with a ``level`` of low, medium or high; or
        ``"leiden"`` or ``"louvain"``, with a ``resolution``.
    seed
        The same seed gives the same clusters.

    Returns
    -------
    pandas.DataFrame
        One row per clustered protein: ``protein``, ``cluster``, ``protein_name`` and ``name``.

    References
    ----------
    Saha et al., PeerJ 7:e6830 (2019); Blondel et al., J Stat Mech P10008 (2008), for Louvain;
    Traag et al., Sci Rep 9:5233 (2019), for Leiden.

    Examples
    --------
    >>> members = propagene.cluster(dataset, method="leiden", settings={"resolution": 2})
    >>> members["protein"].is_unique
    True
    """
    return run_clustering(data, method=method, settings=settings, seed=seed).members


def run_clustering(
    data: Data, *, method: str = "funpred", settings: Mapping[str, Any] | None = None, seed: int = 0
) -> Clustering:
    """Do as :func:`cluster` does, and return the enriched terms and the figures too.

    Parameters
    ----------
    data, method, settings, seed
        As for :func:`cluster`.

    Returns
    -------
    Clustering

    Examples
    --------
    >>> enriched = propagene.run_clustering(dataset, method="leiden").enrichment
    >>> bool(enriched["q_value"].max() <= 0.05)
    True
    """
    if method.lower() not in CLUSTERERS:
        raise InputError(f"Cluster with one of {', '.join(CLUSTERERS)}, not {method!r}.")
    clusterer, dataset = configure(CLUSTERERS[method.lower()], settings or {}), dataset_of(data)
    if dataset.interactions.empty:
        raise InputError("Clustering needs interactions. Load ``interactions`` too.")
    proteome = Proteome.from_dataset(dataset, network_only=True)
    evidence = proteome.evidence
    partition = clusterer.partition(evidence, seed)
    rows = np.flatnonzero(partition.cluster_of >= 0)
    numbers = partition.cluster_of[rows] + 1
    clusters = from_entries(numbers, rows, (int(numbers.max(initial=0)) + 1, evidence.n_proteins))
    enrichment = cluster_enrichment(clusters, proteome.labels.values())
    members = pd.DataFrame({"protein": evidence.proteins[rows], "cluster": numbers})
    members["protein_name"] = dataset.names[members["protein"]].array
    members["name"] = _names(enrichment).reindex(numbers).fillna("").array
    figures = {"n_proteins": len(rows), "n_clusters": len(set(numbers)), **partition.figures}
    clustering = Clustering(
        members.sort_values(["cluster", "protein"], ignore_index=True),
        enrichment,
        figures | agreement(clusters, Sparse(evidence.complexes.T)),
    )
    logger.info("%s: %s.", clusterer.name, clustering)
    if not isinstance(data, Dataset):
        from propagene.queries.derived import store_clusters

        parameters = clusterer.parameters | {"seed": seed}
        run = store_clusters(data, clustering.members, clusterer.name, parameters)
        logger.info("Stored as run %s.", run)
    return clustering


def _names(enrichment: pd.DataFrame) -> pd.Series:
    best = enrichment.drop_duplicates(["cluster", "aspect"])
    names = best["term_name"].where(best["term_name"] != "", best["term"])
    return names.groupby(best["cluster"]).agg("; ".join).astype("str")
