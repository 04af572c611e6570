"""DTW with the squared Euclidean distance, over sizes, precisions and instruction sets."""

from collections.abc import Iterator

import numpy as np
from tslearn import metrics

from harness import Library, Row, race
from stages._dtw import OLDER_VECTORS, UNIT, YARDSTICK_ROUNDS, PairCost, Pairs, by_dtw_python, by_librosa, by_tslearn

TITLE = "DTW"
PEERS = {"tslearn": by_tslearn(), "dtw-python": by_dtw_python()}
PATH_PEERS: dict[str, PairCost] = {
    "tslearn": lambda a, b: float(metrics.dtw_path(a, b, be="numpy")[1]) ** 2,
    "dtw-python": by_dtw_python(distance_only=False),
}


def against_peers(library: Library, frames: int, firsts: int, seconds: int) -> Iterator[Row]:
    work = Pairs(frames, 20, firsts, seconds)
    stacks = np.stack(work.firsts), np.stack(work.seconds)
    peers = {name: work.each(cost) for name, cost in (PEERS | {"librosa": by_librosa()}).items()}
    peers["tslearn cdist"] = lambda: metrics.cdist_dtw(*stacks, be="numpy") ** 2
    ours = work.ours(library, "symmetric1", "batch")
    yield race(f"DTW batch, {frames} frames", work.millions, UNIT, ours, peers, headline=True)
    work = Pairs(frames, 20, 1, seconds)
    yield work.race(f"DTW of one pair, {frames} frames", work.ours(library, "symmetric1", "pairs"), PEERS, True)
    yield work.race(f"DTW with the path, {frames} frames", work.ours(library, "path", ""), PATH_PEERS, True)


def against_yardsticks(library: Library, frames: int, firsts: int) -> Iterator[Row]:
    work = Pairs(frames, 20, 4, 64)
    first_cells = work.each(lambda a, b: float(np.sum((a[0] - b[0]) ** 2)))()  # which the plain loop counts twice
    plain = work.ours(library, "plain", "")
    ours = work.ours(library, "symmetric2", "pairs")
    peers = {"plain loop": lambda: plain() - first_cells}
    yield race(f"One pair, {frames} frames", work.millions, UNIT, ours, peers, rounds=YARDSTICK_ROUNDS)
    yield against_limit(library, f"Batch, {frames} frames", Pairs(frames, 20, firsts, 64))


def against_limit(library: Library, name: str, work: Pairs) -> Row:
    def limit() -> float:
        return library.call("subtract_and_fma", round(work.millions * 20e6), 1e-3)

    ours = work.ours(library, "symmetric2", "batch")
    peers = {"subtract-and-FMA limit": limit}
    return race(name, work.millions, UNIT, ours, peers, agree=lambda _, __: True, rounds=YARDSTICK_ROUNDS)


def rows() -> Iterator[Row]:
    library = Library("dtw")
    yield from against_peers(library, 48, 16, 64)
    yield from against_peers(library, 400, 2, 32)
    yield from against_yardsticks(library, 48, 128)
    yield from against_yardsticks(library, 400, 16)

    def batch(name: str, work: Pairs, build: Library = library) -> Row:
        return work.race(name, work.ours(build, "symmetric1", "batch"), PEERS)

    for features in (1, 3, 13, 39, 80):
        yield batch(f"1 against 17, mixed lengths, width {features}", Pairs(73, features, 1, 17, 0.3))
    for count in (1, 3, 1000):
        yield batch(f"1 against {count:,}, mixed lengths, width 13", Pairs(73, 13, 1, count, 0.3))
    for frames, count in ((20, 100), (150, 10), (1100, 1), (5000, 1)):
        work = Pairs(frames, 13, 1, count)
        yield work.race(f"One pair, {frames:,} frames, width 13", work.ours(library, "symmetric1", "pairs"), PEERS)
    for features in (1, 80):
        yield batch(f"One pair, 1,100 frames, width {features}", Pairs(1100, features, 1, 1))
    yield batch("Batch in double, 48 frames", Pairs(48, 20, 16, 64, dtype=np.float64))
    for name, march in OLDER_VECTORS:
        build = Library("dtw", march)
        yield batch(f"Batch with {name}, 48 frames", Pairs(48, 20, 16, 64), build)
        yield against_limit(build, f"Batch with {name}, 48 frames", Pairs(48, 20, 128, 64))
