"""The whole `sayso` process, and the compiler. SAYSO_PROGRAM names a build to use in place of a new one."""

import os
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, COMPILER, INCLUDES, ROOT, Row, corpora, least_seconds, race, run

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
    seconds = min(least_seconds(lambda: run(sayso, "verify", "--speaker", speaker, takes[3]))[0] for _ in range(5))
    return Row("`sayso verify`, whole process, built-in world, a two-word phrase", "ms", 1000 * seconds, {})


def on_two_threads(work: str, *command: str | Path) -> Row:
    """The outputs must be the same to the byte."""

    def output(threads: int) -> bytes:
        run(*command, "--threads", str(threads), "--output", FILES / "output")
        return (FILES / "output").read_bytes()

    one_thread = {"1 thread": lambda: output(1)}
    return race(work, 60, "runs/minute", lambda: output(2), one_thread, agree=bytes.__eq__, rounds=3)


def compiling(work: str, code: str) -> Row:
    source = FILES / "unit.cpp"
    source.write_text(code)
    flags = ["-std=c++20", "-O2", "-march=native", *INCLUDES, "-c", "-o", os.devnull]
    seconds = min(least_seconds(lambda: run(COMPILER, *flags, source))[0] for _ in range(2))
    return Row(f"Compiling at `-O2`: {work}", "s", seconds, {})


def rows() -> Iterator[Row]:
    FILES.mkdir(exist_ok=True)
    sayso = build_program()
    yield verify(sayso)
    if folder := corpora():
        lists = folder / "protocols/phone-word-a"
        background, enrol, trials = (lists / f"{name}.tsv" for name in ("background", "enrol", "trials"))
        yield on_two_threads("`sayso score`, phone-word-a, 2 threads", sayso, "score", "--enrol", enrol, "--trials", trials)
        yield on_two_threads("`sayso select`, phone-word-a, 2 threads", sayso, "select", "--background", background)
    yield compiling("DTW's distance and path", DTW_ALONE)
    yield compiling("`examples/dtw.cpp`, which adds batches", (ROOT / "examples/dtw.cpp").read_text())
    yield compiling("`default_verifier`'s train, enrol and verify", DEFAULT_VERIFIER)
    yield compiling("`built_in_world`, enrol and verify", BUILT_IN_WORLD)
