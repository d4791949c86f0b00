"""`holecard selftest`: its flags, and what it prints."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from ..hps import selftest
from ..model.errors import EngineError, require_whole
from ..model.hand.counts import COUNTERS
from . import backends, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    backends.add_backend(parser)
    parser.add_argument(
        "--games",
        type=options.count,
        default=selftest.DEFAULT_GAMES,
        metavar="N",
        help=f"games a query, up to {selftest.MAX_GAMES:,} (default {selftest.DEFAULT_GAMES:,})",
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    require_whole("the number of games", args.games, 1, selftest.MAX_GAMES)
    checks = []
    with backends.connected(args) as driver:
        for check in selftest.checks(driver, args.games):
            checks.append(check)
            if not args.json:
                print(_in_words(check), flush=True)

    failed, engine = sum(bool(c.differences) for c in checks), f"{args.backend}, {driver.geometry}"
    if args.json:
        fields = {"passed": not failed, "queries": [_as_json(check) for check in checks]}
        print(json.dumps({**fields, "backend": args.backend, **asdict(driver.geometry)}))
    elif not failed:
        print(f"\nPassed: all {len(COUNTERS)} counters match in every query ({engine}).")
    if failed:
        hint = ". Check that the bitstream met its timing" * (args.backend in backends.CHIPS)
        raise EngineError(
            f"{failed} of {len(checks)} queries differ from the golden reference ({engine}){hint}"
        )


def _as_json(check: selftest.Check) -> dict[str, Any]:
    return check._asdict() | {"differences": [each._asdict() for each in check.differences]}


def _in_words(check: selftest.Check) -> str:
    verdict = "FAIL" if check.differences else "ok"
    lines = [f"{verdict:6}{check.name} ({check.games:,} games, seed {check.seed})"]
    lines += [
        f"        {counter} is {engine:,}; the reference has {reference:,}"
        for counter, engine, reference in check.differences
    ]
    return "\n".join(lines)
