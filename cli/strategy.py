"""`holecard strategy`: its flags, and what it prints."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from itertools import groupby

from ..casino.chart import COLOURS, MEANINGS, UPCARDS, Chart, codes_by_row
from ..casino.files import write_chart
from ..casino.solver.optimal import best_strategy
from ..model.cards import RANK_NAMES
from ..model.errors import InputError
from ..model.support.outputs import check_distinct, write_plot
from . import casino_rules, options
from .streams import print_styled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    casino_rules.add_rules(parser)
    add = parser.add_argument
    add("--out", type=options.output_file, metavar="CHART.csv", help="save the chart as CSV")
    add("--plot", type=options.plot_file, metavar="FILE", help="draw it: .png, .svg or .pdf")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    check_distinct([args.out, args.plot])
    rules = casino_rules.rules_from(args)
    if args.out and args.out.suffix.lower() in (".xlsx", ".xls", ".ods", ".png", ".svg", ".pdf"):
        raise InputError(f"--out writes CSV, so end {args.out} in .csv; --plot draws a picture")

    chart, ev, chart_ev = strategy = best_strategy(rules)
    if args.out:
        write_chart(chart, rules, args.out)
    if args.plot:
        title = f"The best chart for {casino_rules.decks_in_words(rules)}"
        caption = [
            f"Rules: {rules}.",
            f"EV of a round from a fresh shoe: {chart_ev:+.4%} by this chart, {ev:+.4%} with the "
            "best play for the very cards in each hand.",
        ]
        write_plot(strategy.figure(title, caption), args.plot)

    facts = {"Rules": rules, "Shoe": f"{casino_rules.decks_in_words(rules)}, freshly shuffled"}
    worth = (
        f"EV of a round  {ev:+.4%}  with the best play for the very cards in each hand\n"
        f"               {chart_ev:+.4%}  by this chart"
    )
    if args.json:
        upcards = [RANK_NAMES[upcard] for upcard in UPCARDS]
        cells = {
            str(row): dict(zip(upcards, codes, strict=True))
            for row, codes in codes_by_row(chart).items()
        }
        assumed = asdict(rules)
        print(json.dumps({"ev": ev, "chart_ev": chart_ev, "chart": cells, "rules": assumed}))
    else:
        print_styled(
            "\n\n".join([casino_rules.labelled(facts), _grid(chart, _wants_colour()), worth])
        )


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return terminal or bool(os.environ.get("FORCE_COLOR"))


def _grid(chart: Chart, colour: bool) -> str:
    def cell(code: str) -> str:
        if not colour:
            return f" {code:3}"
        # The nearest in the cube of 216 colours, which more terminals have than true colour.
        red, green, blue = (
            max(round((part - 55) / 40), 0) for part in bytes.fromhex(COLOURS[code][1:])
        )
        return f"\033[38;5;16;48;5;{16 + 36 * red + 6 * green + blue}m {code:3}\033[0m"

    codes, lines = codes_by_row(chart), []
    for _, rows in groupby(codes, key=lambda row: row.kind):
        lines.append("Dealer  " + "".join(f" {RANK_NAMES[upcard]:3}" for upcard in UPCARDS))
        lines += [f"{row!s:8}" + "".join(map(cell, codes[row])) for row in rows]
        lines.append("")
    used = {code for row in codes.values() for code in row}
    lines += [f"{cell(code)} {meaning}" for code, meaning in MEANINGS.items() if code in used]
    return "\n".join(line.rstrip() for line in lines)
