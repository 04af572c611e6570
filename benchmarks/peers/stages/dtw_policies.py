"""Every distance, step pattern and window, one pair at a time: our slower kernel."""

from collections.abc import Iterator

import numpy as np

from harness import Library, Row, race, take_turns
from stages._dtw import UNIT, YARDSTICK_ROUNDS, Pairs
from stages._policies import RADII, distances, patterns, windows

TITLE = "Distances, step patterns and windows"


def band_areas(library: Library, frames: int) -> Iterator[Row]:
    """A ratio of 1 means that the time is in proportion to the area."""
    work = Pairs(frames, 20, 1, 4)
    for radius in RADII:
        share = float(np.mean(np.abs(np.subtract(*np.ogrid[:frames, :frames])) <= radius))
        variants = (f"sakoe-chiba-band{{{radius}}}", "squared-euclidean")
        (banded, _), (whole, _) = take_turns({name: work.ours(library, name, "pairs") for name in variants}).values()
        title = f"Only the cells in a band of radius {radius}, {share:.0%} of {frames} x {frames}"
        yield Row(title, UNIT, share * work.millions / banded, {"no window": work.millions / whole})


def rows() -> Iterator[Row]:
    library = Library("dtw_policies")
    words, sentences = Pairs(90, 20, 1, 32, spread=0.1), Pairs(400, 20, 1, 4)
    for policy in (*distances(20), *patterns()):
        yield words.race(policy.title, words.ours(library, policy.variant, "pairs"), policy.peers)
    for policy in windows(400):
        yield sentences.race(f"{policy.title}, 400 x 400", sentences.ours(library, policy.variant, "pairs"), policy.peers)
    yield from band_areas(library, 400)
    for mode in ("pairs", "batch"):
        user, shipped = (words.ours(library, variant, mode) for variant in ("user", "squared-euclidean"))
        peers = {"the shipped one": shipped}
        yield race(f"A user's squared Euclidean, {mode}", words.millions, UNIT, user, peers, rounds=YARDSTICK_ROUNDS)
