import pytest

from holecard.rtl.toolchain.synthesis import Area


def area(**cells):
    return Area.of_cells({f"MISTRAL_{name}": count for name, count in cells.items()})


def test_the_estimate_is_bound_by_logic_or_by_flip_flops():
    logic = {"ALUT6": 10, "ALUT3": 5, "NOT": 1, "ALUT_ARITH": 4, "MLAB": 6, "M10K": 2}
    assert area(**logic, FF=20).alms == 10 + 3 + 2 + 3
    assert area(**logic, FF=100).alms == 50 + 3


def test_no_cell_is_left_out_of_the_estimate_unnoticed():
    with pytest.raises(ValueError, match="ALUT7"):
        area(ALUT7=1)
