"""Boosted trees that turn candidates' features into log-odds, source by source."""

import numpy as np
import pandas as pd
import xgboost
from scipy.special import logit

from propagene.engine.matrices import Dense, divide
from propagene.engine.methods.ensemble.candidates import ALL, PRIOR

SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 6,
    "learning_rate": 0.1,
    "min_child_weight": 20,
    "colsample_bytree": 0.5,
    "max_bin": 64,
}
N_TREES = 100


class Trees:
    def __init__(self, features: pd.DataFrame, carried: Dense, seed: int) -> None:
        self.booster = None
        if len(features):
            self.booster = xgboost.train(
                SETTINGS | {"seed": seed}, _matrix(features, carried), N_TREES
            )

    def shares(self, features: pd.DataFrame) -> pd.DataFrame:
        """Split each candidate's log-odds among the prior and the sources."""
        sources = features.columns.get_level_values(0)
        added = np.zeros((len(features), len(sources) + 1), np.float32)
        if self.booster is not None:
            added = self.booster.predict(
                _matrix(features), pred_contribs=True, approx_contribs=True
            )
            added[:, -1] -= _start(features)
        shares = pd.DataFrame({s: added[:, :-1] @ (sources == s) for s in sources.unique()})
        prior = logit(features[PRIOR, "rate"].to_numpy())
        joint = shares.pop(ALL).to_numpy() + _start(features) - prior
        parts = features.xs("part", axis=1, level=1)
        pulls = (parts.to_numpy() * np.sign(joint)[:, None]).clip(0)
        split = divide(pulls, pulls.sum(axis=1, keepdims=True))
        shares[parts.columns] += split * joint[:, None]
        shares[PRIOR] += prior + added[:, -1] + joint * (1 - split.sum(axis=1))
        return shares


def _start(features: pd.DataFrame) -> Dense:
    return logit(features[ALL, "estimate"].to_numpy().clip(0.01, 0.95))


def _matrix(features: pd.DataFrame, carried: Dense | None = None) -> xgboost.DMatrix:
    return xgboost.DMatrix(features.to_numpy(), carried, base_margin=_start(features))
