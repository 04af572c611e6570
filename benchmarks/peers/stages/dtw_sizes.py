"""Every policy at every size, precision and instruction set. Only the least ratios are shown."""

import itertools
from collections.abc import Iterator

import numpy as np

from harness import Library, Row, close, least_seconds
from stages._dtw import OLDER_VECTORS, UNIT, Pairs
from stages._policies import Policy, distances, patterns, windows

TITLE = "The least ratio at any size"
WIDTHS = (1, 3, 13, 39, 80)
# Frames, series in a batch, and batches in a call: enough that the call from Python does not count.
SHAPES = ((20, 1, 100), (20, 1000, 1), (73, 3, 8), (73, 17, 2), (1100, 1, 1))
LONGEST = ((5000, 1, 1), 13)  # at one width only: the peers take seconds a pair
SECONDS_A_CASE = 0.01


def cases() -> Iterator[tuple[Policy, int, int, int, int, float]]:
    for (frames, batch, batches), width in (*itertools.product(SHAPES, WIDTHS), LONGEST):
        for policy in (*distances(width), *patterns()):
            yield policy, frames, width, batches, batch, 0.1 if frames == 73 else 0
        for policy in windows(frames):
            yield policy, frames, width, batches, batch, 0


def rows() -> Iterator[Row]:
    builds = {"": Library("dtw_policies")} | {name: Library("dtw_policies", march) for name, march in OLDER_VECTORS}
    least: dict[str, Row] = {}
    for policy, frames, width, batches, batch, spread in cases():
        floats, doubles = (Pairs(frames, width, batches, batch, spread, kind) for kind in (np.float32, np.float64))
        timed = {name: least_seconds(doubles.each(cost), SECONDS_A_CASE) for name, cost in policy.peers.items()}
        rates = {name: doubles.millions / seconds for name, (seconds, _) in timed.items()}
        for (vectors, library), (precision, work) in itertools.product(builds.items(), {"float": floats, "double": doubles}.items()):
            case = f"{policy.title} in {precision}, 1 against {batch:,}, {frames:,} frames, width {width}"
            seconds, costs = least_seconds(work.ours(library, policy.variant, "ranges"), SECONDS_A_CASE)
            for name, (_, theirs) in timed.items():
                if not close(atol=1e-5)(costs, theirs):
                    raise SystemExit(f"{case}: sayso and {name} disagree:\n{costs}\n{theirs}")
            row = Row(f"{vectors}: {case}" if vectors else case, UNIT, work.millions / seconds, rates)
            group = f"{vectors} {precision}" if vectors else policy.variant
            least[group] = min(least.get(group, row), row, key=lambda each: each.ratio)
    yield from sorted(least.values(), key=lambda row: row.ratio)
