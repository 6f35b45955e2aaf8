"""The unpacked .zip under Wine, as an artist would use it. DATLINT is the Linux build, whose bytes it must give."""
import json
import os
import pty
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import conftest
import pytest
from conftest import BROKEN, PADDLE, ROOT, TILED, Tree, bmp, with_field, with_line

tree = conftest.tree
BUILD = ROOT / "build/windows"
WINE = shutil.which("wine64")
WITH_MARK = b"\xef\xbb\xbf" + PADDLE
MODELS = {"Models/Schläger 一.dat": BROKEN, "Models/Props/tiled.dat": TILED.replace(b"\n", b"\r\n"),
          "Models/mark.dat": WITH_MARK, "Art/paddle.bmp": bmp(),
          "datlint.json": {"textureDirs": ["Art"],
                           "overrides": [{"files": ["Models/Props"], "rules": {"uv-range": "error"}}]}}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Program Files ü"
    package, = BUILD.glob("*.zip")
    zipfile.ZipFile(package).extractall(folder)
    return folder / package.stem


class WindowsTree(Tree):
    """Here `datlint` and `git` are the programs for Windows."""

    def datlint(self, *arguments, **options):
        return self.run(WINE, self.program, *arguments, **options)

    def git(self, *arguments, **options):
        done = self.run(WINE, BUILD / "git/git.exe", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def on_linux(self, *arguments, **options):
        return Tree.datlint(self, *arguments, **options)

    def drive_path(self, name=""):
        return "Z:" + str(self / name).replace("/", "\\")


@pytest.fixture
def game(tree, unpacked):
    game = WindowsTree(tree / "Мои игры/ゲーム (1)", tree / "../home")
    game.program = unpacked / "datlint.exe"
    return game.write(MODELS)


def outcome(done):
    return done.returncode, done.stdout, done.stderr


def test_the_zip_needs_only_windows_and_has_its_notices(unpacked):
    imports = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", unpacked / "datlint.exe"], text=True)
    assert set(re.findall(r"DLL Name: (\S+)", imports.replace(".DLL", ".dll"))) <= {
        "KERNEL32.dll", "ADVAPI32.dll", "msvcrt.dll"}
    assert "Independent JPEG Group" in (unpacked / "docs/notices/README.txt").read_text()
    assert {"gcc", "mingw-w64", "zlib", "libpng1.6", "libjpeg-turbo", "utf8proc"} <= {
        path.stem for path in (unpacked / "docs/notices").iterdir()}


def test_a_repository_is_checked_and_fixed_and_a_wrecked_model_refused(game):
    (game / "Models/Props/tiled.dat").unlink()
    game.write({"Models/Schläger 一.dat": PADDLE})
    assert game.datlint("check").returncode == 1
    assert game.datlint("check", "--fix").returncode == 0
    assert (game / "Models/mark.dat").read_bytes() == PADDLE
    game.commit().git("branch", "before")

    # A point is put in and the later ones renumbered, but not the triangles. The file still loads.
    lines = with_field(PADDLE, 3, 1, b"9").split(b"\n")
    later = [b"%d %s" % (number + 3, line.split(b" ", 1)[1]) for number, line in enumerate(lines[8:14])]
    wrecked = b"\n".join(lines[:8] + [b"2 0.000000 15.000000 5.000000"] + later + lines[14:])
    game.write({"Models/Schläger 一.dat": wrecked}).git("add", "-A")
    game.write({"Models/Schläger 一.dat": PADDLE})
    assert "error shifted-references" in game.found("--staged", cwd="Models")["Schläger 一.dat"]
    assert game.datlint("check", "--staged").returncode == 1

    game.git("reset", "-q")
    game.git("rm", "-q", "Art/paddle.bmp")
    assert game.found("--since", "before")["Models/mark.dat"] == ["error texture-missing"]


@pytest.mark.parametrize("command", [
    *(f"check --format {name}" for name in ("text", "concise", "json", "sarif", "github", "gitlab", "junit", "html")),
    "check --diff", "check --staged", "check --since HEAD", "check --color always", "check gone.dat", "format --diff",
    "diff Models/mark.dat Models/Props/tiled.dat", "rules --format markdown", "explain hole", "completions zsh",
    "manual", "--help"])
def test_the_same_bytes_as_on_linux(game, command):
    shutil.copytree(ROOT / "examples", game / "examples")
    game.commit().write({"Models/new.dat": BROKEN}).git("add", "-A")
    assert outcome(game.datlint(*command.split())) == outcome(game.on_linux(*command.split()))


def test_standard_streams_are_binary(game):
    model = with_line(PADDLE, 5, b"a\x1a.bmp").replace(b"\n", b"\r\n")
    for command in ["format", "-"], ["check", "--format", "json", "-"]:
        assert outcome(game.datlint(*command, input=model)) == outcome(game.on_linux(*command, input=model))


def test_every_spelling_of_a_path_gives_the_same_report(game):
    wanted = outcome(game.on_linux("check", "--format", "json", "Models/Props/tiled.dat"))
    assert wanted[0] == 1
    whole = game.drive_path("Models/Props/tiled.dat")
    for typed in (r".\MODELS\props\Tiled.DAT", whole, whole.lower(), whole[2:], "\\\\?\\" + whole, "z:models/props/",
                  r"models\*\T*.dat", r"**\tile?.dat"):
        assert outcome(game.datlint("check", "--format", "json", typed)) == wanted, typed
    assert game.found("--config", r"..\DATLINT.JSON", "--stdin-filename", r"PROPS\new.dat", cwd="Models",
                      input=TILED)["Props/new.dat"][0] == "error uv-range"


def test_a_folder_that_was_entered_in_another_case(game):
    done = game.run(WINE, "cmd", "/c", "cd", r"MODELS\PROPS", "&&", f"Z:{game.program}", "check", "--format", "json")
    assert done.stdout == game.on_linux("check", "--format", "json", cwd="Models/Props").stdout


@pytest.mark.parametrize("how", ["--staged", "--since HEAD", "--pre-commit"])
def test_a_named_model_is_judged_though_git_spells_its_folder_otherwise(game, how):
    game.write({"props/a.dat": PADDLE}).commit().git("config", "core.ignorecase", "true")
    game.write({"props/a.dat": BROKEN}).git("add", "-A")
    (game / "props").rename(game / "Props")
    done = game.datlint("check", *how.split(), "props/a.dat", env={"GIT_INDEX_FILE": ".git/index"})
    assert done.returncode == 1 and b"point-reference" in done.stdout


def test_a_share_and_a_long_path(game):
    deep = "/".join(["a long name for a folder"] * 12)
    game.write({f"{deep}/mark.dat": WITH_MARK})
    share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/host/art")
    share.parent.mkdir(parents=True)
    share.symlink_to(game.path)
    assert game.datlint("check", "--fix", r"\\host\art\a long name for a folder").returncode == 0
    assert (game / deep / "mark.dat").read_bytes() == PADDLE


@pytest.mark.parametrize("files", [
    {"Models/mark.dat": with_line(PADDLE, 5, b"PADDLE.bmp")},
    {"datlint.json": {"textureDirs": ["art"]}},
    *({"Models/mark.dat": with_line(PADDLE, 5, name)} for name in (b"CON", b"nul.bmp", b"Art/COM1", b"paddle.bmp.",
                                                                   rb"\\.\CON", rb"C:\paddle.bmp"))])
def test_verdicts_on_names_are_those_of_linux(game, files):
    assert any("texture-" in finding for finding in game.write(files).found("Models/mark.dat")["Models/mark.dat"])
    assert outcome(game.datlint("check")) == outcome(game.on_linux("check"))


def test_settings_that_only_windows_would_find_are_refused(game):
    done = game.write({"Models/datlint.json": {"extends": "../Datlint.json"}}).datlint("check")
    assert done.returncode == 2 and b"letter case" in done.stderr


def test_a_model_that_an_editor_holds_is_left_whole(game):
    before = sorted(os.listdir(game / "Models"))
    with subprocess.Popen([WINE, BUILD / "bin/stand_in.exe", "hold", "Models/mark.dat"], cwd=game.path,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
        assert editor.stdout.readline() == b"held\n"
        done = game.datlint("check", "--fix", "Models/mark.dat")
    assert done.returncode == 2 and b"Another program holds it open" in done.stderr
    assert (game / "Models/mark.dat").read_bytes() == WITH_MARK and sorted(os.listdir(game / "Models")) == before


def test_git_is_never_taken_from_the_current_folder(game):
    game.commit()
    shutil.copy(BUILD / "git/git.exe", game / "git.exe")
    done = game.datlint("check", "--staged", env={"WINEPATH": ".;;..\\" + game.path.name})
    assert done.returncode == 2 and b"cannot run git" in done.stderr


def test_the_hooks_suit_the_shell_of_git_for_windows(game):
    assert game.commit().datlint("install-hook").returncode == 0
    hook = (game / ".git/hooks/pre-commit").read_bytes()
    assert b"\r" not in hook and f"\ndatlint='Z:{game.program}'\n".encode() in hook
    assert game.datlint("install-hook").stderr.count(b"already") == 2


def test_a_hint_can_be_pasted_into_cmd(game):
    name = "it's 100% a & b.dat"
    done = game.write({name: WITH_MARK}).datlint("check", name.replace(" & b", "*"), env={"PROMPT": "$P$G"})
    hint = re.search(rb"datlint check --fix[^`\n]*", done.stderr)[0]
    assert hint == b'''datlint check --fix "it's 100"^%" a & b.dat"'''


def test_a_console_gets_unicode(game):
    ours, theirs = pty.openpty()
    program = subprocess.Popen([WINE, game.program, "check", "--format", "concise", "--color", "never"], cwd=game.path,
                               env=game.env, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    os.close(theirs)
    shown = b""
    with pytest.raises(OSError):
        while True:
            shown += os.read(ours, 1 << 16)
    assert program.wait() == 1 and "Schläger".encode() in shown and "一".encode() in shown


def test_the_server(game):
    uri = "file:///z%3A" + (game / "models/props/tiled.dat").as_uri()[len("file://"):]
    with subprocess.Popen([WINE, game.program, "server"], env=game.env, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as server:
        def send(method, params, **more):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def receive():
            size = int(server.stdout.readline().split()[1])
            assert server.stdout.readline() == b"\r\n"
            return json.loads(server.stdout.read(size))

        send("initialize", {"capabilities": {}}, id=1)
        send("initialized", {})
        send("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": TILED.decode()}})
        while (message := receive()).get("method") != "textDocument/publishDiagnostics":
            pass
        send("shutdown", None, id=2)
        send("exit", None)
        server.communicate(timeout=60)
    assert message["params"]["uri"] == uri and server.returncode == 0
    # An error, since the override for Models/Props holds although the editor spelled the path otherwise.
    assert {(found["code"], found["severity"]) for found in message["params"]["diagnostics"]} == {("uv-range", 1)}
