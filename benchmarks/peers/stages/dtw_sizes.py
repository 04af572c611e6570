"""Every policy at every size, precision and instruction set. Only the least ratios are shown."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from harness import Library, Row, close, take_turns
from stages._dtw import OLDER_VECTORS, UNIT, Pairs
from stages._policies import Policy, distances, patterns, windows

TITLE = "The least ratio at any size"
WIDTHS = (1, 3, 13, 39, 80)
PRECISIONS = {"float": np.float32, "double": np.float64}


@dataclass
class Shape:
    frames: int
    batch: int
    batches: int  # in one call: enough that the call from Python does not count
    spread: float = 0


SHAPES = (Shape(20, 1, 100), Shape(20, 1000, 1), Shape(73, 3, 8, 0.1), Shape(73, 17, 2, 0.1), Shape(1100, 1, 1))
LONGEST = (Shape(5000, 1, 1), 13)  # at one width only: the peers take seconds a pair


@dataclass
class Case:
    policy: Policy
    shape: Shape
    width: int

    def rows(self, builds: Mapping[str, Library], rounds: int) -> dict[str, Row]:
        """By group: the policy for this machine's vectors, and for older ones their name and the precision."""
        policy, shape = self.policy, self.shape
        size = f"1 against {shape.batch:,}, {shape.frames:,} frames, width {self.width}"
        work = {
            name: Pairs(shape.frames, self.width, shape.batches, shape.batch, shape.spread, kind)
            for name, kind in PRECISIONS.items()
        }
        ours = {
            f"{vectors} {precision}": work[precision].ours(library, policy.variant, "ranges")
            for (vectors, library), precision in itertools.product(builds.items(), PRECISIONS)
        }
        timed = take_turns({name: work["double"].each(cost) for name, cost in policy.peers.items()} | ours, rounds, 0.005)
        rates = {name: work["double"].millions / seconds for name, (seconds, _) in timed.items()}
        for build, peer in itertools.product(ours, policy.peers):
            if not close(atol=1e-5)(timed[build][1], timed[peer][1]):
                raise SystemExit(f"{policy.title}, {size}: sayso ({build.strip()}) and {peer} disagree")
        peers = {name: rates[name] for name in policy.peers}
        least: dict[str, Row] = {}
        for build in sorted(ours, key=rates.__getitem__, reverse=True):
            row = Row(f"{policy.title}, {build.strip()}, {size}", UNIT, rates[build], peers)
            least[policy.variant if build.strip() in PRECISIONS else build] = row
        return least


def cases() -> Iterator[Case]:
    for shape, width in (*itertools.product(SHAPES, WIDTHS), LONGEST):
        for policy in (*distances(width), *patterns()):
            yield Case(policy, shape, width)
        for policy in windows(shape.frames):
            yield Case(policy, Shape(shape.frames, shape.batch, shape.batches), width)


def rows() -> Iterator[Row]:
    builds = {"": Library("dtw_policies")} | {name: Library("dtw_policies", march) for name, march in OLDER_VECTORS}
    least: dict[str, Row] = {}
    for case in cases():
        # A case that seems to be among the worst is timed again, in case the machine was busy.
        if any(group not in least or row.ratio < least[group].ratio for group, row in case.rows(builds, 2).items()):
            for group, row in case.rows(builds, 6).items():
                least[group] = min(least.get(group, row), row, key=lambda each: each.ratio)
    yield from sorted(least.values(), key=lambda row: row.ratio)
