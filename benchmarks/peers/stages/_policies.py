"""Every shipped distance, step pattern and window, and how the peers that have it are called."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import librosa
import numpy as np
from tslearn import metrics

from stages._dtw import PairCost, Series, by_dtw_python, by_librosa, by_tslearn

RADII = (80, 20, 5)


@dataclass
class Policy:
    variant: str  # its name in dtw_policies.cpp
    peers: Mapping[str, PairCost]

    @property
    def title(self) -> str:
        return f"`{self.variant.replace('-', '_')}`"


def after(transform: Series) -> dict[str, PairCost]:
    """The peers are quickest when the frames are transformed first."""

    def transformed(cost: PairCost) -> PairCost:
        return lambda a, b: cost(a @ transform, b @ transform)

    return {"tslearn": transformed(by_tslearn()), "dtw-python": transformed(by_dtw_python())}


def distances(features: int) -> Iterator[Policy]:
    yield Policy("squared-euclidean", {"tslearn": by_tslearn(), "dtw-python": by_dtw_python()})
    for ours, theirs in (("euclidean", "euclidean"), ("city-block", "cityblock"), ("cosine", "cosine")):
        yield Policy(ours, {"dtw-python": by_dtw_python(theirs), "librosa": by_librosa(theirs)})
    weights = np.arange(1.0, features + 1)
    yield Policy("weighted-euclidean", after(np.diag(weights)))
    yield Policy("mahalanobis", after(np.linalg.inv(np.linalg.cholesky(np.diag(weights - 0.5) + 0.5)).T))


def patterns() -> Iterator[Policy]:
    names = {"symmetric2": "symmetric2", "asymmetric": "asymmetric", "itakura": "typeIIIc"}
    names |= {f"{kind}-p{p}": f"{kind}P{p}" for kind in ("symmetric", "asymmetric") for p in ("05", "1", "2")}
    for ours, theirs in names.items():
        yield Policy(ours, {"dtw-python": by_dtw_python(pattern=theirs)})


def in_band(radius: int, kind: str) -> dict[str, PairCost]:
    return {
        "tslearn": by_tslearn(sakoe_chiba_radius=radius),
        "dtw-python": by_dtw_python(window_type=kind, window_args={"window_size": radius}),
    }


def in_parallelogram(i: Any, j: Any, query_size: int, reference_size: int) -> Any:
    left, right = query_size - 1 - i, reference_size - 1 - j
    return (j <= 2 * i) & (i <= 2 * j) & (right <= 2 * left) & (left <= 2 * right)


def windows(frames: int) -> Iterator[Policy]:
    """For series of one length, since the peers shape a band in their own ways for two."""
    for radius in RADII:
        yield Policy(f"sakoe-chiba-band{{{radius}}}", in_band(radius, "sakoechiba"))
    yield Policy("slanted-band", in_band(max(16, frames // 4), "slantedband"))
    yield Policy("itakura-parallelogram", {"dtw-python": by_dtw_python(window_type=in_parallelogram)})
    yield Policy(
        "subsequence",
        {
            "tslearn": lambda a, b: float(metrics.dtw_subsequence_path(a, b, be="numpy")[1]) ** 2,
            "librosa": lambda a, b: float(
                librosa.sequence.dtw(a.T, b.T, metric="sqeuclidean", subseq=True, backtrack=False)[-1].min()
            ),
        },
    )
