"""Every distance, step pattern and window, one pair at a time: our slower kernel."""

from collections.abc import Iterator, Mapping
from typing import Any

import librosa
import numpy as np
from tslearn import metrics

from harness import Library, Row, race
from stages._dtw import UNIT, PairCost, Pairs, Series, by_dtw_python, by_librosa, by_tslearn

TITLE = "Distances, step patterns and windows"
WEIGHTS = np.arange(1.0, 21)
WHITENER = np.linalg.inv(np.linalg.cholesky(np.diag(WEIGHTS - 0.5) + 0.5)).T


def after(transform: Series) -> dict[str, PairCost]:
    """The peers are quickest when the frames are transformed first."""

    def transformed(cost: PairCost) -> PairCost:
        return lambda a, b: cost(a @ transform, b @ transform)

    return {"tslearn": transformed(by_tslearn()), "dtw-python": transformed(by_dtw_python())}


def in_parallelogram(i: Any, j: Any, query_size: int, reference_size: int) -> Any:
    left, right = query_size - 1 - i, reference_size - 1 - j
    return (j <= 2 * i) & (i <= 2 * j) & (right <= 2 * left) & (left <= 2 * right)


def in_band(radius: int, kind: str) -> dict[str, PairCost]:
    return {
        "tslearn": by_tslearn(sakoe_chiba_radius=radius),
        "dtw-python": by_dtw_python(window_type=kind, window_args={"window_size": radius}),
    }


def rows() -> Iterator[Row]:
    library = Library("dtw_policies")
    words, sentences = Pairs(90, 20, 1, 32, spread=0.1), Pairs(400, 20, 1, 4)

    def row(name: str, variant: str, peers: Mapping[str, PairCost], work: Pairs = words) -> Row:
        return work.race(name, work.ours(library, variant, "pairs"), peers)

    def named(variant: str, peers: Mapping[str, PairCost]) -> Row:
        return row(f"`{variant.replace('-', '_')}`", variant, peers)

    yield named("squared-euclidean", {"tslearn": by_tslearn(), "dtw-python": by_dtw_python()})
    for ours, theirs in (("euclidean", "euclidean"), ("city-block", "cityblock"), ("cosine", "cosine")):
        yield named(ours, {"dtw-python": by_dtw_python(theirs), "librosa": by_librosa(theirs)})
    yield named("weighted-euclidean", after(np.diag(WEIGHTS)))
    yield named("mahalanobis", after(WHITENER))
    for mode in ("pairs", "batch"):
        user, shipped = (words.ours(library, variant, mode) for variant in ("user", "squared-euclidean"))
        yield race(f"A user's squared Euclidean, {mode}", words.millions, UNIT, user, {"the shipped one": shipped})

    patterns = {"symmetric2": "symmetric2", "asymmetric": "asymmetric", "itakura": "typeIIIc"}
    patterns |= {f"{kind}-p{p}": f"{kind}P{p}" for kind in ("symmetric", "asymmetric") for p in ("05", "1", "2")}
    for ours, theirs in patterns.items():
        yield named(ours, {"dtw-python": by_dtw_python(pattern=theirs)})

    for radius in (80, 20, 5):
        area = np.mean(np.abs(np.subtract(*np.ogrid[:400, :400])) <= radius)
        name = f"`sakoe_chiba_band{{{radius}}}`, {area:.0%} of 400 x 400"
        yield row(name, f"band {radius}", in_band(radius, "sakoechiba"), sentences)
    yield row("`slanted_band`, 400 x 400", "slanted band", in_band(100, "slantedband"), sentences)
    peers = {"dtw-python": by_dtw_python(window_type=in_parallelogram)}
    yield row("`itakura_parallelogram`, 400 x 400", "parallelogram", peers, sentences)
    peers = {
        "tslearn": lambda a, b: float(metrics.dtw_subsequence_path(a, b, be="numpy")[1]) ** 2,
        "librosa": lambda a, b: float(
            librosa.sequence.dtw(a.T, b.T, metric="sqeuclidean", subseq=True, backtrack=False)[-1].min()
        ),
    }
    yield row("`subsequence`, 400 x 400", "subsequence", peers, sentences)
