"""`holecard simulate`: its flags, and what it prints."""

import argparse
import sys

from ..casino import InputError, Simulation, simulate
from ..casino.api.simulate import DEFAULT_ROUNDS, MAX_ROUNDS
from ..casino.counting.bets import DEFAULT_SPREAD
from ..casino.simulation.money import DEFAULT_ROUNDS_PER_HOUR
from ..casino.simulation.table import MAX_PLAYERS
from ..model.support.outputs import check_distinct, write_plot
from . import backends, casino_options, options
from .streams import ProgressBar

# These flags are arguments of `simulate` as they stand.
_PASSED_ON = (
    "chart deviations insure_at spread min_bet best_ramp penetration players seat spots burn "
    "leave_at bankroll risk rounds_per_hour trip seed threads"
)
_SIMULATED_ROUNDS = {"model": 100_000, "verilator": 10_000_000}  # some seconds of each


def _risk(text: str) -> float:
    return casino_options.share(text, "a risk from 0 to 1, such as 5% or 0.05")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--rounds",
        type=options.count,
        metavar="N",
        help=f"up to {MAX_ROUNDS:,} (default {DEFAULT_ROUNDS:,}, or fewer on a simulated engine)",
    )
    add("--threads", type=int, metavar="N", help="changes no result (default: every core)")
    options.add_seed(parser)
    add("--plot", type=options.plot_file, metavar="FILE", help="draw EV by count")
    options.add_json(parser)
    backends.add_shoe_backend(parser)
    casino_options.add_rules(parser)

    table = parser.add_argument_group("the table")
    casino_options.add_penetration(table)
    add = table.add_argument
    add("--players", type=int, metavar="N", help=f"seats in all, yours too, up to {MAX_PLAYERS}")
    add("--seat", type=int, metavar="K", help="your first seat, in the order dealt (default 1)")
    add("--spots", type=int, default=1, metavar="N", help="play N hands, of the same bet each")
    add("--burn", type=int, default=0, metavar="N", help="cards put aside unseen after a shuffle")
    add("--leave-at", type=int, metavar="COUNT", help="go to a fresh shoe at this count or below")

    casino_options.add_plays(parser, casino_options.add_count(parser))

    money = parser.add_argument_group("bets and money")
    add = money.add_mutually_exclusive_group().add_argument
    add("--best-ramp", metavar="LOW-HIGH", help="find the best bets, such as 1-12; 0 sits out")
    add("--ramp", nargs="+", metavar="COUNT:UNITS", help="or make these, such as 2:2,3:4,4:8")
    add(
        "--spread",
        metavar="LOW-HIGH",
        help=f"or bet the count itself (default {DEFAULT_SPREAD}); --best-ramp earns more",
    )
    add = money.add_argument
    add("--min-bet", type=float, metavar="N", help="the bet below a ramp's first count")
    add("--bankroll", type=options.count, metavar="UNITS", help="report the risk of losing this")
    add("--risk", type=_risk, metavar="P", help="find the bankroll, or the unit, for this risk")
    add("--trip", type=float, metavar="HOURS", help="report the risk within so many hours")
    add(
        "--rounds-per-hour",
        type=float,
        default=DEFAULT_ROUNDS_PER_HOUR,
        metavar="N",
        help=f"(default {DEFAULT_ROUNDS_PER_HOUR})",
    )


@casino_options.naming_flags
def run(args: argparse.Namespace) -> None:
    check_distinct([args.plot], [*(args.chart or ()), args.deviations])
    for name in casino_options.KEEPING:
        if args.count is None and getattr(args, name) is not None:
            raise InputError(f"`{name}` needs a count: set `count`, such as to hi-lo")
    played: list[Simulation] = []
    default_rounds = _SIMULATED_ROUNDS.get(args.backend, DEFAULT_ROUNDS)
    try:
        with backends.shoe_bus(args) as bus, ProgressBar("rounds") as progress:
            whole = simulate(
                casino_options.rules_from(args),
                count=args.count and casino_options.count_from(args),
                ramp=args.ramp and " ".join(args.ramp),
                **{name: getattr(args, name) for name in _PASSED_ON.split()},
                rounds=default_rounds if args.rounds is None else args.rounds,
                bus=bus,
                progress=progress,
                on_note=casino_options.noting(args),
                on_interrupt=played.append,
            )
        played.append(whole)
    finally:
        for simulation in played:
            casino_options.show(simulation, args)
            sys.stdout.flush()
            if args.plot:
                write_plot(simulation.figure(), args.plot)
