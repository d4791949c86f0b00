"""`holecard odds`: its flags, and what it prints."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from ..model import Estimate, Odds, exact_odds
from ..model.engine import plan
from ..model.support.work import choose_seed
from . import backends, options
from .streams import ProgressBar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_query(parser)
    options.add_games(parser)
    options.add_seed(parser)
    backends.add_backend(parser, (*backends.ENGINES, "exact"))
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    query, geometry = options.query_from(args), options.geometry_from(args)
    # Checked here as well, to refuse before a build and not after it.
    seed = choose_seed(args.seed)
    plan.games_per_lane(args.games, geometry)

    odds: Odds
    fields = {**options.query_as_json(query), "backend": args.backend}
    if args.backend == "exact":
        odds, source = exact_odds(query), "Exact, by enumeration."
    else:
        with backends.connected(args) as driver, ProgressBar("games") as progress:
            odds = driver.odds(query, args.games, seed, progress)
        fields |= asdict(driver.geometry)
        clocks = f" in {odds.clocks:,} clocks" if odds.clocks else ""
        source = f"{odds.games:,} games{clocks} ({args.backend}, {driver.geometry}), seed {seed}."

    if args.json:
        print(json.dumps(_as_json(odds) | fields))
    else:
        print(options.query_in_words(query), _in_words(odds), source, sep="\n\n")


def _as_json(odds: Odds) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(odds).items() if value is not None}
    if "counts" in fields:
        del fields["counts"]["games"]
    return fields


def _in_words(odds: Odds) -> str:
    lines = []
    for name, style in ("win", ".2%"), ("tie", ".2%"), ("loss", ".2%"), ("ev", "+.4f"):
        label = "EV" if name == "ev" else name.title()
        line = f"{label:5}{format(getattr(odds, name), style):>9}"
        if isinstance(odds, Estimate):
            low, high = odds.ci95[name]
            line += f"   95% interval {low:{style}} to {high:{style}}"
        lines.append(line + ("   per initial bet" if name == "ev" else ""))
    likeliest = sorted(odds.next_card.items(), key=lambda item: -item[1])[:5]
    cards = "   ".join(f"{card}: {chance:.2%}" for card, chance in likeliest if chance)
    return "\n".join([*lines, "", f"Next card   {cards or 'none: the player stands'}"])
