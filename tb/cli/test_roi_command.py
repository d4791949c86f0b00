import re
from itertools import count

import pytest

from holecard.cli import streams
from holecard.studies.roi.hand import STRATEGIES

# Mean and population SD in percent, from the tester of MIT 6.0002's blackjack problem set.
PUBLISHED = {
    "copy": (-6.044375, 22.191670),
    "cheating": (-0.182500, 21.890519),
    "simple": (-3.392500, 21.887290),
    "doubledown": (-2.540875, 22.238588),
}


@pytest.mark.slow
def test_seed_0_gives_the_published_results(holecard):
    results = holecard.json(f"roi --seed 0 --strategy {' '.join(PUBLISHED)}")["strategies"]
    for name, (mean, std) in PUBLISHED.items():
        assert results[name] == pytest.approx({"mean": mean, "std": std}, abs=1e-4)


def test_each_strategy_gives_the_same_alone_as_among_all(holecard):
    together = holecard.json("roi --trials 20 --seed 3")["strategies"]
    assert list(together) == list(STRATEGIES)
    for name, result in together.items():
        alone = holecard.json(f"roi --trials 20 --seed 3 --strategy {name} --strategy {name}")
        assert alone["strategies"] == {name: result}


def test_the_words_name_what_was_assumed_and_a_seed_that_repeats_them(holecard):
    line = "roi --strategy Random --trials 1 --hands 300 --decks 1 --bet 7.5"
    text = holecard.text(line)
    seed = re.search(r"1 trial of 300 hands; a new shoe of 1 deck.*bet 7.5, seed (\d+)", text)[1]
    assert holecard.text(f"{line} --seed {seed}") == text


def test_the_plot_is_titled_with_the_printed_figures(holecard, tmp_path):
    result = holecard.json(f"roi --strategy simple --trials 20 --plot {tmp_path}/a.svg")
    title = "simple strategy: mean {mean:+.2f}%, SD {std:.2f}%"
    assert title.format(**result["strategies"]["simple"]) in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--strategy best", "doubledown"),
        ("--bet 0", "the bet"),
        ("--bet nan", "the bet"),
        ("--bet inf", "the bet"),
        ("--decks 0", "decks"),
        ("--decks 1001", "1,000"),
        ("--hands 0", "hands"),
        ("--trials 0", "trials"),
        ("--trials 1M --hands 1M", "the limit is 1,000,000,000"),
        ("--trials 1 --plot no/such/folder.png", "cannot write"),
        ("--trials 1 --plot returns.txt", "picture format"),
    ],
)
def test_refusals(holecard, flags, cause):
    assert cause in holecard.refusal(f"roi {flags}")


@pytest.mark.parametrize(("decks", "work"), [(8, "60 hands"), (100, "3 shuffles of 100 decks")])
def test_the_progress_bar_counts_what_takes_the_time(holecard, monkeypatch, decks, work):
    monkeypatch.setattr(streams.time, "monotonic", count(step=10).__next__)
    _, _, err = holecard.run(f"roi --strategy copy --trials 3 --decks {decks}")
    assert re.findall(r"(\d+)% of ([^,\n]*)", err) == [("33", work), ("67", work)]
