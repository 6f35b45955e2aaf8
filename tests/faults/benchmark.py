#!/usr/bin/python3
"""Counts the planted faults that each fuzzing tool finds, and times --persistent in each language."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tools import HERE, ROOT, Afl, Datfuzz, LibFuzzer, Tool, Words, environment, run_for

TOOLS: dict[str, tuple[str, Callable[[Path, Path, Path], Tool]]] = {
    "datfuzz": ("`datfuzz run`", Datfuzz),
    "persistent": ("`datfuzz run --persistent`", partial(Datfuzz, persistent=True)),
    "mutator": ("libFuzzer with the mutator", partial(LibFuzzer, mutator=True)),
    "libfuzzer": ("Plain libFuzzer", LibFuzzer),
    "afl-mutator": ("AFL++ with the mutator", partial(Afl, mutator=True)),
    "afl": ("Plain AFL++", Afl),
}
LEAST_FAULTS = {"datfuzz": 20, "mutator": 20}
LEAST_PERSISTENT_RATE = 1000
LEAST_PERSISTENT_GAIN = 20


@dataclass
class Campaign:
    found: dict[str, float] = field(default_factory=dict)
    seconds: float = 0
    runs: int = 0


def faults_behind(find: Path, tool: Tool, faults: set[str]) -> set[str]:
    """Each that the input shows by itself, or else one of those that it needs together."""
    if not tool.fails(find, faults) or tool.fails(find, set()):
        return set()
    if alone := {fault for fault in faults if tool.fails(find, {fault})}:
        return alone
    for fault in sorted(faults):
        faults = faults - {fault} if tool.fails(find, faults - {fault}) else faults
    return {min(faults)}


def hunt(tool: Tool, faults: set[str], seed: int, budget: float) -> Campaign:
    """All faults are on. When the tool finds an input, the faults behind it are mended."""
    campaign = Campaign()
    while (left := faults - campaign.found.keys()) and campaign.seconds < budget:
        result = tool.round(left, seed, budget - campaign.seconds)
        campaign.seconds += result.seconds
        campaign.runs += result.runs
        for find in result.finds:
            behind = faults_behind(find, tool, faults - campaign.found.keys())
            campaign.found |= dict.fromkeys(behind, campaign.seconds)
    return campaign


def compare_tools(arguments: argparse.Namespace) -> list[str]:
    faults = set(re.findall(r'FAULT\("([^"]+)"\)', arguments.loader.read_text()))
    print(f"| Tool | Faults found, of {len(faults)} | Runs a second | Missed |\n|---|--:|--:|---|", flush=True)
    problems = []
    for name in arguments.tools:
        title, make = TOOLS[name]
        campaigns = []
        for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
            with tempfile.TemporaryDirectory() as work:
                tool = make(arguments.build.resolve(), arguments.loader.resolve(), Path(work))
                tool.prepare()
                campaigns.append(hunt(tool, faults, seed, arguments.budget))
            times = ", ".join(f"{fault} {seconds:.1f}" for fault, seconds in campaigns[-1].found.items())
            print(f"{name}, seed {seed}, seconds until each fault: {times}", file=sys.stderr, flush=True)
        counts = [len(campaign.found) for campaign in campaigns]
        rate = statistics.median(campaign.runs / campaign.seconds for campaign in campaigns)
        missed = sorted(faults.difference(*(campaign.found for campaign in campaigns)))
        print(f"| {title} | {', '.join(map(str, counts))} | {rate:,.0f} | {', '.join(missed)} |", flush=True)
        if statistics.median(counts) < LEAST_FAULTS.get(name, 0):
            problems.append(f"{name} found fewer than {LEAST_FAULTS[name]} faults")
    return problems


def runs_a_second(build: Path, work: Path, seconds: float, loader: Words) -> float:
    out = Path(tempfile.mkdtemp(dir=work))
    command = [build / "bin/datfuzz", "run", "--out", out, "--jobs", 1, "--time", 10000, *loader]
    spent = run_for(seconds, command, environment(set()), work)
    report = json.loads((out / "report.json").read_text())
    if report["failures"]:
        sys.exit(f"a failure of a correct loader: {report['failures'][0]['cause']}")
    return float(report["runs"]) / spent


def compare_languages(arguments: argparse.Namespace) -> list[str]:
    adapters, loaders = ROOT / "fuzz/datfuzz/adapters", ROOT / "tests/datfuzz"
    java = ["java", "-XX:-OmitStackTraceInFastThrow", "-cp", "classes"]
    languages: dict[str, tuple[Words, Words]] = {
        "Python": ([sys.executable, loaders / "python_loader.py"],
                   [sys.executable, "-B", adapters / "adapter.py", loaders / "python_loader.py", "load_file",
                    "ModelError"]),
        "Node": (["node", loaders / "node_loader.cjs"],
                 ["node", adapters / "adapter.mjs", loaders / "node_loader.cjs", "load", "ModelError"]),
        "Java": ([*java, "JavaLoader"], [*java, "Adapter", "JavaLoader", "load", "ModelException"]),
    }
    print("\n| Runs a second | A process for each input | `--persistent` | Gain |\n|---|--:|--:|--:|", flush=True)
    problems = []
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(["javac", "-d", "classes", adapters / "Adapter.java", loaders / "JavaLoader.java"], check=True,
                       cwd=work)
        measure = partial(runs_a_second, arguments.build.resolve(), Path(work))
        for language, (single, persistent) in languages.items():
            slow = measure(arguments.budget / 4, ["--", *single, "@@"])
            fast = measure(arguments.budget / 2, ["--persistent", "--", *persistent])
            print(f"| {language} | {slow:,.0f} | {fast:,.0f} | {fast / slow:.0f} times |", flush=True)
            if fast < max(LEAST_PERSISTENT_RATE, LEAST_PERSISTENT_GAIN * slow):
                problems.append(f"--persistent is too slow in {language}")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build/release", help="a configured release build")
    parser.add_argument("--loader", type=Path, default=HERE / "engine_loader.c", help="C source with FAULT switches")
    parser.add_argument("--tools", nargs="*", default=list(TOOLS), choices=TOOLS)
    parser.add_argument("--no-languages", action="store_true")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--budget", type=float, default=20, help="processor seconds for each campaign")
    arguments = parser.parse_args()

    subprocess.run(["cmake", "--build", arguments.build, "--target", "datfuzz", "neurosis_mutator",
                    "neurosis_afl_mutator"], check=True, stdout=sys.stderr)
    problems = compare_tools(arguments) if arguments.tools else []
    problems += [] if arguments.no_languages else compare_languages(arguments)
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
