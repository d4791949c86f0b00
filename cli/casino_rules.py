"""The flags for a casino's rules, and how a result names them."""

import argparse
import re
import textwrap

from ..casino.rules import Rules
from ..model.cards import DEFAULT_DECKS, MAX_DECKS
from ..model.rules import NATURAL_PAYS

_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,12})?)"


def _payout(text: str) -> float:
    match = re.fullmatch(rf"{_NUMBER}(?: *(?::|/|to) *{_NUMBER})?", text.strip())
    if not match or not float(match[2] or 1):
        raise argparse.ArgumentTypeError(f"{text!r} is not a payout such as 1.5, 3:2 or 6:5")
    return float(match[1]) / float(match[2] or 1)


def add_rules(parser: argparse.ArgumentParser) -> None:
    rules = parser.add_argument_group("rules")
    add = rules.add_argument
    add("--decks", type=int, metavar="N", help=f"1 to {MAX_DECKS} (default {DEFAULT_DECKS})")
    add("--h17", action="store_true", help="the dealer hits soft 17")
    add(
        "--das",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="doubling after a split is allowed, unless --no-das",
    )
    add("--max-hands", type=int, default=4, metavar="N", help="split to N hands (default 4)")
    add("--resplit-aces", action="store_true", help="aces may be split again")
    add("--hit-split-aces", action="store_true", help="split aces play on like other hands")
    surrender = rules.add_mutually_exclusive_group().add_argument
    surrender("--surrender", action="store_true", help="late: unless the dealer has blackjack")
    surrender("--early-surrender", action="store_true", help="even if the dealer has blackjack")
    add("--no-hole-card", action="store_true", help="a blackjack takes doubled and split bets too")
    add(
        "--double",
        type=str.lower,
        choices=["any-two", "9-11", "10-11", "none"],
        default="any-two",
        help="the hands that may double (default any-two)",
    )
    add(
        "--blackjack-pays",
        type=_payout,
        default=NATURAL_PAYS,
        metavar="X",
        help=f"such as 1.2 or 6:5 (default {NATURAL_PAYS})",
    )


def rules_from(args: argparse.Namespace) -> Rules:
    return Rules(
        decks=DEFAULT_DECKS if args.decks is None else args.decks,
        h17=args.h17,
        das=args.das,
        max_hands=args.max_hands,
        resplit_aces=args.resplit_aces,
        hit_split_aces=args.hit_split_aces,
        surrender="early" if args.early_surrender else "late" if args.surrender else "none",
        hole_card=not args.no_hole_card,
        double=args.double,
        blackjack_pays=args.blackjack_pays,
    )


def decks_in_words(rules: Rules) -> str:
    return f"{rules.decks} deck{'' if rules.decks == 1 else 's'}"


def labelled(facts: dict[str, object]) -> str:
    """A fact a line, laid out as `odds` does."""
    return "\n".join(
        textwrap.fill(
            str(fact),
            100,
            initial_indent=f"{label:7}",
            subsequent_indent=" " * 7,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for label, fact in facts.items()
    )
