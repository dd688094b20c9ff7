"""However a run with jobs ends, they all end, and the user is told why in a line at most."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from fresh import VERSELOOM, in_shell, linux_only, run_script, started

from verseloom import InputError
from verseloom.writing import pool

WRITE = [*VERSELOOM, "write", "--seed", "1", "-n", "1000000", "--jobs", "2"]
SPAWNING = """
import multiprocessing, verseloom
multiprocessing.set_start_method("spawn", force=True)
def write(*rules):
    try:
        print(len(list(verseloom.Model.sample().write_many(900, "sentence", *rules, jobs=2))))
    except verseloom.InputError as error:
        print(error)
"""


def children(process):
    return [
        int(each) for each in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    ]


def read_into_the_jobs_texts(process):
    assert all(process.stdout.readline() for _ in range(500))


@linux_only
@pytest.mark.parametrize(
    ("ending", "to_group", "status"),
    [("SIGINT", True, 130), ("SIGTERM", False, 143), ("SIGTERM", True, 143), ("SIGKILL", False, -9)],
)
def test_a_signal_ends_all_jobs_quietly_and_leaves_no_copy_of_the_corpus(tmp_path, ending, to_group, status):
    with started(WRITE, tmp_path) as process:
        read_into_the_jobs_texts(process)
        assert list(tmp_path.iterdir())
        (os.killpg if to_group else os.kill)(process.pid, getattr(signal, ending))
        # The workers hold the pipes too, so these close only when all have ended.
        errors = process.communicate(timeout=30)[1]
    assert (errors, process.returncode, list(tmp_path.iterdir())) == ("", status, [])


@linux_only
def test_ctrl_c_is_quiet_while_spawned_jobs_are_still_starting(tmp_path):
    main = "import multiprocessing as m, verseloom.cli as c; m.set_start_method('spawn'); c.main()"
    with started([sys.executable, "-c", main, *WRITE[3:]], tmp_path) as process:
        process.stdout.readline()
        time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 130)


@linux_only
def test_a_reader_that_has_had_enough_ends_the_jobs(tmp_path):
    done = in_shell("verseloom write --seed 1 -n 1000000 --jobs 2 | head -500", tmp_path)
    assert (len(done.stdout.splitlines()), done.stderr) == (500, "")


@linux_only
def test_a_job_that_is_killed_gives_one_line(tmp_path):
    with started(WRITE, tmp_path) as process:
        process.stdout.readline()
        os.kill(children(process)[-1], signal.SIGKILL)
        errors = process.communicate(timeout=30)[1]
    assert errors == "Error: A job was ended from outside, perhaps for want of memory. Try fewer jobs.\n"


@linux_only
def test_more_jobs_than_the_system_allows_give_one_line(tmp_path):
    done = in_shell("ulimit -n 40; verseloom write --seed 1 -n 1000000 --jobs 50", tmp_path)
    assert done.stderr == "Error: The system would not start a job: too many open files. Try fewer jobs.\n"


def test_a_script_with_no_main_guard_is_told_so_once(tmp_path):
    done = run_script(SPAWNING + "write()", tmp_path)
    assert done.stderr == "" and done.stdout.count('if __name__ == "__main__":') == 1


def test_a_spawned_job_works_or_names_the_rule_that_it_cannot_find(tmp_path):
    guarded = 'if __name__ == "__main__":\n    write()\n    def mine(text): return True\n    write(mine)'
    done = run_script(SPAWNING + guarded, tmp_path)
    count, refusal = done.stdout.splitlines()
    assert (done.stderr, count) == ("", "900") and "'mine'" in refusal and "top level" in refusal


def test_a_rule_that_cannot_be_pickled_is_refused(sample):
    with pytest.raises(InputError, match="cannot be sent"):
        list(sample.write_many(900, "sentence", lambda text: True, jobs=2))


def test_a_daemon_process_is_told_that_it_can_have_no_jobs(sample, monkeypatch):
    monkeypatch.setattr(pool.multiprocessing.current_process(), "daemon", True)
    with pytest.raises(InputError, match="daemon"):
        list(sample.write_many(900, jobs=2))


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    asked, executor = [], pool.ProcessPoolExecutor
    monkeypatch.setattr(pool, "sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(
        pool, "ProcessPoolExecutor", lambda jobs, *rest: asked.append(jobs) or executor(1, *rest)
    )
    with pool.process_pool(200, uses_torch=False) as processes:
        assert (processes.submit(abs, -3).result(), asked) == (3, [61])


@linux_only
def test_a_forked_job_can_sort_though_its_parent_has_sorted_on_several_threads(tmp_path):
    options = "write --tokens char --order 8 --allow-verbatim --seed 1 -n 401 --jobs 2"
    with started(["env", "OMP_NUM_THREADS=2", *VERSELOOM, *options.split()], tmp_path) as process:
        assert len(process.communicate(timeout=40)[0].splitlines()) == 401


def test_a_script_that_leaves_a_stream_unfinished_does_not_wait_for_its_jobs(tmp_path):
    source = """
import multiprocessing, time, verseloom
def is_slow_in_a_job(text):
    return not multiprocessing.parent_process() or time.sleep(60)
if __name__ == "__main__":
    stream = verseloom.Model.sample().stream("sentence", is_slow_in_a_job, jobs=2)
    print(next(stream))
"""
    done = run_script(source, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
