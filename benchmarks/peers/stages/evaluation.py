"""The equal error rate of unsorted, labelled scores."""

from collections.abc import Iterator

import numpy as np
from harness import Library, Row, close, race
from sklearn.metrics import roc_curve

TITLE = "Evaluation"


def row(library: Library, count: int) -> Row:
    random = np.random.default_rng(1)
    is_target = random.random(count) < 0.1
    scores = random.normal(size=count) + 2 * is_target

    def with_roc_curve() -> float:
        false_accepts, true_accepts, _ = roc_curve(is_target, scores)
        return float(np.interp(1, false_accepts + true_accepts, false_accepts))

    return race(
        f"EER of {count:,} scores",
        count / 1e6,
        "M scores/s",
        lambda: library.call("equal_error_rate", scores, is_target, count),
        {"scikit-learn": with_roc_curve},
        close(1e-9),
        headline=count > 1_000_000,
    )


def rows() -> Iterator[Row]:
    library = Library("evaluation")
    return (row(library, count) for count in (10_000, 10_000_000))
