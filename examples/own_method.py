"""Write a method, and compare it with two others on the same folds."""

from dataclasses import dataclass

import propagene
from propagene.example import write_example


@dataclass
class StrongPartners(propagene.Vote):
    """Let partners vote, with a power of their interaction's score."""

    name = "strong-partners"

    power: float = 3

    def similarity(self, targets):
        return self.task_.evidence.weights[targets].power(self.power)


dataset = propagene.read(**write_example("synthetic"))
table = propagene.evaluate(dataset, methods=[StrongPartners(), "nc", "phn"], folds=5, aspects="BP")
print(table[["method", "f", "fmax", "smin"]])
