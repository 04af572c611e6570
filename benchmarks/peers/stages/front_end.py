"""Cepstra of 25 ms frames every 10 ms. A program's start-up, timed on one frame, is taken off its time."""

import wave
from collections.abc import Iterator
from typing import Any

import librosa
import numpy as np
import scipy.signal
from harness import BUILD, Library, Program, Row, Task, race, run
from numpy.typing import NDArray

TITLE = "Front end"
UNIT = "times real time"
CEPSTRA, FILTERS, LOW_HZ = 19, 30, 60


def coloured_noise(clips: int, length: int, emphasis: float = 0) -> NDArray[Any]:
    """16-bit values with one resonance. No program's time depends on what is said."""
    white = np.random.default_rng(1).normal(0, 1000, (clips, length))
    return np.asarray(scipy.signal.lfilter([1, -emphasis], [1, -1.3, 0.8], white).round(), np.float32)


def within(share: float, ours: Any, theirs: Any) -> bool:
    return bool(ours.shape == theirs.shape and np.linalg.norm(ours - theirs) <= share * np.linalg.norm(ours))


def our_cepstra(library: Library, kind: str, sound: NDArray[Any], rate: int, width: int, *more: int) -> NDArray[Any]:
    clips, length = sound.shape
    cepstra = np.empty((clips, (length - rate // 40) // (rate // 100) + 1, width), np.float32)
    library.call(kind, sound, clips, length, rate, *more, cepstra)
    return cepstra


def librosa_mfcc(clip: NDArray[Any], rate: int) -> NDArray[Any]:
    frame, size = rate // 40, 256 * rate // 8000
    emphasised = np.pad(librosa.effects.preemphasis(clip, coef=0.97, zi=0), (size - frame) // 2)
    power = librosa.feature.melspectrogram(
        y=emphasised, sr=rate, n_fft=size, win_length=frame, hop_length=rate // 100, window=np.hamming(frame),
        center=False, n_mels=FILTERS, fmin=LOW_HZ, fmax=0.475 * rate, htk=True, norm=None,
    )
    return np.asarray(librosa.feature.mfcc(S=np.log(power), n_mfcc=CEPSTRA + 1)[1:].T)


def kaldi_mfcc(sound: NDArray[Any], rate: int) -> Task:
    archive = BUILD / f"clips-{len(sound)}.ark"
    with archive.open("wb") as file:
        for clip in sound:
            file.write(b"clip ")
            with wave.open(file, "wb") as writer:
                writer.setparams((1, 2, rate, len(clip), "NONE", ""))
                writer.writeframes(clip.astype("<i2").tobytes())
    options = (
        f"--sample-frequency={rate} --dither=0 --window-type=hamming --use-energy=false --cepstral-lifter=0 "
        f"--num-ceps={CEPSTRA + 1} --num-mel-bins={FILTERS} --low-freq={LOW_HZ} --high-freq={0.475 * rate}"
    )
    return lambda: run("compute-mfcc-feats", *options.split(), f"ark:{archive}", "ark:-")


def agrees_with_kaldi(ours: NDArray[Any], output: bytes) -> bool:
    header = len(b"clip \0BFM ") + 10  # then the rows and the columns, five bytes each
    values = np.frombuffer(output, np.uint8).reshape(len(ours), -1)[:, header:].copy().view("<f4")
    return within(1e-4, ours, values.reshape(len(ours), -1, CEPSTRA + 1)[:, :, 1:])


def sptk_lpc(sound: NDArray[Any], rate: int, order: int) -> Task:
    samples = BUILD / f"samples-{sound.size}.float"
    sound.tofile(samples)
    frame = rate // 40
    pipeline = (
        f'sptk frame -n -l {frame} -p {rate // 100} "$0" | sptk window -l {frame} -w 1 -n 0 | '
        f"sptk lpc -l {frame} -m {order} | sptk lpc2c -m {order} -M {order}"
    )
    return lambda: run("sh", "-c", pipeline, samples)


def agrees_with_sptk(ours: NDArray[Any], output: bytes) -> bool:
    """It leaves each frame's mean in, and pads the end."""
    _, frames, order = ours.shape
    return within(0.02, ours, np.frombuffer(output, np.float32).reshape(1, -1, order + 1)[:, :frames, 1:])


def mfcc_row(library: Library, rate: int, clips: int, seconds: float) -> Row:
    sound = coloured_noise(clips, int(seconds * rate))
    kaldi = Program(kaldi_mfcc(sound, rate), kaldi_mfcc(sound[:1, : rate // 40], rate), agrees_with_kaldi)
    return race(
        f"MFCC, {rate // 1000} kHz, clips of {seconds:g} s", clips * seconds, UNIT,
        ours=lambda: our_cepstra(library, "mfcc", sound, rate, CEPSTRA),
        peers={"librosa": lambda: np.stack([librosa_mfcc(clip, rate) for clip in sound]), "Kaldi": kaldi},
        agree=lambda ours, theirs: within(0.02, ours, theirs),  # librosa's triangles are straight in Hz, ours in mel
        headline=rate == 8000 and seconds > 1,
    )


def lpc_row(library: Library, rate: int, order: int, seconds: int) -> Row:
    sound = coloured_noise(1, seconds * rate, emphasis=0.9)
    sptk = Program(sptk_lpc(sound, rate, order), sptk_lpc(sound[:, : rate // 40], rate, order), agrees_with_sptk)
    return race(
        f"LPC cepstra, {rate // 1000} kHz, order {order}", seconds, UNIT,
        lambda: our_cepstra(library, "lpc", sound, rate, order, order), {"SPTK": sptk}, headline=rate == 8000,
    )


def rows() -> Iterator[Row]:
    library = Library("front_end")
    for rate in (8000, 16000):
        yield mfcc_row(library, rate, clips=20, seconds=10)
        yield mfcc_row(library, rate, clips=400, seconds=0.5)
    yield lpc_row(library, 8000, order=10, seconds=240)
    yield lpc_row(library, 16000, order=18, seconds=120)
