"""`holecard simulate`: its flags, and what it prints."""

import argparse
import json
import re
import sys
from dataclasses import asdict
from pathlib import Path

from ..casino.counting.bets import MAX_BET
from ..casino.player import DEFAULT_SPREAD, player_for
from ..casino.simulation.report import Report
from ..casino.simulation.simulator import Simulation, Simulator
from ..model.engine.plan import MAX_GAMES
from ..model.errors import InputError, require_whole
from ..model.support.outputs import check_distinct, write_plot
from ..model.support.work import choose_seed
from . import casino_rules, options
from .streams import ProgressBar, note

DEFAULT_ROUNDS = 100_000_000
MAX_BANKROLL = 10**12


def _share(text: str) -> float:
    number = r"([0-9]{1,6}(?:\.[0-9]{0,17})?|\.[0-9]{1,17})"
    match = re.fullmatch(rf"{number} *(?:(%)|/ *{number})?", text.strip())
    whole = match and (100 if match[2] else float(match[3] or 1))
    if not match or not whole or float(match[1]) > whole:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a share of the shoe from 0 to 1, such as 0.75, 75% or 4.5/6"
        )
    return float(match[1]) / whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Before Python 3.14, argparse takes tags such as -1,1,1 for an unknown flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    casino_rules.add_rules(parser)
    add = parser.add_argument
    add("--chart", type=Path, metavar="FILE", help="the chart to play (default: the best one)")
    add(
        "--rounds",
        type=options.count,
        default=DEFAULT_ROUNDS,
        metavar="N",
        help=f"up to {MAX_GAMES:,} (default {DEFAULT_ROUNDS:,})",
    )
    add(
        "--penetration",
        type=_share,
        default=0.75,
        metavar="X",
        help="the share dealt before a shuffle; 0 shuffles for every round (default 0.75)",
    )
    add("--bankroll", type=options.count, metavar="UNITS", help="report the risk of losing this")
    add("--threads", type=int, metavar="N", help="changes no result (default: every core)")
    options.add_seed(parser)
    add("--plot", type=options.plot_file, metavar="FILE", help="draw EV by true count")
    options.add_json(parser)

    counting = parser.add_argument_group("counting")
    add = counting.add_argument
    add("--count", nargs="+", metavar="TAGS", help="hi-lo, or ten tags with aces first")
    bets = counting.add_mutually_exclusive_group().add_argument
    bets("--spread", metavar="LOW-HIGH", help=f"bet the true count (default {DEFAULT_SPREAD})")
    bets("--ramp", nargs="+", metavar="COUNT:UNITS", help="or these bets, such as 2:2,3:4,4:8")
    add("--min-bet", type=float, metavar="N", help="the bet below a ramp's first count")
    add("--deviations", metavar="FILE", help="index plays; hi-lo names the well-known ones")
    add("--insure-at", type=int, metavar="COUNT", help="take insurance from this true count up")


def run(args: argparse.Namespace) -> None:
    check_distinct([args.plot], [args.chart, args.deviations])
    rules, seed = casino_rules.rules_from(args), choose_seed(args.seed)
    for flag in "spread", "ramp", "deviations", "insure_at":
        if args.count is None and getattr(args, flag) is not None:
            raise InputError(f"--{flag.replace('_', '-')} needs a count: add --count hi-lo")
    if args.min_bet is not None and not (args.ramp and 0 <= args.min_bet <= MAX_BET):
        raise InputError(f"--min-bet needs --ramp, and is from 0 to {MAX_BET:,}")
    if args.bankroll is not None:
        require_whole("the bankroll", args.bankroll, 1, MAX_BANKROLL)
    player, notes = player_for(
        rules,
        chart=args.chart,
        count=args.count and " ".join(args.count),
        spread=args.spread,
        ramp=args.ramp and " ".join(args.ramp),
        min_bet=args.min_bet,
        deviations=args.deviations,
        insure_at=args.insure_at,
    )
    if args.count and not args.penetration:
        notes.append("with --penetration 0 every bet is made at a true count of 0")
    simulation = Simulation(rules, player, args.rounds, seed, args.penetration, args.threads)
    for text in notes:
        note(text)
    simulator = Simulator(simulation)
    with ProgressBar("rounds") as progress:
        report = Report(simulation, simulator.run(progress), args.bankroll)

    facts = _facts(args, simulation)
    if args.json:
        assumed = {
            "rules": asdict(rules),
            "chart": args.chart and str(args.chart),
            "deviations": args.deviations,
            "notes": notes,
        }
        print(json.dumps(report.as_json() | assumed))
    else:
        tables = [report.by_true_count()] if len(report.results.by_true_count()) > 1 else []
        print(casino_rules.labelled(facts), report.summary(), *tables, report.source(), sep="\n\n")
    sys.stdout.flush()
    if args.plot:
        caption = [*(f"{label}: {fact}." for label, fact in facts.items()), report.source()]
        write_plot(report.figure(caption), args.plot)
    if report.interrupted:
        raise KeyboardInterrupt


def _facts(args: argparse.Namespace, simulation: Simulation) -> dict[str, object]:
    player, cut = simulation.player, simulation.cut
    shuffled = f"once {cut} cards ({args.penetration:.0%}) are dealt" if cut else "for every round"
    play = [f"the chart in {args.chart}" if args.chart else "the best chart for these rules"]
    if args.deviations is not None:
        play.append(f"{len(player.deviations)} index plays from {args.deviations}")
    insured = player.insure_at is not None
    play.append(f"insurance from true count {player.insure_at:+d}" if insured else "no insurance")
    tags = ",".join(map(str, player.tags))
    return {
        "Rules": simulation.rules,
        "Shoe": f"{casino_rules.decks_in_words(simulation.rules)}, shuffled {shuffled}",
        "Play": "; ".join(play),
        "Count": f"{tags}, aces first" if args.count else "not used; results are filed by Hi-Lo",
        "Bets": player.bets,
    }
