"""Mixtures, Viterbi and LDA. Kaldi's time to start and to read the frames is taken off its time."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, Agreement, Library, Program, Row, close, race, run
from hmmlearn.hmm import GMMHMM
from numpy.typing import NDArray
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.mixture import GaussianMixture

TITLE = "Mixtures, HMMs and discriminants"
UNIT = "M frames/s"
MODEL, FRAMES, SUMS = (BUILD / name for name in ("mixture.txt", "frames.ark", "mixture.sums"))
UTTERANCE_FRAMES = 500
Array = NDArray[Any]


@dataclass
class Mixture:
    weights: Array
    means: Array
    variances: Array

    @staticmethod
    def random(source: np.random.Generator, components: int, features: int) -> "Mixture":
        shape = (components, features)
        return Mixture(source.dirichlet([20] * components), source.normal(0, 0.5, shape), source.uniform(0.5, 2, shape))

    def sample(self, source: np.random.Generator, frames: int) -> Array:
        chosen = source.choice(len(self.weights), frames, p=self.weights)
        return np.asarray(source.normal(self.means[chosen], np.sqrt(self.variances[chosen])), np.float32)

    def packed(self) -> Array:
        return np.concatenate([self.weights, self.means.ravel(), self.variances.ravel()], dtype=np.float32)

    def for_scikit_learn(self) -> GaussianMixture:
        model = GaussianMixture(len(self.weights), covariance_type="diag")
        model.weights_, model.means_, model.precisions_cholesky_ = (
            values.astype(np.float32) for values in (self.weights, self.means, self.variances**-0.5)
        )
        return model


def write_for_kaldi(mixture: Mixture, frames: Array) -> None:
    def text(values: Array) -> str:
        return "[ " + "\n".join(" ".join(map(str, row)) for row in np.atleast_2d(values)) + " ]\n"

    MODEL.write_text(
        f"<DiagGMM> <WEIGHTS> {text(mixture.weights)} <MEANS_INVVARS> {text(mixture.means / mixture.variances)}"
        f"<INV_VARS> {text(1 / mixture.variances)} </DiagGMM>\n"
    )
    run("gmm-global-copy", MODEL, MODEL)  # to binary
    header = b"take \0BFM " + struct.pack("<bibi", 4, UTTERANCE_FRAMES, 4, frames.shape[1])
    FRAMES.write_bytes(b"".join(header + take.tobytes() for take in np.split(frames, len(frames) // UTTERANCE_FRAMES)))


def kaldi_likelihoods(output: bytes, count: int) -> Array:
    takes = np.frombuffer(output, np.uint8).reshape(count // UTTERANCE_FRAMES, -1)
    return takes[:, -4 * UTTERANCE_FRAMES :].copy().view("<f4").ravel()


def kaldi_means(shape: tuple[int, ...]) -> Array:
    options = ("--binary=false", "--min-gaussian-occupancy=0", "--remove-low-count-gaussians=false")
    parts = run("gmm-global-est", *options, MODEL, SUMS, "-").decode().split("[")
    scaled, precisions = (np.array(part.split("]")[0].split(), float) for part in parts[-2:])
    return np.asarray((scaled / precisions).reshape(shape))


def mixture_rows(library: Library, components: int, features: int, count: int) -> Iterator[Row]:
    source = np.random.default_rng(1)
    mixture = Mixture.random(source, components, features)
    frames, values, peer = mixture.sample(source, count), mixture.packed(), mixture.for_scikit_learn()
    size, headline, millions = f"{components} Gaussians, {features} features", components == 96, count / 1e6
    write_for_kaldi(mixture, frames)
    archive = f"ark:{FRAMES}"

    def kaldi(program: str, output: str | Path, agree: Agreement) -> Program:
        return Program(lambda: run(program, MODEL, archive, output), lambda: run("feat-to-len", archive, "ark:-"), agree)

    def ours(function: str, results: Array) -> Array:
        library.call(function, values, components, frames, count, features, results)
        return results

    likelihoods, means = np.empty(count, np.float32), np.empty((components, features), np.float32)
    scoring = kaldi("gmm-global-get-frame-likes", "ark:-", lambda own, out: close()(own, kaldi_likelihoods(out, count)))
    yield race(
        f"Mixture likelihood, {size}", millions, UNIT, lambda: ours("likelihood", likelihoods),
        {"scikit-learn": lambda: peer.score_samples(frames), "Kaldi": scoring}, headline=headline,
    )
    summing = kaldi("gmm-global-acc-stats", SUMS, lambda own, _: close(atol=1e-3)(own, kaldi_means(own.shape)))
    yield race(f"EM iteration, {size}", millions, UNIT, lambda: ours("em", means), {"Kaldi": summing}, headline=headline)


def viterbi_row(library: Library, states: int, components: int, features: int, count: int) -> Row:
    source, stay = np.random.default_rng(1), 0.9
    mixtures = [Mixture.random(source, components, features) for _ in range(states)]
    frames = np.vstack([each.sample(source, count // states) for each in mixtures])
    peer = GMMHMM(states, components, covariance_type="diag")
    peer.startprob_ = np.eye(states)[0]
    peer.transmat_ = stay * np.eye(states) + (1 - stay) * np.eye(states, k=1)
    peer.transmat_[-1, -1] = 1
    peer.weights_, peer.means_, peer.covars_ = (
        np.array([getattr(each, part) for each in mixtures]) for part in ("weights", "means", "variances")
    )
    values, path = np.concatenate([each.packed() for each in mixtures]), np.empty(len(frames), np.uint32)
    return race(
        f"Viterbi, {states} states of {components} Gaussians, {features} features, {count:,} frames", count / 1e6, UNIT,
        ours=lambda: (library.call("viterbi", values, states, components, stay, frames, count, features, path), path),
        peers={"hmmlearn": lambda: peer.decode(frames)},
        agree=lambda ours, theirs: close()(ours[0], theirs[0]) and np.array_equal(ours[1], theirs[1]),
        headline=components == 16 and count > 1000,
    )


def lda_row(library: Library, targets: int, count: int, size: int) -> Row:
    vectors, weights = np.random.default_rng(1).normal(size=(count, size)), np.empty(size)
    labels = np.arange(count) < targets
    return race(
        f"LDA of one word, {count} vectors of {size}", 1, "words/s",
        ours=lambda: (library.call("lda", vectors, targets, count, size, weights), weights)[1],
        peers={"scikit-learn": lambda: LinearDiscriminantAnalysis("lsqr").fit(vectors, labels).coef_[0] / count},
    )


def rows() -> Iterator[Row]:
    library = Library("mixtures")
    yield from mixture_rows(library, components=96, features=24, count=100_000)
    yield from mixture_rows(library, components=7, features=13, count=300_000)
    yield from mixture_rows(library, components=512, features=39, count=20_000)
    yield viterbi_row(library, states=6, components=16, features=24, count=4800)
    yield viterbi_row(library, states=6, components=16, features=24, count=300)
    yield viterbi_row(library, states=30, components=2, features=39, count=900)
    yield lda_row(library, targets=5, count=155, size=96)
