"""Prints the rows of mlxtend.cpp: what mlxtend chooses on tests/support/rugged_objective.hpp."""
from typing import Any

import numpy as np
from mlxtend.feature_selection import SequentialFeatureSelector  # type: ignore[import-untyped]
from sklearn.dummy import DummyRegressor  # type: ignore[import-untyped]

FEATURES = 14


def best_masks(seed: int, forward: bool, floating: bool, forced: tuple[int, ...]) -> list[int]:
    """The best subset of each size, as bit masks. Column i of the data holds i, so it names the feature."""

    def score(_model: Any, columns: Any, _labels: Any) -> float:
        subset = [int(value) for value in columns[0]]
        keys = [7919 * seed + 131 * i + j + 1000 for i in subset for j in subset if i <= j]
        return -float(sum(key**3 % 1000003 - 500000 for key in keys))

    selector = SequentialFeatureSelector(
        DummyRegressor(), k_features=(max(len(forced), 1), FEATURES), forward=forward, floating=floating,
        scoring=score, cv=0, fixed_features=forced or None)
    selector.fit(np.tile(np.arange(FEATURES), (2, 1)), np.zeros(2))
    return [sum(1 << int(i) for i in best["feature_idx"]) for _, best in sorted(selector.subsets_.items())]


if __name__ == "__main__":
    for seed in range(6):
        for floating in (False, True):
            for forward in (True, False):
                masks = best_masks(seed, forward, floating, (3, 8) if seed == 5 else ())
                print("    {" + ", ".join(map(str, masks)) + "},")
