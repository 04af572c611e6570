"""Prints the table in formats.cpp: what independent readers find in other projects' test files.

Usage: format_references.py FOLDER. WAV is read by SciPy, SPHERE by SoX, MP3 and Opus by FFmpeg, HTK by Kaldi.
"""

import importlib
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

wavfile = importlib.import_module("scipy.io.wavfile")


def output_of(*command: object) -> bytes:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True).stdout


def read(path: Path) -> NDArray[np.float64]:
    """Frames x channels, with full scale at 1; or all of a feature file's values in one column."""
    if "fea_htk" in path.name:
        text = output_of("copy-feats", "--htk-in=true", f"scp:echo x {path}|", "ark,t:-")
        return np.array(text.split()[2:-1], dtype=np.float64)[:, None]
    if path.suffix == ".sph" or "ulaw" in path.name:
        channels = int(output_of("soxi", "-c", path))
        return np.frombuffer(output_of("sox", path, "-t", "f64", "-")).reshape(-1, channels)
    if path.suffix in (".mp3", ".opus"):
        return np.frombuffer(output_of("ffmpeg", "-i", path, "-ar", 8000, "-f", "f64le", "-")).reshape(-1, 2)
    samples = wavfile.read(path)[1]
    scale = 1 if samples.dtype.kind == "f" else 2.0 ** (8 * samples.itemsize - 1)
    values = samples.astype(np.float64).reshape(len(samples), -1) / scale
    return values - 1 if samples.dtype.kind == "u" else values


def main(folder: Path) -> None:
    for path in sorted(folder.glob("*/*")):
        if path.suffix not in (".wav", ".sph", ".mp3", ".opus", ".1"):
            continue
        try:
            channels = read(path)
        except Exception as error:
            print(f"// {path.relative_to(folder)}: {error}")
            continue
        mean = channels.mean(axis=1)
        rms, projection = np.sqrt(np.mean(mean**2)), mean @ np.cos(np.arange(len(mean)))
        print(f'{{"{path.relative_to(folder)}", {len(mean)}, {rms:.8g}, {projection:.8g}}},')


if __name__ == "__main__":
    main(Path(sys.argv[1]))
