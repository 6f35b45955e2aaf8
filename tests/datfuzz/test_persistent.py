"""--persistent, and the adapters that are shipped for it."""
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import HERE, campaign, report, reproduce

ADAPTERS = HERE.parents[1] / "fuzz/datfuzz/adapters"


def python(loader=HERE / "python_loader.py", function="load_file"):
    return [sys.executable, "-B", "-S", ADAPTERS / "adapter.py", loader, function, "ModelError"]


def node():
    return ["node", ADAPTERS / "adapter.mjs", HERE / "node_loader.cjs", "load", "ModelError"]


def java():
    subprocess.run(["javac", "-d", "classes", ADAPTERS / "Adapter.java", HERE / "JavaLoader.java"], check=True)
    return ["java", "-cp", "classes", "Adapter", "JavaLoader", "load", "ModelException"]


def stateful(body):
    """The test loader, which first does this with the model's bytes."""
    Path("stateful.py").write_text(f"import os, sys, time\nsys.path.append({str(HERE)!r})\nimport python_loader\n"
                                   f"open('starts', 'a').write('x')\nseen = []\n"
                                   f"def load(path):\n    data = open(path, 'rb').read()\n    {body}\n"
                                   f"    seen.append(data)\n    python_loader.load(data)\n")
    return python("stateful.py", "load")


@pytest.mark.parametrize("command, tool, place", [
    (python, sys.executable, "IndexError in load (python_loader.py:"),
    (node, "node", "TypeError in load (node_loader.cjs:"),
    (java, "javac", "IndexOutOfBoundsException in JavaLoader.load (JavaLoader.java:"),
])
def test_each_adapter_gives_a_crash_its_place_and_a_refusal_none(command, tool, place):
    if not shutil.which(tool):
        pytest.skip(f"there is no {tool}")
    [failure] = campaign(command(), "--persistent", "--runs", 300, "--jobs", 1, faults="far-reference")
    assert place in failure["cause"] and failure["reduced"] and failure["inputsBefore"] == 0
    assert 100 < report()["loaded"] < 280
    assert reproduce(failure, "far-reference").stdout == "datfuzz: crashed\n"


def test_a_loader_is_started_once_and_may_print_what_it_read():
    assert campaign(stateful("pass"), "--persistent", "--runs", 200, "--jobs", 1) == []
    # One start tries the example, and one may measure the loader's pace.
    assert len(Path("starts").read_text()) <= 3
    [failure, *_] = campaign(python(function="print_file"), "--persistent", "--runs", 200, "--compare",
                             faults="mesh-dropped")
    assert failure["kind"] == "misread"


def test_a_failure_that_needs_earlier_inputs_says_so_and_keeps_them():
    loader = stateful("assert not (b'\\r' in data and b'0.5\\n\\n0 0 0\\n' in [s[:11] for s in seen]), 'stale'")
    [failure] = campaign(loader, "--persistent", "--runs", 60, "--jobs", 1, "--reduce-time", 3)
    assert failure["inputsBefore"] == 1
    assert reproduce(failure).stdout == "datfuzz: loaded\ndatfuzz: crashed\n"
    assert [again["inputsBefore"] for again in campaign(loader, "--persistent", "--runs", 0, "--reduce-time", 0)] == [1]


def test_a_loader_that_dies_or_hangs_is_started_again():
    loader = stateful("os.abort() if data.split()[1:4] == [b'0'] * 3 else time.sleep(60 * (b'\\r\\n' in data))")
    failures = campaign(loader, "--persistent", "--runs", 50, "--timeout", 0.3, "--reduce-time", 0)
    assert [failure["kind"] for failure in failures if failure["valid"]] == ["crash", "hang"]
    assert report()["runs"] == 50
