"""Races sayso against its peers. Start it through `run`, which installs them."""

import argparse
import importlib
import json
from dataclasses import asdict

import report
from harness import BUILD, STAGES, Row


def main() -> None:
    known = sorted(path.stem for path in STAGES.glob("*.py") if not path.stem.startswith("_"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(known)}; these only print their rows")
    parser.add_argument("--report", action="store_true", help="write the docs from each stage's last run")
    arguments = parser.parse_args()
    if unknown := set(arguments.stages) - set(known):
        parser.error(f"there is no stage {', '.join(sorted(unknown))}")

    BUILD.mkdir(exist_ok=True)
    for name in arguments.stages or ([] if arguments.report else known):
        stage = importlib.import_module(f"stages.{name}")
        rows = []
        for row in stage.rows():
            print(report.line(row), flush=True)
            rows.append(asdict(row))
        (BUILD / f"{name}.json").write_text(json.dumps({"title": stage.TITLE, "rows": rows}))

    if arguments.report or not arguments.stages:
        if missing := [name for name in known if not (BUILD / f"{name}.json").exists()]:
            parser.error(f"run {', '.join(missing)} first")
        saved = [json.loads((BUILD / f"{name}.json").read_text()) for name in known]
        report.write({stage["title"]: [Row(**row) for row in stage["rows"]] for stage in saved})


if __name__ == "__main__":
    main()
