"""What the benchmark's tables are made of."""
from dataclasses import dataclass
from pathlib import Path

from timing import Command


@dataclass(frozen=True)
class Row:
    work: str
    ours: Command
    peer_name: str
    peer: Command
    # The peer's time over ours that is asked for. Below 1, we may take longer than the peer.
    target: float | None = None
    # The peak memory that is asked for, in bytes.
    most_bytes: float | None = None
    # Work of another program that ours must wait for, and whose time is taken off.
    aside: Command | None = None


@dataclass(frozen=True)
class Bench:
    programs: Path
    # Holds the inputs, and is where commands run.
    work: Path
    # In memory, and emptied after the run.
    scratch: Path

    def datlint(self, words: str, folder: str = ".") -> Command:
        return Command((str(self.programs / "datlint"), *words.split()), folder)

    def check(self, words: str, folder: str = ".") -> Command:
        return self.datlint(f"check --jobs 2 {words}", folder)

    def fscanf(self, *names: str) -> tuple[str, Command]:
        return "`fscanf` loader", Command((str(self.programs / "bench_fscanf"), *names))

    def admesh(self, name: str) -> tuple[str, Command]:
        return "`admesh -e`", Command(("admesh", "-e", f"{name}.stl"))
