"""`make sim`, as people use it: also on RTL that they have broken."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from holecard.cli.main import main as holecard
from holecard.model.hand.counts import COUNTERS
from holecard.rtl import engine_verilog
from holecard.rtl.hand.fsm import State
from tb import sim
from tb.harness.runner import SIMULATORS

ROOT = Path(__file__).parents[1]
both_simulators = pytest.mark.parametrize("simulator", SIMULATORS)


@pytest.mark.slow
@both_simulators
def test_make_sim_plays_6000_games_on_60_blocks(simulator):
    command = ["make", "sim", f"SIM={simulator}", "HAND=A 5", "DEALER=K", "SEED=2"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "60 blocks" in result.stdout
    assert re.search(r"games_played +6000 +6000\n", result.stdout)
    assert len(re.findall(r"^\w+ +([1-9]\d*) +\1$", result.stdout, re.MULTILINE)) == len(COUNTERS)


@pytest.mark.slow
@both_simulators
def test_the_pipelined_core_is_followed_game_by_game(simulator, tmp_path, capsys):
    arguments = ["--core=pipelined", "--blocks=2", "--games=600", "--dealer=A", "--seed=1"]
    assert sim.main([*arguments, f"--sim={simulator}", f"--out={tmp_path}"]) == 0
    assert "PASS" in capsys.readouterr().out


@pytest.mark.slow
@both_simulators
def test_waves_name_the_states_also_after_a_run_without(simulator, tmp_path, capsys):
    arguments = ["--sim", simulator, "--blocks=2", "--games=40", "--seed=1", f"--out={tmp_path}"]
    assert sim.main(arguments) == 0
    assert "Waveform" not in capsys.readouterr().out
    assert sim.main([*arguments, "--waves=1"]) == 0
    file = Path(re.search(r"Waveform: (.*)", capsys.readouterr().out)[1])
    waves, layout = file.read_text(), file.with_suffix(".gtkw").read_text()
    assert re.search(r"holecard\.block0\.fsm\.state\n(?s:.*)fsm\.player__hard\[4:0\]\n", layout)
    assert len(re.findall(r"\$var string 1 \S+ state ", waves)) == 2
    assert set(re.findall(r"^s(\w+) ", waves, re.MULTILINE)) == {state.name for state in State}


def plant(monkeypatch, module, right, wrong):
    """Make `tb.sim` run on Verilog in which one piece of one module is changed."""

    def faulty(geometry):
        verilog = engine_verilog(geometry)
        text = re.search(rf"^module {module}\(.*?^endmodule", verilog, re.S | re.M)[0]
        assert text.count(right) == 1
        return verilog.replace(text, text.replace(right, wrong))

    monkeypatch.setattr(sim, "engine_verilog", faulty)


@pytest.mark.slow
@both_simulators
def test_a_planted_fault_is_traced_to_its_first_game(simulator, tmp_path, capsys, monkeypatch):
    plant(monkeypatch, "holecard_block_fsm", "? 5'h12 : 5'h11", "? 5'h12 : 5'h10")  # stands on 16
    arguments = ["--blocks=3", "--games=60", "--seed=1", "--hand=10 8", "--options=--decks 2"]
    assert sim.main([*arguments, f"--sim={simulator}", f"--out={tmp_path}"]) == 1
    report = capsys.readouterr().out
    assert "<- differs" in report
    assert f"make sim SIM={simulator} HAND='10 8' DEALER=7 GAMES=60 SEED=1 " in report
    game = int(re.search(r"First difference: block 0, lane 0, game (\d+)", report)[1])

    # The named game is the first in which the model's dealer has to draw to 16.
    trace = shlex.split(re.search(r"holecard (trace .*)", report)[1])
    assert trace[-2:] == ["--game", str(game)]
    for earlier in range(game + 1):
        assert holecard([*trace[:-1], str(earlier)]) == 0
        traced = capsys.readouterr().out
        assert "101 unseen cards" in traced
        assert bool(re.search("dealer has (hard|soft) 16", traced)) == (earlier == game)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "right", "wrong", "diagnosis"),
    [
        (
            "holecard_tally_leaf",
            "reports__0__first_card == 2'h3",
            "1'h0",
            "look at the tally",
        ),
        (
            "holecard_block_fsm",
            "? State__PEEK : State__HOLE_FETCH",
            "? State__HOLE_TAKE : State__HOLE_TAKE",
            "timed out(?s:.*)never finishes",
        ),
    ],
    ids=["tally", "hang"],
)
def test_other_faults_are_told_apart(
    module, right, wrong, diagnosis, tmp_path, capsys, monkeypatch
):
    plant(monkeypatch, module, right, wrong)
    assert sim.main(["--blocks=1", "--games=100", "--seed=1", f"--out={tmp_path}"]) == 1
    assert re.search(diagnosis, capsys.readouterr().out)


@pytest.mark.parametrize(
    ("variable", "cause"),
    [
        ("HAND=10,X", "unknown card 'X'"),
        ("HAND=10,3';echo hello;'", "unknown card"),
        ("SIM=modelsim", "modelsim"),
        ("GAMES=12M", "GAMES must be"),
        ("BLOCKS=0", "number of blocks"),
        ("OPTIONS=--decks 9", "number of decks"),
    ],
)
@pytest.mark.slow
def test_make_sim_refuses_bad_variables(variable, cause):
    result = subprocess.run(["make", "sim", variable], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert "hello" not in result.stdout
