"""The default method: a kernel regression over all sources, whose candidates trees then score."""

from propagene.engine.methods.ensemble.method import Ensemble

__all__ = ["Ensemble"]
