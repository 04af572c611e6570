"""What a stage needs to race sayso against its peers.

A stage is stages/NAME.py, with `TITLE` and `def rows() -> Iterator[Row]`. Our side is stages/NAME.cpp: a few
C functions, called on the very arrays that the peers get and timed by the same clock.
"""

import ctypes
import itertools
import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
STAGES = ROOT / "benchmarks/peers/stages"
BUILD = ROOT / "build-peers"
COMPILER = os.environ.get("CXX", "g++")
INCLUDES = [f"-I{ROOT / folder}" for folder in ("include", "benchmarks", "tests")]

Task = Callable[[], Any]
Agreement = Callable[[Any, Any], bool]


@dataclass
class Row:
    """One line of a table. Rates are in `unit`; more is faster."""

    work: str
    unit: str
    ours: float
    peers: dict[str, float]
    headline: bool = False  # also drawn in the chart

    @property
    def ratio(self) -> float:
        return self.ours / max(self.peers.values())


@dataclass
class Program:
    """A peer that is a process. The time of `overhead`, such as starting and reading, is taken off its time."""

    task: Task
    overhead: Task
    agree: Agreement


class Library:
    """stages/NAME.cpp, compiled if it or a header has changed. Its functions return a double."""

    def __init__(self, name: str, march: str = "native", flags: Sequence[str] = ()) -> None:
        binary = BUILD / f"{name}-{march}.so"
        dependencies = binary.with_suffix(".d")
        sources = dependencies.read_text().replace("\\\n", " ").split()[1:] if binary.exists() else []
        if not sources or any(not Path(s).exists() or Path(s).stat().st_mtime > binary.stat().st_mtime for s in sources):
            options = ["-std=c++20", "-O3", "-DNDEBUG", f"-march={march}", "-shared", "-fPIC", "-fvisibility=hidden"]
            run(COMPILER, *options, *INCLUDES, "-MMD", "-MF", dependencies, STAGES / f"{name}.cpp", "-o", binary, *flags)
        self._library = ctypes.CDLL(str(binary))

    def call(self, function: str, *arguments: Any) -> float:
        """Passes an array as a pointer, an int as size_t, a float as double and a str as const char*."""
        entry = self._library[function]
        entry.restype = ctypes.c_double
        return float(entry(*map(_as_c, arguments)))


def _as_c(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        return ctypes.c_void_p(value.ctypes.data)
    if isinstance(value, str):
        return value.encode()
    return ctypes.c_double(value) if isinstance(value, float) else ctypes.c_size_t(value)


def run(*command: str | Path) -> bytes:
    """A program's standard output. Its errors are shown only if it fails."""
    done = subprocess.run(command, capture_output=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def corpora() -> Path | None:
    folder = os.environ.get("SAYSO_CORPORA")
    return Path(folder) if folder else None


def close(rtol: float = 1e-4, atol: float = 0) -> Agreement:
    return lambda ours, theirs: np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, rtol, atol)


def least_seconds(task: Task, enough: float) -> tuple[float, Any]:
    """The best time of as many calls as fill `enough` seconds, and the result."""
    times: list[float] = []
    while sum(times) < enough:
        start = time.perf_counter()
        result = task()
        times.append(time.perf_counter() - start)
    return min(times), result


def take_turns(tasks: Mapping[str, Task], rounds: int = 5, enough: float = 0.05) -> dict[str, tuple[float, Any]]:
    """Each task's best time and its result. In turns, a slow spell of the machine does not fall on only one of them,
    and the first round warms caches and just-in-time compilers.
    """
    best: dict[str, tuple[float, Any]] = {}
    for _, name in itertools.product(range(rounds), tasks):
        timed = least_seconds(tasks[name], enough)
        best[name] = min(best.get(name, timed), timed, key=lambda each: each[0])
    return best


def race(
    work: str,
    amount: float,
    unit: str,
    ours: Task,
    peers: Mapping[str, Task | Program],
    agree: Agreement = close(),
    headline: bool = False,
    rounds: int = 5,
) -> Row:
    """Times each task on `amount` of work, and stops the run unless agree(our result, each peer's)."""
    programs = {name: peer for name, peer in peers.items() if isinstance(peer, Program)}
    tasks = {name: peer.task if isinstance(peer, Program) else peer for name, peer in peers.items()}
    overheads = {f"{name}'s overhead": program.overhead for name, program in programs.items()}
    timed = take_turns({"sayso": ours} | tasks | overheads, rounds)
    our_seconds, our_result = timed["sayso"]
    rates = {}
    for name in peers:
        seconds, result = timed[name]
        if not (programs[name].agree if name in programs else agree)(our_result, result):
            raise SystemExit(f"{work}: sayso and {name} disagree:\n{our_result}\n{result}")
        rates[name] = amount / (seconds - timed.get(f"{name}'s overhead", (0, None))[0])
    return Row(work, unit, amount / our_seconds, rates, headline)
