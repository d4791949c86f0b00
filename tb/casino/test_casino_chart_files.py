"""Charts as `strategy --out` saves them, and as people keep them."""

import re
from pathlib import Path

import pytest

from holecard.casino.chart import CODES, ROWS, UPCARDS, Play, Row, play_at
from holecard.casino.files.chart_file import read_chart, write_chart
from holecard.casino.files.words import moves_in, rows_in
from holecard.casino.rules import Rules
from holecard.model import InputError
from tb.casino.helpers import strategy_for

# Saved by the first release. Every later one must read it, so it is never written again.
SAVED = Path(__file__).with_name("saved-chart.csv")
SAVED_RULES = Rules(decks=6, h17=True, surrender="late")
TEXT = SAVED.read_text()
HEADER, *BODY = (line.split(",") for line in TEXT.splitlines()[:-1])
CHART = read_chart(SAVED).chart


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **options):
        (tmp_path / "chart.csv").write_bytes(text.encode(encoding))
        return read_chart(tmp_path / "chart.csv", **options)

    return load


def table(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def relabelled(hard, soft, pair):
    """The saved chart's rows, with labels made from each total or from a pair's card."""
    forms = {"hard": hard, "soft": soft, "pair": pair}
    return [[forms[row[0][:4]](row[0][5:]), *row[1:]] for row in BODY]


def ace_and(total):
    return "A" if total == "12" else str(int(total) - 11)


def test_the_first_releases_chart_is_read_and_written_unchanged(tmp_path):
    assert read_chart(SAVED) == (strategy_for(SAVED_RULES).chart, [])
    assert set(CHART.values()) == set(CODES)
    write_chart(CHART, SAVED_RULES, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " , "])
def test_encodings_line_ends_and_separators(load, encoding, end, separator):
    title = [["Stratégie \u2013 6 decks, dealer hits soft 17", *[""] * 10], [""] * 11, []]
    assert load(table([*title, HEADER, *BODY], separator, end), encoding) == (CHART, [])


WORDS = {
    "H": "Hit",
    "S": "STAND",
    "Dh": "Double",
    "Ds": "double or stand",
    "P": "Split",
    "Rh": "Surrender",
    "Rs": "R/S",
    "Rp": '"Surrender if allowed, otherwise split"',
}
ORDER = [3, 10, 1, 0, 9, 2, 8, 4, 7, 6, 5]
CARDS = relabelled(str, lambda total: f"A,{ace_and(total)}", lambda card: f"{card},{card}")
CARDS[18][0] = "soft 12"

LAYOUTS = {
    "upper case": TEXT.upper(),
    "columns in any order": table([[row[at] for at in ORDER] for row in [HEADER, *BODY]]),
    "rows in any order": table([HEADER, *reversed(BODY)]),
    "T and 11": TEXT.replace("9,10,A", "9,T,11"),
    "no cell above the labels": TEXT.replace("Hand,", ""),
    "margins and notes": table(["", *row, "a note"] for row in [HEADER, *BODY]),
    "an empty column": table([row[0], "", *row[1:]] for row in [HEADER, *BODY]),
    "spaces": table([HEADER, *BODY], "  "),
    "markdown": table((["", *row, ""] for row in [HEADER, ["---"] * 11, *BODY]), " | "),
    "words": table([HEADER, *([row[0], *map(WORDS.get, row[1:])] for row in BODY)]),
    "a key below": TEXT + "Key\nH,Hit\nS = stand\nH,hit,S,stand,P,split\n",
    "cards without quotes": table([HEADER, *CARDS]),
    "cards in quotes": table([HEADER, *([f'"{row[0]}"', *row[1:]] for row in CARDS)]),
    "a column for the kind": table([["", *HEADER], *([*row[0].split(), *row[1:]] for row in BODY)]),
    "three blocks": re.sub(
        "(?m)^(hard|soft|pair) ",
        "",
        re.sub(
            "(?m)^(?=(hard) 4|(soft) 12|(pair) 2)",
            lambda match: table([[match[match.lastindex].title(), *HEADER[1:]]]),
            table(BODY),
        ),
    ),
    "ranks as words, with face cards": table(
        [
            ["Me", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack",
             "Queen", "King", "Ace"],
            *([row[0].replace(",", ""), *row[1:9], *[row[9]] * 4, row[10]] for row in CARDS),
        ],
        ";",
        "\r",
    ),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_same_chart(load, layout):
    assert load(LAYOUTS[layout]).chart == CHART


def test_a_chart_without_a_header_is_read_from_2_to_ace_with_a_note(load):
    rows = relabelled("n{}".format, "a{}".format, lambda card: f"s{card.replace('A', '11')}")
    chart, notes = load(table(rows).lower().replace(",r", ",u"))
    assert chart == CHART
    assert notes == ["there is no header, so the columns are read as 2 to 10, then A"]


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ("16|H16|hard 16|n16|16.0", "hard 16"),
        ("11", "hard 11"),
        ("A,7|A7|7,A|A-7|a 7|soft 18|S18|a18|Ace+7", "soft 18"),
        ("8,8|88|8-8|8/8|8s|pair of 8s|P8|s8|eights", "pair 8"),
        ("10,10|1010|TT|J,K|10-10|tens", "pair 10"),
        ("A,A|AA|aces|pair 11|11,11|s11", "pair A"),
        ("19+|19 or more|>=19|>18|19-21|21-19|hard 19 to 21", "hard 19,hard 20,hard 21"),
        ("4-5|5 or less|≤5|<6|5-", "hard 4,hard 5"),
        ("A,9+|soft 20+|A9-A10|A,9 - A,10|soft 20-21", "soft 20,soft 21"),
        ("2,2-3,3|22/33", "pair 2,pair 3"),
    ],
)
def test_labels(labels, rows):
    for label in labels.split("|"):
        assert ",".join(map(str, rows_in(label))) == rows, label


@pytest.mark.parametrize(
    "label", ["10,6", "10-6", "3", "23", "soft 7", "8-May", "10.1", "8,8+", ""]
)
def test_a_doubtful_label_is_not_guessed(label):
    assert rows_in(label) is None


@pytest.mark.parametrize("cell", ["", "X", "H/S", "S/H", "H/D", "hit or stand", "no hit", "D/H/S"])
def test_a_doubtful_move_is_not_guessed(cell):
    assert moves_in(cell) is None


@pytest.mark.parametrize(
    ("cell", "with_das", "without"),
    [
        ("Ph", Play.SPLIT | Play.HIT, Play.HIT),
        ("Y/N", Play.SPLIT | Play.STAND, Play.STAND),
        ("Y", Play.SPLIT | Play.STAND, Play.SPLIT | Play.STAND),
        ("N", Play.STAND, Play.STAND),
    ],
)
def test_a_pairs_cell_may_depend_on_das_or_leave_it_to_the_total(load, cell, with_das, without):
    chart = load(TEXT.replace("pair 7,P", f"pair 7,{cell}")).chart
    plays = [play_at(chart, Row("pair", 7), 2, Rules(das=das)) for das in (True, False)]
    assert plays == [with_das, without]


def test_a_bare_double_or_surrender_never_hits_a_made_hand(load):
    chart, notes = load(TEXT.replace("Ds", "D").replace("Rp", "R").replace("S,Rs\n", "S,Sr\n"))
    assert chart == CHART
    assert [note.split(" has")[0] for note in notes] == ["hard 17", "soft 18", "soft 19", "pair 8"]


def test_obvious_rows_are_filled_in_with_a_note(load):
    chart, notes = load(re.sub(r"(?m)^hard ([4-8]|18|19|2.),.*\n", "", TEXT))
    assert chart == CHART
    assert notes == [
        "filled in hard 4, hard 5, hard 6, hard 7, hard 8: hit",
        "filled in hard 18, hard 19, hard 20, hard 21: stand",
    ]


def test_pairs_may_be_left_out_only_where_nothing_is_split(load):
    totals = table([HEADER, *BODY[:-10]])
    assert len(load(totals, may_split=False).chart) == len(ROWS) * len(UPCARDS)
    with pytest.raises(InputError, match="no row for pair 2, pair 3"):
        load(totals)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no chart"),
        ("PK\3\4\0\0\0", "not a text file: save a spreadsheet as CSV"),
        ("some,other,data\n" * 7000, "limit of 20,000 filled cells"),
        (TEXT + " " * 1_000_000, "larger than the limit of 1 MB"),
        (
            TEXT.replace("hard 12,H", "hard 12,X"),
            "line 10: row 'hard 12', column 2: 'X' is no move",
        ),
        (TEXT.replace("hard 12,H,H", "hard 12,H,"), "row 'hard 12', column 3: the move is missing"),
        (TEXT.replace("hard 12,H,", "hard 12,"), "row 'hard 12', column A: the move is missing"),
        (TEXT.replace("hard 12,H", "hard 12,H,H"), "row 'hard 12' has more moves than columns"),
        (TEXT.replace("hard 12,H", "hard 12,P"), "row hard 12, column 2: 'P' is for pairs"),
        (TEXT.replace("hard 5,", "8-May,"), "line 3: cannot tell which hand '8-May' is"),
        (TEXT.replace("hard 8,", "H,"), "line 6: cannot tell which hand 'H' is"),
        (TEXT.replace("hard 17,", "17+,"), "row hard 18, column A: 'S' here, but 'Rs' on line 15"),
        (re.sub("soft 15.*", "", TEXT), "has no row for soft 15"),
        (TEXT.replace(",A\n", ",K\n", 1), "line 1: there is no column for a dealer's A"),
        (table([*row, row[1]] for row in [HEADER, *BODY]).replace("A,2", "A,J"), "column 10: "),
        (table([row[0], row[10], *row[1:10]] for row in BODY), "add a header"),
        (table(zip(HEADER, *BODY, strict=True)), "hands must go down the side"),
    ],
    ids=lambda value: value if len(value) < 70 else "text",
)
def test_a_chart_that_is_wrong_or_unclear_is_refused_saying_where(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(text)
