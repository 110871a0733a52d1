"""Spreads the analysis of photographs and videos over a Dask cluster.

The workflow runs here as it always does, and hands out its files through a socket. So reading the input, the
results and resuming are its own, and this module only carries messages that it does not read.
"""

from __future__ import annotations

import argparse
import os
import socket
import struct
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, TypeVar

from distributed import Client, Future, KilledWorker, LocalCluster

from saccade._core import SaccadeError
from saccade._program import PROGRAM

_Result = TypeVar("_Result")
_LENGTH = struct.Struct("=I")
# A task of this many takes a few seconds, beside which the start of a process is little.
_MOST_IN_TASK = 32
_TASKS_A_THREAD = 4


def _next_message(stream: IO[bytes]) -> bytes:
    """With the length before it. Raises EOFError once the program has ended."""
    head = stream.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        raise EOFError
    return head + stream.read(_LENGTH.unpack(head)[0])


def _analyse(version: str, requests: bytes) -> bytes:
    """One task, on a worker."""
    ours, theirs = socket.socketpair()
    with theirs:
        relay = subprocess.Popen([PROGRAM, "relay", version], stdin=theirs.fileno(), stderr=subprocess.PIPE)
    with relay, ours, ours.makefile("rb") as answers:
        results = b""
        with suppress(ConnectionError):  # it has failed, and will say why
            ours.sendall(requests)
            ours.shutdown(socket.SHUT_WR)
            results = answers.read()
        _, messages = relay.communicate()
    if relay.returncode != 0:
        raise SaccadeError(
            f"{socket.gethostname()}: {messages.decode(errors='replace').strip() or 'it was killed.'}"
        )
    return results


def _carry_round(client: Client, channel: socket.socket, requests: IO[bytes]) -> None:
    """A round is a heading, that many requests, and their results in the same order."""
    version, count = _next_message(requests)[_LENGTH.size :].decode().split()
    left = int(count)
    running: deque[Future[bytes]] = deque()
    while left > 0 or running:
        # Workers may come and go. Few results wait at any time, however many photographs there are.
        room = _TASKS_A_THREAD * max(2, sum(client.nthreads().values()))
        while left > 0 and len(running) < room:
            size = min(left, _MOST_IN_TASK, 1 + int(count) // room)
            batch = b"".join(_next_message(requests) for _ in range(size))
            running.append(client.submit(_analyse, version, batch, pure=False, retries=2))
            left -= size
        channel.sendall(running.popleft().result())


def _carry(client: Client, ours: socket.socket) -> None:
    """Until the other end closes."""
    with ours, ours.makefile("rb") as requests, suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while True:
            _carry_round(client, ours, requests)


def call_on(client: Client, call: Callable[[int], _Result]) -> _Result:
    """Gives `call` the socket to the cluster."""
    ours, theirs = socket.socketpair()
    with theirs, ThreadPoolExecutor(1) as thread:
        done = thread.submit(call, theirs.fileno())
        done.add_done_callback(lambda _: theirs.shutdown(socket.SHUT_RDWR))
        _carry(client, ours)
    return done.result()


def _run_program(client: Client, words: Sequence[str]) -> int:
    ours, theirs = socket.socketpair()
    with theirs:
        environment = {**os.environ, "SACCADE_CLUSTER_SOCKET": str(theirs.fileno())}
        program = subprocess.Popen([PROGRAM, *words], env=environment, pass_fds=[theirs.fileno()])
    with program:
        _carry(client, ours)
    return program.returncode


@contextmanager
def _connected(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    # Without TLS, any account on this machine could run code through the scheduler.
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, dashboard_address=None, security=True, host="127.0.0.1"
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="saccade-cluster",
        description="Run a command of saccade, with its pictures analysed on a Dask cluster.",
        epilog="All other arguments go to saccade. Give the same command again to resume.",
        allow_abbrev=False,
    )
    parser.add_argument("command", choices=["screen", "add", "features", "set"])
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a running cluster (default: start a local one)"
    )
    where.add_argument("--workers", type=int, metavar="N", help="of the local cluster (default: one a core)")
    options, others = parser.parse_known_args()
    if options.workers is not None and options.workers < 1:
        parser.error("--workers must be 1 or more")
    try:
        with _connected(options.scheduler, options.workers) as client:
            status = _run_program(client, [options.command, *others])
    except (SaccadeError, KilledWorker, OSError, KeyboardInterrupt, CancelledError) as fault:
        print(f"saccade-cluster: {str(fault) or 'interrupted.'}", file=sys.stderr)
        return 2
    return status if status >= 0 else 2
