#!/usr/bin/env python3
"""Measures how often datlint misjudges an edit. The figures are in docs/edits.md."""
import argparse
import json
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from honest import EXPORTS, HAND_EDITS, MOVES, Edit
from mesh import Mesh, Unsuited, require
from shapes import generated
from slips import INSERTIONS, OTHER_SHIFTS, STRAYS, TEARS

ERRORS = {"shifted-references", "stray-point", "torn-surface"}
WARNINGS = {"stray-point", "folded-surface", "drastic-change"}
HONEST, SHIFTS = MOVES + HAND_EDITS + EXPORTS, INSERTIONS + OTHER_SHIFTS

# For each model and level, the rules that found something.
Report = dict[str, dict[str, set[str]]]

# For each group: the rule that must refuse it, and for each edit of the commit, the kinds that it is drawn from.
GROUPS: dict[str, tuple[str | None, list[list[Edit]]]] = {
    "honest": (None, [HONEST]),
    "honest-two": (None, [HONEST, HONEST]),
    "honest-three": (None, [MOVES, HAND_EDITS, HONEST]),
    "honest-regenerated": (None, []),
    "honest-replaced": (None, []),
    "honest-undone": (None, [SHIFTS + TEARS + STRAYS]),
    "insertion": ("shifted-references", [INSERTIONS]),
    "shift": ("shifted-references", [OTHER_SHIFTS]),
    "insertion-and-move": ("shifted-references", [MOVES, INSERTIONS]),
    "shift-and-move": ("shifted-references", [MOVES, OTHER_SHIFTS]),
    "insertion-and-moves": ("shifted-references", [MOVES, MOVES, INSERTIONS]),
    "shift-and-edit": ("shifted-references", [HAND_EDITS, SHIFTS]),
    "shift-and-two": ("shifted-references", [MOVES, HAND_EDITS, SHIFTS]),
    "insertion-and-export": ("shifted-references", [EXPORTS, INSERTIONS]),
    "tear": ("torn-surface", [TEARS]),
    "tear-and-edit": ("torn-surface", [MOVES + HAND_EDITS, TEARS]),
    "stray-and-edit": ("stray-point", [HONEST, STRAYS]),
}


def trial(group: str, kinds: list[Edit], published: list[Mesh], rng: Random) -> tuple[Mesh, Mesh, Mesh]:
    """The versions before, as meant, and as written. Half of the models are generated."""
    seed, at = rng.random(), rng.randrange(len(published) or 1)
    if group == "honest-regenerated":
        before, meant = rng.sample([generated(seed), generated(seed, rng.choice([(1, 0), (0, 1), (2, 1), (4, 0)]))], 2)
    elif group == "honest-replaced":
        pair = [published[at - 1], published[at]] if published else [generated(seed), generated(seed + 1)]
        before, meant = rng.sample(pair, 2)
    else:
        before = published[at] if published and rng.random() < 0.5 else generated(seed)
        meant = before.copy()
    written = None
    for kind in kinds:
        require(len(meant.points) > 4 and meant.faces)
        written = kind(meant, rng)
    require(not written or Mesh.parse(str(written)).drawn() != Mesh.parse(str(meant)).drawn())
    if written and group == "honest-undone":
        mended = rng.choice([before, meant])
        return written, mended, mended
    return before, meant, written or meant


def make(work: Path, models: Path | None, each: int, rng: Random) -> None:
    published = [Mesh.parse(path.read_text()) for path in sorted(models.rglob("*.dat"))
                 if 1_500 < path.stat().st_size < 25_000] if models else []
    for version in "before", "meant", "written":
        (work / version).mkdir(parents=True)
    for group, (_, choices) in GROUPS.items():
        made = 0
        while made < each:
            kinds = [rng.choice(choice) for choice in choices]
            for _ in range(20):
                try:
                    meshes = trial(group, kinds, published, rng)
                except Unsuited:
                    continue
                name = ".".join([group, "+".join(kind.__name__ for kind in kinds), str(made), "dat"])
                for version, mesh in zip(("before", "meant", "written"), meshes):
                    (work / version / name).write_text(str(mesh))
                made += 1
                break
    git = ["git", "-c", "user.name=trials", "-c", "user.email=trials@example.invalid"]
    for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "Before"]:
        subprocess.run(git + step, cwd=work / "before", check=True)
    shutil.move(work / "before/.git", work / "written")


def judge(datlint: str, folder: Path, *options: str) -> Report:
    command = [datlint, "check", "--format", "json", "--max-per-rule", "1", "--rule", "texture-missing=off", *options]
    found: Report = defaultdict(lambda: defaultdict(set))
    for file in json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)["files"]:
        for finding in file["findings"]:
            found[file["path"]][finding["severity"]].add(finding["rule"])
    return found


def faults_of(name: str, since: Report, alone: Report, work: Path) -> dict[str, object]:
    rule, errors = GROUPS[name.split(".")[0]][0], since[name]["error"]
    if rule is None:
        return {"false error": errors & ERRORS, "warning": since[name]["warning"] & WARNINGS,
                "false error alone": alone[name]["error"] & ERRORS}
    fixed = (work / "fixed" / name).read_text()
    is_wrong = fixed != (work / "written" / name).read_text() and (
        Mesh.parse(fixed).drawn() != Mesh.parse((work / "meant" / name).read_text()).drawn())
    return {"passed": not errors, "misnamed": errors and rule not in errors, "wrong safe fix": is_wrong,
            "passed alone": name.startswith(("insertion", "stray")) and not alone[name]["error"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datlint", type=lambda name: str(Path(name).resolve()))
    parser.add_argument("work", type=Path, help="the trials are made in this folder, unless it exists")
    parser.add_argument("--models", type=Path, help="a folder of valid models, to edit beside the generated ones")
    parser.add_argument("--each", type=int, default=300, help="trials in each group")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="name each trial that went wrong")
    options = parser.parse_args()
    work = options.work
    if not work.exists():
        make(work, options.models, options.each, Random(options.seed))
    since, alone = judge(options.datlint, work / "written", "--since", "HEAD"), judge(options.datlint, work / "written")
    shutil.rmtree(work / "fixed", ignore_errors=True)
    shutil.copytree(work / "written", work / "fixed")
    judge(options.datlint, work / "fixed", "--since", "HEAD", "--fix")
    for group in GROUPS:
        names = sorted(path.name for path in work.glob(f"written/{group}.*"))
        faults: Counter[str] = Counter()
        for name in names:
            for fault in (fault for fault, holds in faults_of(name, since, alone, work).items() if holds):
                faults[fault] += 1
                if options.list:
                    print(f"  {fault}: {name} {' '.join(sorted(since[name]['error']))}")
        print(f"{group}, of {len(names)}:", ", ".join(f"{count} {fault}" for fault, count in sorted(faults.items())))


if __name__ == "__main__":
    main()
