"""The command among terminals, pipes and signals."""

import json
import os
import re
import signal
import subprocess
from contextlib import suppress
from io import FileIO
from pathlib import Path

import psutil
import pytest

from tests.command import EARLIER_ARRAY, PATIENCE, game_bytes, put, records, run, running, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")

MANY = 5000  # more than can be read before the test acts


def drafts(folder):
    return list(folder.glob(".score2048-*"))


@pytest.mark.parametrize(("jobs", "number"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGTERM)])
def test_an_interrupt_leaves_a_valid_file_and_the_earlier_one(tmp_path, jobs, number):
    put(tmp_path, "a.png", data=game_bytes())
    output = put(tmp_path, "out.json", data=EARLIER_ARRAY)
    with running(*["a.png"] * MANY, "-o", output, "--jobs", jobs, cwd=tmp_path, start_new_session=True) as process:
        wait_until(lambda: any(draft.stat().st_size > 100 for draft in drafts(tmp_path)))
        os.killpg(process.pid, number)
        _, errors = process.communicate(timeout=PATIENCE)  # also waits for the workers, which share the pipe
    assert process.returncode == 130
    assert b"Traceback" not in errors
    assert {record["status"] for record in json.loads(output.read_bytes())} == {"ok"}
    assert (tmp_path / "out.earlier.json").read_bytes() == EARLIER_ARRAY
    assert drafts(tmp_path) == []


def test_an_interrupt_while_the_workers_start_is_quiet(tmp_path):
    def has_worker():
        with suppress(psutil.Error):
            return any(
                "score2048-worker" in " ".join(child.cmdline()) for child in psutil.Process(process.pid).children()
            )

    put(tmp_path, "a.png")
    with running(*["a.png"] * MANY, "--jobs", 2, cwd=tmp_path, start_new_session=True) as process:
        wait_until(has_worker)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == b""


@pytest.mark.parametrize("option", ["-o", "--report"])
def test_closing_the_terminal_is_like_an_interrupt(tmp_path, option):
    import fcntl
    import termios

    put(tmp_path, "a.png", data=game_bytes())
    ours, theirs = os.openpty()
    on_terminal = {
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        "start_new_session": True,
        "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    }
    with running(*["a.png"] * MANY, option, "out", "--jobs", 2, cwd=tmp_path, **on_terminal) as process:
        os.close(theirs)
        with FileIO(ours) as terminal:
            wait_until(lambda: re.search(rb"[1-9]\d*/%d" % MANY, terminal.read(4096)))
        assert process.wait(PATIENCE) == 130
    assert "a.png" in (tmp_path / "out").read_text("utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_the_file_is_written_though_standard_error_is_full(tmp_path):
    put(tmp_path, "a.png")
    arguments = ("gone.png", "a.png", "-o", "out.jsonl", "--jobs", 2)
    with Path("/dev/full").open("wb") as full, running(*arguments, cwd=tmp_path, stderr=full) as process:
        assert process.wait(PATIENCE) == 1
    assert [record["status"] for record in records((tmp_path / "out.jsonl").read_text())] == ["error", "no_board"]


def test_an_interrupt_before_any_result_changes_nothing(tmp_path):
    output = put(tmp_path, "out.json", data=EARLIER_ARRAY)
    with running("-", "-o", output, stdin=subprocess.PIPE) as process:
        wait_until(lambda: drafts(tmp_path))
        # Python does not notice a signal that comes in the microseconds before a read starts to wait.
        wait_until(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        process.terminate()
        assert process.wait(PATIENCE) == 130
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [EARLIER_ARRAY]


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    put(tmp_path, "a.png")
    with running(*["a.png"] * MANY, "--format", "jsonl", "--jobs", 2, cwd=tmp_path) as process:
        assert json.loads(process.stdout.readline())["path"] == "a.png"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gives_one_line():
    with Path("/dev/full").open("wb") as full, running("board", "2", stdout=full) as process:
        assert process.stderr.read() == b"score2048: cannot write the results: No space left on device\n"
        assert process.wait() == 1


@pytest.mark.parametrize(("closed", "lines"), [(1, 1), (2, 2)], ids=["stdout", "stderr"])
def test_a_stream_that_was_never_open_takes_nothing_from_the_other(tmp_path, closed, lines):
    put(tmp_path, "a.png")
    arguments = ("a.png", "gone.png", "--format", "jsonl", "--jobs", 1)
    with running(*arguments, cwd=tmp_path, preexec_fn=lambda: os.close(closed)) as process:
        shown = b"".join(process.communicate(timeout=PATIENCE))
    assert (process.returncode, len(shown.splitlines())) == (1, lines)


def test_the_progress_bar_appears_on_a_terminal_and_not_in_the_results(tmp_path):
    put(tmp_path, "a.png", "b.png", "c.png")
    ours, theirs = os.openpty()
    with running(tmp_path, "--format", "jsonl", "--jobs", 1, stderr=theirs) as process, FileIO(ours) as terminal:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal with EIO
            while chunk := terminal.read(4096):
                shown += chunk
        assert len(records(process.stdout.read())) == 3
    assert b"3/3" in shown
    assert b"left" in shown


def test_watching_shows_progress_through_what_is_there(tmp_path):
    put(tmp_path, "a.png", "b.png", "c.png")
    ours, theirs = os.openpty()
    with running(tmp_path, "--watch", "--jobs", 1, stderr=theirs), FileIO(ours) as terminal:
        os.close(theirs)
        os.set_blocking(ours, False)
        shown = bytearray()

        def has_finished():
            shown.extend(terminal.read(4096) or b"")
            return b"3/3" in shown

        wait_until(has_finished)
    assert b"left" in shown


def test_a_pipe_named_as_a_path_is_read_in_a_batch(tmp_path):
    done = run("/dev/stdin", put(tmp_path, "a.png"), "--format", "jsonl", "--jobs", 2, stdin=game_bytes())
    assert [record["status"] for record in records(done.stdout)] == ["ok", "no_board"]


def test_watching_reads_what_is_there_then_what_arrives_under_any_name(tmp_path):
    def statuses():
        whole_lines = output.read_text().rpartition("\n")[0] if output.exists() else ""
        return [record["status"] for record in records(whole_lines)]

    put(tmp_path, "old.png")
    (tmp_path / "loop").symlink_to(tmp_path)
    output = tmp_path / "out.jsonl"
    with running(tmp_path, "--watch", "-o", output, "--annotate", tmp_path, "--report", tmp_path / "r.html") as process:
        wait_until(statuses)
        put(tmp_path, "later/new.png", data=game_bytes())
        wait_until(lambda: len(statuses()) > 1)
        put(tmp_path, ".edited", data=output.read_bytes().rstrip()).replace(output)  # as an editor saves it
        put(tmp_path, os.fsdecode(b"caf\xe9.png"))
        wait_until(lambda: len(statuses()) > 2)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
    assert statuses() == ["no_board", "ok", "no_board"]
    assert "new.png" in (tmp_path / "r.html").read_text("utf-8")
