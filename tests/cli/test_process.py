"""The command as a process, on an unkind system."""

import errno
import json
import os
import signal
from pathlib import Path

import pytest

import xlkappa
from tests.cli.running import process, refused, run, snapshot, succeeds
from xlkappa.workbook.book import Book

FLEISS = ("-m", "xlkappa", "fleiss", "study.csv")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits or devices")


def test_python_dash_m():
    assert process("-m", "xlkappa", "--version").stdout.decode().split()[-1] == xlkappa.__version__


def test_a_plain_run_imports_nothing_heavy():
    script = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules))
runpy.run_module("xlkappa", run_name="__main__")
"""
    modules = set(process("-c", script, "fleiss", "study.csv", env={"PYTHONUTF8": "1"}).stdout.decode().split())
    assert "xlkappa.workbook.writer" in modules
    assert not modules & {"scipy.stats", "pandas", "openpyxl", "formulon"}


def test_the_same_bytes_at_another_time_and_place():
    succeeds("fleiss", "study.csv", "-o", "here.xlsx")
    Path("other").mkdir()
    Path("study.csv").rename("other/study.csv")
    process(*FLEISS, cwd="other", env={"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}, umask=0o077)
    assert Path("other/study-fleiss.xlsx").read_bytes() == Path("here.xlsx").read_bytes()


def test_a_legacy_console():
    legacy = {"PYTHONIOENCODING": "cp850"}
    printed = process(*FLEISS, "--lang", "fr", env=legacy).stdout.decode("cp850")
    assert all(words in printed for words in ("L'accord", "modéré", "kappa de Fleiss = 0,56"))
    assert process("-m", "xlkappa", "--help", env=legacy).returncode == 0
    done = process(*FLEISS, "--json", "--force", "--categories", "no,yes,κ", env=legacy)
    assert "κ" in json.loads(done.stdout)["category_kappa"]


def test_a_closed_pipe_stops_nothing():
    reader, writer = os.pipe()
    os.close(reader)
    done = process(*FLEISS, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0
    assert Path("study-fleiss.xlsx").exists()


def test_nor_does_it_stop_the_forms():
    Path("ids.csv").write_text("id\nP1\nP2\n")
    reader, writer = os.pipe()
    os.close(reader)
    forms = "-m xlkappa forms --subjects ids.csv --raters Ann,Bob --categories no,yes -o forms"
    done = process(*forms.split(), stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0


@posix_only
def test_results_that_cannot_be_printed_are_no_success():
    Path("results.json").touch()
    with Path("results.json").open() as read_only:
        done = process(*FLEISS, "--json", stdout=read_only)
    assert done.returncode == 2
    assert b"could not be printed" in done.stderr
    assert b"Traceback" not in done.stderr


@posix_only
@pytest.mark.parametrize("room", [0, 20_000])
def test_a_disk_that_fills_while_the_sheets_are_written(room):
    import resource

    Path("study-fleiss.xlsx").write_text("the old one")
    before = snapshot()
    done = process(
        *FLEISS, "--force", "--pseudonymise", "-o", "study-fleiss.xlsx",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )  # fmt: skip
    assert (done.returncode, snapshot()) == (2, before)
    assert done.stderr.endswith(b"Nothing was changed.\n")
    assert b"Traceback" not in done.stderr


@posix_only
def test_a_disk_that_fills_while_they_are_packed():
    script = """
import resource, runpy, zipfile
add = zipfile.ZipFile.write
def write(archive, *part):
    resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    add(archive, *part)
zipfile.ZipFile.write = write
runpy.run_module("xlkappa", run_name="__main__")
"""
    before = snapshot()
    done = process("-c", script, "fleiss", "study.csv")
    assert (done.returncode, snapshot()) == (2, before)
    assert b"Traceback" not in done.stderr
    assert done.stderr.endswith(b"Nothing was changed.\n")


def test_ctrl_c_leaves_the_old_file(monkeypatch):
    Path("book.xlsx").write_text("the old one")
    before = snapshot()

    def interrupt(_book):
        assert snapshot() != before
        signal.default_int_handler(signal.SIGINT, None)

    monkeypatch.setattr(Book, "names", interrupt)
    done = run("fleiss", "study.csv", "-o", "book.xlsx", "--force", "--pseudonymise")
    assert (done.exit_code, snapshot()) == (130, before)
    assert "Interrupted" in done.stderr


def test_an_output_that_is_open_in_excel(monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("study-fleiss.xlsx").write_text("the old one")
    monkeypatch.setattr(Path, "replace", locked)
    assert "open in Excel" in refused("fleiss", "study.csv", "--force")
