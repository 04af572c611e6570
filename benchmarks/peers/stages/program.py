"""The whole `sayso` process, and the compiler. SAYSO_PROGRAM names a build to use in place of a new one."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from harness import BUILD, COMPILER, INCLUDES, ROOT, Row, corpora, run, take_turns

TITLE = "The program and the compiler"
FILES = BUILD / "program-files"
DTW_ALONE = """
#include "sayso/dtw.hpp"

double cost(const sayso::matrix<float>& a, const sayso::matrix<float>& b) { return sayso::dtw{}.distance(a, b).raw; }
auto path(const sayso::matrix<float>& a, const sayso::matrix<float>& b) { return sayso::dtw{}.align(a, b).path; }
"""
DEFAULT_VERIFIER = """
#include "sayso/verification/default_verifier.hpp"

bool accepts(std::span<const sayso::utterance> background, std::span<const sayso::utterance> takes,
             const sayso::utterance& attempt) {
  const auto world = sayso::default_verifier::train(background);
  return world.verify(world.enrol(takes), attempt).accepted();
}
"""
BUILT_IN_WORLD = """
#include "sayso/io/built_in_world.hpp"

bool accepts(std::span<const sayso::utterance> takes, const sayso::utterance& attempt) {
  const auto world = sayso::io::built_in_world();
  return world.verify(world.enrol(takes), attempt).accepted();
}
"""


def build_program() -> Path:
    if given := os.environ.get("SAYSO_PROGRAM"):
        return Path(given)
    run("cmake", "-S", ROOT, "-B", BUILD / "program", "-G", "Ninja")
    run("cmake", "--build", BUILD / "program")
    return BUILD / "program/sayso"


def verify(sayso: Path) -> Row:
    takes = [FILES / f"take-{speed}.wav" for speed in (160, 170, 180, 175)]
    for take in takes:
        run("espeak-ng", "-s", take.stem.removeprefix("take-"), "-w", take, "open sesame")
    speaker = FILES / "speaker.sayso"
    run(sayso, "enrol", "--force", "--output", speaker, *takes[:3])
    seconds = take_turns({"verify": lambda: run(sayso, "verify", "--speaker", speaker, takes[3])})["verify"][0]
    return Row("`sayso verify`, whole process, built-in world, a two-word phrase", "ms", 1000 * seconds, {})


def on_two_threads(work: str, rounds: int, *command: str | Path) -> Iterator[Row]:
    """The outputs must be the same to the byte. Two processes at once show what the machine's second core is worth."""

    def start(threads: int, output: str) -> None:
        run(*command, "--threads", str(threads), "--output", FILES / output)

    def both() -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(start, (1, 1), ("left", "right")))

    timed = take_turns({"one": lambda: start(1, "one"), "two": lambda: start(2, "two"), "both": both}, rounds)
    seconds = {name: each[0] for name, each in timed.items()}
    if (FILES / "one").read_bytes() != (FILES / "two").read_bytes():
        raise SystemExit(f"{work}: 1 and 2 threads disagree")
    alone = {"1 thread": 60 / seconds["one"]}
    yield Row(f"{work}, 2 threads", "runs/minute", 60 / seconds["two"], alone)
    yield Row(f"{work}, 2 processes of 1 thread", "runs/minute", 120 / seconds["both"], alone)


def compiling(units: Mapping[str, str]) -> Iterator[Row]:
    def compile_unit(code: str) -> None:
        (FILES / "unit.cpp").write_text(code)
        run(COMPILER, "-std=c++20", "-O2", "-march=native", *INCLUDES, "-c", "-o", os.devnull, FILES / "unit.cpp")

    for work, (seconds, _) in take_turns({work: partial(compile_unit, code) for work, code in units.items()}).items():
        yield Row(f"Compiling at `-O2`: {work}", "s", seconds, {})


def rows() -> Iterator[Row]:
    FILES.mkdir(exist_ok=True)
    sayso = build_program()
    yield verify(sayso)
    if folder := corpora():
        lists = folder / "protocols/phone-word-a"
        background, enrol, trials = (lists / f"{name}.tsv" for name in ("background", "enrol", "trials"))
        yield from on_two_threads("`sayso score`, phone-word-a", 20, sayso, "score", "--enrol", enrol, "--trials", trials)
        yield from on_two_threads("`sayso select`, phone-word-a", 8, sayso, "select", "--background", background)
    yield from compiling(
        {
            "the headers of xtensor and xsimd alone": '#include "sayso/detail/xtensor.hpp"\n',
            "DTW's distance and path": DTW_ALONE,
            "`examples/dtw.cpp`, which adds batches": (ROOT / "examples/dtw.cpp").read_text(),
            "`default_verifier`'s train, enrol and verify": DEFAULT_VERIFIER,
            "`built_in_world`, enrol and verify": BUILT_IN_WORLD,
        }
    )
