"""This checkout as a git repository that others can fetch."""
import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(datlint VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
TAG = f"v{VERSION}"
# What a build and the hooks need.
PUBLISHED = (".pre-commit-hooks.yaml", "CMakeLists.txt", "LICENSE", "action.yml", "dev", "fuzz", "lib", "lint", "rules")


def publish(folder: Path) -> str:
    """Commits the files as they are now, uncommitted changes too, with the tag TAG. Returns the URL."""
    for name in PUBLISHED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name)
        else:
            shutil.copy(ROOT / name, folder / name)
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for command in "init -q -b main", "add -A", "commit -q -m datlint", f"tag {TAG}":
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command.split()],
                       cwd=folder, env=env, check=True)
    return folder.as_uri()
