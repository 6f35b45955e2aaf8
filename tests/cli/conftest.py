"""What the command-line tests share. DATLINT names the program under test."""
import json
import os
import shlex
import struct
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATLINT = os.environ["DATLINT"]
# Line 3 has the counts, 5 the texture, 7 to 14 the points and 16 to 25 the triangles.
PADDLE = (ROOT / "examples/paddle.dat").read_bytes()


def bmp(width=4, height=4):
    pixels = bytes((width * 3 + 3) // 4 * 4 * height)
    header = struct.pack("<IHHIIiiHHIIiiII", 54 + len(pixels), 0, 0, 54, 40, width, height, 1, 24, 0, 0, 0, 0, 0, 0)
    return b"BM" + header + pixels


def with_line(text, line, *new):
    lines = text.split(b"\n")
    return b"\n".join(lines[:line - 1] + list(new) + lines[line:])


def with_field(text, line, field, value):
    fields = text.split(b"\n")[line - 1].split(b" ")
    fields[field] = value
    return with_line(text, line, b" ".join(fields))


BROKEN = with_field(PADDLE, 18, 5, b"8")
TILED = PADDLE.replace(b"0.750000", b"1.750000")


class Tree:
    """A folder to put files in, and to run datlint and git in, apart from the user's own settings."""

    def __init__(self, path, home):
        self.path = path
        self.env = {name: value for name, value in os.environ.items()
                    if not name.startswith(("GIT_", "GITHUB_")) and name != "NO_COLOR"}
        self.env.update(HOME=str(home), XDG_CONFIG_HOME=str(home), GIT_CONFIG_NOSYSTEM="1",
                        GIT_AUTHOR_NAME="test", GIT_AUTHOR_EMAIL="test@example.invalid",
                        GIT_COMMITTER_NAME="test", GIT_COMMITTER_EMAIL="test@example.invalid")

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(json.dumps(content).encode() if isinstance(content, dict) else content)
        return self

    def run(self, *command, cwd=".", env=None, **options):
        return subprocess.run(command, cwd=self / cwd, env=self.env | (env or {}), capture_output=True, timeout=300,
                              **options)

    def datlint(self, *arguments, **options):
        return self.run(DATLINT, *arguments, **options)

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self):
        if not (self / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--no-verify", "-m", "models")
        return self

    def report(self, *arguments, **options):
        done = self.datlint("check", "--format", "json", *arguments, **options)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def follow_hint(self, said, start, **options):
        """Runs the command at the end of the line that starts so."""
        line = next(line for line in said.decode().splitlines() if line.startswith(start))
        return self.datlint(*shlex.split(line.split(": datlint ")[1]), **options)

    def found(self, *arguments, **options):
        """For each checked file, its findings as "level rule"."""
        return {file["path"]: [f"{finding['severity']} {finding['rule']}" for finding in file["findings"]]
                for file in self.report(*arguments, **options)["files"]}


@pytest.fixture
def tree(tmp_path):
    for folder in "project", "home":
        (tmp_path / folder).mkdir()
    return Tree(tmp_path / "project", tmp_path / "home")
