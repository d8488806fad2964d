"""Times whole processes, side by side."""
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path | int]

QUIET = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
SECONDS_FOR_A_ROW = 0.6


class Clock:
    """Commands write below `out`, which is emptied before each run."""

    def __init__(self, out: Path) -> None:
        self.out = out

    def empty(self) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()

    def once(self, command: Command, may_fail: bool) -> float:
        words = [shutil.which(str(command[0])) or "", *map(str, command[1:])]
        self.empty()
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(words[0], words, os.environ, file_actions=QUIET), 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, int(may_fail)):
            raise RuntimeError(f"failed: {' '.join(words)}")
        return seconds

    def race(self, ours: Command, theirs: Command, may_fail: bool) -> tuple[float, float]:
        """Medians of runs that take turns, so that a busy moment slows both."""
        self.once(ours, may_fail)
        runs: list[tuple[float, float]] = []
        while len(runs) < 3 or (len(runs) < 41 and sum(map(sum, runs)) < SECONDS_FOR_A_ROW):
            runs.append((self.once(ours, may_fail), self.once(theirs, may_fail)))
        return statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)

    def peak_kilobytes(self, command: Command) -> int:
        self.empty()
        run = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        return int(run.stderr.split()[-1])
