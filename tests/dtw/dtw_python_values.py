"""Prints the table of dtw_python.cpp. Needs numpy and dtw-python."""

from typing import Any

import dtw
import numpy as np
from numpy.typing import NDArray


def series(frames: int, rate: float) -> NDArray[np.float64]:
    i, k = np.ogrid[:frames, :3]
    return np.asarray(np.sin(rate * i * (k + 1) + 0.01 * i * i + k))


def show(name: str, pattern: str = "symmetric2", metric: str = "sqeuclidean", **options: Any) -> None:
    found = dtw.dtw(series(19, 0.7), series(23, 0.45), dist_method=metric, step_pattern=pattern, **options)
    path = "".join(chr(97 + i) + chr(65 + j) for i, j in zip(found.index1, found.index2))
    normalised = found.distance / (19 + 23) if pattern == "symmetric1" else found.normalizedDistance
    print(f'{{"{name}", {{{found.distance:.9g}, {normalised:.9g}, "{path}"}}}},')


for name in ("symmetric1", "symmetric2", "asymmetric"):
    show(name, name)
show("itakura", "typeIIIc")
for kind in ("symmetric", "asymmetric"):
    for slope in ("05", "1", "2"):
        show(f"{kind}-p{slope}", f"{kind}P{slope}")
show("euclidean", metric="euclidean")
show("city-block", metric="cityblock")
show("cosine", metric="cosine")
show("band", window_type="sakoechiba", window_args={"window_size": 4})
show("open end", open_end=True)
show("subsequence", "asymmetric", open_begin=True, open_end=True)
