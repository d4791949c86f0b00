from pathlib import Path

from holecard.model.hand import registers as reg
from tools import register_reference

# Programs depend on these. They may be added to, and never changed.
OFFSETS = """
    player_init_hand 0 dealer_top 10 init_done 20 num_wins 30 num_ties 40 card_one 50 card_two 70
    card_three 80 card_four 90 card_five 100 card_six 110 card_seven 120 card_eight 130
    card_nine 140 card_ten 150 finish_simuls 160 mem_start_point 170
    identity 200 version 204 core 208 blocks 20C lanes 210 games_per_lane 220 soft 224 natural 228
    first_move 22C stand_hard 230 stand_soft 234 h17 238 dealer_blackjacks 240 games_played 244
    clocks 248 error 24C
"""


def test_offsets():
    listed = " ".join(f"{register.name} {register.offset:X}" for register in reg.MAP.registers)
    assert listed.split() == OFFSETS.split()


def test_the_docs_are_current():
    page = Path(__file__).parents[3] / "docs/registers.md"
    assert page.read_text() == register_reference.page(), "run make docs"
