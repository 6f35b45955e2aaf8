"""The hooks of .pre-commit-hooks.yaml under the real framework: PRE_COMMIT_PROGRAM, or else pre-commit."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from checkout import TAG, VERSION, publish
from conftest import BROKEN, DATLINT, PADDLE, ROOT, TILED, Tree, bmp

FRAMEWORK = os.environ.get("PRE_COMMIT_PROGRAM", "pre-commit")
STAGES = ("pre-commit", "pre-merge-commit", "pre-push", "prepare-commit-msg", "commit-msg", "post-commit",
          "post-checkout")
both_checks = pytest.mark.parametrize("hook", ["datlint", "datlint-system"])


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("datlint")), tmp_path_factory.mktemp("pre-commit-home")


@pytest.fixture
def adopt(tree, source):
    url, home = source
    tree.env.update(PRE_COMMIT_HOME=str(home), PREK_HOME=str(home), PATH=f"{Path(DATLINT).parent}:{tree.env['PATH']}")

    def install(*hooks, stages=STAGES[:2], **more):
        config = {"repos": [{"repo": url, "rev": TAG, "hooks": [{"id": hook, **more} for hook in hooks]}]}
        tree.write({".pre-commit-config.yaml": config, "m/a.dat": PADDLE, "m/paddle.bmp": bmp()}).commit()
        assert tree.run(FRAMEWORK, "install", *(f"--hook-type={stage}" for stage in stages)).returncode == 0
        return tree
    return install


def git(tree, *arguments):
    """Whether it made a commit, and what it printed."""
    done = subprocess.run(["git", *arguments, "-m", "change"], cwd=tree.path, env=tree.env, timeout=1200,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode == 0, done.stdout


def commit_of(tree, files):
    tree.write(files).git("add", "-A")
    return git(tree, "commit")


@both_checks
def test_a_commit_is_blocked_and_then_passes_with_its_warnings_shown(adopt, hook):
    repo = adopt(hook)
    made, said = commit_of(repo, {"m/a.dat": BROKEN})
    assert not made and b"point-reference" in said
    made, said = commit_of(repo, {"m/a.dat": TILED})
    assert made and b"uv-range" in said and b"building" not in said


def test_without_an_installed_program_the_hook_builds_one(adopt, tmp_path):
    repo = adopt("datlint")
    repo.env.update(PATH=os.environ["PATH"], PRE_COMMIT_HOME=str(tmp_path / "hooks"), DATLINT_BUILD_TYPE="None")
    script(repo, "../bin/datlint", "echo datlint 0.0.1")
    repo.env["PATH"] = f"{repo / '../bin'}:{repo.env['PATH']}"
    made, said = commit_of(repo, {"m/a.dat": BROKEN})
    assert not made and b"PATH has datlint 0.0.1" in said and b"building" in said and b"point-reference" in said
    made, said = commit_of(repo, {"m/a.dat": TILED})
    assert made and b"building" not in said


@both_checks
def test_a_deleted_texture_fails_a_push_and_a_range_of_commits(adopt, hook):
    repo = adopt(hook, stages=["pre-push"])
    repo.git("init", "-q", "--bare", "../remote")
    repo.git("remote", "add", "origin", "../remote")
    repo.write({"old.dat": BROKEN}).commit().git("push", "-q", "--no-verify", "origin", "main")
    repo.write({"m/b.dat": PADDLE}).commit().git("push", "-q", "origin", "main")
    (repo / "m/paddle.bmp").unlink()
    repo.commit().write({"m/paddle.bmp": bmp()})
    for command in ["git", "push", "origin", "main"], [FRAMEWORK, "run", "--from-ref=origin/main", "--to-ref=HEAD"]:
        done = repo.run(*command)
        assert done.returncode == 1 and b"texture-missing" in done.stdout + done.stderr


def test_with_every_hook_and_stage_on_an_error_prints_once_and_no_verify_skips_it(adopt):
    repo = adopt("datlint-fix", "datlint-format", "datlint", stages=STAGES)
    made, said = commit_of(repo, {"m/a.dat": BROKEN})
    assert not made and said.count(b"m/a.dat:18:11") == 1
    made, said = git(repo, "commit", "--no-verify")
    assert made and b"datlint" not in said


@pytest.mark.parametrize("hook", ["datlint-fix", "datlint-format"])
def test_a_hook_that_mends_still_fails_on_what_it_cannot(adopt, hook):
    made, said = commit_of(adopt(hook), {"m/a.dat": BROKEN})
    assert not made and b"`datlint check`" in said


def test_install_hook_leaves_the_frameworks_file_to_it(adopt):
    done = adopt("datlint-system").datlint("install-hook")
    assert done.returncode == 2 and done.stderr.count(b".pre-commit-config.yaml instead") == 2


@both_checks
def test_a_texture_that_is_deleted_or_never_added(adopt, hook):
    repo = adopt(hook)
    repo.git("rm", "-q", "m/paddle.bmp")
    made, said = git(repo, "commit")
    assert not made and b"m/a.dat" in said and b"texture-missing" in said
    repo.git("reset", "-q", "--hard")
    repo.write({"n/b.dat": PADDLE, "n/paddle.bmp": bmp()}).git("add", "n/b.dat")
    made, said = git(repo, "commit")
    assert not made and b"git add" in said


@both_checks
def test_files_that_pre_commit_would_pass_over(adopt, hook):
    repo = adopt(hook)
    repo.write({"m/NUL.DAT": BROKEN + b"\0\n", "-dash.dat": BROKEN, "m/broken.txt": BROKEN})
    (repo / "m/link.dat").symlink_to("broken.txt")
    made, said = commit_of(repo, {})
    assert not made and all(name + b":18:11" in said for name in (b"NUL.DAT", b"-dash.dat", b"link.dat"))


@both_checks
def test_all_files_checks_the_disk_less_what_is_excluded(adopt, hook):
    repo = adopt(hook, exclude="^theirs/")
    repo.write({"datlint.json": {"exclude": ["saves"]}, "saves/s.dat": b"?", "theirs/t.dat": b"?"})
    assert commit_of(repo, {})[0]
    assert repo.run(FRAMEWORK, "run", "--all-files").returncode == 0
    done = repo.write({"m/a.dat": BROKEN}).run(FRAMEWORK, "run", "--all-files")
    assert done.returncode == 1 and b"point-reference" in done.stdout


def test_a_commit_of_all_or_of_named_paths(adopt):
    repo = adopt("datlint-system").write({"m/a.dat": BROKEN})
    for arguments in ["-a"], ["m/a.dat"]:
        made, said = git(repo, "commit", *arguments)
        assert not made and b"point-reference" in said


def test_names_in_several_batches_are_all_checked(adopt):
    files = {f"m/{n:04}{'x' * 200}.dat": PADDLE for n in range(700)}
    made, said = commit_of(adopt("datlint-system"), files | {"m/z.dat": BROKEN})
    assert not made and said.count(b"m/z.dat:18:11") == 1


@pytest.mark.parametrize("conflict", [False, True])
def test_a_merge_is_judged_whole(adopt, conflict):
    repo = adopt("datlint-system")
    repo.git("checkout", "-qb", "side")
    repo.write({"m/b.dat": PADDLE + b"\n" * 900, "notes": b"side\n"}).commit().git("checkout", "-q", "main")
    repo.git("rm", "-q", "m/a.dat", "m/paddle.bmp")
    repo.write({"datlint.json": {"textureDirs": []}} | ({"notes": b"main\n"} if conflict else {})).commit()
    made, said = git(repo, "merge", "side")
    if conflict:
        made, said = commit_of(repo, {"notes": b"both\n"})
    assert not made and b"texture-missing" in said


@pytest.mark.parametrize("hook, before", [("datlint-fix", b"\xef\xbb\xbf" + PADDLE),
                                          ("datlint-format", PADDLE.replace(b"1.000000 ", b"1\t"))],
                         ids=["fix", "format"])
def test_a_hook_that_mends_stops_the_commit_once(adopt, hook, before):
    repo = adopt(hook)
    assert not commit_of(repo, {"m/b.dat": before})[0]
    assert (repo / "m/b.dat").read_bytes().rstrip() == PADDLE.rstrip()
    assert commit_of(repo, {})[0]


def script(tree, name, body):
    tree.write({name: f"#!/bin/sh\n{body}\n".encode()})
    (tree / name).chmod(0o755)


def test_a_killed_program_does_not_pass(adopt):
    repo = adopt("datlint-system")
    script(repo, "../bin/datlint", "kill -KILL $$")
    repo.env["PATH"] = f"{repo / '../bin'}:{repo.env['PATH']}"
    made, said = commit_of(repo, {"m/a.dat": TILED})
    assert not made and b"exit code: 137" in said


@pytest.fixture
def unbuilt(tree: Tree):
    """The script that builds on first use, with a folder of stand-ins for the programs that it calls."""
    shutil.copytree(ROOT / "lint/hooks", tree / "lint/hooks")
    for name in "dev", "CMakeLists.txt":
        shutil.copy(ROOT / name, tree / name)
    script(tree, "bin/datlint", "exit 127")
    tree.env["PATH"] = f"{tree / 'bin'}:{tree.env['PATH']}"
    return tree


def test_a_failed_build_names_the_missing_packages_and_installs_none(unbuilt):
    script(unbuilt, "bin/cmake", "exit 1")
    script(unbuilt, "bin/dpkg-query", 'case "$*" in *libfmt-dev | *libpng-dev) exit 1;; esac; echo installed')
    script(unbuilt, "bin/apt-get", "touch installed")
    done = unbuilt.run("lint/hooks/datlint", "check")
    assert done.returncode == 2 and b"apt-get install libfmt-dev libpng-dev\n" in done.stderr
    assert not (unbuilt / "installed").exists()


@pytest.mark.parametrize("old", ["fmt", "CMake"])
def test_a_failed_build_names_what_is_too_old(unbuilt, old):
    shutil.copytree(ROOT / "lib/cmake", unbuilt / "lib/cmake")
    if old == "fmt":
        unbuilt.write({"old/fmt-config.cmake": b"set(fmt_VERSION 7.1.3)\n"}).env["fmt_DIR"] = str(unbuilt / "old")
    else:
        unbuilt.write({"CMakeLists.txt": b"cmake_minimum_required(VERSION 99.0)\n"})
    done = unbuilt.run("lint/hooks/datlint", "check")
    wanted = b"datlint: fmt 7.1.3 is too old" if old == "fmt" else b"datlint: CMake 99.0 or higher is required"
    assert done.returncode == 2 and wanted in done.stderr


def test_on_windows_the_hook_asks_for_the_right_version_and_builds_nothing(unbuilt):
    script(unbuilt, "bin/uname", "echo MINGW64_NT-10.0")
    done = unbuilt.run("lint/hooks/datlint", "check")
    assert done.returncode == 2 and f"needs datlint {VERSION} on PATH".encode() in done.stderr
    script(unbuilt, "bin/datlint", f"echo datlint {VERSION}")
    assert unbuilt.run("lint/hooks/datlint", "check").returncode == 0
    assert not (unbuilt / "build").exists()


def test_hooks_that_start_together_build_once_and_without_gits_environment(unbuilt):
    script(unbuilt, "program", 'echo "$GIT_INDEX_FILE"; kill -KILL $$')
    script(unbuilt, "bin/cmake",
           'echo "$1$GIT_INDEX_FILE" >>calls; sleep 0.3; install -D program build/hook/work/bin/datlint')
    hooks = [subprocess.Popen([unbuilt / "lint/hooks/datlint"], cwd=unbuilt.path, stdout=subprocess.PIPE,
                              env=unbuilt.env | {"GIT_INDEX_FILE": "theirs"}) for _ in range(3)]
    assert [(hook.communicate()[0], hook.returncode) for hook in hooks] == [(b"theirs\n", 137)] * 3
    assert (unbuilt / "calls").read_text().split() == ["-S", "--build"]
    assert not os.path.exists(unbuilt / "build/hook/work")
