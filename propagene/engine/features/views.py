"""Each source as a profile of every protein, whose cosines are a kernel. No label touches them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from propagene.data.ontology import ASPECTS
from propagene.engine.core.evidence import Evidence, reused
from propagene.engine.core.sources import Groups, Hits, Network, SimilarityNetwork, Source, Vectors
from propagene.engine.features.links import MAX_LINKS, links_of, relative_scores, walks
from propagene.engine.linalg.matrices import Dense, Rows, Sparse, divide, normalise_rows, scale
from propagene.engine.linalg.products import dense_product
from propagene.engine.linalg.pruning import strongest

# The sources of the views that draw on all the networks, and on all the links.
FUSED, LINKED = "(networks)", "(links)"
COMMON_SHARE = 0.2  # a term that more proteins have says little, and makes the products slow
BIT_SCORE_POWER = 3  # the power of the bit score by which a hit votes

# The name of a network, the sign of the scores that are meant, and their weight.
type NetworkWeights = tuple[tuple[str, int, float], ...]


@dataclass(frozen=True, eq=False)
class View:
    """One source's profile of each protein: a row of length 1, or of zeros if it has none."""

    name: str
    source: str
    profiles: Sparse | Dense
    votes: bool = True

    def among(self, columns: Rows) -> Similarity:
        others = self.profiles[columns].T
        return Similarity(self, Sparse(others) if sparse.issparse(others) else others)


@dataclass(frozen=True, eq=False)
class Similarity:
    """A view's similarity to a fixed set of proteins: a positive semidefinite kernel in [0, 1]."""

    view: View
    others: Sparse | Dense

    def __call__(self, rows: Rows) -> Dense:
        own = self.view.profiles[rows]
        if isinstance(own, sparse.sparray):
            return dense_product(own, self.others)
        cosines = own @ self.others
        for _ in range(2):
            cosines *= cosines
        return cosines


@dataclass(frozen=True, eq=False)
class Views:
    """The views of all that is loaded, and the links of the sources that have some, by source."""

    views: list[View]
    links: Mapping[str, Sparse]
    networks: list[str]


def networks_of(evidence: Evidence) -> list[Network]:
    """List the networks whose scores are on one scale, and so can be fused."""
    return [
        source
        for source in evidence.loaded
        if isinstance(source, Network) and not isinstance(source, SimilarityNetwork)
    ]


def signed_part(network: Network, sign: int) -> Sparse:
    """Give the squares of the network's positive scores, or of its negative ones."""
    return (sign * network.weights).maximum(0).power(2)


@reused
def views_of(evidence: Evidence, weights: NetworkWeights | None = None) -> Views:
    """Build the views. Networks with no weight are left out; by default, each has weight 1."""
    networks = {network.name: network for network in networks_of(evidence)}
    if weights is None:
        weights = tuple((name, 1, 1.0) for name in networks)
    parts = [(name, signed_part(networks[name], sign), weight) for name, sign, weight in weights]
    names = list(dict.fromkeys(name for name, *_ in parts))
    others = [source for source in evidence.loaded if source.name not in networks]
    views, linking = [], others
    if parts:
        squares = Sparse(sum(weight * part for _, part, weight in parts))
        fused = Network(names[0] if len(names) == 1 else FUSED, FUSED, squares.sqrt())
        views, linking = list(_network_views(fused)), [fused, *others]
    links = {s.name: found for s in linking if (found := links_of(s)) is not None}
    if len(parts) > 1:
        views += [
            View(f"partners {n}", name, _partners(part)) for n, (name, part, _) in enumerate(parts)
        ]
    views += [view for source in others for view in _own_views(source)]
    if links:
        views.append(View("all links", LINKED, _visits(walks(links.values()))))
    if len(names) > 1:
        totals = divide(1, squares.sum(axis=1) + 1)
        for name, part, weight in parts:
            links[name] = links.get(name, 0) + scale(part, max(weight, 0.01) * totals)
    return Views(views, links, names)


def idf_weighted(memberships: Sparse) -> Sparse:
    """Weigh each column by its inverse document frequency, and scale the rows to length 1."""
    rarity = np.log1p(divide(memberships.shape[0], memberships.sum(axis=0)))
    return _unit(scale(memberships, columns=rarity))


def term_profiles(terms: list[Sparse]) -> Sparse:
    """Join matrices of proteins by terms into profiles, without the commonest terms."""
    joined = sparse.hstack(terms, "csr")
    counts = joined.count_nonzero(axis=0)
    most = max(100, COMMON_SHARE * np.count_nonzero(np.diff(joined.indptr)))
    return idf_weighted(joined[:, (counts > 0) & (counts <= most)])


def transferred_terms(hits: Hits, aspect: str) -> Sparse:
    """Give each term's share of a protein's hits, proteins by the terms of ``hits.labels``."""
    labels = hits.labels(aspect)
    weights = scale(hits.memberships.power(BIT_SCORE_POWER), columns=labels.is_donor)
    return normalise_rows(weights) @ labels.matrix


def _network_views(network: Network) -> Iterator[View]:
    yield View("partners", network.name, _partners(network.weights.power(2)))
    if (links := links_of(network)) is not None:
        yield View("walk", network.name, _visits(walks([links])))
    angles = 0.4 * np.log1p(network.weights.sum(axis=1))
    yield View("degree", network.name, np.column_stack([np.cos(angles), np.sin(angles)]), False)


def _own_views(source: Source) -> Iterator[View]:
    match source:
        case SimilarityNetwork():
            yield View("scores", source.name, _unit(relative_scores(source).power(0.3)))
        case Hits():
            yield View("hits", source.name, idf_weighted(source.memberships.power(0.3) / 4))
            terms = [strongest(transferred_terms(source, aspect), 100) for aspect in ASPECTS]
            yield View("terms", source.name, term_profiles(terms))
        case Groups():
            yield View("groups", source.name, idf_weighted(source.memberships))
        case Vectors():
            yield View("vectors", source.name, _standardised(source.vectors))


def _partners(squares: Sparse) -> Sparse:
    strong = strongest(squares, 2 * MAX_LINKS)
    return idf_weighted(strong + sparse.diags_array(strong.max(axis=1).toarray()))


def _unit(profiles: Sparse) -> Sparse:
    return scale(profiles, divide(1, np.sqrt(profiles.power(2).sum(axis=1))))


def _visits(visits: Sparse) -> Sparse:
    """Damp the visit weights, and down-weight the proteins that many walks visit."""
    roots = visits.sqrt()
    return _unit(scale(roots, columns=(1 + roots.sum(axis=0)) ** -0.5))


def _standardised(vectors: Dense) -> Dense:
    """Standardise each dimension, and add one that moves the cosines into [0, 1]."""
    given = vectors.any(axis=1)
    scores = divide(vectors[given] - vectors[given].mean(axis=0), vectors[given].std(axis=0))
    profiles = np.zeros((len(vectors), vectors.shape[1] + 1), np.float32)
    profiles[given, 1:] = divide(scores, np.linalg.norm(scores, axis=1, keepdims=True))
    profiles[given, 0] = 1
    return profiles / np.float32(np.sqrt(2))
