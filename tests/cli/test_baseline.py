"""Living with the findings that are there, and failing on new ones."""
import json
import subprocess

import pytest
from conftest import BROKEN, DATLINT, PADDLE, TILED, bmp, with_field, with_line

MORE_TILED = with_line(TILED, 25, b"9 0 0 4 5 7 0 1 0 0 5 0")
LESS_TILED = with_line(TILED, 16, PADDLE.split(b"\n")[15])
MOVED = TILED.replace(b" 10.000000 ", b" 11.000000 ")


def backwards(paddle):
    """With its points in the opposite order."""
    rows = [line.split() for line in paddle.split(b"\n")]
    rows[6:14] = [[b"%d" % at, *row[1:]] for at, row in enumerate(reversed(rows[6:14]))]
    for row in rows[15:25]:
        row[3:6] = [b"%d" % (7 - int(point)) for point in row[3:6]]
    return b"\n".join(b" ".join(row) for row in rows)


@pytest.fixture
def adopted(tree):
    tree.write({"datlint.json": {"failOn": "warning", "baseline": "known.json", "textureDirs": ["."]},
                "a/tiled.dat": TILED, "b/bad.dat": BROKEN, "paddle.bmp": bmp()})
    assert tree.datlint("check", "--update-baseline").returncode == 0
    return tree


def entries(tree):
    return [(entry["path"], entry["rule"], entry["count"])
            for entry in json.loads((tree / "known.json").read_bytes())["entries"]]


def test_only_the_new_finding_is_shown_and_pruning_does_not_record_it(adopted):
    assert adopted.datlint("check", cwd="a").returncode == 0
    assert json.loads(adopted.datlint("check", "--format", "sarif").stdout)["runs"][0]["results"] == []
    adopted.write({"a/tiled.dat": MORE_TILED})
    assert [finding["line"] for finding in adopted.report("a")["files"][0]["findings"]] == [25]
    assert adopted.datlint("check", "--prune-baseline").returncode == 1
    assert ("a/tiled.dat", "uv-range", 8) in entries(adopted)


def test_a_mended_finding_does_not_pay_for_a_new_one(adopted):
    adopted.write({"a/tiled.dat": with_line(MORE_TILED, 16, PADDLE.split(b"\n")[15])})
    assert adopted.found("a") == {"a/tiled.dat": ["warning uv-range"]}


def test_a_move_or_another_order_keeps_the_excuses(adopted):
    stored = (adopted / "known.json").read_bytes()
    assert adopted.write({"a/tiled.dat": backwards(TILED)}).datlint("check", "--update-baseline").returncode == 0
    assert (adopted / "known.json").read_bytes() == stored
    done = adopted.write({"a/tiled.dat": MOVED}).datlint("check")
    assert done.returncode == 0 and b"stale" not in done.stderr
    assert b"+" not in adopted.datlint("check", "--update-baseline").stderr
    assert adopted.write({"a/tiled.dat": backwards(MOVED)}).datlint("check").returncode == 0


@pytest.mark.parametrize("level", ["warning", "error"])
def test_both_at_once_are_told_how_to_keep_them(adopted, level):
    done = adopted.write({"a/tiled.dat": backwards(MOVED)}).datlint("check", "--rule", f"uv-range={level}")
    assert done.returncode == 1
    assert adopted.follow_hint(done.stderr, "In 1 file, new findings stand in place").returncode == 0
    assert adopted.datlint("check").returncode == 0


def test_no_move_is_suggested_for_what_has_no_place_or_beside_another_error(adopted):
    adopted.write({"c.dat": with_line(PADDLE, 5, b"gone.bmp")}).datlint("check", "--update-baseline", "--excuse-errors")
    done = adopted.write({"c.dat": with_line(PADDLE, 5, b"goen.bmp"),
                          "a/tiled.dat": with_line(backwards(MOVED), 5, b"gone.bmp")}).datlint("check")
    assert done.returncode == 1 and b"only moved" not in done.stderr


def test_a_point_that_takes_an_excused_ones_number_is_new(adopted):
    def with_spare_points(*places):
        lines = [b"%d %s" % (8 + at, place) for at, place in enumerate(places)]
        return adopted.write({"c.dat": with_line(with_line(PADDLE, 15, *lines, b""), 3, b"1 %d 10" % (8 + len(lines)))})

    with_spare_points(b"1 1 1").datlint("check", "--update-baseline")
    findings = with_spare_points(b"5 5 5", b"1 1 1").report("c.dat")["files"][0]["findings"]
    assert [(finding["rule"], finding["line"]) for finding in findings] == [("unused-point", 15)]
    assert b"+ c.dat: 1 unused-point" in adopted.datlint("check", "--update-baseline").stderr


def test_an_update_says_what_it_adds_and_takes_errors_only_when_told(adopted):
    adopted.write({"a/tiled.dat": MORE_TILED, "c.dat": BROKEN})
    done = adopted.datlint("check", "--update-baseline")
    assert done.returncode == 1
    assert b"\n  + a/tiled.dat: 1 uv-range\nDid not record 1 new error." in done.stderr
    assert adopted.found()["c.dat"] == ["error point-reference"]
    done = adopted.datlint("check", "--update-baseline", "--excuse-errors")
    assert done.returncode == 0 and b"\n  + c.dat: 1 point-reference\n" in done.stderr
    assert adopted.datlint("check").returncode == 0


def test_an_update_with_fixes_records_only_what_they_leave(adopted):
    adopted.write({"c.dat": b"\xef\xbb\xbf" + TILED})
    assert adopted.datlint("check", "--fix", "--update-baseline").returncode == 0
    assert (adopted / "c.dat").read_bytes() == TILED
    assert [entry for entry in entries(adopted) if entry[0] == "c.dat"] == [("c.dat", "uv-range", 8)]


def test_an_excused_budget_is_a_ceiling_that_only_sinks(tree):
    def with_triangles(count):
        lines = with_line(PADDLE, 3, b"1 8 %d" % count).split(b"\n")
        return tree.write({"m.dat": b"\n".join(lines[:15 + count]) + b"\n"})

    tree.write({"datlint.json": {"baseline": "known.json", "rules": {"budget": {"severity": "error", "triangles": 5}}}})
    assert with_triangles(9).datlint("check", "--update-baseline").returncode == 0
    assert with_triangles(10).datlint("check", "--update-baseline").returncode == 1
    assert with_triangles(9).datlint("check").returncode == 0
    assert with_triangles(8).datlint("check", "--prune-baseline").returncode == 0
    done = with_triangles(9).datlint("check")
    assert done.returncode == 1 and b"m.dat is further over its budget than the baseline excuses" in done.stderr


def test_entries_follow_a_renamed_model_and_no_other(adopted):
    (adopted / "a/tiled.dat").rename(adopted / "b/bat.dat")
    (adopted / "b/bad.dat").unlink()
    adopted.write({"other.dat": with_field(PADDLE, 19, 5, b"9")})
    assert adopted.found() == {"b/bat.dat": [], "other.dat": ["error point-reference"]}
    assert b"+" not in adopted.datlint("check", "--update-baseline").stderr
    assert entries(adopted) == [("b/bat.dat", "uv-range", 8)]


def test_entries_pass_to_the_new_name_and_not_to_copies_or_a_sound_sibling(adopted):
    (adopted / "b/bad.dat").unlink()
    assert adopted.write({"b/a.dat": PADDLE, "b/c.dat": BROKEN, "b/d.dat": BROKEN}).found("b") == {
        "b/a.dat": [], "b/c.dat": [], "b/d.dat": ["error point-reference"]}


def test_equal_models_that_move_together_all_keep_their_entries(adopted):
    adopted.write({"a/twin.dat": TILED, "a/deep/tiled.dat": TILED}).datlint("check", "--update-baseline")
    (adopted / "a").rename(adopted / "art")
    assert adopted.datlint("check", "--prune-baseline").returncode == 0
    assert [entry[0] for entry in entries(adopted)] == [
        "art/deep/tiled.dat", "art/tiled.dat", "art/twin.dat", "b/bad.dat"]


def test_version_1_outlives_a_prune_and_a_rename_fails_the_hook_as_it_fails_a_check(adopted):
    counts = [{"path": path, "rule": "uv-range", "count": 8} for path in ("a/gone.dat", "a/tiled.dat")]
    adopted.write({"known.json": {"version": 1, "entries": counts}}).datlint("check", "a", "--prune-baseline")
    assert json.loads((adopted / "known.json").read_bytes()) == {"version": 1, "entries": counts[1:]}
    adopted.commit().git("mv", "a/tiled.dat", "a/bat.dat")
    assert [adopted.datlint("check", how).returncode for how in ("--staged", "a")] == [1, 1]


@pytest.mark.parametrize("mode", ["--update-baseline", "--prune-baseline"])
def test_a_sparse_checkout_keeps_its_entries(adopted, mode):
    before = entries(adopted)
    adopted.commit().git("sparse-checkout", "set", "a")
    assert b"stale" not in adopted.datlint("check").stderr
    adopted.datlint("check", mode)
    assert entries(adopted) == before


def test_updates_at_the_same_time_lose_nothing(tree):
    names = [f"{index}.dat" for index in range(12)]
    tree.write({name: TILED for name in names} | {"paddle.bmp": bmp(), "datlint.json": {"baseline": "known.json"}})
    runs = [subprocess.Popen([DATLINT, "check", "--quiet", "--update-baseline", name], cwd=tree.path) for name in names]
    assert [run.wait() for run in runs] == [0] * len(names)
    assert entries(tree) == [(name, "uv-range", 8) for name in sorted(names)]


def test_a_format_error_is_excused_only_while_the_file_is_unchanged(adopted):
    assert adopted.write({"b/bad.dat": BROKEN.replace(b"\n", b"\r\n")}).datlint("check").returncode == 0
    assert adopted.write({"b/bad.dat": BROKEN.replace(b"-20.0", b"-21.0")}).datlint("check").returncode == 1


def test_a_conflict_is_never_excused(adopted):
    assert adopted.write({"c.dat": b"<<<<<<< HEAD\n" + PADDLE}).datlint("check", "--update-baseline").returncode == 1
    assert len(entries(adopted)) == 2


def test_stale_entries_are_counted_and_pruned(adopted):
    adopted.write({"a/tiled.dat": LESS_TILED})
    (adopted / "b/bad.dat").unlink()
    assert b"The baseline has 2 stale entries" in adopted.datlint("check").stderr
    adopted.datlint("check", "--prune-baseline")
    assert entries(adopted) == [("a/tiled.dat", "uv-range", 7)]


@pytest.mark.parametrize("mode", ["--update-baseline", "--prune-baseline"])
def test_what_a_run_did_not_look_at_is_kept(adopted, mode):
    before = entries(adopted)
    adopted.datlint("check", "a", mode)
    adopted.datlint("check", "--select", "mesh-index", mode)
    adopted.write({"a/tiled.dat": b"<<<<<<< HEAD\n" + TILED}).datlint("check", mode)
    assert entries(adopted) == before


@pytest.mark.parametrize("stored, said", [(None, b"--update-baseline writes it"), (b'{"version": 3}', b"later datlint"),
                                          (b"<<<<<<< HEAD", b"known.json:1:1: a merge conflict")])
def test_a_baseline_that_cannot_be_read_is_trouble_and_is_not_replaced(adopted, stored, said):
    (adopted / "known.json").unlink()
    if stored:
        assert adopted.write({"known.json": stored}).datlint("check", "--update-baseline").returncode == 2
        assert (adopted / "known.json").read_bytes() == stored
    done = adopted.datlint("check")
    assert done.returncode == 2
    assert said in done.stderr


def test_an_lfs_pointer_is_neither_recorded_nor_excused_nor_makes_an_entry_stale(adopted):
    adopted.write({"paddle.bmp": bmp()[:60]}).datlint("check", "--update-baseline", "--excuse-errors")
    before = entries(adopted)
    adopted.write({"paddle.bmp": b"version https://git-lfs.github.com/spec/v1\n"})
    assert adopted.found("a", "--deny-lfs-pointers") == {"a/tiled.dat": ["error texture-invalid"]}
    adopted.datlint("check", "--update-baseline")
    assert entries(adopted) == before


@pytest.mark.parametrize("arguments", ["--report json=a/../known.json", "--report json=paddle.bmp",
                                       "--report json=./out --report sarif=out", "--diff --update-baseline"])
def test_no_option_overwrites_what_the_run_needs(adopted, arguments):
    before = [(adopted / name).read_bytes() for name in ("known.json", "paddle.bmp")]
    assert adopted.datlint("check", *arguments.split()).returncode == 2
    assert [(adopted / name).read_bytes() for name in ("known.json", "paddle.bmp")] == before
