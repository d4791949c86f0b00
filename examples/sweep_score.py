"""Which matters more to a counter, the rules or the cut? Plots SCORE against both.

python examples/sweep_score.py score.png
"""

import argparse

from matplotlib.figure import Figure

from holecard.casino import Rules, simulate

GAMES = {
    "S17, late surrender": Rules(decks=6, surrender="late"),
    "S17": Rules(decks=6),
    "H17": Rules(decks=6, h17=True),
}
DEALT = 4, 4.75, 5.5  # decks, of the six

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture")
parser.add_argument("--rounds", type=int, default=40_000_000)
args = parser.parse_args()

figure = Figure(figsize=(7, 4.5), dpi=110, layout="constrained")
axes = figure.subplots()
for name, rules in GAMES.items():
    scores, below, above = [], [], []
    for decks in DEALT:
        result = simulate(
            rules,
            count="hi-lo",
            deviations="hi-lo",
            best_ramp="1-12",
            penetration=decks / rules.decks,
            rounds=args.rounds,
            seed=1,
            on_note=print,
        )
        low, high = result["score_ci95"]
        scores.append(result.score)
        below.append(result.score - low)
        above.append(high - result.score)
        print(f"{name}, {decks} decks dealt: SCORE {result.score:.1f}, {low:.1f} to {high:.1f}")
    axes.errorbar(DEALT, scores, [below, above], marker="o", capsize=3, label=name)

axes.set_title("Hi-Lo with its well-known index plays, and the best ramp from 1 to 12")
axes.set(xlabel="Decks dealt, of six", ylabel="SCORE, with 95% interval", xticks=DEALT)
axes.set_ylim(bottom=0)
axes.grid(alpha=0.3)
axes.legend()
figure.savefig(args.picture)
