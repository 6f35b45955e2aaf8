"""Finding files, exit codes and bad input."""
import json
import os
import pty
import re
import resource
import signal
import subprocess

import pytest
from conftest import BROKEN, DATLINT, PADDLE, ROOT, TILED, bmp, with_field, with_line


@pytest.fixture
def models(tree):
    return tree.write({"good.dat": PADDLE, "tiled.dat": TILED, "bad.dat": BROKEN, "paddle.bmp": bmp()})


@pytest.mark.parametrize("arguments, status", [
    ("good.dat", 0), ("tiled.dat", 0), ("bad.dat", 1), ("", 1),
    ("tiled.dat --fail-on warning", 1), ("tiled.dat --rule uv-range=error", 1),
    ("tiled.dat --rule uv-range=note --fail-on warning", 0), ("--rule uv-range=off tiled.dat --fail-on note", 0),
    ("good.dat --select hole --fail-on warning", 1), ("tiled.dat --select mesh-index --fail-on note", 0),
    ("bad.dat --select uv-range", 1),
])
def test_exit_status(models, arguments, status):
    assert models.datlint("check", *arguments.split()).returncode == status


@pytest.mark.parametrize("arguments, said", [
    ("check --rule uv-rnge=off", "--rule: unknown rule 'uv-rnge'; did you mean 'uv-range'?"),
    ("check --rule syntax=warning", "syntax is a format rule"),
    ("check --rule hole", "expected RULE=LEVEL"),
    ("check --format jsno", "did you mean 'json'?"),
    ("check --fromat json", "did you mean '--format'?"),
    ("check --max-per-rule -1", "takes a whole number"),
    ("check --fail-on off", "use one of: note, warning, error"),
    ("check --report json=good.dat", "cannot write good.dat: that would overwrite"),
    ("check --report json=datlint.json", "cannot write datlint.json: that would overwrite"),
    ("check --unsafe-fixes", "needs --fix or --diff"),
    ("check --staged --fix", "cannot be used together"),
    ("chekc", "did you mean 'check'?"),
    ("good.dat", "run: datlint check good.dat"),
    ("explain holes", "did you mean 'hole'?"),
])
def test_a_bad_command_line_says_what_is_wrong(models, arguments, said):
    done = models.datlint(*arguments.split())
    assert (done.returncode, done.stdout) == (2, b"")
    assert said in done.stderr.decode()


def test_the_readme_shows_real_output(tree):
    done = tree.datlint("check", "examples/broken.dat", cwd=ROOT)
    assert (done.stdout + done.stderr).decode() in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("listing, page", [("markdown", "rules.md"), ("schema", "datlint.schema.json")])
def test_generated_docs_are_fresh(tree, listing, page):
    assert tree.datlint("rules", "--format", listing).stdout == (ROOT / "docs" / page).read_bytes(), "run ./dev docs"


def test_the_manual_has_every_option(tree):
    page = (ROOT / "docs/commands.md").read_text()
    for command in "check", "format", "rules":
        options = set(re.findall(r"--[a-z-]+", tree.datlint(command, "--help").stdout.decode())) - {"--help"}
        assert options and not [option for option in options if f"`{option}" not in page]


def test_what_cannot_be_read_is_named_and_the_rest_checked(models):
    os.mkfifo(models / "pipe.dat")
    (models / "zero.dat").symlink_to("/dev/zero")
    (models / "dangling.dat").symlink_to("nowhere")
    done = models.datlint("check", "--format", "concise", ".", "gone.dat")
    assert done.returncode == 2
    assert b"bad.dat:18:11: error[point-reference]" in done.stdout
    for name in (b"pipe.dat: Not a regular", b"zero.dat: Not a regular",
                 b"dangling.dat: it is a link to nowhere", b"gone.dat: No such"):
        assert name in done.stderr


def test_a_full_disk_fails_one_report_only(models):
    done = models.datlint("check", "good.dat", "--report", "json=/dev/full", "--report", "junit=out.xml")
    assert done.returncode == 2
    assert b"cannot write /dev/full: No space left on device" in done.stderr
    assert b"good.dat" in (models / "out.xml").read_bytes()


def test_no_model_is_trouble_unless_all_are_excluded(tree):
    tree.write({"saves/slot.dat": b"save", "empty/readme.txt": b"", "datlint.json": {"exclude": ["saves/**"]}})
    assert tree.datlint("check", "empty").returncode == 2
    assert tree.datlint("check").returncode == 0
    assert tree.datlint("check", "saves").returncode == 0
    assert tree.datlint("check", "saves/slot.dat").returncode == 1
    assert tree.datlint("check", "--force-exclude", "saves/slot.dat").returncode == 0


def test_folders_leave_out_only_untracked_files_that_git_ignores(tree):
    tree.write({"a/Upper.DAT": PADDLE, "a/out/kept.dat": PADDLE}).commit()
    tree.write({".gitignore": b"out/\n*.tmp.dat\n", "a/out/built.dat": PADDLE, "a/x.tmp.dat": PADDLE,
                "new.dat": PADDLE, "out/b.dat": PADDLE, "inner/.gitignore": b"no.dat", "inner/no.dat": PADDLE,
                "inner/yes.dat": PADDLE})
    tree.git("init", "-q", "inner")
    (tree / "loop").symlink_to(".")
    assert list(tree.found()) == ["a/Upper.DAT", "a/out/kept.dat", "inner/yes.dat", "new.dat"]
    assert list(tree.found(".", "../new.dat", "./Upper.DAT", cwd="a")) == ["../new.dat", "Upper.DAT", "out/kept.dat"]
    assert list(tree.found("out")) == ["out/b.dat"]


def test_standard_input_takes_the_place_of_a_file(tree):
    tree.write({"art/paddle.bmp": bmp(), "art/datlint.json": {"rules": {"uv-range": "error"}}})
    found = tree.found("-", "--stdin-filename", "art/new.dat", "--max-per-rule", "1", input=TILED)
    assert found == {"art/new.dat": ["error uv-range"]}


def test_a_name_that_starts_with_a_dash_is_a_file(tree):
    assert list(tree.write({"--fix.dat": PADDLE}).found("--fix.dat")) == ["--fix.dat"]


def test_a_file_of_4_gib_is_refused_unread(tree):
    with open(tree / "huge.dat", "wb") as file:
        file.truncate(2 ** 32)
    assert tree.found() == {"huge.dat": ["error too-large"]}


def test_a_very_long_line_is_cut(models):
    padded = with_line(PADDLE, 8, b"1" + b" " * 10 ** 6 + b"x 0 0")
    models.write({"long.dat": with_field(padded, 10, 2, b"y" * 10 ** 6)})
    done = models.datlint("check", "long.dat")
    assert b"long.dat:8:1000002" in done.stdout
    assert len(done.stdout) < 1200


def test_repeats_of_a_warning_are_folded_unless_a_limit_is_given(models):
    folded = models.datlint("check", "tiled.dat").stdout
    assert folded.count(b"warning[uv-range]") == 1
    assert b"7 more in this file, on lines 17, 18, 19, 20, 21, 22, 23" in folded
    assert models.datlint("check", "tiled.dat", "--max-per-rule", "0").stdout.count(b"warning[uv-range]") == 8


def test_many_files_with_a_warning_stay_short_but_failing_ones_are_all_named(models):
    models.write({f"copy{index}.dat": TILED for index in range(50)})
    done = models.datlint("check")
    assert done.stdout.count(b"\n") < 50
    assert done.stderr.endswith(b"  408  warning  uv-range         in 51 files\n")
    assert models.datlint("check", "--fail-on", "warning").stdout.count(b"copy") == 50


@pytest.mark.parametrize("arguments, env, has_color", [
    ([], {}, True), ([], {"NO_COLOR": "1"}, False), (["--color", "never"], {}, False),
    (["--color", "always"], {"NO_COLOR": "1"}, True),
])
def test_color_on_a_terminal(models, arguments, env, has_color):
    screen, terminal = pty.openpty()
    subprocess.run([DATLINT, "check", "bad.dat", *arguments], cwd=models.path, stdout=terminal, stderr=terminal,
                   env=models.env | {"TERM": "xterm"} | env)
    assert (b"\x1b[" in os.read(screen, 4096)) == has_color
    assert b"\x1b" not in models.datlint("check", "bad.dat").stdout


def test_a_fatal_signal_is_exit_2(models):
    with subprocess.Popen([DATLINT, "check", "-"], cwd=models.path, stdin=subprocess.PIPE, stderr=subprocess.PIPE,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0))) as process:
        # More than a pipe holds, so this returns only once datlint is reading.
        process.stdin.write(b"\n" * 10 ** 6)
        process.stdin.flush()
        process.send_signal(signal.SIGSEGV)
        assert process.wait() == 2
        assert b"crashed" in process.stderr.read()


def test_every_rule_that_is_written_is_in_the_program(tree):
    sources = "".join(path.read_text() for path in (ROOT / "rules/src").rglob("*.cpp"))
    listed = json.loads(tree.datlint("rules", "--format", "json").stdout)
    assert sorted(re.findall(r'Rule \w+\{\s*\.name = "(.*)"', sources)) == sorted(rule["name"] for rule in listed)
