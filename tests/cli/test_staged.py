"""`check --staged` judges what the next commit would hold."""
import os
import shutil

import pytest
from conftest import BROKEN, DATLINT, PADDLE, TILED, Tree, bmp, with_line

REFERENCE = ["error point-reference"]
MISSING = ["error texture-missing"]
OTHER = PADDLE.replace(b"paddle.bmp", b"other.bmp")
CHANGED = PADDLE + b"\n"


@pytest.fixture
def repo(tree):
    return tree.write({"m/a.dat": PADDLE, "m/paddle.bmp": bmp(), "m/b.dat": OTHER, "m/other.bmp": bmp(8, 8)}).commit()


@pytest.fixture
def lfs(tree):
    tree.git("init", "-q", "-b", "main")
    tree.git("lfs", "install", "--local")
    tree.git("lfs", "track", "*.dat", "*.bmp")
    return tree


def stage(tree, files):
    tree.write(files).git("--literal-pathspecs", "add", "--", *files)
    return tree


def staged(tree, *arguments, **options):
    return tree.found("--staged", *arguments, **options)


def test_a_commit_without_models_passes_in_silence(repo):
    done = stage(repo, {"notes.txt": b"x"}).datlint("check", "--staged")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("added, on_disk, findings", [(BROKEN, PADDLE, REFERENCE), (CHANGED, BROKEN, [])])
def test_a_partly_staged_model_is_judged_as_added(repo, added, on_disk, findings):
    stage(repo, {"m/a.dat": added}).write({"m/a.dat": on_disk, "m/untracked.dat": BROKEN})
    assert staged(repo) == {"m/a.dat": findings}
    assert repo.datlint("check", "--staged").returncode == len(findings)


def test_the_work_tree_need_not_hold_the_files(repo):
    stage(repo, {"m/a.dat": CHANGED})
    shutil.rmtree(repo / "m")
    assert staged(repo) == {"m/a.dat": []}


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
def test_a_first_commit(tree, hash_name):
    tree.git("init", "-q", "--object-format", hash_name)
    assert staged(tree) == {}
    stage(tree, {"a.dat": BROKEN, "B.DAT": PADDLE, "paddle.bmp": bmp()})
    assert staged(tree) == {"a.dat": REFERENCE, "B.DAT": []}


def test_a_renamed_model_is_judged_in_its_new_place(repo):
    repo.git("mv", "m/a.dat", "a.dat")
    assert staged(repo) == {"a.dat": ["warning texture-missing"]}


def test_a_model_and_its_texture_may_go_together(repo):
    repo.git("rm", "-q", "m/a.dat", "m/paddle.bmp")
    assert staged(repo) == {}


@pytest.mark.parametrize("how", ["untracked", "ignored", "intended"])
@pytest.mark.parametrize("name", ["new.bmp", "new.xyz"])
def test_a_texture_that_was_never_added_is_missing(repo, how, name):
    stage(repo, {"m/c.dat": PADDLE.replace(b"paddle.bmp", name.encode())}).write({f"m/{name}": bmp()})
    if how == "ignored":
        repo.write({".gitignore": b"new.*\n"})
    if how == "intended":
        repo.git("add", "-N", f"m/{name}")
    assert staged(repo) == {"m/c.dat": MISSING}
    assert b"git add" in repo.datlint("check", "--staged").stdout


def test_an_intent_to_add_is_no_part_of_the_commit(repo):
    stage(repo, {"m/a.dat": CHANGED}).write({"m/new.dat": BROKEN, "datlint.json": b"{"})
    repo.git("add", "-N", "m/new.dat", "datlint.json")
    assert staged(repo) == {"m/a.dat": []}


def test_a_removal_that_is_then_intended_is_still_a_removal(repo):
    repo.git("rm", "-q", "--cached", "m/paddle.bmp")
    repo.git("add", "-N", "m/paddle.bmp")
    assert staged(repo) == {"m/a.dat": MISSING}


def test_an_empty_model_that_was_really_added_is_judged(repo):
    assert staged(stage(repo, {"m/c.dat": b""})) == {"m/c.dat": ["error not-a-model"]}


@pytest.mark.parametrize("command, findings", [
    ("rm -q m/paddle.bmp", MISSING),
    ("rm -q --cached m/paddle.bmp", MISSING),
    ("mv m/paddle.bmp m/bat.bmp", MISSING),
    ("mv m/paddle.bmp m/Paddle.bmp", ["warning texture-case"]),
])
def test_a_texture_that_goes_rechecks_just_its_users(repo, command, findings):
    repo.git(*command.split())
    assert staged(repo) == {"m/a.dat": findings}


@pytest.mark.parametrize("content", [bmp()[:60], b""])
def test_a_broken_texture_rechecks_its_users(repo, content):
    stage(repo, {"m/paddle.bmp": content}).write({"m/paddle.bmp": bmp()})
    assert staged(repo) == {"m/a.dat": ["error texture-invalid"]}


@pytest.mark.parametrize("name", [b"wood\\oak.bmp", b"../art/wood/oak.bmp", b"WOOD/Oak.bmp"])
def test_users_are_found_however_they_spell_the_texture(tree, name):
    tree.write({"datlint.json": {"textureDirs": ["art"]}, "art/wood/oak.bmp": bmp(), "art/keep.bmp": bmp(),
                "m/a.dat": PADDLE.replace(b"paddle.bmp", name)}).commit().git("rm", "-q", "art/wood/oak.bmp")
    assert staged(tree) == {"m/a.dat": MISSING}


def test_removing_a_texture_found_only_in_another_case_is_an_error(tree):
    tree.write({"a.dat": PADDLE, "PADDLE.BMP": bmp()}).commit().git("rm", "-q", "PADDLE.BMP")
    assert staged(tree) == {"a.dat": MISSING}


def test_a_texture_that_is_not_added_is_an_error_in_any_case(repo):
    stage(repo, {"n/a.dat": PADDLE}).write({"n/PADDLE.BMP": bmp()})
    assert staged(repo) == {"n/a.dat": MISSING}


def test_settings_come_from_the_index_and_recheck_their_models(repo):
    repo.write({"n/a.dat": BROKEN}).commit()
    stage(repo, {"m/datlint.json": {"rules": {"budget": {"severity": "error", "points": 4}}}})
    repo.write({"m/datlint.json": {}})
    assert staged(repo) == {"m/a.dat": ["error budget"], "m/b.dat": ["error budget"]}


def test_removing_settings_rechecks_what_they_excluded(repo):
    repo.write({"datlint.json": {"exclude": ["m/old.dat"]}, "m/old.dat": BROKEN}).commit()
    assert staged(stage(repo, {"m/old.dat": BROKEN + b"\n"})) == {}
    repo.commit().git("rm", "-q", "datlint.json")
    assert staged(repo)["m/old.dat"] == REFERENCE


def test_settings_behind_a_link_recheck_their_models(repo):
    (repo / "m/datlint.json").symlink_to("../shared.json")
    repo.write({"shared.json": {}}).commit()
    stage(repo, {"shared.json": {"rules": {"budget": {"severity": "error", "points": 4}}}})
    assert staged(repo) == {"m/a.dat": ["error budget"], "m/b.dat": ["error budget"]}


def test_faulty_settings_stop_a_commit_without_models(repo):
    done = stage(repo, {"empty/datlint.json": {"rulez": {}}}).datlint("check", "--staged")
    assert done.returncode == 2 and b"rules" in done.stderr


def test_the_baseline_comes_from_the_index(repo):
    repo.write({"datlint.json": {"baseline": "base.json", "failOn": "warning"}})
    repo.datlint("check", "--update-baseline")
    stage(repo.commit(), {"m/a.dat": TILED}).datlint("check", "--update-baseline")
    assert repo.datlint("check", "--staged").returncode == 1
    repo.git("add", "base.json")
    assert repo.datlint("check", "--staged").returncode == 0
    repo.commit().git("checkout", "HEAD~", "--", "base.json")
    assert "warning uv-range" in staged(repo)["m/a.dat"]


def test_a_subfolder_sees_the_whole_commit_unless_paths_narrow_it(repo):
    stage(repo, {"m/a.dat": BROKEN, "n/c.dat": b"?"})
    assert set(staged(repo, cwd="m")) == {"a.dat", "../n/c.dat"}
    assert staged(repo, ".", cwd="m") == {"a.dat": REFERENCE}
    assert repo.datlint("check", "--staged", "nowhere").returncode == 2


def test_the_users_git_settings_change_nothing(repo):
    for key, value in [("diff.relative", "true"), ("diff.renames", "copies"), ("color.ui", "always"),
                       ("diff.external", "false"), ("core.abbrev", "4"), ("diff.noprefix", "true")]:
        repo.git("config", key, value)
    repo.git("mv", "m/paddle.bmp", "bat.bmp")
    (repo / "n").mkdir()
    assert staged(repo, cwd="n", env={"GIT_LITERAL_PATHSPECS": "1"}) == {"../m/a.dat": MISSING}


def test_a_linked_work_tree_has_its_own_index(repo):
    repo.git("worktree", "add", "-q", "../linked")
    linked = Tree(repo / "../linked", repo / "../home")
    assert staged(stage(linked, {"m/a.dat": BROKEN})) == {"m/a.dat": REFERENCE}
    assert staged(repo) == {}


def test_unmerged_paths_and_no_repository_are_exit_2(tree):
    done = tree.datlint("check", "--staged")
    assert done.returncode == 2 and b"not a git repository" in done.stderr
    tree.write({"a.dat": PADDLE}).commit().git("checkout", "-qb", "side")
    tree.write({"a.dat": TILED}).commit().git("checkout", "-q", "main")
    tree.write({"a.dat": BROKEN}).commit().run("git", "merge", "side")
    done = tree.datlint("check", "--staged")
    assert done.returncode == 2 and b"a.dat is not merged" in done.stderr


@pytest.mark.parametrize("name", ["-x.dat", "a b.dat", "tab\t.dat", "line\nfeed.dat", "ü模.dat", '"q\\.dat', "*[a].dat",
                                  ":(top).dat", "\x1b[31m.dat", os.fsdecode(b"\xff.dat")])
def test_odd_file_names(repo, name):
    done = stage(repo, {name: BROKEN, "paddle.bmp": bmp()}).datlint(
        "check", "--staged", "--format", "concise", "--rule", "portable-name=off")
    assert done.returncode == 1 and done.stdout.count(b"\n") == 1 and b"point-reference" in done.stdout
    assert b"\x1b" not in done.stdout + done.stderr


def test_links_are_followed_in_the_index(repo):
    (repo / "n").mkdir()
    (repo / "n/link.dat").symlink_to("../m/a.dat")
    (repo / "n/paddle.bmp").symlink_to("../m/other.bmp")
    stage(repo.commit(), {"m/a.dat": BROKEN}).write({"m/a.dat": PADDLE})
    assert staged(repo) == {"m/a.dat": REFERENCE, "n/link.dat": REFERENCE}
    repo.git("reset", "-q", "--hard")
    repo.git("rm", "-q", "m/other.bmp")
    assert staged(repo) == {"m/b.dat": MISSING, "n/link.dat": MISSING}


@pytest.mark.parametrize("target", ["../../home/outside.dat", "nothing.dat", "link.dat"])
def test_a_link_to_no_model_of_the_commit_stops_only_its_own_commit(repo, target):
    repo.write({"../home/outside.dat": PADDLE})
    (repo / "m/link.dat").symlink_to(target)
    repo.git("add", "-A")
    assert repo.datlint("check", "--staged").returncode == 2
    assert staged(stage(repo.commit(), {"m/other.bmp": bmp()})) == {"m/b.dat": []}


def test_textures_in_a_submodule(tree):
    Tree(tree / "../art", tree / "../home").write({"paddle.bmp": bmp(), "theirs.dat": BROKEN}).commit()
    tree.write({"datlint.json": {"textureDirs": ["art"]}, "a.dat": PADDLE}).commit()
    tree.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(tree / "../art"), "art")
    assert staged(tree) == {"a.dat": []}
    tree.commit().git("rm", "-q", "paddle.bmp", cwd="art")
    tree.git("commit", "-qm", "gone", cwd="art")
    tree.git("add", "art")
    assert staged(tree) == {"a.dat": MISSING}
    tree.git("reset", "-q", "--hard", "HEAD~", cwd="art")
    tree.git("reset", "-q")
    tree.git("rm", "-q", "--cached", "art")
    assert staged(tree) == {"a.dat": MISSING}


@pytest.mark.parametrize("storage", [None, "elsewhere"])
def test_lfs_files_come_from_the_local_store(lfs, storage):
    if storage:
        lfs.git("config", "lfs.storage", storage)
    stage(lfs, {"a.dat": BROKEN, "b.dat": OTHER, "paddle.bmp": bmp(), "other.bmp": bmp()[:60]})
    assert lfs.git("show", ":a.dat").startswith(b"version https://git-lfs")
    lfs.write({"a.dat": PADDLE, "other.bmp": bmp()})
    assert staged(lfs) == {"a.dat": REFERENCE, "b.dat": ["error texture-invalid"]}
    lfs.commit().git("worktree", "add", "-q", "../linked")
    lfs.git("rm", "-q", "paddle.bmp", cwd="../linked")
    assert staged(lfs, cwd="../linked") == {"a.dat": MISSING}


def test_lfs_files_are_never_downloaded(lfs):
    lfs.write({"a.dat": PADDLE, "paddle.bmp": bmp()}).commit()
    lfs.git("clone", "-q", lfs.path.as_uri(), "../clone")
    clone = Tree(lfs / "../clone", lfs / "../home")
    clone.git("lfs", "install", "--local")
    clone.git("mv", "a.dat", "moved.dat")
    stage(clone, {"new.dat": CHANGED})
    stored = set((clone / ".git/lfs/objects").rglob("*"))
    assert staged(clone) == {"moved.dat": ["error lfs-pointer"], "new.dat": ["warning texture-invalid"]}
    assert staged(clone, "--deny-lfs-pointers")["new.dat"] == ["error texture-invalid"]
    assert set((clone / ".git/lfs/objects").rglob("*")) == stored


def test_a_sparse_partial_clone_fetches_nothing_and_can_commit(repo):
    repo.write({f"far/{n}.dat": PADDLE + b"\n" * (n + 1) for n in range(5)}).commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    fetching = {"GIT_NO_LAZY_FETCH": "0"}
    repo.git("clone", "-q", "--filter=blob:none", "--sparse", repo.path.as_uri(), "../clone", env=fetching)
    clone = Tree(repo / "../clone", repo / "../home")
    clone.git("sparse-checkout", "set", "m", env=fetching)
    packs = set((clone / ".git/objects/pack").iterdir())
    clone.git("rm", "-q", "m/paddle.bmp")
    assert staged(clone) == {"m/a.dat": MISSING}
    assert b"5 unchanged models" in clone.datlint("check", "--staged").stderr
    assert set((clone / ".git/objects/pack").iterdir()) == packs


def test_the_number_of_git_processes_does_not_grow(tree):
    log = tree / "../home/log"
    tree.write({"../home/bin/git": f'#!/bin/sh\necho >>"{log}"\nexec {shutil.which("git")} "$@"\n'.encode()})
    (tree / "../home/bin/git").chmod(0o755)
    tree.git("init", "-q")
    counts = []
    for models in 40, 400:
        stage(tree, {f"{n}/{name}": content for n in range(models)
                     for name, content in [("a.dat", PADDLE + b"\n" * n), ("paddle.bmp", bmp())]})
        log.write_bytes(b"")
        assert len(staged(tree, env={"PATH": str(tree / "../home/bin")})) == models
        counts.append(len(log.read_bytes()))
    assert 0 < counts[0] == counts[1] <= 7


def test_it_changes_nothing(repo):
    index = (stage(repo, {"m/a.dat": BROKEN}) / ".git/index").read_bytes()
    assert repo.datlint("check", "--staged", "--fix").returncode == 2
    assert staged(repo) == {"m/a.dat": REFERENCE}
    assert (repo / ".git/index").read_bytes() == index


def test_the_hooks_hint_works_in_the_folder_where_the_commit_was_typed(repo):
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\n'{DATLINT}' check --staged\n".encode()})
    (repo / ".git/hooks/pre-commit").chmod(0o755)
    refused = stage(repo, {"m/a.dat": b"\xef\xbb\xbf" + PADDLE}).run("git", "commit", "-m", "edit", cwd="m")
    assert refused.returncode == 1 and b"`git add`" in refused.stderr
    assert repo.follow_hint(refused.stderr, "To fix", cwd="m").returncode == 0
    assert (repo / "m/a.dat").read_bytes() == PADDLE


def test_a_hint_about_the_whole_project_names_it_from_a_subfolder(repo):
    repo.write({"k/t.dat": TILED, "k/paddle.bmp": bmp(), "datlint.json": {"baseline": "b.json"}})
    repo.datlint("check", "--update-baseline")
    said = stage(repo.commit(), {"k/t.dat": PADDLE}).datlint("check", "--staged", env={"GIT_PREFIX": "m/"}).stderr
    assert b"with 0 entries" in repo.follow_hint(said, "The baseline has", cwd="m").stderr


def test_the_hooks_hint_mends_a_shift_that_came_about_in_a_merge(repo):
    def with_point_first(text):
        rows = [line.split() for line in with_line(text, 7, b"-1 0 0 5", text.split(b"\n")[6]).split(b"\n")]
        rows[2][1] = b"9"
        for row in rows[6:15]:
            row[0] = b"%d" % (int(row[0]) + 1)
        for row in rows[16:26]:
            row[3:6] = [b"%d" % (int(point) + 1) for point in row[3:6]]
        return b"\n".join(b" ".join(row) for row in rows)

    lidded = with_line(PADDLE, 3, b"1 8 12") + b"10 0 0 1 0 2 0 0 1 1 0 1\n11 0 0 2 3 1 0 0 1 1 0 1\n"
    repo.git("branch", "work")
    repo.write({"m/a.dat": lidded}).commit().git("switch", "-q", "work")
    assert repo.write({"m/a.dat": with_point_first(PADDLE)}).commit().run("git", "merge", "main").returncode == 1
    refused = stage(repo, {"m/a.dat": with_point_first(lidded)}).datlint("check", "--staged")
    assert refused.returncode == 1 and repo.follow_hint(refused.stderr, "To fix").returncode == 0
    repo.git("add", "m/a.dat")
    assert repo.datlint("check", "--staged").returncode == 0


def test_a_link_to_a_model_that_is_not_staged_names_that_model(repo):
    (repo.write({"new.dat": PADDLE}) / "link.dat").symlink_to("new.dat")
    repo.git("add", "link.dat")
    assert b"link.dat: it is a link to new.dat, which is not there" in repo.datlint("check", "--staged").stderr
