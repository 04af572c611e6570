#!/usr/bin/env python3
"""Prints the tables of docs/accuracy.md by running the `sayso` program over the protocols in $SAYSO_CORPORA.

Needs sox. Worlds, scores and altered audio are kept in the work folder, and are not made twice.
"""

import argparse
import csv
import json
import os
import random
import resource
import subprocess
from array import array
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any

Row = dict[str, str]
PROTOCOLS = ("phone-word", "phone-sentence", "digit-word", "digit-string", "commands")
RATE = 16000
RAW = ("-t", "f32", "-c", "1", "-r", str(RATE))
CORPORA = Path(os.environ["SAYSO_CORPORA"]).resolve()


def run(*command: str | Path, given: bytes = b"") -> bytes:
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr.decode())
    return done.stdout


def read(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write(path: Path, rows: list[Row]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return path


def print_header(title: str, header: str) -> None:
    print(f"\n{title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def folds(protocol: str) -> list[Path]:
    return [CORPORA / "protocols" / f"{protocol}-{fold}" for fold in "ab"]


def trials_of(fold: Path) -> Path:
    return fold / "trials.tsv"


def samples(path: Path, *effects: str) -> list[float]:
    """Quiet enough that no effect clips."""
    return array("f", run("sox", "-R", path, *RAW, "-", "gain", "-12", "rate", str(RATE), *effects)).tolist()


def with_boiler(speech: list[float], boiler: list[float], snr_db: float, number: int) -> list[float]:
    """The ratio is that of the whole recordings' powers."""
    noise = boiler[number * 7919 % (len(boiler) - len(speech)) :][: len(speech)]
    gain = (sum(x * x for x in speech) / sum(x * x for x in noise) / 10 ** (snr_db / 10)) ** 0.5
    return [x + gain * y for x, y in zip(speech, noise, strict=True)]


@dataclass
class Bench:
    sayso: Path
    work: Path
    peer: Path | None

    def make(self, output: Path, *command: str | Path) -> Path:
        """Runs on one thread, and notes the CPU seconds beside the output."""
        if not output.exists():
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            run(self.sayso, *command, "--threads", "1", "--output", output)
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            output.with_name(f"{output.name}.seconds").write_text(str(seconds))
        return output

    def world(self, fold: Path) -> Path:
        return self.make(self.work / f"{fold.name}.sayso", "train", "--background", fold / "background.tsv")

    def score(self, fold: Path, trials: Path, world: Path | None) -> Path:
        output = self.work / f"{fold.name}.{trials.stem}.by-{world.stem if world else 'built-in'}.tsv"
        chosen = ["--world", str(world)] if world else []
        return self.make(output, "score", *chosen, "--enrol", fold / "enrol.tsv", "--trials", trials)

    def evaluate(self, trials: Path, *scores: Path, replicates: int = 0) -> Any:
        command: list[str | Path] = ["evaluate", "--trials", trials, "--scores", *scores]
        return json.loads(run(self.sayso, *command, "--replicates", str(replicates), "--json"))["systems"][-1]

    def figures(self, protocol: str, world: Callable[[Path], Path | None],
                trials: Callable[[Path], Path] = trials_of) -> dict[str, float]:
        """The mean over both folds of each figure, as "LABEL FIGURE"."""
        found: dict[str, list[float]] = {}
        for fold in folds(protocol):
            system = self.evaluate(trials(fold), self.score(fold, trials(fold), world(fold)))
            found.setdefault("unscorable", []).append(system["target"]["unscorable"] / system["target"]["trials"])
            for label, against in system["against"].items():
                for figure in ("eer", "false_accept", "false_reject", "cllr", "minimum_cllr"):
                    found.setdefault(f"{label} {figure}", []).append(against[figure])
        return {name: fmean(values) for name, values in found.items()}

    def against_peer(self, protocol: str) -> list[str]:
        """The peer's EER, and the paired change in EER on both folds together."""
        if self.peer is None:
            return ["", ""]
        peer = self.peer
        each = [self.evaluate(trials_of(fold), peer / f"{fold.name}.tsv") for fold in folds(protocol)]
        sources: list[Callable[[Path], Path]] = [
            trials_of,
            lambda fold: peer / f"{fold.name}.tsv",
            lambda fold: self.score(fold, trials_of(fold), self.world(fold)),
        ]
        both = [write(self.work / f"both-{i}.tsv", [row for fold in folds(protocol) for row in read(source(fold))])
                for i, source in enumerate(sources)]
        paired = self.evaluate(*both, replicates=1000)["against"]["impostor"]
        low, high = paired["eer_change_interval"]
        change = f"{100 * paired['eer_change']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        return [f"{100 * fmean(system['against']['impostor']['eer'] for system in each):.1f}", change]

    def altered_trials(self, fold: Path, name: str, alter: Callable[[Path, int], list[float]]) -> Path:
        """Targets and impostors, with each attempt's file altered. Background and enrolment stay as they are."""
        folder = self.work / fold.name / name
        folder.mkdir(parents=True, exist_ok=True)
        rows = [row for row in read(trials_of(fold)) if row["label"] in ("target", "impostor")]
        copies = {path: folder / f"{i}.wav" for i, path in enumerate(sorted({row["path"] for row in rows}))}
        for number, (path, copy) in enumerate(copies.items()):
            if not copy.exists():
                run("sox", *RAW, "-", copy, given=array("f", alter(fold / path, number)).tobytes())
        return write(folder / f"{name}.tsv", [row | {"path": str(copies[row["path"]])} for row in rows])


def percents(figures: dict[str, float], *names: str) -> list[str]:
    return [f"{100 * figures[name]:.1f}" if name in figures else "" for name in names]


RATES = ("impostor eer", "impostor false_accept", "impostor false_reject")


def trained(bench: Bench) -> None:
    found = {name: bench.figures(name, bench.world) for name in PROTOCOLS}
    print_header("Equal error rates", "Protocol | Impostor | Wrong phrase | Peer, impostor | Change (95% interval)")
    for name, each in found.items():
        print_row(name, *percents(each, "impostor eer", "wrong-phrase eer"), *bench.against_peer(name))

    print_header("At the default threshold", "Protocol | False accepts | False rejects | Wrong phrases accepted"
                 " | Targets unscorable | Cllr | Minimum Cllr")
    for name, each in found.items():
        costs = (f"{each[f'impostor {cost}']:.3f}" for cost in ("cllr", "minimum_cllr"))
        print_row(name, *percents(each, *RATES[1:], "wrong-phrase false_accept", "unscorable"), *costs)

    print_header("Near misses", "Attempt | EER | Accepted")
    for miss in ("reordered", "word-wrong", "word-missing"):
        print_row(miss, *percents(found["digit-string"], f"{miss} eer", f"{miss} false_accept"))

    def seconds(pattern: str) -> str:
        return f"{fmean(float(path.read_text()) for path in bench.work.glob(pattern + '.seconds')):.1f}"

    print_header("CPU seconds for one fold", "Protocol | `train` | `score`")
    for name in PROTOCOLS:
        print_row(name, seconds(f"{name}-?.sayso"), seconds(f"{name}-?.trials.by-{name}-?.tsv"))


def new_phrases(bench: Bench) -> None:
    print_header("Phrases, speakers and channels that the world lacks",
                 "World | Protocol | EER | False accepts | False rejects | Wrong phrases accepted")
    cases = (("", "phone-word"), ("", "phone-sentence"), ("digit-word", "phone-word"), ("phone-word", "digit-word"))
    for source, protocol in cases:
        world = bench.world(folds(source)[0]) if source else None
        figures = percents(bench.figures(protocol, lambda _: world), *RATES, "wrong-phrase false_accept")
        print_row(f"{source}-a" if source else "Built-in", protocol, *figures)


def robustness(bench: Bench) -> None:
    boiler = samples(CORPORA / "noise/boiler.flac")
    microphone = "highpass 250 equalizer 1100 1.5q 8 equalizer 2600 2q -8 treble -6".split()
    conditions: dict[str, Callable[[Path, int], list[float]]] = {
        "microphone": lambda path, _: samples(path, *microphone),
        "room": lambda path, _: samples(path, "reverb", "50", "50", "40"),
        "boiler": lambda path, number: with_boiler(samples(path), boiler, 10, number),
    }

    def cell(protocol: str, name: str) -> str:
        each = bench.figures(protocol, bench.world, lambda fold: bench.altered_trials(fold, name, conditions[name]))
        return " / ".join(percents(each, *RATES))

    protocols = ("phone-word", "digit-word", "digit-string", "commands")
    print_header("Attempts altered: EER / false accepts / false rejects", " | ".join(("Condition", *protocols)))
    for name in conditions:
        print_row(name, *(cell(protocol, name) for protocol in protocols))


def not_the_phrase(bench: Bench) -> None:
    sounds = {
        "silence": "trim 0 2",
        "white": "synth 1 whitenoise",
        "pink": "synth 0.6 pinknoise fade h 0.3 0.6 0.3",
        "tone": "synth 0.6 sine 440",
        "buzz": "synth 0.6 sawtooth 120 fade h 0.2 0.6 0.3",
        "sweep": "synth 0.6 sine 200-3000",
    }
    for name, effects in sounds.items():
        run("sox", "-R", "-n", "-r", str(RATE), bench.work / f"{name}.wav", *f"{effects} gain -12 pad 0.2 0.2".split())

    def middle_of_sound(sound: list[float]) -> float:
        """Where half of the energy has been heard."""
        energy = list(accumulate(x * x for x in sound))
        return bisect(energy, energy[-1] / 2)

    def middle_of_time(sound: list[float]) -> float:
        """Half way between the first and the last sample above a tenth of the peak."""
        level = max(abs(sample) for sample in sound) / 10
        loud = [i for i, x in enumerate(sound) if abs(x) > level]
        return (loud[0] + loud[-1]) / 2

    def earlier_middle(sound: list[float]) -> float:
        return min(middle_of_sound(sound), middle_of_time(sound))

    def first_half(fold: Path, row: Row, middle: Callable[[list[float]], float]) -> Row:
        start = float(row.get("start", 0))
        trim = ["trim", str(start), *([f"={row['end']}"] if "end" in row else [])]
        end = start + middle(samples(fold / row["path"], *trim, "highpass", "300")) / RATE
        return {"path": str(fold / row["path"]), "start": str(start), "end": str(end)}

    def verdicts(fold: Path, world: Path | None) -> list[list[Row]]:
        targets = [row for row in read(trials_of(fold)) if row["label"] == "target"]
        targets = targets[:: len(targets) // 250 + 1]
        claims = [{"model": row["model"], "text": row["text"]} for row in targets]
        lists = {"sounds": [claim | {"path": str(bench.work / f"{name}.wav")} for claim in claims for name in sounds]}
        for middle in (earlier_middle, middle_of_sound, middle_of_time):
            halves = (first_half(fold, row, middle) for row in targets)
            lists[middle.__name__] = [claim | half for claim, half in zip(claims, halves, strict=True)]
        return [read(bench.score(fold, write(bench.work / f"{name}.tsv", lists[name]), world)) for name in lists]

    def accepted(protocol: str, world: Callable[[Path], Path | None]) -> list[str]:
        columns = zip(*(verdicts(fold, world(fold)) for fold in folds(protocol)), strict=True)
        return [f"{sum(row['decision'] == 'accept' for row in a + b)} of {len(a + b)}" for a, b in columns]

    print_header("Accepted", "Protocol | World | Silence, noise and tones | First half | Half of the energy"
                 " | Half of the time")
    for name in PROTOCOLS:
        print_row(name, "Trained", *accepted(name, bench.world))
    for name in PROTOCOLS[:2]:
        print_row(name, "Built-in", *accepted(name, lambda _: None))


def fixed_phrases(bench: Bench, corpus: str, length: int) -> Path:
    """A fold in which each speaker enrols `length` words from up to three recordings, and says them in later ones."""
    fold = bench.work / f"{corpus}-{length}"
    if trials_of(fold).exists():
        return fold
    fold.mkdir(exist_ok=True)
    spoken: dict[str, dict[str, dict[str, Row]]] = {}
    lists = [CORPORA / "digit-words.tsv"] if corpus == "digits" else [trials_of(each) for each in folds("phone-word")]
    for path in lists:
        for row in read(path):
            if row.get("label", "target") == "target":
                word = row | {"path": str(path.parent / row["path"])}
                spoken.setdefault(row["speaker"], {}).setdefault(row["path"], {})[row["text"]] = word

    @cache
    def word_samples(path: str, start: str, end: str) -> list[float]:
        return samples(Path(path), "trim", start, f"={end}")

    def joined(recording: dict[str, Row], words: list[str]) -> str:
        parts = [recording[word] for word in words]
        output = fold / f"{Path(parts[0]['path']).stem}-{'-'.join(words)}.wav"
        sound = [x for part in parts for x in word_samples(part["path"], part["start"], part["end"])]
        run("sox", *RAW, "-", output, given=array("f", sound).tobytes())
        return str(output)

    choices = random.Random(0)
    enrol: list[Row] = []
    trials: list[Row] = []
    for speaker, by_path in spoken.items():
        recordings = list(by_path.values())
        takes = min(3, len(recordings) - 1)
        for number in range(3):
            *words, other = choices.sample(sorted(recordings[0]), length + 1)
            place = choices.randrange(length)
            said = {"target": words, "word-wrong": [*words[:place], other, *words[place + 1 :]],
                    "reordered": [words[1], words[0], *words[2:]]}
            claim = {"model": f"{speaker}-{number}", "text": " ".join(words)}
            enrol += [claim | {"path": joined(take, words)} for take in recordings[:takes]]
            trials += [claim | {"path": joined(attempt, each), "label": label}
                       for attempt in recordings[takes::4] for label, each in said.items()]
    write(fold / "enrol.tsv", enrol)
    write(trials_of(fold), trials)
    return fold


def near_misses(bench: Bench) -> None:
    print_header("Fixed phrases that the world lacks",
                 "World | Phrase | False rejects | One word wrong, accepted | Two words swapped, accepted")
    trained_world = bench.world(folds("phone-word")[0])
    for world, corpus, length in ((None, "phone", 2), (trained_world, "digits", 2), (trained_world, "digits", 4)):
        fold = fixed_phrases(bench, corpus, length)
        verdicts = list(zip(read(trials_of(fold)), read(bench.score(fold, trials_of(fold), world)), strict=True))
        errors = (fmean((verdict["decision"] == "accept") != (label == "target")
                        for trial, verdict in verdicts if trial["label"] == label)
                  for label in ("target", "word-wrong", "reordered"))
        print_row(world.stem if world else "Built-in", f"{length} words of `{corpus}`",
                  *(f"{100 * rate:.1f}" for rate in errors))


def main() -> None:
    tables = {table.__name__: table for table in (trained, new_phrases, robustness, not_the_phrase, near_misses)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sayso", type=Path, help="the program")
    parser.add_argument("--work", type=Path, default=Path("build-accuracy"))
    parser.add_argument("--peer", type=Path, help="a folder of another system's scores, as PROTOCOL-FOLD.tsv")
    parser.add_argument("--tables", nargs="+", choices=list(tables), default=list(tables))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.tables:
        tables[name](Bench(arguments.sayso.resolve(), arguments.work.resolve(), arguments.peer))


if __name__ == "__main__":
    main()
