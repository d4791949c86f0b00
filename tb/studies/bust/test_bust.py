"""The infinite deck. Seeded; simulated rates must lie within 4.5 standard errors."""

import math
import random
import tracemalloc

import pytest

from holecard.model.hand.exact import DEALER_RESULTS, dealer_outcomes
from holecard.studies import bust_rate, bust_table, get_card, main, score, stand
from holecard.studies.bust import plot as bust_plot

TOLERANCE = 4.5


def within_tolerance(share, exact, hands):
    return abs(share - exact) <= TOLERANCE * math.sqrt(exact * (1 - exact) / hands)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ([3, 12], (13, 0)),
        ([5, 5, 10], (20, 0)),
        ([11, 10, 1], (21, 0)),
        ([1, 5], (16, 1)),
        ([1, 1, 5], (17, 1)),
        ([1, 1, 1, 7], (20, 1)),
        ([7, 8, 10], (25, 0)),
        ([1, 1, 1, 6], (19, 1)),
        ([5, 1, 1, 5], (12, 0)),
        ([1, 13], (21, 1)),
        ([], (0, 0)),
    ],
)
def test_score(cards, expected):
    assert score(cards) == expected


@pytest.mark.parametrize(
    ("cards", "under_soft", "under_hard"),
    [
        ([10, 6], False, False),
        ([1, 5], False, False),
        ([1, 6], True, False),
        ([13, 7], True, True),
        ([1, 6, 12], True, True),
        ([1, 7], True, True),
        ([10, 6, 10], True, True),
    ],
)
def test_the_modes_differ_only_on_a_soft_hand_of_the_value(cards, under_soft, under_hard):
    assert stand(17, True, cards) is under_soft
    assert stand(17, False, cards) is under_hard


def test_get_card_follows_the_random_module():
    random.seed(1)
    cards, twin = [get_card() for _ in range(200)], random.Random(1)
    assert cards == [twin.randint(1, 13) for _ in cards]


@pytest.mark.parametrize("h17", [False, True])
def test_the_exact_rate_at_17_is_the_exact_solvers_dealer_on_a_vast_shoe(h17):
    shoe, bust = [10**9] * 9 + [4 * 10**9], DEALER_RESULTS.index("bust")
    dealer = sum(dealer_outcomes(min(card, 10), shoe, h17)[bust] for card in range(1, 14)) / 13
    assert bust_rate(1, 17, not h17).exact == pytest.approx(dealer, abs=1e-8)


@pytest.mark.parametrize(("value", "soft"), [(14, True), (20, False)])
def test_a_plain_loop_over_get_card_and_stand_agrees(value, soft):
    random.seed(value)
    hands, busts = 10_000, 0
    for _ in range(hands):
        cards = [get_card(), get_card()]
        while not stand(value, soft, cards):
            cards.append(get_card())
        busts += score(cards)[0] > 21
    assert within_tolerance(busts / hands, bust_rate(1, value, soft).exact, hands)


@pytest.fixture(scope="module")
def table():
    return bust_table(300_000, seed=1)


def test_every_simulated_rate_is_near_its_exact_one(table):
    assert len({(row.stand_on_value, row.stand_on_soft) for row in table}) == 40
    for row in table:
        assert within_tolerance(row.bust, row.exact, row.hands), row
        assert (row.exact > 0) == (row.stand_on_value > 12)


def test_a_row_is_the_single_result_for_its_seed(table):
    assert bust_rate(300_000, 17, False, seed=1) in table
    assert bust_rate(300_000, 17, False, seed=2).busts not in [row.busts for row in table]


def test_the_plot_shows_the_table(table):
    lines = {line.get_label(): line for line in bust_plot.draw(table).axes[0].lines}
    assert list(lines["soft, exact"].get_ydata()) == [row.exact for row in table[::2]]
    assert list(lines["hard, simulated"].get_ydata()) == [row.bust for row in table[1::2]]


def test_memory_does_not_grow_with_the_hands(table):
    def peak(hands):
        tracemalloc.start()
        try:
            bust_rate(hands, 17, True, seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4_000_000) < 1.2 * peak(200_000)


def test_progress_rises_through_the_whole_table(tmp_path):
    heard = []
    bust_table(10, plot=tmp_path / "a.svg", progress=lambda *report: heard.append(report))
    assert heard == [(done, 400) for done in range(10, 401, 10)]
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_main_reads_the_command_line(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["blackjack.py", "10000", "12", "hard"])
    main()
    assert capsys.readouterr().out == "0.0\n"


def test_random_seed_repeats_main(capsys):
    for seed in 1, 1, 2:
        random.seed(seed)
        main(["100000", "20", "hard"])
    first, again, other = map(float, capsys.readouterr().out.split())
    assert first == again != other
    assert within_tolerance(first / 100, bust_rate(1, 20, False).exact, 100_000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: main(["10", "17"]), "three arguments"),
        (lambda: main(["0", "17", "soft"]), "number of hands"),
        (lambda: main(["ten", "17", "soft"]), "number of hands"),
        (lambda: main(["10", "21", "soft"]), "from 1 to 20"),
        (lambda: main(["10", "16.5", "soft"]), "stand-on value"),
        (lambda: main(["10", "17", "firm"]), "soft or hard"),
        (lambda: score([14]), "a card"),
        (lambda: score(["K"]), "a card"),
        (lambda: stand(0, True, [2, 3]), "from 1 to 20"),
        (lambda: stand(17, "hard", [1, 6]), "True or False"),
        (lambda: bust_rate(10, 17, True, seed=-1), "seed"),
        (lambda: bust_table(10, plot="table.txt", progress=pytest.fail), "picture format"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
