"""Looking textures up."""
import os

import pytest
from PIL import Image
from conftest import PADDLE, bmp, with_line

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"ab" * 32 + b"\nsize 102\n"


def findings(tree, name, *arguments):
    tree.write({"models/a.dat": with_line(PADDLE, 5, name.encode())})
    return tree.report(*arguments)["files"][0]["findings"]


def verdict(tree, name, *arguments):
    return " ".join(f"{finding['severity']} {finding['rule']}" for finding in findings(tree, name, *arguments))


@pytest.fixture
def project(tree):
    tree.write({"datlint.json": {"textureDirs": ["art"]}, "art/Wood/oak.bmp": bmp(), "art/chêne.bmp": bmp(),
                "models/near.bmp": bmp(), "models/torn.bmp": bmp()[:60], "models/lfs.png": POINTER,
                "../secret/key.bmp": b"not an image, and never to be opened"})
    os.mkfifo(tree / "models/pipe.bmp")
    for link, target in {"models/in.bmp": "../art/Wood/oak.bmp", "models/full.bmp": tree / "models/near.bmp",
                         "models/out.bmp": "../../secret/key.bmp", "art/away": tree.path.parent / "secret",
                         "models/loop.bmp": "loop.bmp"}.items():
        (tree / link).symlink_to(target)
    return tree


@pytest.mark.parametrize("name, expected", [
    ("near.bmp", ""), ("Wood\\oak.bmp", ""), ("../art/./Wood//oak.bmp", ""), ("in.bmp", ""), ("full.bmp", ""),
    ("wood/OAK.bmp", "warning texture-case"), ("CHÊNE.bmp", "warning texture-case"),
    ("oak.bmp", "error texture-missing"), ("loop.bmp", "error texture-missing"),
    ("near.bmp\0.png", "error texture-missing"), ("near.bmp/", "error texture-missing"),
    ("/etc/passwd", "error texture-path"), ("\\\\host\\x.bmp", "error texture-path"),
    ("../../secret/key.bmp", "error texture-path"), ("../../project/models/near.bmp", "error texture-path"),
    ("out.bmp", "error texture-path"), ("away/key.bmp", "error texture-path"),
    ("torn.bmp", "error texture-invalid"), ("pipe.bmp", "error texture-invalid"), ("Wood", "error texture-invalid"),
    ("lfs.png", "warning texture-invalid"),
])
def test_verdicts(project, name, expected):
    assert verdict(project, name) == expected


def test_a_link_out_is_not_followed_in_another_letter_case_either(project):
    assert verdict(project, "OUT.bmp") == "error texture-missing"


def test_lfs_pointers_can_be_denied(project):
    assert verdict(project, "lfs.png", "--deny-lfs-pointers") == "error texture-invalid"


@pytest.mark.parametrize("name, meant", [("naer.bmp", "near.bmp"), ("Wood/oak.png", "Wood/oak.bmp"),
                                         ("old/near.bmp", "near.bmp")])
def test_a_near_name_is_suggested(project, name, meant):
    assert findings(project, name)[0]["help"] == f"did you mean '{meant}'?"


def test_two_spellings_have_no_fix(project):
    assert findings(project, "NEAR.bmp")[0]["fix"] == "safe"
    assert findings(project.write({"models/Near.bmp": bmp()}), "NEAR.bmp")[0]["fix"] is None


def test_only_a_folder_named_outright_may_be_outside(project):
    project.write({"datlint.json": {"textureDirs": ["art/away"]}})
    assert verdict(project, "key.bmp") == "error texture-path"
    project.write({"datlint.json": {"textureDirs": ["../secret"]}})
    assert verdict(project, "key.bmp") == "error texture-invalid"


def test_without_a_project_only_absolute_names_leave(tree):
    tree.write({"../shared.bmp": bmp()})
    assert verdict(tree, "../../shared.bmp") == ""
    assert verdict(tree, "C:\\shared.bmp") == "warning texture-path"
    assert verdict(tree, "gone.bmp") == "warning texture-missing"
    assert verdict(tree, "7 0 0 0") == "error texture-missing"


def test_a_model_that_links_out_is_not_opened_by_a_search(project):
    (project / "models/key.dat").symlink_to("../../secret/key.bmp")
    done = project.datlint("check")
    assert done.returncode == 2
    assert b"models/key.dat: it is a link that leads out of the project" in done.stderr


@pytest.mark.parametrize("name, mode, saved, found, option", [
    ("a.jpg", "CMYK", {}, "a CMYK JPEG", "cmyk"),
    ("a.jpg", "RGB", {"progressive": True}, "a progressive JPEG", "progressive"),
    ("a.png", "I;16", {}, "a 16-bit PNG", "sixteenBit"),
    ("a.tga", "RGB", {"rle": True}, "a run-length encoded TGA", "rle"),
    ("a.tga", "RGB", {"orientation": 1}, "a top-down TGA", "topDown"),
    ("a.gif", "P", {}, "of another type", "other")])
def test_a_variant_from_a_real_encoder_is_refused_until_it_is_allowed(project, name, mode, saved, found, option):
    Image.new(mode, (16, 16)).save(project / "models" / name, **saved)
    assert verdict(project, name) == ""
    [finding] = findings(project, name, "--select", "texture-format")
    assert finding["message"].startswith(f"texture '{name}' is {found}") and f'"{option}"' in finding["help"]
    assert verdict(project.write({"datlint.json": {"rules": {"texture-format": {option: True}}}}), name) == ""


def test_a_dib_without_a_file_header_is_no_fault(project):
    Image.new("RGB", (4, 4)).save(project / "models/a.dib")
    assert verdict(project, "a.dib") == ""
