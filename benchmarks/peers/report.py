"""The generated part of docs/performance.md, and its chart."""

import platform
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from harness import COMPILER, ROOT, Row, run

PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/images/performance.svg"
BEGIN, END = "<!-- written by benchmarks/peers/run -->", "<!-- end of what it writes -->"


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 99.95 else f"{value:#.3g}"


def line(row: Row) -> str:
    peers = ", ".join(f"{name} {figure(rate)}" for name, rate in sorted(row.peers.items(), key=lambda p: -p[1]))
    return f"| {row.work} | {row.unit} | {figure(row.ours)} | {peers} | {figure(row.ratio) if row.peers else ''} |"


def machine() -> str:
    details = Path("/proc/cpuinfo").read_text()
    processor = re.search(r"model name\s*: (.*)", details)
    vectors = " (AVX-512)" if "avx512f" in details else " (AVX2)" if "avx2" in details else ""
    compiler = run(COMPILER, "--version").decode().splitlines()[0]
    packages = ("tslearn", "dtw-python", "librosa", "hmmlearn", "mlxtend", "scikit-learn")
    return (
        f"Measured on {processor[1] if processor else platform.machine()} with {compiler}, `-O3 -march=native`"
        f"{vectors}.\nPeers: {', '.join(f'{name} {version(name)}' for name in packages)}."
    )


def draw(rows: Sequence[Row]) -> None:
    import matplotlib

    matplotlib.use("svg")
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "sayso", "font.family": "sans-serif"})
    rows = sorted(rows, key=lambda row: row.ratio)
    chart, axes = pyplot.subplots(figsize=(9, 0.3 * len(rows) + 0.9), layout="constrained")
    bars = axes.barh([row.work for row in rows], [row.ratio - 1 for row in rows], 0.6, left=1, color="#2a6fb0")
    labels = [f"{figure(row.ratio)}× {max(row.peers, key=row.peers.__getitem__)}" for row in rows]
    axes.bar_label(bars, labels, padding=4)
    axes.set(xscale="log", xlim=(min(1, rows[0].ratio), 8 * rows[-1].ratio))
    axes.set_xlabel("Times as fast as the fastest peer, one thread")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    CHART.parent.mkdir(exist_ok=True)
    chart.savefig(CHART, metadata={"Date": None, "Creator": None})


def write(stages: Mapping[str, Sequence[Row]]) -> None:
    every = [row for rows in stages.values() for row in rows]
    draw([row for row in every if row.headline])
    parts = [machine(), f"![Speed against the fastest peer]({CHART.relative_to(PAGE.parent)})"]
    for title, rows in stages.items():
        head = ["| Work | Unit | sayso | Compared with | Ratio to the fastest |", "|---|---|--:|---|--:|"]
        parts += [f"## {title}", "\n".join([*head, *map(line, rows)])]
    before, rest = PAGE.read_text().split(BEGIN)
    PAGE.write_text("\n\n".join([before + BEGIN, *parts, END + rest.split(END)[1]]))
