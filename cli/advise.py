"""`holecard advise`: its flags, and what it prints."""

import argparse
import json
from dataclasses import asdict

from ..casino.solver.advice import Advice, advise
from ..model.cards import RANK_NAMES, Hand, format_cards, is_natural, shoe_in_words
from ..model.hand.query import parse_hand, parse_upcard, unseen_cards
from . import casino_rules, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_hand(parser)
    casino_rules.add_rules(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    rules = casino_rules.rules_from(args)
    hand, upcard = parse_hand(" ".join(args.hand)), parse_upcard(args.dealer)
    counts = None if args.shoe is None else " ".join(args.shoe)
    shoe = unseen_cards((*hand, upcard), args.decks, " ".join(args.seen), counts)
    advice = advise(hand, upcard, shoe, rules)
    if args.json:
        assumed = {
            "hand": [RANK_NAMES[card] for card in hand],
            "dealer": RANK_NAMES[upcard],
            "shoe": list(shoe),
            "rules": asdict(rules) | ({"decks": None} if counts else {}),
        }
        print(json.dumps({"best": advice.best, **advice._asdict(), **assumed}))
        return
    kind = "a natural" if is_natural(hand) else Hand.of(hand)
    facts = {
        "Hand": f"{format_cards(hand)} ({kind}) against {RANK_NAMES[upcard]}",
        "Rules": rules,
        "Shoe": shoe_in_words(shoe),
    }
    print(casino_rules.labelled(facts), _in_words(advice), sep="\n\n")


def _in_words(advice: Advice) -> str:
    lines = [
        f"{move.title():10}{ev:+.6f}{'   <- best' if move == advice.best else ''}"
        for move, ev in advice.ev.items()
    ]
    lines += ["", "Exact EV per initial bet."]
    if advice.after_peek:
        lines[-1] += " The dealer has no blackjack."
    elif advice.dealer_blackjack:
        lines[-1] += f" It includes a {advice.dealer_blackjack:.2%} chance of a dealer blackjack."
    if advice.split_may_run_out:
        lines.append(
            "Splitting is legal, but has no figure and may be better: so thin a shoe might run "
            "out\nafter a split, and what happens then depends on the discards."
        )
    return "\n".join(lines)
