"""Real processes, disturbed in the middle of one file."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from command_line import COMMAND, checkpoint_of, run, started, wait_until, write_archive

ARTICLES = 1500


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("archive") / "archive.jsonl", ARTICLES)


def written(output):
    return output.read_bytes(), output.with_name(f"{output.name}.rejects.jsonl").read_bytes()


@pytest.fixture(scope="module")
def undisturbed(archive):
    output = archive.with_name("undisturbed.jsonl")
    assert subprocess.run([*COMMAND, "find", archive, "-o", output], capture_output=True).returncode == 3
    assert [part.count(b"\n") for part in written(output)] == [ARTICLES * 0.99, ARTICLES * 0.01]
    return written(output)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def resumes(capsys, archive, output, undisturbed):
    def check():
        assert not output.exists()
        status, _, err = run(capsys, "find", archive, "-o", output)
        assert status == 3 and "resuming after" in err
        assert written(output) == undisturbed
        assert not checkpoint_of(output).parent.exists()

    return check


def run_out_of_room(*arguments, room=900_000):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run([*COMMAND, "find", *arguments], preexec_fn=limit, capture_output=True, text=True)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers_of(process):
    """Under forkserver, they are the children of another child."""
    children = psutil.Process(process.pid).children(recursive=True)
    return [child for child in children if child.num_threads() > 1 and not child.children()]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_workers_write_the_same_bytes(archive, output, undisturbed, method):
    script = (
        f"import multiprocessing; multiprocessing.set_start_method({method!r});"
        "from jrcnorm.cli.main import main; main()"
    )
    subprocess.run(
        [sys.executable, "-c", script, "find", archive, "-o", output, "--workers", "2"], check=True
    )
    assert written(output) == undisturbed


def test_kill_9_leaves_no_workers_and_resumes(archive, output, resumes):
    with started([*COMMAND, "find", archive, "-o", output, "--workers", "2"]) as process:
        wait_until(checkpoint_of(output).exists)
        workers = workers_of(process)
        process.kill()
        assert len(workers) == 2
        wait_until(lambda: all(map(has_ended, workers)))
    with checkpoint_of(output).with_name("output").open("ab") as spool:
        spool.write(b'{"half a reco')
    resumes()


def test_ctrl_c_says_one_line_and_resumes(archive, output, resumes):
    def as_at_a_terminal():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    command = [*COMMAND, "find", archive, "-o", output, "--workers", "2"]
    with started(command, preexec_fn=as_at_a_terminal) as process:
        wait_until(checkpoint_of(output).exists)
        os.killpg(process.pid, signal.SIGINT)
        [line] = process.communicate(timeout=120)[1].splitlines()
        assert process.returncode == 130 and "same command resumes" in line
    resumes()


def test_a_dead_worker_ends_the_run_which_resumes(archive, output, resumes):
    with started([*COMMAND, "find", archive, "-o", output, "--workers", "2"]) as process:
        wait_until(checkpoint_of(output).exists)
        workers_of(process)[0].kill()
        [line] = process.communicate(timeout=120)[1].splitlines()
        assert process.returncode == 1 and "worker process died" in line
    resumes()


def test_a_full_disk_resumes(archive, output, resumes):
    done = run_out_of_room(archive, "-o", output)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "cannot write" in line
    resumes()


@pytest.mark.parametrize(("name", "room"), [("out.parquet", 900_000), ("out.csv.gz", 30_000)])
def test_other_formats_resume_across_files_to_the_same_bytes(capsys, tmp_path, name, room):
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
    (tmp_path / "news").mkdir()
    for number in range(5):
        write_archive(tmp_path / "news" / f"{number}.jsonl", 100)
    output = tmp_path / "news" / name
    assert run_out_of_room(tmp_path / "news", "-o", output, room=room).returncode == 1
    assert "resuming after" in run(capsys, "find", tmp_path / "news", "-o", output).err
    resumed = written(output)
    output.unlink()
    run(capsys, "find", tmp_path / "news", "-o", output)
    assert written(output) == resumed


def test_changes_are_named_and_never_mixed(capsys, tmp_path, output):
    archive = write_archive(tmp_path / "a.jsonl", 300)
    names = tmp_path / "names.txt"
    names.write_text("Москва\n", encoding="utf-8")
    arguments = [archive, "-o", output, "--names", names]
    assert run_out_of_room(*arguments).returncode == 1
    saved = checkpoint_of(output).read_bytes()

    def refused(change, *more):
        status, _, err = run(capsys, "find", *arguments, *more)
        assert status == 1 and f"have changed: {change};" in err and "--restart" in err
        assert checkpoint_of(output).read_bytes() == saved and not output.exists()

    refused("--threshold", "--threshold", "0.5")
    refused("--format", "--format", "csv")
    names.write_text("Берлин\n", encoding="utf-8")
    refused("models or name lists")
    write_archive(archive, 10)
    refused("inputs")
    checkpoint_of(output).write_text(json.dumps(json.loads(saved) | {"format_version": 0}))
    assert "another version" in run(capsys, "find", *arguments).err
    assert run(capsys, "find", *arguments, "--restart").status == 0
    assert output.read_bytes().count(b"\n") == 10


def test_a_run_of_release_0_2_1_is_refused_as_results_have_changed(capsys, archive, output):
    assert run_out_of_room(archive, "-o", output).returncode == 1
    stored = json.loads(checkpoint_of(output).read_bytes())
    stored["identity"]["the version of jrcnorm"] = "0.2.0"
    signatures = stored["progress"]["signatures"]
    signatures |= {lang: "0.2.0+" + signature.partition("+")[2] for lang, signature in signatures.items()}
    checkpoint_of(output).write_text(json.dumps(stored))
    status, _, err = run(capsys, "find", archive, "-o", output)
    assert status == 1 and "the version of jrcnorm" in err and "--restart" in err


def test_a_second_run_on_the_same_output_is_refused(capsys, archive, output):
    with started([*COMMAND, "find", "-o", output], stdin=subprocess.PIPE):
        wait_until(checkpoint_of(output).with_name("output").exists)
        status, _, err = run(capsys, "find", archive, "-o", output)
    assert status == 1 and "another run is writing" in err


def test_lost_work_is_done_again(capsys, tmp_path, output):
    archive = write_archive(tmp_path / "a.jsonl", 300)
    run_out_of_room(archive, "-o", output)
    shutil.copy(os.devnull, checkpoint_of(output).with_name("output"))
    assert "resuming" not in run(capsys, "find", archive, "-o", output).err
    assert output.read_bytes().count(b"\n") == 297
