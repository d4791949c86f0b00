import os
import stat
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from holecard.model import InputError
from holecard.model.support import outputs
from holecard.model.support.figures import add_headings, new_figure
from holecard.model.support.outputs import check_distinct, check_output, write_file, write_plot
from tb.model.support import disk_full_at


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.svg"
    path.write_text("old")
    return path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["old.svg", "new.svg"])
def test_a_failed_write_changes_nothing(old, name):
    figure, path = new_figure(), old.with_name(name)
    for write in lambda: write_file(path, "x" * 20), lambda: write_plot(figure, path):
        with pytest.raises(InputError, match=f"{name}: File too large"), disk_full_at(10):
            write()
        assert contents(old.parent) == {"old.svg": "old"}


def test_an_interrupted_write_changes_nothing(old, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_file(old, "new")
    assert contents(old.parent) == {"old.svg": "old"}


def test_a_link_stays_a_link_and_its_file_keeps_its_mode(old):
    old.chmod(0o640)
    link = old.with_name("l" * 255)
    link.symlink_to(old)
    write_file(link, "♠\r\n")
    assert (link.is_symlink(), old.read_bytes()) == (True, "♠\r\n".encode())
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_new_file_has_the_usual_mode(old):
    write_file(old.with_name("new"), b"")
    assert old.with_name("new").stat().st_mode == old.stat().st_mode


def test_a_file_in_a_read_only_folder_is_written_in_place(old, monkeypatch):
    inode = old.stat().st_ino
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write to any folder
    write_file(old, "new")
    assert (old.read_text(), old.stat().st_ino) == ("new", inode)


def test_a_pipe_is_opened_once_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        checked = pool.submit(check_output, pipe)
        try:
            checked.result(timeout=10)  # with no reader yet
        finally:
            reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_file(pipe, "through")
    assert (os.read(reader, 99), pipe.is_fifo()) == (b"through", True)
    os.close(reader)


def test_standard_output_gets_the_file_among_what_is_printed(capfd):
    print("before")
    write_file("/dev/stdout", "file\n")
    print("after")
    assert capfd.readouterr().out == "before\nfile\nafter\n"


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_output_is_no_input_by_any_name(old, link):
    link(old, alias := old.with_name("alias"))
    with pytest.raises(InputError, match=r"alias: that would overwrite the input .*old\.svg"):
        check_distinct([None, alias], [None, old])


def test_two_outputs_are_two_files_unless_nothing_is_kept(old, monkeypatch):
    monkeypatch.chdir(old.parent)
    with pytest.raises(InputError, match="overwrite the output new"):
        check_distinct(["new", old.with_name("new")])
    check_distinct(["new", os.devnull, os.devnull], [old, os.devnull])


def test_any_file_name_can_stand_in_a_plot(tmp_path):
    name = os.fsdecode(b"\xc3\xa9\x1b[2J\x01\xff$^$.csv")
    assert outputs.printable(name) == r"é\x1b[2J\x01\xff$^$.csv"
    figure = new_figure()
    add_headings(figure, name, [name])
    write_plot(figure, tmp_path / "a.SVG")
    assert ElementTree.parse(tmp_path / "a.SVG").getroot().tag.endswith("svg")
