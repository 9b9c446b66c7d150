"""A real Dask scheduler and two workers, all on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest
from command_line import COMMAND, checkpoint_of, run, started, wait_until, write_archive

distributed = pytest.importorskip("distributed")

IMPATIENT = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}


def dask(command, *arguments, folder):
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    line = [sys.executable, "-m", "dask", command, *arguments, *local]
    return started(line, stderr=subprocess.DEVNULL, cwd=folder)


def address_in(path):
    with suppress(OSError, ValueError):
        return json.loads(path.read_text())["address"]


def test_a_run_outlives_one_worker_and_resumes_after_losing_all(capsys, tmp_path):
    archive = write_archive(tmp_path / "archive.jsonl", 1500)
    local, survived, resumed = (tmp_path / f"{name}.jsonl" for name in ("local", "survived", "resumed"))
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            dask("scheduler", "--port", "0", "--scheduler-file", "at.json", folder=tmp_path)
        )
        address = wait_until(lambda: address_in(tmp_path / "at.json"))
        options = [address, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
        workers = [stack.enter_context(dask("worker", *options, folder=tmp_path)) for _ in range(2)]
        run(capsys, "find", archive, "-o", local)
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)

        def kill_during_run(worker, output, environment):
            command = [*COMMAND, "find", archive, "-o", output, "--scheduler", address]
            with started(command, env=environment) as process:
                wait_until(lambda: checkpoint_of(output).exists() or process.poll() is not None)
                worker.kill()
                assert not output.exists()
                return process.communicate(timeout=120)[1], process.returncode

        assert kill_during_run(workers[0], survived, None)[1] == 3
        message, status = kill_during_run(workers[1], resumed, IMPATIENT)
        assert status == 1 and "has no workers" in message and message.count("\n") == 1

        with started([*COMMAND, "find", archive, "--scheduler", address], env=IMPATIENT) as process:
            # Its second connection asks for the workers, once the client is set up.
            wait_until(lambda: len(psutil.Process(process.pid).net_connections()) > 1)
            scheduler.kill()
            [line] = process.communicate(timeout=120)[1].splitlines()
        assert process.returncode == 1 and "Dask scheduler" in line

    assert "resuming after" in run(capsys, "find", archive, "-o", resumed).err
    assert survived.read_bytes() == resumed.read_bytes() == local.read_bytes()


def test_an_address_with_no_scheduler_is_one_line(tmp_path):
    archive = write_archive(tmp_path / "archive.jsonl", 1)
    # Bound, so that no one else has the port, but not listening.
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        command = [*COMMAND, "find", archive, "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}"]
        done = subprocess.run(command, env=IMPATIENT, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "no Dask scheduler answers" in line
