"""datlint.json and `datlint init`."""
import json

import jsonschema
import pytest
from conftest import PADDLE, ROOT, TILED, bmp, with_line

SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "docs/datlint.schema.json").read_text()))


def counts(tree, *arguments, **options):
    return {file["path"]: file["counts"] for file in tree.report(*arguments, **options)["files"]}


def test_the_nearest_settings_hold_and_later_overrides_win(tree):
    settings = {"textureDirs": ["art"], "rules": {"hole": "warning", "uv-range": {"max": 2}},
                "overrides": [{"files": ["terrain/**"], "rules": {"hole": "off", "budget": {"points": 4}}},
                              {"files": ["**/cave?.dat"], "rules": {"hole": "note"}}]}
    SCHEMA.validate(settings)
    tree.write({"datlint.json": settings, "art/paddle.bmp": bmp(), "own/datlint.json": b"// none\r\n{}"})
    tree.write(dict.fromkeys(["a.dat", "terrain/hill.dat", "terrain/deep/cave1.dat", "own/b.dat"], TILED))
    assert counts(tree) == {"a.dat": {"hole": 1}, "own/b.dat": {"uv-range": 8, "texture-missing": 1},
                            "terrain/deep/cave1.dat": {"hole": 1, "budget": 1}, "terrain/hill.dat": {"budget": 1}}
    assert counts(tree, cwd="terrain/deep") == {"cave1.dat": {"hole": 1, "budget": 1}}
    assert counts(tree, "own", "--config", "datlint.json", "--rule", "hole=off") == {"own/b.dat": {}}


def test_fail_on_comes_from_the_settings_unless_given(tree):
    tree.write({"datlint.json": b'\xef\xbb\xbf{"failOn": "warning"}', "a.dat": TILED, "paddle.bmp": bmp()})
    assert tree.datlint("check").returncode == 1
    assert tree.datlint("check", "--fail-on", "error").returncode == 0


def test_an_excluded_folder_stays_out_though_it_has_settings(tree):
    tree.write({"datlint.json": {"exclude": ["vendor"]}, "vendor/kit/datlint.json": b"{", "vendor/kit/a.dat": b"",
                "vendored.dat": PADDLE})
    assert list(counts(tree)) == ["vendored.dat"]
    assert counts(tree, "--force-exclude", "vendor/kit/a.dat") == {}
    assert counts(tree, "vendor/kit") == {}


@pytest.mark.parametrize("settings, said", [
    ({"exlude": []}, "exlude: unknown key 'exlude'; did you mean 'exclude'?"),
    ({"rules": {"uv-rnge": "off"}}, "rules.uv-rnge: unknown rule 'uv-rnge'; did you mean 'uv-range'?"),
    ({"rules": {"hole": "warn"}}, "rules.hole: unknown level 'warn'; did you mean 'warning'?"),
    ({"rules": {"uv-range": {"mxa": 1}}}, "rules.uv-range.mxa: unknown option 'mxa'; did you mean 'max'?"),
    ({"rules": {"uv-range": {"max": "8"}}}, 'rules.uv-range.max: expected a number, but found "8"'),
    ({"rules": {"budget": {"points": 1.5}}}, "rules.budget.points: expected a whole number, but found 1.5"),
    ({"rules": {"syntax": "off"}}, "rules.syntax: syntax is a format rule"),
    ({"overrides": [{"rules": {}}]}, 'overrides[0]: the key "files" is missing'),
    ({"textureDirs": "art"}, 'textureDirs: expected a list in square brackets, but found "art"'),
])
def test_a_mistake_is_named_by_key_path_and_the_schema_agrees(tree, settings, said):
    done = tree.write({"datlint.json": settings, "a.dat": PADDLE}).datlint("check")
    assert done.returncode == 2
    assert f"datlint: datlint.json: {said}" in done.stderr.decode()
    assert not SCHEMA.is_valid(settings)


@pytest.mark.parametrize("text, said", [
    (b'{\n  "exclude": ["a",]\n}', "datlint.json:2:19: JSON allows no comma after the last item"),
    (b'{\n\n  "failOn" "note"}', "datlint.json:3:"),
    (b'{"rules": {"hole": "off", "hole": "error"}}', "rules.hole: this key is given twice"),
    (b'{"rules": {"uv-range": {"min": 2}}}', "rules.uv-range: min is 2, which is above max, 1"),
    (b'{"exclude": ["!keep.dat"]}', "exclude[0]: a path cannot be negated"),
    ("{}".encode("utf-16"), "save it as UTF-8"),
])
def test_other_mistakes(tree, text, said):
    done = tree.write({"datlint.json": text, "a.dat": PADDLE}).datlint("check")
    assert done.returncode == 2
    assert said in done.stderr.decode()


def test_init_finds_the_texture_folders_and_never_overwrites(tree):
    tree.write({"models/a.dat": PADDLE, "models/b.dat": with_line(PADDLE, 5, b"wood\\oak.bmp"),
                "art/skins/paddle.bmp": bmp(), "art/wood/oak.bmp": bmp(), "docs/logo.bmp": bmp()})
    assert tree.datlint("init").returncode == 0
    written = (tree / "datlint.json").read_bytes()
    assert b'"textureDirs": ["art","art/skins"]' in written
    assert tree.found() == {"models/a.dat": [], "models/b.dat": []}
    assert tree.datlint("init").returncode == 2
    assert (tree / "datlint.json").read_bytes() == written


def test_init_in_a_subfolder_keeps_the_settings_from_above(tree):
    tree.write({"datlint.json": {"textureDirs": ["skins"], "rules": {"uv-range": "error"}}, "skins/paddle.bmp": bmp(),
                "a/b/m.dat": TILED})
    before = tree.found()
    assert b"Found no file" not in tree.datlint("init", cwd="a/b").stderr
    assert tree.found() == before and b'"extends": "../../datlint.json"' in (tree / "a/b/datlint.json").read_bytes()


def test_settings_that_do_nothing_are_pointed_out(tree):
    tree.write({"datlint.json": {"textureDirs": ["texx"], "rules": {"budget": "error"}}, "a.dat": PADDLE})
    said = tree.datlint("check").stderr
    assert b"textureDirs: there is no folder 'texx'" in said
    assert b"budget has no limit to check" in said


@pytest.mark.parametrize("text, said", [
    (rb'{"textureDirs": ["art\images"]}', b"write a path with /"),
    (rb'{"exclude": ["art\ui"]}', b"write a path with /"),
    (b'{"rules": {"budget": {"extent": 10, "minExtent": 100}}}', b"minExtent is 100, which is above extent, 10")])
def test_a_windows_path_and_a_budget_that_nothing_can_meet_are_named(tree, text, said):
    done = tree.write({"datlint.json": text, "a.dat": PADDLE}).datlint("check")
    assert done.returncode == 2 and said in done.stderr
