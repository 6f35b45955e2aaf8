"""No output replaces an input, and no link in a project leads a write out of it."""
import json
import os

import pytest
from conftest import PADDLE, TILED, bmp, with_line


@pytest.fixture
def project(tree):
    return tree.write({"m.dat": with_line(TILED, 5, b"skin.dds"), "skin.dds": b"DDS " + bytes(124), "m.txt": PADDLE,
                       "paddle.bmp": bmp(), "datlint.json": {"extends": "base.json"}, "base.json": {},
                       "../mine.txt": b"mine", "../empty.txt": b""}).commit()


@pytest.mark.parametrize("name", ["m.dat", "m.txt", "skin.dds", "paddle.bmp", "base.json", "datlint.json"])
@pytest.mark.parametrize("alias", [None, os.symlink, os.link])
def test_a_report_never_replaces_an_input(project, name, alias):
    before = (project / name).read_bytes()
    if alias:
        alias(project / name, project / "out")
    done = project.datlint("check", "m.dat", "m.txt", "--report", f"json={'out' if alias else name}")
    assert done.returncode == 2 and b"would overwrite" in done.stderr
    assert (project / name).read_bytes() == before


@pytest.mark.parametrize("name", ["m.txt", "skin.tex", "other/known.json", ".git/index", ".git/refs/heads/main"])
def test_a_report_never_replaces_what_another_run_would_read(project, name):
    project.write({"skin.tex": bmp(), "other/known.json": {"version": 2, "entries": []}})
    before = (project / name).read_bytes()
    done = project.datlint("check", "m.dat", "--report", f"json={name}")
    assert done.returncode == 2 and b"would overwrite" in done.stderr
    assert (project / name).read_bytes() == before


@pytest.mark.parametrize("name", ["text", "concise", "json", "sarif", "github", "gitlab", "junit", "html"])
def test_a_report_replaces_its_own_kind(project, name):
    project.write({"0.5 entries.dat": TILED})
    assert [project.datlint("check", "--report", f"{name}=.git/report").returncode for _ in range(2)] == [0, 0]


def test_a_dash_is_no_name_for_a_report(project):
    assert project.datlint("check", "--report", "json=-").returncode == 2 and not (project / "-").exists()


def test_a_report_never_replaces_the_file_on_standard_input(project):
    with open(project / "m.txt", "rb") as model:
        assert project.datlint("check", "-", "--report", "json=m.txt", stdin=model).returncode == 2
    assert (project / "m.txt").read_bytes() == PADDLE


@pytest.mark.parametrize("target, arguments", [
    ("../mine.txt", "--report sarif=link"), ("../new.txt", "--report sarif=link"),
    ("..", "--report json=link/mine.txt"), (".git/config", "--report text=link"),
    ("../empty.txt", "--baseline link --update-baseline"), ("..", "--baseline link/new.txt --update-baseline")])
def test_no_link_leads_a_write_outside(project, target, arguments):
    (project / "link").symlink_to(target)
    files = [project / name for name in ("../mine.txt", "../empty.txt", ".git/config")]
    before = [file.read_bytes() for file in files]
    done = project.datlint("check", *arguments.split())
    assert done.returncode == 2 and b"leads out of the project" in done.stderr
    assert [file.read_bytes() for file in files] == before and not (project / "../new.txt").exists()


@pytest.mark.parametrize("command", ["check --fix", "format"])
def test_a_named_link_to_a_model_outside_is_not_rewritten(project, command):
    untidy = b"\xef\xbb\xbf" * (command != "format") + PADDLE + b"\n\n"
    (project.write({"../other.dat": untidy}) / "link.dat").symlink_to("../other.dat")
    assert project.datlint(*command.split(), "link.dat").returncode == 2
    assert (project / "../other.dat").read_bytes() == untidy


def test_a_report_may_go_outside_or_to_a_stream_if_that_is_what_was_typed(project):
    done = project.datlint("check", "--quiet", "--format", "concise", "--report", "json=../out.json",
                           "--report", "gitlab=/dev/stderr")
    assert done.returncode == 0 and len(json.loads(done.stderr)) == 8
    assert json.loads((project / "../out.json").read_bytes())["summary"]["warnings"] == 8


def test_a_pointer_is_one_finding_for_each_image(tree):
    pointer = b"version https://git-lfs.github.com/spec/v1\n"
    tree.write({f"{name}.dat": PADDLE for name in "abc"} | {"paddle.bmp": pointer, "d/d.dat": PADDLE,
                                                            "d/paddle.bmp": bmp()[:60]})
    report = tree.report()
    assert [file["counts"] for file in report["files"]] == [{"texture-invalid": 1}, {}, {}, {"texture-invalid": 1}]
    assert report["files"][0]["findings"][0]["message"].endswith("(also used by 2 other models)")
    assert tree.datlint("check").stderr.decode().splitlines() == [
        "Checked 4 files: 1 error and 1 warning in 2 files.",
        "  1  error    texture-invalid  in 1 file", "  1  warning  texture-invalid  in 1 file"]


@pytest.mark.parametrize("tiling, limits", [(TILED, {"min": 0, "max": 2}), (TILED.replace(b" 0.25", b" -2.25"),
                                                                            {"min": -4, "max": 2}), (PADDLE, None)])
def test_init_proposes_limits_for_tiling_but_not_for_a_slip(tree, tiling, limits):
    tree.write({"a.dat": tiling, "slip.dat": PADDLE.replace(b"0.750000", b"75.0000", 1), "paddle.bmp": bmp()})
    assert tree.datlint("init").returncode == 0
    lines = (tree / "datlint.json").read_text().splitlines()
    assert json.loads("".join(line.split("//")[0] for line in lines))["rules"].get("uv-range") == limits
    assert tree.found() == {"a.dat": [], "slip.dat": ["warning uv-range"]}
