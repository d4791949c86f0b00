"""One chart and one index table, and ways to write them again."""

from pathlib import Path

from holecard.casino.chart import Play, Row
from holecard.casino.counting.deviations import Deviation
from holecard.casino.files import read_chart

# Saved by the first release. Every later one must read it, so it is never written again.
SAVED = Path(__file__).with_name("saved-chart.csv")
TEXT = SAVED.read_text()
HEADER, *BODY = (line.split(",") for line in TEXT.splitlines()[:-1])
HARD, SOFT, PAIRS = BODY[:18], BODY[18:28], BODY[28:]
CHART = read_chart(SAVED).chart

INDICES = """\
hand,dealer,index,move
insurance,A,3,insure
hard 16,10,0,stand
soft 19,6,1,double
pair 10,5,5,split
hard 12,4,<0,hit
"""
PLAYS = {
    Deviation(Row("hard", 16), 10, Play.STAND, 0),
    Deviation(Row("soft", 19), 6, Play.DOUBLE, 1),
    Deviation(Row("pair", 10), 5, Play.SPLIT, 5),
    Deviation(Row("hard", 12), 4, Play.HIT, 0, below=True),
}


def table(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def relabelled(hard, soft, pair):
    """The saved chart's rows, with labels made from each total or from a pair's card."""
    forms = {"hard": hard, "soft": soft, "pair": pair}
    return [[forms[row[0][:4]](row[0][5:]), *row[1:]] for row in BODY]


def ace_and(total):
    return "A" if total == "12" else str(int(total) - 11)


def bare(rows):
    """With a number alone for a label."""
    return [[row[0][5:], *row[1:]] for row in rows]


def recoded(codes, rows=BODY):
    return [[row[0], *(codes.get(code, code) for code in row[1:])] for row in rows]
