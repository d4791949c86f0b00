"""`holecard indices`: its flags, and what it prints."""

import argparse

from ..casino import indices
from ..casino.counting.index_plays import DEFAULT_TOP
from . import casino_options, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    casino_options.add_rules(parser)
    casino_options.add_count(parser, default=["hi-lo"])
    casino_options.add_penetration(parser)
    add = parser.add_argument
    add(
        "--top",
        type=int,
        default=DEFAULT_TOP,
        metavar="N",
        help=f"the plays that gain most, besides insurance (default {DEFAULT_TOP})",
    )
    add("--out", type=casino_options.csv_file, metavar="FILE", help="save them for --deviations")
    options.add_json(parser)


@casino_options.naming_flags
def run(args: argparse.Namespace) -> None:
    found = indices(
        casino_options.rules_from(args),
        casino_options.count_from(args),
        penetration=args.penetration,
        top=args.top,
        on_note=casino_options.noting(args),
    )
    if args.out:
        found.save(args.out)
    casino_options.show(found, args)
