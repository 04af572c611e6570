"""A whole forward search over the 20 features of real words, with the smooth criterion and no window."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import Library, Row, close, corpora, race
from numpy.typing import NDArray
from tslearn.metrics import dtw

TITLE = "Feature selection"
FEATURES, SHOTS, CLIENTS = 20, 4, 3


def load_words(library: Library, folder: Path, text: str) -> list[NDArray[np.float32]]:
    with open(folder / "digit-words.tsv", newline="", encoding="utf-8") as file:
        entries = [entry for entry in csv.DictReader(file, delimiter="\t") if entry["text"] == text]
    words = []
    for entry in entries:
        if int(Path(entry["path"]).stem[-2:]) <= SHOTS:
            out = np.empty((1000, FEATURES), np.float32)
            frames = library.call("word_features", str(folder / entry["path"]), float(entry["start"]), float(entry["end"]), out)
            words.append(out[: int(frames)])
    return words


def smooth_error(words: list[NDArray[np.float32]], subset: list[int]) -> float:
    series = [np.ascontiguousarray(word[:, subset], np.float64) for word in words]
    errors = []
    for client in range(CLIENTS):
        template = series[client * SHOTS]
        # Without `be`, tslearn spends far longer guessing its backend than warping.
        scores = np.array([-dtw(template, other, be="numpy") ** 2 / (len(template) + len(other)) for other in series])
        own = slice(client * SHOTS, (client + 1) * SHOTS)
        impostors = np.delete(scores, own)
        errors.append(1 / (1 + np.exp(1.7 * (scores[own][1:] - impostors.mean()) / impostors.std())))
    return float(np.mean(errors))


def search_with_tslearn(words: list[NDArray[np.float32]]) -> list[float]:
    subset: list[int] = []
    costs = []
    while len(subset) < FEATURES:
        cost, feature = min((smooth_error(words, [*subset, each]), each) for each in range(FEATURES) if each not in subset)
        subset.append(feature)
        costs.append(cost)
    return costs


def rows() -> Iterator[Row]:
    if (folder := corpora()) is None:
        return
    library = Library("selection", flags=["-lsndfile", "-lsoxr"])
    words = load_words(library, folder, "seven")
    values, frames = np.concatenate(words), np.array([len(word) for word in words], np.uintp)

    def search() -> NDArray[np.float64]:
        costs = np.empty(FEATURES)
        library.call("forward_search", values, frames, len(words), SHOTS, CLIENTS, costs)
        return costs

    cells = sum(len(words[client * SHOTS]) * (len(values) - len(words[client * SHOTS])) for client in range(CLIENTS))
    yield race(
        f"Forward search, 20 features, {CLIENTS * (len(words) - 1)} trials of real words",
        cells * FEATURES * (FEATURES + 1) / 2 / 1e9,
        "G cells/s",
        search,
        {"tslearn": lambda: search_with_tslearn(words)},
        close(1e-4),
        headline=True,
    )
