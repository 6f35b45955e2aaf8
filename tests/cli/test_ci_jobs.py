"""The scripts of action.yml and of the GitLab job, run as their services would. The compiler is a stand-in here."""
import hashlib
import json
import platform
import re
import shutil
import tarfile
from pathlib import Path

import pytest
import yaml
from checkout import TAG, VERSION, publish
from conftest import BROKEN, DATLINT, PADDLE, ROOT, Tree, bmp

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GITLAB_JOB = yaml.safe_load((ROOT / "examples/ci/gitlab-ci.yml").read_text())["datlint"]
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 102\n"


@pytest.fixture
def repo(tree):
    return tree.write({"m/a.dat": PADDLE, "m/paddle.bmp": bmp()}).commit()


@pytest.fixture
def without_building(repo):
    """Returns datlint's URL. Its build only copies the program under test, and no package is missing or installed."""
    stand_ins = {"cmake": f'[ "$1" = -S ] || install -D "{DATLINT}" "$2/bin/datlint"', "apt-get": "",
                 "dpkg-query": "echo installed"}
    for name, body in stand_ins.items():
        repo.write({f"../bin/{name}": f"#!/bin/sh\n{body}\n".encode()})
        (repo / f"../bin/{name}").chmod(0o755)
    repo.env.update(PATH=f"{repo / '../bin'}:{repo.env['PATH']}", TMPDIR=str(repo / "../home"))
    (repo / "../datlint").mkdir()
    return publish((repo / "../datlint").resolve())


class ActionRun:
    """Runs the steps until one fails. A step that uses another action is only recorded, with its inputs."""

    def __init__(self, tree, github=None, **inputs):
        given = {name.replace("_", "-"): value for name, value in ({"program": DATLINT} | inputs).items()}
        self.values = {f"inputs.{name}": given.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
        self.values |= {f"github.{name}": value for name, value in (github or {}).items()}
        self.used = {}
        self.output = b""
        self.status = 0
        for step in ACTION["runs"]["steps"]:
            if self.status == 0 and all(map(self.holds, step.get("if", "a == ''").split(" && "))):
                self.run(tree, step)

    def holds(self, comparison):
        name, operator, text = comparison.split()
        return (self.values.get(name, "") == text.strip("'")) == (operator == "==")

    def expand(self, text):
        return re.sub(r"\$\{\{ (.*?) \}\}",
                      lambda match: next(filter(None, map(self.values.get, match[1].split(" || "))), ""), text)

    def run(self, tree, step):
        if "uses" in step:
            self.used[step["uses"].split("@")[0]] = {name: self.expand(text) for name, text in step["with"].items()}
            return
        outputs = tree.write({"../home/outputs": b""}) / "../home/outputs"
        env = {name: self.expand(text) for name, text in step.get("env", {}).items()}
        env.update(GITHUB_OUTPUT=str(outputs), RUNNER_TEMP=str(outputs.parent), RUNNER_OS="Linux", RUNNER_ARCH="X64",
                   GITHUB_ACTION_PATH=str(tree / "../datlint"))
        done = tree.run("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", self.expand(step["run"]), env=env,
                        cwd=self.expand(step.get("working-directory", ".")))
        self.status = done.returncode
        self.output += done.stdout + done.stderr
        for name, value in (line.split("=", 1) for line in outputs.read_text().splitlines()):
            self.values[f"steps.{step['id']}.outputs.{name}"] = value

    def uploaded(self):
        log = json.loads(Path(self.used["github/codeql-action/upload-sarif"]["sarif_file"]).read_text())
        return [(result["ruleId"], result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
                for result in log["runs"][0]["results"]]


def test_a_clean_run_uploads_an_empty_log_which_closes_old_alerts(repo):
    run = ActionRun(repo)
    assert (run.status, run.uploaded()) == (0, [])
    assert ActionRun(repo, upload_sarif="false").used == {}


def test_a_failed_check_is_annotated_and_uploaded(repo):
    run = ActionRun(repo.write({"m/a.dat": BROKEN}), working_directory="m")
    assert (run.status, run.uploaded()) == (1, [("point-reference", "m/a.dat")])
    assert run.output.startswith(b"::error file=m/a.dat,line=18,")


def test_a_check_that_cannot_be_done_fails_and_uploads_nothing(repo):
    run = ActionRun(repo.write({"datlint.json": b"{"}))
    assert (run.status, run.used) == (2, {})


def test_lfs_pointers_fail_unless_allowed(repo):
    assert ActionRun(repo.write({"m/paddle.bmp": POINTER})).status == 1
    assert ActionRun(repo, allow_lfs_pointers="true").status == 0
    assert ActionRun(repo, allow_lfs_pointers="true", arguments="--fail-on\nwarning\n").status == 1


def test_inputs_are_never_code(repo):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    names = ["$(touch ran) `touch ran` '\"; *", "--fix"]
    repo.write({f"{name}/a.dat": BROKEN for name in [*names, "other"]})
    run = ActionRun(repo, paths="\n".join(names) + "\n")
    assert run.status == 1 and [rule for rule, _ in run.uploaded()].count("point-reference") == 2
    assert not (repo / "ran").exists()


def test_without_a_program_the_action_builds_one_and_caches_it_by_its_source(repo, without_building):
    run = ActionRun(repo.write({"m/a.dat": BROKEN}), program="")
    saved = run.used["actions/cache/save"]
    assert run.status == 1 and saved == run.used["actions/cache/restore"] and shutil.which(saved["path"])
    repo.write({"../datlint/rules/new.cpp": b""})
    assert ActionRun(repo, program="").used["actions/cache/save"]["key"] != saved["key"]


def release_of(repo, sums=None):
    """Lays out a release as GitHub serves it, and returns the context of an action that was taken from its tag."""
    name = f"datlint-{VERSION}-Linux-{platform.machine()}"
    folder = repo / f"../server/owner/datlint/releases/download/{TAG}"
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(folder / f"{name}.tar.gz", "w:gz", compresslevel=0) as package:
        package.add(DATLINT, f"{name}/bin/datlint")
    digest = hashlib.sha256((folder / f"{name}.tar.gz").read_bytes()).hexdigest()
    (folder / "SHA256SUMS").write_text(f"{digest}  {name}.tar.gz\n" if sums is None else sums)
    repo.env["GITHUB_SERVER_URL"] = (repo / "../server").resolve().as_uri()
    return {"action_repository": "owner/datlint", "action_ref": TAG}


def test_a_release_is_preferred_to_a_build(repo, without_building):
    github = release_of(repo.write({"m/a.dat": BROKEN}))
    run = ActionRun(repo, github, program="")
    assert run.status == 1 and run.uploaded() and "actions/cache/restore" not in run.used
    for unreleased in "v99.0.0", "main":
        assert "actions/cache/save" in ActionRun(repo, github | {"action_ref": unreleased}, program="").used


@pytest.mark.parametrize("sums", ["", f"{'0' * 64}  datlint-{VERSION}-Linux-{platform.machine()}.tar.gz\n"])
def test_a_release_that_does_not_match_its_sum_is_never_run(repo, without_building, sums):
    run = ActionRun(repo, release_of(repo, sums), program="")
    assert (run.status, run.used) == (2, {}) and b"does not match" in run.output


def branch_that_deletes_a_texture(repo):
    """Its target has a broken model already. Returns the commit where it left that."""
    repo.write({"old.dat": BROKEN}).commit().git("checkout", "-qb", "side")
    (repo / "m/paddle.bmp").unlink()
    return repo.commit().git("rev-parse", "main").decode().strip()


@pytest.mark.parametrize("depth", [1, 2])
def test_a_pull_request_fails_only_on_what_it_breaks(repo, without_building, depth):
    branch_that_deletes_a_texture(repo)
    repo.git("checkout", "-qb", "merge", "main")
    repo.git("merge", "-q", "--no-ff", "side", "-m", "merge")
    repo.git("clone", "-q", f"--depth={depth}", repo.path.as_uri(), "../checkout")
    checkout = Tree(repo / "../checkout", repo / "../home")
    checkout.env["GITHUB_SHA"] = repo.git("rev-parse", "HEAD").decode().strip()
    run = ActionRun(checkout, {"event_name": "pull_request"})
    assert (run.status, run.uploaded()) == (1, [("texture-missing", "m/a.dat")])
    for github, since in ({"event_name": "push"}, "auto"), ({"event_name": "pull_request"}, "none"):
        assert ("point-reference", "old.dat") in ActionRun(checkout, github, since=since).uploaded()


def test_a_pull_requests_own_head_is_compared_with_its_target(repo):
    repo.git("update-ref", "refs/remotes/origin/main", branch_that_deletes_a_texture(repo))
    repo.write({"notes": b"later"}).commit().env.update(GITHUB_SHA="0" * 40, GITHUB_BASE_REF="main")
    assert ActionRun(repo, {"event_name": "pull_request"}).uploaded() == [("texture-missing", "m/a.dat")]


def test_a_merge_request_on_gitlab(repo):
    base = branch_that_deletes_a_texture(repo)
    (repo / ".datlint").mkdir()
    (repo / ".datlint/datlint").symlink_to(DATLINT)
    for since, status in (base, 1), ("HEAD", 0):
        done = repo.run("sh", "-ec", "\n".join(GITLAB_JOB["script"]), env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": since})
        assert done.returncode == status and b"old.dat" not in done.stdout
        assert "old.dat" in (repo / "datlint-quality.json").read_text()


def test_the_examples_name_this_version():
    assert GITLAB_JOB["variables"]["DATLINT_TAG"] == TAG
    assert f"datlint@{TAG}\n" in (ROOT / "examples/ci/github-workflow.yml").read_text()


def test_the_gitlab_job(repo, without_building):
    job = GITLAB_JOB
    command = "sh", "-ec", "\n".join(job["before_script"] + job["script"])
    done = repo.run(*command, env=job["variables"] | {"DATLINT_URL": without_building})
    assert done.returncode == 0, done.stderr
    # With the cache filled, the URL is not needed.
    done = repo.write({"m/a.dat": BROKEN}).run(*command, env=job["variables"] | {"DATLINT_URL": "/nowhere"})
    reports = {kind: (repo / path).read_text() for kind, path in job["artifacts"]["reports"].items()}
    assert done.returncode == 1 and "<failure" in reports["junit"]
    assert [issue["location"]["path"] for issue in json.loads(reports["codequality"])] == ["m/a.dat"]


def test_a_package_that_dpkg_only_knows_of_is_missing(tree):
    tree.write({"bin/dpkg-query": b'#!/bin/sh\ncase "$*" in *file) echo not-installed;; *) echo installed;; esac\n'})
    (tree / "bin/dpkg-query").chmod(0o755)
    done = tree.run(ROOT / "dev", "missing", "package", env={"PATH": f"{tree / 'bin'}:{tree.env['PATH']}"})
    assert done.stdout == b"file\n"
