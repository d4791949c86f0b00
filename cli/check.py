"""A chart or an index table as it was understood, and whatever was passed over."""

import argparse
import json
from pathlib import Path

from ..casino.chart import ROWS, UPCARDS, Chart
from ..casino.files.charts import chart_of
from ..casino.files.index_plays import IndexPlays, index_plays_of
from ..casino.files.reading import Reading
from ..casino.files.saved import chart_text, code_for, index_text, move_name
from ..model.cards import RANK_NAMES
from . import options
from .streams import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="text or .xlsx; several make one chart")
    add("--as", dest="kind", choices=["chart", "indices"], help="default: whichever it looks like")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    reading = Reading(args.files)
    kind = args.kind or ("indices" if reading.looks_like_indices() else "chart")
    if kind == "chart":
        chart = chart_of(reading)
        saved, details = chart_text(chart), _chart_as_json(chart)
    else:
        plays = index_plays_of(reading)
        saved, details = index_text(plays), _plays_as_json(plays)
    passed_over = reading.passed_over()
    if args.json:
        account = {"notes": reading.notes, "passed_over": [each._asdict() for each in passed_over]}
        print(json.dumps({"kind": kind, **details, "saved": saved, **account}))
        return
    print(saved, end="", flush=True)
    for each in [*reading.notes, *passed_over]:
        note(str(each))


def _chart_as_json(chart: Chart) -> dict[str, object]:
    rows = {
        str(row): {RANK_NAMES[upcard]: code_for(chart[row, upcard]) for upcard in UPCARDS}
        for row in ROWS
    }
    return {"chart": rows}


def _plays_as_json(plays: IndexPlays) -> dict[str, object]:
    listed = [
        {
            "hand": str(row),
            "dealer": RANK_NAMES[upcard],
            "move": move_name(move),
            "index": threshold,
            "below": below,
        }
        for row, upcard, move, threshold, below in plays.deviations
    ]
    return {"insurance": plays.insure_at, "plays": listed}
