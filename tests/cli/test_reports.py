"""The reports for programs."""
import gzip
import json
import os
import re
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import pytest
from conftest import BROKEN, PADDLE, TILED, bmp, with_field, with_line

FORMATS = ["text", "concise", "json", "sarif", "github", "gitlab", "junit"]


@pytest.fixture
def repository(tree):
    return tree.write({"art/bad.dat": BROKEN, "art/a tiled.dat": TILED, "art/good.dat": PADDLE,
                       "art/paddle.bmp": bmp()}).commit()


def output(tree, name, *arguments, **options):
    return tree.datlint("check", "--format", name, *arguments, **options).stdout


def test_json(repository):
    report = repository.report("bad.dat", cwd="art")
    assert len(report["files"][0]["findings"][0].pop("fingerprint")) == 16
    assert report == {"version": 1, "summary": {"files": 1, "errors": 1, "warnings": 0, "notes": 0}, "files": [{
        "path": "bad.dat", "counts": {"point-reference": 1},
        "stats": {"textures": 1, "points": 8, "triangles": 10, "meshes": 1,
                  "bounds": {"min": [-20, -10, 0], "max": [20, 10, 10]}},
        "findings": [{
            "rule": "point-reference", "severity": "error", "fix": None,
            "message": "triangle 2 uses point 8, but the points are 0 to 7",
            "help": "points are numbered from 0; the last is 7",
            "line": 18, "column": 11, "endLine": 18, "endColumn": 12,
            "elements": {"textures": [], "points": [], "triangles": [2], "edges": []},
            "related": [{"line": 3, "column": 3, "endLine": 3, "endColumn": 4, "message": "8 points declared here"}],
        }]}]}


def test_ci_reports_go_from_the_repository_root_with_errors_first(repository):
    repository.datlint("check", "--report", "sarif=s", "--report", "gitlab=g", "--report", "github=h", cwd="art")
    run = json.loads((repository / "art/s").read_bytes())["runs"][0]
    uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]]
    assert uris == ["art/bad.dat"] + ["art/a%20tiled.dat"] * 8
    assert all(run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"] == each["ruleId"] for each in run["results"])
    assert run["invocations"][0]["executionSuccessful"]
    entries = json.loads((repository / "art/g").read_bytes())
    assert entries[0]["location"] == {"path": "art/bad.dat", "lines": {"begin": 18}}
    assert entries[0]["severity"] == "major"
    assert (repository / "art/h").read_text().splitlines()[0] == (
        "::error file=art/bad.dat,line=18,endLine=18,col=11,endColumn=12,title=point-reference::art/bad.dat:18:11: "
        "triangle 2 uses point 8, but the points are 0 to 7%0Ahelp: points are numbered from 0; the last is 7")


def test_junit_has_one_case_a_file(repository):
    suite = ElementTree.fromstring(output(repository, "junit", ".", "gone.dat"))[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert {case.get("name"): [child.tag for child in case] for case in suite} == {
        "gone.dat": ["error"], "art/a tiled.dat": ["system-out"], "art/bad.dat": ["failure"], "art/good.dat": []}


def test_fingerprints_are_unique_and_survive_lines_added_above(repository):
    def fingerprints():
        return [entry["fingerprint"] for entry in json.loads(output(repository, "gitlab", "--select", "uv-range"))]

    lines = TILED.split(b"\n")
    rows = [lines[15].split(b" ", 1)[1]] * 2
    before = None
    for triangles in rows, [b"0 0 0 1 2 0 0 0 0 0 0", *rows]:
        numbered = [b"%d %s" % row for row in enumerate(triangles)]
        repository.write({"art/a tiled.dat": b"\n".join([b"0.5", b"1 8 %d" % len(triangles), *lines[3:15], *numbered])})
        before = before or fingerprints()
        assert fingerprints() == before
    assert len(set(before)) == 3


def test_sarif_stays_within_githubs_limits_and_says_so(tree):
    rows = b"".join(b"%d 0 0 0 1 2 %d 0 0 0 0 0\n" % (index, index + 2) for index in range(26000))
    tree.write({"a.dat": b"0.5\n1 3 26000\npaddle.bmp\n0 0 0 0\n1 1 0 0\n2 0 1 0\n" + rows, "z.dat": BROKEN})
    text = output(tree, "sarif", "--select", "uv-range")
    run = json.loads(text)["runs"][0]
    assert len(gzip.compress(text, 1)) < 10_000_000
    assert (len(run["results"]), run["results"][0]["level"]) == (25000, "error")
    assert "25000 of 26001" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


@pytest.mark.parametrize("name", FORMATS)
def test_text_from_a_file_stays_text(tree, name):
    nasty = b"::error::\x1b[2J\xc2\x9b##[group]</a>]]>{0}[x](y)%0A,\xff\xe2\x80\xae"
    path = nasty.replace(b"/", b"") + b"\n::stop.dat"
    tree.write({os.fsdecode(path): with_field(with_line(PADDLE, 5, nasty), 9, 1, nasty) + nasty})
    done = tree.datlint("check", "--format", name)
    text = (done.stdout + done.stderr).decode()
    assert done.returncode == 1
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|##\\[", text)
    commands = re.findall(r"(?m)^\s*::\S*", text)
    assert commands == (["::error", "::error", "::warning", "::warning"] if name == "github" else [])
    if name == "junit":
        assert "</a>]]>" in ElementTree.fromstring(done.stdout).find(".//failure").text
    if name == "sarif":
        result = json.loads(done.stdout)["runs"][0]["results"][0]
        assert unquote_to_bytes(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == path
        assert "{{0}}" in result["message"]["text"]


def test_the_summary_counts_a_model_with_every_face_twice_once(tree):
    rows = PADDLE.split(b"\n")[15:25]
    copies = [b"%d %s" % (10 + number, row.split(b" ", 1)[1]) for number, row in enumerate(rows)]
    tree.write({"a.dat": with_line(PADDLE, 3, b"1 8 20") + b"\n".join([*copies, b""]), "paddle.bmp": bmp()})
    assert b"Checked 1 file: 1 warning." in tree.datlint("check").stderr
    assert tree.report()["files"][0]["counts"] == {"duplicate-triangle": 10}
