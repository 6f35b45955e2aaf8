"""Times whole processes."""
import math
import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    folder: str = "."
    stdin: str = os.devnull
    # Runs before each timing, outside it.
    prepare: Callable[[], object] | None = None
    # It times a part of its own work, and writes the seconds to this file in its folder.
    seconds_file: str | None = None


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int


def run_once(command: Command, work: Path) -> Timing:
    if command.prepare:
        command.prepare()
    os.chdir(work / command.folder)
    streams = [(os.POSIX_SPAWN_OPEN, 0, str(work / command.stdin), os.O_RDONLY, 0),
               (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
               (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    environment = {name: os.environ[name] for name in ("PATH", "HOME")}
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command.words[0], command.words, environment, file_actions=streams), 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"failed: {' '.join(command.words[:8])}")
    if command.seconds_file:
        seconds = float(Path(command.seconds_file).read_text())
    return Timing(seconds, usage.ru_maxrss * 1024)


def time_all(commands: Sequence[Command], work: Path, rounds: int) -> dict[Command, Timing]:
    """Medians. The commands take turns, so that a slow spell of the machine falls on all of them alike."""
    samples: dict[Command, list[Timing]] = {command: [] for command in commands}
    for _ in range(rounds):
        for command, timings in samples.items():
            first = run_once(command, work)
            # Unless it is slow, a command is run again for a quarter of a second, and its first, colder run left out.
            repeats = min(math.ceil(0.25 / first.seconds), 50) if first.seconds < 3 else 0
            timings += [run_once(command, work) for _ in range(repeats)] or [first]
    return {command: Timing(statistics.median(timing.seconds for timing in timings),
                            max(timing.peak_bytes for timing in timings))
            for command, timings in samples.items()}
