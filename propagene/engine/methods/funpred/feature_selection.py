"""FunPred 3.0's choice of features, by the votes of four learners."""

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.feature_selection import RFE
from sklearn.linear_model import Ridge
from sklearn.preprocessing import scale

from propagene.engine.boosting import xgboost
from propagene.engine.core.labels import Labels
from propagene.errors import InputError

N_NAMED = 5
MIN_HITS = 2
N_TERMS = 10


def select_features(features: pd.DataFrame, labels: Labels, seed: int) -> pd.DataFrame:
    """Give the paper's Table 1: which learners name each feature, its hits, and if it is kept.

    The learners predict the ten terms that split the visible proteins most evenly.
    """
    rows = np.flatnonzero(labels.is_donor & features.notna().all(axis=1))
    carried = labels.matrix[rows]
    minority = np.minimum(carried.sum(axis=0), len(rows) - carried.sum(axis=0))
    terms = np.argsort(-minority, kind="stable")[: min(N_TERMS, np.count_nonzero(minority))]
    if not len(terms):
        raise InputError(
            f"No feature can be selected: all sequences have the same {labels.aspect} terms."
        )
    values, answers = scale(features.to_numpy()[rows]), carried[:, terms].toarray().squeeze()
    forest = {"n_estimators": 100, "min_samples_leaf": 5, "n_jobs": -1, "random_state": seed}
    learners = {
        "xgboost": xgboost.sklearn.XGBClassifier(n_estimators=50, max_depth=4, random_state=seed),
        "random_forest": RandomForestClassifier(**forest),
        "extra_trees": ExtraTreesClassifier(**forest),
    }
    table = pd.DataFrame(index=features.columns.rename("feature"))
    for name, learner in learners.items():
        importance = pd.Series(learner.fit(values, answers).feature_importances_, table.index)
        table[name] = importance.rank(ascending=False, method="first") <= N_NAMED
    table["elimination"] = RFE(Ridge(), n_features_to_select=N_NAMED).fit(values, answers).support_
    hits = table.sum(axis=1)
    return table.assign(hits=hits, selected=hits >= MIN_HITS)
