"""Every distance, step pattern and window, one pair at a time: our slower kernel."""

from collections.abc import Iterator

from harness import Library, Row, race
from stages._dtw import UNIT, YARDSTICK_ROUNDS, Pairs
from stages._policies import distances, patterns, windows

TITLE = "Distances, step patterns and windows"


def rows() -> Iterator[Row]:
    library = Library("dtw_policies")
    words, sentences = Pairs(90, 20, 1, 32, spread=0.1), Pairs(400, 20, 1, 4)
    for policy in (*distances(20), *patterns()):
        yield words.race(policy.title, words.ours(library, policy.variant, "pairs"), policy.peers)
    for policy in windows(400):
        yield sentences.race(f"{policy.title}, 400 x 400", sentences.ours(library, policy.variant, "pairs"), policy.peers)
    for mode in ("pairs", "batch"):
        user, shipped = (words.ours(library, variant, mode) for variant in ("user", "squared-euclidean"))
        peers = {"the shipped one": shipped}
        yield race(f"A user's squared Euclidean, {mode}", words.millions, UNIT, user, peers, rounds=YARDSTICK_ROUNDS)
