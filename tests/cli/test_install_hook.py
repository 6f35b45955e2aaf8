"""Real commits through the hooks that `install-hook` writes."""
import os
import shutil

import pytest
from conftest import BROKEN, DATLINT, PADDLE, TILED, Tree, bmp


@pytest.fixture
def repo(tree):
    return tree.write({"m/a.dat": PADDLE, "m/paddle.bmp": bmp()}).commit()


def install(tree, **options):
    done = tree.datlint("install-hook", **options)
    assert done.returncode == 0, done.stderr
    return tree


def blocked(tree, *arguments, **options):
    """What git printed as it refused."""
    before = tree.git("rev-parse", "HEAD")
    done = tree.run("git", *arguments, "-m", "change", **options)
    assert done.returncode != 0 and tree.git("rev-parse", "HEAD") == before
    return done.stdout + done.stderr


def assert_guarded(tree, **options):
    assert b"point-reference" in blocked(tree.write({"m/a.dat": BROKEN}), "commit", "-a", **options)
    done = tree.write({"m/a.dat": TILED}).run("git", "commit", "-am", "change", **options)
    assert done.returncode == 0 and b"uv-range" in done.stderr


def test_a_commit_is_blocked_and_then_passes(repo):
    install(repo).write({"m/a.dat": BROKEN}).git("add", "-A")
    repo.write({"m/a.dat": PADDLE + b"\n"})
    assert b"m/a.dat:18:11" in blocked(repo, "commit")
    repo.git("add", "-A")
    repo.git("commit", "-m", "change")
    assert_guarded(repo, cwd="m")


def test_a_commit_of_named_paths_is_judged_alone(repo):
    install(repo).write({"m/b.dat": BROKEN}).git("add", "-A")
    repo.write({"m/a.dat": TILED}).git("commit", "-m", "change", "a.dat", cwd="m")
    assert b"point-reference" in blocked(repo, "commit", "m/b.dat")


def test_a_clean_merge_of_two_good_sides_is_blocked(repo):
    install(repo).git("checkout", "-qb", "side")
    repo.write({"m/b.dat": PADDLE + b"\n"}).commit().git("checkout", "-q", "main")
    repo.git("rm", "-q", "m/a.dat", "m/paddle.bmp")
    repo.write({"datlint.json": {"textureDirs": []}}).commit()
    assert b"texture-missing" in blocked(repo, "merge", "side")
    repo.write({"m/paddle.bmp": bmp()}).git("add", "-A")
    repo.git("commit", "-m", "merge")


@pytest.mark.parametrize("absolute", [False, True])
def test_core_hooks_path(repo, absolute):
    repo.git("config", "core.hooksPath", str(repo / "tools/git hooks") if absolute else "tools/git hooks")
    assert_guarded(install(repo, cwd="m"))
    assert sorted(os.listdir(repo / "tools/git hooks")) == ["pre-commit", "pre-merge-commit"]


def test_a_linked_work_tree(repo):
    repo.git("worktree", "add", "-q", "../linked")
    assert_guarded(install(Tree(repo / "../linked", repo / "../home"), cwd="m"), cwd="m")
    assert_guarded(repo)


def test_a_second_run_changes_nothing(repo):
    hook = install(repo) / ".git/hooks/pre-commit"
    before = hook.stat()
    assert repo.datlint("install-hook").stderr.count(b"already") == 2
    assert (hook.stat().st_ino, hook.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    hook.chmod(0o644)
    done = repo.datlint("install-hook")
    assert done.returncode == 2 and b"chmod +x" in done.stderr


def test_another_hook_is_kept_and_the_line_to_add_works(repo):
    theirs = b"#!/bin/sh\n# datlint check --staged\ntrue\n"
    hook = repo.write({".git/hooks/pre-commit": theirs}) / ".git/hooks/pre-commit"
    hook.chmod(0o755)
    done = repo.datlint("install-hook")
    assert done.returncode == 2 and hook.read_bytes() == theirs
    edited = theirs.replace(b"true", done.stderr.splitlines()[1] + b"\ntrue")
    hook.write_bytes(edited)
    assert_guarded(install(repo))
    assert hook.read_bytes() == edited


def test_another_hook_that_names_the_check_is_not_vouched_for(repo):
    repo.write({".git/hooks/pre-commit": b"#!/bin/sh\ndatlint check --staged\necho other\n"})
    (repo / ".git/hooks/pre-commit").chmod(0o755)
    said = repo.datlint("install-hook").stderr
    assert b"See that it fails when the check does, as with `|| exit`" in said and b"already" not in said


def test_a_hook_in_another_language_is_given_no_line_of_shell(repo):
    done = repo.write({".git/hooks/pre-commit": b"#!/usr/bin/env python3\n"}).datlint("install-hook")
    assert done.returncode == 2 and b"Make it fail when this command does" in done.stderr and b"||" not in done.stderr


def test_a_link_to_nothing_is_not_written_through(repo):
    (repo / ".git/hooks/pre-commit").symlink_to("../../theirs.sh")
    assert repo.datlint("install-hook").returncode == 2
    assert not (repo / "theirs.sh").exists()


@pytest.mark.parametrize("link", [".git/hooks", "tools"])
def test_a_linked_folder_outside_gets_nothing(repo, link):
    outside = repo / "../home"
    shutil.rmtree(repo / ".git/hooks")
    (repo / link).symlink_to(outside)
    if link == "tools":
        repo.git("config", "core.hooksPath", "tools/hooks")
    done = repo.datlint("install-hook")
    assert done.returncode == 2 and b"leads out of the git folder" in done.stderr
    assert os.listdir(outside) == []


def test_an_own_hook_outside_is_not_updated_through_a_link(repo):
    hook = install(repo) / ".git/hooks/pre-commit"
    elsewhere = hook.read_bytes().replace(b"datlint=", b"datlint=/old", 1)
    hook.rename(repo / "../home/hook").write_bytes(elsewhere)
    hook.symlink_to(repo / "../home/hook")
    assert install(repo) and hook.read_bytes() == elsewhere


def test_a_link_within_the_git_folder_or_in_the_users_own_setting_is_followed(repo):
    (repo / ".git/hooks").rename(repo / ".git/shared hooks")
    (repo / ".git/hooks").symlink_to("shared hooks")
    assert_guarded(install(repo))
    (repo / "../dotfiles").symlink_to("home")
    repo.git("config", "core.hooksPath", str(repo / "../dotfiles/hooks"))
    assert (install(repo) / "../home/hooks/pre-commit").exists()


def test_the_hook_finds_the_program_off_the_path_and_fails_without_it(repo):
    folder = repo / "../it's $HOME `x`"
    folder.mkdir()
    copy = shutil.copy(DATLINT, folder / "datlint")
    repo.env["PATH"] = str(repo / "../home")
    (repo / "../home/git").symlink_to(shutil.which("git"))
    assert repo.run(copy, "install-hook").returncode == 0
    assert_guarded(repo)
    os.rename(copy, repo / "../home/moved")
    assert b"datlint was not found" in blocked(repo, "commit", "--allow-empty")
    os.rename(repo / "../home/moved", repo / "../home/datlint")
    assert_guarded(repo.write({"m/a.dat": PADDLE}).commit())
    assert repo.datlint("install-hook").stderr.count(b"Updated") == 2


def test_outside_a_work_tree(tree):
    assert tree.datlint("install-hook").returncode == 2
    assert os.listdir(tree.path) == []
