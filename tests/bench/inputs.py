"""Makes the benchmark's files, once."""
import multiprocessing
import struct
import subprocess
from collections.abc import Callable
from pathlib import Path

SMALL_MODELS = 5000
FOLDERS = 50
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0",
       "-c", "core.looseCompression=1"]


def bitmap(shade: int, side: int = 64) -> bytes:
    size = 3 * side * side
    header = struct.pack("<IHHIIiiHHIIiiII", 54 + size, 0, 0, 54, 40, side, side, 1, 24, 0, size, 0, 0, 0, 0)
    return b"BM" + header + bytes([shade]) * size


def git(folder: Path, *arguments: str) -> bytes:
    return subprocess.run([*GIT, *arguments], cwd=folder, check=True, capture_output=True).stdout


def commit_all(folder: Path) -> None:
    for step in ("init", "-q"), ("add", "."), ("commit", "-qm", "models"):
        git(folder, *step)


def made_once(folder: Path, make: Callable[[Path], None]) -> None:
    """A folder that was left half made is made again."""
    done = folder / "made"
    if not done.exists():
        subprocess.run(["rm", "-rf", folder], check=True)
        folder.mkdir()
        # In a process of its own, since each command that is timed starts out with this one's peak memory.
        maker = multiprocessing.get_context("fork").Process(target=make, args=(folder,))
        maker.start()
        maker.join()
        if maker.exitcode != 0:
            raise SystemExit(f"could not make {folder}")
        done.touch()


def make_models(work: Path, generator: Path, triangles: int) -> None:
    for folder in [work, *(work / f"small/{index:02}" for index in range(FOLDERS))]:
        folder.mkdir(parents=True, exist_ok=True)
        for texture in range(4):
            (folder / f"skin{texture}.bmp").write_bytes(bitmap(texture))
    subprocess.run([generator, str(triangles), str(SMALL_MODELS)], cwd=work, check=True)
    subprocess.run(["npm", "install", "--silent", "--no-save", "--prefix", ".", "gltf-validator@2.0.0-dev.3.10"],
                   cwd=work, check=True)
