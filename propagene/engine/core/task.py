"""What a method is given: the evidence, the visible labels and the targets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from propagene.data.dataset import Dataset
from propagene.engine.core.evidence import Evidence, without
from propagene.engine.core.labels import Labels
from propagene.engine.linalg.matrices import Mask, Rows, binary
from propagene.engine.parallel import SERIAL, Workers
from propagene.errors import InputError

# Two sources are a protein's own annotations, and so are hidden with it.
OTHER_ASPECTS, ELECTRONIC = "other_aspects", "electronic"


@dataclass(frozen=True, eq=False)
class Task:
    """Predict one aspect's terms for some proteins.

    Attributes
    ----------
    evidence
        The sorted ids as ``proteins``, and sparse matrices with a row for each: ``adjacency``,
        ``weights`` (the interactions' scores), ``domains`` and ``complexes``. ``sources`` has
        every source by name.
    labels
        The visible labels of the aspect to predict: the ``terms``, and a ``matrix`` of proteins by
        terms that is closed over the hierarchy.
    targets
        Rows of the evidence, in rising order.
    context
        The visible labels of the other aspects.
    seed
        For whatever the method draws at random.
    workers
        Where a method may run the pieces of its fit.

    Examples
    --------
    >>> class Partners(propagene.Vote):
    ...     def fit(self, task):
    ...         print(task.labels.aspect, task.evidence.adjacency.shape, len(task.targets))
    ...         super().fit(task)
    ...     def similarity(self, targets):
    ...         return self.task_.evidence.adjacency[targets]
    >>> _ = propagene.predict(dataset, method=Partners(), proteins="SYN00001", aspects="BP")
    BP (300, 300) 1
    """

    evidence: Evidence
    labels: Labels
    targets: Rows
    context: tuple[Labels, ...] = ()
    seed: int = 0
    workers: Workers = SERIAL

    def hide(self, rows: Rows) -> Self:
        """Make these proteins the targets, with their labels hidden in all aspects."""
        context = tuple(labels.hide(rows) for labels in self.context)
        return replace(self, labels=self.labels.hide(rows), targets=rows, context=context)

    def covered_by(self, source: str) -> Mask:
        """Mark the proteins that a source says something about."""
        if source in self.evidence.sources:
            return self.evidence.sources[source].covered
        own = {
            OTHER_ASPECTS: [labels.matrix for labels in self.context],
            ELECTRONIC: [
                m for labels in (self.labels, *self.context) for m in labels.inferred.values()
            ],
        }
        if source not in own:
            return np.ones(self.evidence.n_proteins, bool)
        return sum((np.diff(m.indptr) for m in own[source]), np.zeros(self.evidence.n_proteins)) > 0

    def without(self, sources: Iterable[str]) -> Self:
        """Return the same task as if these sources were not loaded."""
        names = tuple(filter(None, sources))
        task = replace(self, evidence=without(self.evidence, names)) if names else self
        if OTHER_ASPECTS in names:
            task = replace(
                task, context=tuple(replace(c, matrix=binary(c.matrix * 0)) for c in task.context)
            )
        if ELECTRONIC in names:
            nobody = np.zeros(self.evidence.n_proteins, bool)
            labels, *context = (
                replace(each, inferred={}, has_inferred=nobody)
                for each in (task.labels, *task.context)
            )
            task = replace(task, labels=labels, context=tuple(context))
        return task


@dataclass(frozen=True, eq=False)
class Proteome:
    """A dataset as the engine sees it: evidence and each aspect's labels, on the same rows."""

    evidence: Evidence
    labels: Mapping[str, Labels]

    @classmethod
    def from_dataset(cls, dataset: Dataset, *, network_only: bool) -> Self:
        """Build the matrices for every protein, or for the network's alone."""
        evidence = Evidence.from_dataset(dataset, network_only=network_only)
        aspects = dataset.ontology.aspects_of(dataset.annotations, dataset.reference.annotations)
        labels = {
            aspect: Labels.from_annotations(
                dataset.annotations,
                dataset.ontology,
                aspect,
                evidence.proteins,
                inferred=dataset.inferred,
            )
            for aspect in aspects
        }
        return cls(evidence, labels)

    def task(self, aspect: str, targets: Rows, seed: int = 0) -> Task:
        """Make a task with every label visible."""
        context = tuple(labels for name, labels in self.labels.items() if name != aspect)
        return Task(self.evidence, self.labels[aspect], targets, context, seed)

    def aspects(self, wanted: Iterable[str] = (), *, transferred: bool = False) -> list[str]:
        """Check the wanted aspects; by default, list all that have a labelled protein.

        If ``transferred``, a protein of the reference counts as one.
        """
        usable = {
            name.upper(): name
            for name, labels in self.labels.items()
            if labels.matrix.nnz or (transferred and self.evidence.can_transfer(name))
        }
        if not usable:
            raise InputError(
                "No protein that this method sees has an annotation, so there is nothing to learn "
                "from. Give a GAF file or ``annotations``, with a network that shares its ids. "
                "The default method can also learn from ``sequences`` and a ``reference``."
            )
        for aspect in (wanted := list(wanted)):
            if aspect.upper() not in usable:
                raise InputError(
                    f"No annotation is of aspect {aspect}; there are {', '.join(usable.values())}. "
                    f"Name a plain table's aspect with ``annotations={{{aspect!r}: FILE}}``."
                )
        return list(dict.fromkeys(usable[name.upper()] for name in wanted or usable))
