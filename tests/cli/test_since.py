"""Judging a branch against where it started."""
import shlex

import pytest
from conftest import BROKEN, DATLINT, PADDLE, ROOT, TILED, Tree, bmp, with_field, with_line

TORN = with_field(PADDLE, 25, 5, b"1")
ONE_MORE = with_field(TILED, 25, 10, b"5.000000")


@pytest.fixture
def branch(tree):
    tree.write({"a/tiled.dat": TILED, "a/paddle.bmp": bmp(), "b/good.dat": PADDLE, "b/bad.dat": BROKEN,
                "b/paddle.bmp": bmp()}).commit().git("switch", "-qc", "work")
    return tree


def test_only_new_findings_of_changed_models_count(branch):
    assert branch.found("--since", "main") == {}
    branch.write({"a/tiled.dat": ONE_MORE}).commit().write({"b/untracked.dat": BROKEN})
    report = branch.report("--since", "main")
    assert [(file["path"], file["counts"], file.get("old")) for file in report["files"]] == [
        ("a/tiled.dat", {"uv-range": 1}, {"uv-range": 8}), ("b/untracked.dat", {"point-reference": 1}, None)]
    assert list(branch.found("--since", "main", ".", cwd="a")) == ["tiled.dat"]


def test_what_the_target_did_meanwhile_is_not_the_branchs_fault(branch):
    branch.git("switch", "-q", "main")
    branch.write({"b/bad.dat": PADDLE}).commit().git("switch", "-q", "work")
    assert branch.found("--since", "main") == {}


def test_a_format_error_in_a_changed_model_is_always_new(branch):
    assert branch.write({"b/bad.dat": BROKEN + b"\n"}).found("--since", "main") == {
        "b/bad.dat": ["error point-reference"]}


def test_a_rename_is_followed_even_before_git_knows_of_it(branch):
    (branch / "a/tiled.dat").rename(branch / "b/bat.dat")
    assert branch.found("--since", "main") == {"b/bat.dat": []}


def test_a_renamed_model_is_the_history_of_one_copy(branch):
    (branch / "b/bad.dat").unlink()
    found = branch.write({f"b/{name}.dat": BROKEN for name in "xyz"}).found("--since", "main")
    assert sorted(found.values()) == [[], ["error point-reference"], ["error point-reference"]]


def test_near_twins_that_are_renamed_together_each_keep_their_own_history(tree):
    lighthouse = (ROOT / "examples/lighthouse.dat").read_bytes()
    twins = [with_field(lighthouse, 393, 5, corner) for corner in (b"998", b"999")] + [lighthouse]
    tree.write({f"{index}.dat": twin for index, twin in enumerate(twins)} | {"datlint.json": {"baseline": "b.json"}})
    tree.datlint("check", "--update-baseline")
    tree.commit()
    for old, new in zip("012", "cba"):
        tree.git("mv", f"{old}.dat", f"{new}.dat")
    assert tree.datlint("diff", "--since", "HEAD", "a.dat").stdout.startswith(b"a.dat, renamed from 2.dat")
    assert [tree.datlint("check", how).returncode for how in ("--staged", ".")] == [0, 0]


def test_a_deleted_texture_fails(branch):
    branch.git("rm", "-q", "a/paddle.bmp")
    assert branch.commit().found("--since", "main") == {"a/tiled.dat": ["error texture-missing"]}


def test_standard_input_is_judged_against_its_files_history(branch):
    assert branch.found("--since", "HEAD", "--stdin-filename", "a/tiled.dat", input=ONE_MORE) == {
        "a/tiled.dat": ["warning uv-range"]}


def test_a_shallow_clone_is_told_what_to_fetch(branch):
    branch.write({"a/tiled.dat": ONE_MORE}).commit()
    branch.git("clone", "-q", "--depth", "1", "--branch", "work", branch.path.as_uri(), "../shallow")
    done = branch.datlint("check", "--since", "origin/main", cwd="../shallow")
    assert done.returncode == 2
    branch.git(*shlex.split(done.stderr.decode().split("`")[1])[1:], cwd="../shallow")
    assert branch.found("--since", "origin/main", cwd="../shallow") == {"a/tiled.dat": ["warning uv-range"]}


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", "main:a"])
def test_an_unknown_revision_is_trouble(branch, revision):
    done = branch.datlint("check", f"--since={revision}")
    assert done.returncode == 2 and b"git knows no revision" in done.stderr


def test_before_the_first_commit_everything_is_new(tree):
    tree.write({"m.dat": TILED, "paddle.bmp": bmp()}).git("init", "-q")
    assert tree.found("--since", "HEAD") == {"m.dat": ["warning uv-range"] * 8}


@pytest.mark.parametrize("mode", ["", "--since HEAD", "--staged"])
def test_a_texture_outside_a_sparse_partial_clone_is_neither_missing_nor_removed(tree, mode):
    tree.write({"a/m.dat": PADDLE, "art/paddle.bmp": bmp(), "datlint.json": {"textureDirs": ["art"]}}).commit()
    tree.git("config", "uploadpack.allowFilter", "true")
    tree.git("clone", "-q", "--filter=blob:none", "--sparse", tree.path.as_uri(), "../part")
    tree.git("sparse-checkout", "set", "a", cwd="../part")
    tree.write({"../part/a/m.dat": PADDLE + b"\n"}).git("add", "a", cwd="../part")
    found = tree.found("--deny-lfs-pointers", *mode.split(), cwd="../part")
    assert found == {"a/m.dat": ["error texture-invalid"]}
    assert tree.datlint("check", *mode.split(), cwd="../part").returncode == 0


def test_a_commit_lists_new_findings_first_and_folds_the_old(branch):
    branch.write({"a/tiled.dat": ONE_MORE}).git("add", "-A")
    text = branch.datlint("check", "--staged").stdout.decode()
    assert text.count("warning[uv-range]") == 1 and "a/tiled.dat:25:" in text
    assert text.endswith("a/tiled.dat: 8 warnings from before this commit; see: datlint check a/tiled.dat\n")
    listed = branch.report("--staged")["files"][0]["findings"]
    assert [(finding["line"], "old" in finding) for finding in listed[:2]] == [(25, False), (16, True)]


def test_an_old_finding_that_stops_a_commit_is_shown(branch):
    branch.write({"a/tiled.dat": TILED + b"\n"}).git("add", "-A")
    done = branch.datlint("check", "--staged", "--fail-on", "warning")
    assert done.returncode == 1 and b"note: this was there before the commit" in done.stdout


def test_the_hinted_command_mends_the_new_finding_and_no_old_one(branch):
    def with_spare_points(*numbers):
        spare = [b"%d 1.000000 %d.000000 1.000000" % (8 + at, number) for at, number in enumerate(numbers)]
        return with_line(with_line(PADDLE, 15, *spare, b""), 3, b"1 %d 10" % (8 + len(numbers)))

    branch.write({"b/it's.dat": with_spare_points(1)}).commit()
    branch.write({"b/it's.dat": with_spare_points(1, 2)}).git("add", "-A")
    hint = branch.datlint("check", "--staged").stderr.decode().splitlines()[0].split(": ", 1)[1]
    assert branch.run(DATLINT, *shlex.split(hint)[1:]).returncode == 0
    assert (branch / "b/it's.dat").read_bytes() == with_spare_points(1)


def test_a_branch_that_only_the_remote_has_is_named(branch):
    branch.git("clone", "-q", "--depth", "1", "--branch", "work", branch.path.as_uri(), "../shallow")
    assert b"give 'origin/main'" in branch.datlint("check", "--since", "main", cwd="../shallow").stderr


def test_the_faults_of_a_model_are_new_once_it_is_no_longer_excluded(branch):
    branch.write({"datlint.json": {"exclude": ["b"]}}).commit().git("mv", "b/bad.dat", "a/bad.dat")
    assert branch.found("--since", "HEAD") == {"a/bad.dat": ["error point-reference"]}
    branch.git("reset", "-q", "--hard")
    assert branch.write({"datlint.json": {}}).found("--since", "HEAD")["b/bad.dat"] == ["error point-reference"]
    assert "error torn-surface" in branch.write({"b/good.dat": TORN}).found("--since", "HEAD")["b/good.dat"]


@pytest.mark.parametrize("command", ["check", "diff"])
def test_a_change_outside_a_sparse_checkout_is_not_passed_over(branch, command):
    branch.write({"b/good.dat": BROKEN}).commit().git("sparse-checkout", "set", "a")
    done = branch.datlint(command, "--since", "main")
    assert done.returncode == 2 and b"b/good.dat has changed, but is outside the sparse checkout" in done.stderr
    assert branch.datlint(command, "--since", "main", "a").returncode == 0


def test_the_models_of_a_changed_or_named_submodule_are_checked(branch):
    art = Tree(branch / "art", branch / "../home").write({"m.dat": PADDLE, "paddle.bmp": bmp()}).commit()
    assert branch.commit().found("--since", "HEAD") == {}
    art.write({"m.dat": BROKEN})
    broken = {"art/m.dat": ["error point-reference"]}
    assert branch.found("--since", "HEAD", "art/m.dat") == broken
    assert branch.found("--since", "HEAD")["art/m.dat"] == broken["art/m.dat"]
    done = branch.datlint("diff", "--since", "HEAD")
    assert done.returncode == 2 and b"cannot compare the models of a submodule" in done.stderr
    art.commit()
    assert branch.commit().found("--since", "HEAD~1")["art/m.dat"] == broken["art/m.dat"]
    assert "art/m.dat" not in branch.found("--since", "HEAD~1", "a")
    branch.git("clone", "-q", ".", "../clone")
    assert b"art has changed, but is not checked out" in branch.datlint(
        "check", "--since", "HEAD~1", cwd="../clone").stderr
