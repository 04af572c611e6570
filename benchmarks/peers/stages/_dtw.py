"""What the DTW stages share: the work, and each peer's way to the raw cost of a pair."""

import platform
from collections.abc import Callable, Mapping
from typing import Any

import dtw
import librosa
import numpy as np
from numpy.typing import DTypeLike, NDArray
from tslearn import metrics

from harness import Library, Row, Task, race

Series = NDArray[np.floating[Any]]
PairCost = Callable[[Series, Series], float]
UNIT = "M cells/s"
YARDSTICK_ROUNDS = 15  # these ratios are near 1, or near their targets
OLDER_VECTORS = (("SSE2", "x86-64"), ("AVX2", "x86-64-v3")) if platform.machine() == "x86_64" else ()


class Pairs:
    """Each of `firsts` series against each of `seconds`. Lengths are log-normal about `frames`."""

    def __init__(
        self, frames: int, features: int, firsts: int, seconds: int, spread: float = 0, dtype: DTypeLike = np.float32
    ) -> None:
        random = np.random.default_rng(1)
        self.lengths = np.rint(frames * np.exp(spread * random.normal(size=firsts + seconds))).astype(np.uintp)
        self.frames = random.normal(size=(int(self.lengths.sum()), features)).astype(dtype)
        # The peers compute in double, and are spared the conversion.
        series = np.split(self.frames.astype(np.float64), np.cumsum(self.lengths[:-1]).astype(int))
        self.firsts, self.seconds = series[:firsts], series[firsts:]
        self.millions = float(self.lengths[:firsts].sum() * self.lengths[firsts:].sum()) / 1e6

    def ours(self, library: Library, variant: str, mode: str) -> Task:
        def task() -> NDArray[np.float64]:
            raw = np.zeros((len(self.firsts), len(self.seconds)))
            shape = len(self.firsts), len(self.lengths), self.frames.shape[1]
            library.call("warp", variant, mode, self.frames, self.frames.itemsize, self.lengths, *shape, raw)
            return raw

        return task

    def each(self, cost: PairCost) -> Task:
        return lambda: np.array([[cost(a, b) for b in self.seconds] for a in self.firsts])

    def race(self, work: str, ours: Task, peers: Mapping[str, PairCost], headline: bool = False) -> Row:
        tasks = {name: self.each(cost) for name, cost in peers.items()}
        return race(work, self.millions, UNIT, ours, tasks, headline=headline)


def by_tslearn(**options: Any) -> PairCost:
    """Unless it is told its backend, tslearn spends milliseconds a call guessing it."""
    return lambda a, b: float(metrics.dtw(a, b, be="numpy", **options)) ** 2


def by_dtw_python(metric: str = "sqeuclidean", pattern: str = "symmetric1", **options: Any) -> PairCost:
    settings = {"dist_method": metric, "step_pattern": pattern, "distance_only": True} | options
    return lambda a, b: float(dtw.dtw(a, b, **settings).distance)


def by_librosa(metric: str = "sqeuclidean") -> PairCost:
    return lambda a, b: float(librosa.sequence.dtw(a.T, b.T, metric=metric, backtrack=False)[-1, -1])
