"""What the tests of datfuzz share."""
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DATFUZZ = os.environ["DATFUZZ"]
C_LOADER = [os.environ["ENGINE_LOADER"], "@@"]
PYTHON_LOADER = [sys.executable, "-S", "-E", str(HERE / "python_loader.py"), "@@"]
PADDLE = (HERE.parents[1] / "examples/paddle.dat").read_text()


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def without_time_limits(arguments):
    """No result may depend on the machine's speed, so a limit that the test does not set is out of reach."""
    limits = {"run": ["--timeout", "--reduce-time"], "reduce": ["--timeout", "--time"]}
    unset = [limit for limit in limits.get(arguments[0], []) if limit not in arguments] if arguments else []
    return [*arguments[:1], *(f"{limit}=3600" for limit in unset), *arguments[1:]]


def datfuzz(*arguments, faults="", **variables):
    # The environment lies at the top of the stack. With a small one, a long name overruns the stack itself, and that
    # crash has no place.
    environment = {**os.environ, "FAULTS": faults, "PADDING": "x" * 100_000, **variables}
    return subprocess.run([DATFUZZ, *map(str, without_time_limits(arguments))], env=environment, capture_output=True,
                          text=True)


def report():
    return json.loads(Path("out/report.json").read_text())


def campaign(loader, *options, **variables):
    result = datfuzz("run", "--out", "out", *options, "--", *loader, **variables)
    assert result.returncode < 2, result.stderr
    assert result.returncode == bool(report()["failures"])
    return report()["failures"]


def shell(script):
    return ["sh", "-c", script, "loader", "@@"]


def rows(path):
    return [line.split() for line in Path(path).read_text().splitlines() if line.strip()]


def reproduce(failure, faults=""):
    return subprocess.run(["bash", "-c", failure["command"]], capture_output=True, text=True, errors="replace",
                          env={"FAULTS": faults, "PATH": os.environ["PATH"]})
