"""Files as earlier releases wrote them, which every later one must open."""
import json

import pytest
from conftest import BROKEN, ROOT, TILED, bmp, with_field

STORED = ROOT / "tests/cli/released/0.1.0"


@pytest.fixture
def project(tree):
    return tree.write({"datlint.json": (STORED / "settings.json").read_bytes(), "art/paddle.bmp": bmp(),
                       "known.json": (STORED / "baseline.json").read_bytes(), "bad.dat": BROKEN, "tiled.dat": TILED})


def holds(now, stored):
    """Equal, but for keys that have been added."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_the_settings_give_the_same_json_report(project):
    assert holds(project.report(), json.loads((STORED / "report.json").read_bytes()))


def test_a_baseline_of_version_1_keeps_its_meaning(project):
    assert project.found("--baseline", "known.json") == {"bad.dat": [], "tiled.dat": []}
    project.write({"tiled.dat": TILED.replace(b"1.75", b"2.75"), "bad.dat": BROKEN + b"\n"})
    assert project.found("--baseline", "known.json") == {"bad.dat": ["error point-reference"], "tiled.dat": []}
    project.write({"tiled.dat": with_field(TILED, 25, 10, b"5.0")})
    assert project.found("--baseline", "known.json")["tiled.dat"] == ["warning uv-range"] * 9


def test_an_update_upgrades_just_the_entries_that_it_meets(project):
    def kinds():
        return [("findings" in entry, entry["count"])
                for entry in json.loads((project / "known.json").read_bytes())["entries"]]

    assert b"+" not in project.datlint("check", "--baseline", "known.json", "--update-baseline", "tiled.dat").stderr
    assert kinds() == [(False, 1), (True, 8)]
    assert project.found("--baseline", "known.json") == {"bad.dat": [], "tiled.dat": []}
    assert project.datlint("check", "--baseline", "known.json", "--update-baseline").returncode == 0
    assert kinds() == [(True, 1), (True, 8)]
