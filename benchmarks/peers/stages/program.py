"""The whole `sayso` process, and the compiler. SAYSO_PROGRAM names a build to use in place of a new one."""

import os
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, COMPILER, INCLUDES, ROOT, Row, corpora, least_seconds, race, run

TITLE = "The program and the compiler"
FILES = BUILD / "program-files"
DEFAULT_VERIFIER = """
#include "sayso/verification/default_verifier.hpp"

bool accepts(std::span<const sayso::utterance> background, std::span<const sayso::utterance> takes,
             const sayso::utterance& attempt) {
  const auto world = sayso::default_verifier::train(background);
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

    return race(work, 60, "runs/minute", lambda: output(2), {"1 thread": lambda: output(1)}, agree=bytes.__eq__)


def compiling(work: str, source: Path) -> Row:
    flags = ["-std=c++20", "-O2", "-march=native", *INCLUDES, "-c", "-o", os.devnull]
    return Row(f"Compiling {work} at `-O2`", "s", least_seconds(lambda: run(COMPILER, *flags, source))[0], {})


def rows() -> Iterator[Row]:
    FILES.mkdir(exist_ok=True)
    sayso = build_program()
    yield verify(sayso)
    if folder := corpora():
        background, enrol, trials = (folder / f"protocols/phone-word-a/{name}.tsv" for name in ("background", "enrol", "trials"))
        yield on_two_threads("`sayso score`, phone-word-a, 2 threads", sayso, "score", "--enrol", enrol, "--trials", trials)
        yield on_two_threads("`sayso select`, phone-word-a, 2 threads", sayso, "select", "--background", background)
    yield compiling("`examples/dtw.cpp`", ROOT / "examples/dtw.cpp")
    (FILES / "default.cpp").write_text(DEFAULT_VERIFIER)
    yield compiling("a file that trains and uses `default_verifier`", FILES / "default.cpp")
