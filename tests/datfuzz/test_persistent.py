"""--persistent, and the adapters that are shipped for it."""
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import HERE, PADDLE, campaign, datfuzz, report, reproduce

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
    loader = command()
    [failure] = campaign(loader, "--persistent", "--runs", 300, "--jobs", 1, faults="far-reference")
    assert place in failure["cause"] and failure["reduced"] and failure["inputsBefore"] == 0
    assert 100 < report()["loaded"] < 280
    crashed, mended = reproduce(failure, "far-reference"), reproduce(failure)
    assert (crashed.stdout, crashed.returncode) == ("datfuzz: crashed\n", 1)
    assert (mended.stdout, mended.returncode) == ("datfuzz: refused\n", 0)
    assert "use --persistent" in datfuzz("run", "--out", "out", "--runs", 1, "--", *loader, "@@").stderr


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node")
def test_sarif_finds_the_line_of_an_es_module_with_a_space_in_its_name():
    Path("my loader.mjs").write_text('import fs from "node:fs";\nexport function load(path) {\n'
                                     '  if (fs.readFileSync(path).includes(13)) throw new TypeError("CR");\n}\n')
    campaign(["node", ADAPTERS / "adapter.mjs", "my loader.mjs", "load", "ModelError"],
             "--persistent", "--runs", 200, "--reduce-time", 0, "--sarif", "out.sarif")
    results = json.loads(Path("out.sarif").read_text())["runs"][0]["results"]
    [result] = (each for each in results if each["ruleId"] == "crash")
    assert result["locations"][0]["physicalLocation"] == {"artifactLocation": {"uri": "my%20loader.mjs"},
                                                          "region": {"startLine": 3}}


def test_a_python_loader_may_be_an_installed_package_and_refuse_by_a_qualified_name():
    packages = Path("lib/python3/site-packages")
    packages.mkdir(parents=True)
    (packages / "installed.py").write_text("import struct\ndef load(path):\n    data = open(path, 'rb').read()\n"
                                           "    assert b'\\r' not in data\n    struct.pack('B', len(data))\n")
    loader = [*python("installed", "load"), "struct.error"]
    Path("model.dat").write_text(PADDLE.replace("\n", "\r\n"))
    result = datfuzz("reduce", "model.dat", "--out", "small.dat", "--time", 0, "--persistent", "--", *loader,
                     PYTHONPATH=str(packages))
    assert "AssertionError in load (installed.py:4)" in result.stdout
    result = datfuzz("run", "--out", "out", "--runs", 1, "--persistent", "--", *loader, PYTHONPATH=str(packages))
    assert "the loader refuses the plainest model" in result.stderr


def test_a_loader_is_started_once_and_may_print_what_it_read():
    assert campaign(stateful("pass"), "--persistent", "--runs", 200, "--jobs", 1) == []
    # One start tries the example, and one may measure the loader's pace.
    assert len(Path("starts").read_text()) <= 3
    [failure, *_] = campaign(python(function="print_file"), "--persistent", "--runs", 200, "--compare",
                             faults="mesh-dropped")
    assert failure["kind"] == "misread"


def test_a_failure_that_needs_earlier_inputs_says_so_and_keeps_them():
    loader = stateful("assert not (b'\\r' in data and b'0.5\\n\\n0 0 0\\n' in [s[:11] for s in seen]), 'stale'")
    [failure] = campaign(loader, "--persistent", "--runs", 60, "--jobs", 1)
    assert failure["inputsBefore"] == 1
    assert reproduce(failure).stdout == "datfuzz: loaded\ndatfuzz: crashed\n"
    assert [again["inputsBefore"] for again in campaign(loader, "--persistent", "--runs", 0, "--reduce-time", 0)] == [1]


def test_a_loader_that_dies_or_hangs_is_started_again():
    # One input of each kind, and a third that a living process must answer.
    Path("corpus").mkdir()
    for name in "dies", "hangs", "loads":
        Path(f"corpus/{name}.dat").write_text(PADDLE.replace("paddle", name))
    serve = ('while read -r path; do grep -q dies "$path" && kill -ABRT $$; grep -q hangs "$path" && sleep 1000; '
             'echo "datfuzz: loaded"; done')
    failures = campaign(["sh", "-c", serve], "--persistent", "--runs", 5, "--jobs", 1, "--corpus", "corpus",
                        "--timeout", 0.5, "--reduce-time", 0)
    assert [(failure["kind"], failure["origin"]) for failure in failures if failure["valid"]] == [
        ("crash", "corpus/dies.dat"), ("hang", "corpus/hangs.dat")]
    assert report()["runs"] == 5 and report()["loaded"] > 0
