"""Builds the sample loader for each fuzzing tool, and runs the tool until it finds something."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SANITIZE = ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
DICTIONARY = ROOT / "fuzz/mutator/dat.dict"
# As datfuzz sets them, so that all tools count the same things as crashes.
SANITIZER_SETTINGS = "symbolize=0:detect_leaks=0:allocator_may_return_null=1:max_allocation_size_mb=2048"

Words = Sequence[object]


@dataclass
class Round:
    """A tool's work from its start to its first find, or to the end of its time."""
    seconds: float
    runs: int
    finds: list[Path]


def environment(faults: set[str], **others: str) -> dict[str, str]:
    return {**os.environ, "FAULTS": ",".join(sorted(faults)), **others}


def seconds_of_tree(root: int) -> float:
    """The processor time of a process and all its descendants, living or not."""
    try:
        ticks = sum(map(int, Path(f"/proc/{root}/stat").read_text().rpartition(")")[2].split()[11:15]))
        children = " ".join(path.read_text() for path in Path(f"/proc/{root}/task").glob("*/children")).split()
    except OSError:
        return 0
    return ticks / os.sysconf("SC_CLK_TCK") + sum(seconds_of_tree(int(child)) for child in children)


def run_for(seconds: float, command: Words, env: dict[str, str], folder: Path,
            is_done: Callable[[], bool] = lambda: False) -> float:
    """Interrupts the command after so much processor time, which other work on the machine does not change. Gives the
    time that it took. Its output goes to `log` in the folder."""
    with open(folder / "log", "wb") as log:
        process = subprocess.Popen(list(map(str, command)), env=env, cwd=folder, stdout=log, stderr=log)
    spent = 0.0
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        spent = max(spent, seconds_of_tree(process.pid))
        if spent >= seconds or is_done():
            process.send_signal(signal.SIGINT)
            break
        time.sleep(0.03)
    spent = max(spent, seconds_of_tree(process.pid), 0.01)
    process.wait()
    return spent


@dataclass
class Tool:
    build: Path
    loader: Path
    work: Path

    def prepare(self) -> None:
        raise NotImplementedError

    def round(self, faults: set[str], seed: int, seconds: float) -> Round:
        """Goes on from the last round."""
        raise NotImplementedError

    def fails(self, find: Path, faults: set[str]) -> bool:
        """Whether the loader crashes on it, or takes more than a second."""
        settings = SANITIZER_SETTINGS + ":abort_on_error=1:hard_rss_limit_mb=2048"
        result = subprocess.run([self.work / "target", find], cwd=self.work, capture_output=True,
                                env=environment(faults, ASAN_OPTIONS=settings, UBSAN_OPTIONS="abort_on_error=1"),
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 1)))
        return result.returncode < 0 or b"Sanitizer" in result.stderr

    def compile(self, compiler: str, *parts: object) -> None:
        command = [compiler, *SANITIZE, self.loader, HERE / "open_model.c", *parts, "-lm", "-o", self.work / "target"]
        subprocess.run(list(map(str, command)), check=True, env={**os.environ, "AFL_QUIET": "1"})

    def compile_fuzzer(self, compiler: str, with_images: bool, *parts: object) -> None:
        """Without the mutator there is only the text to change, and the example's image lies ready."""
        (self.work / "corpus").mkdir()
        shutil.copy(ROOT / "examples/paddle.dat", self.work / "corpus")
        shutil.copy(ROOT / "examples/paddle.bmp", self.work)
        harness = self.work / "harness.c"
        source = (ROOT / "fuzz/mutator" / ("harness_files.c" if with_images else "harness.c")).read_text()
        harness.write_text(source.replace("load_model(", "load_model_stream("))
        libraries = [self.build / "fuzz/generator/libneurosis_generator.a", self.build / "lib/libneurosis_model.a",
                     "-lutf8proc", "-lstdc++"]
        self.compile(compiler, "-fsanitize=fuzzer", harness, *parts, *(libraries if with_images else []))


@dataclass
class Datfuzz(Tool):
    persistent: bool = False
    unexplained: int = 0

    def prepare(self) -> None:
        self.compile("clang-19", ROOT / "fuzz/datfuzz/adapters/adapter.c")

    def round(self, faults: set[str], seed: int, seconds: float) -> Round:
        loader = ["--persistent", "--", "./target"] if self.persistent else ["--", "./target", "@@"]
        command = [self.build / "bin/datfuzz", "run", "--out", "out", "--seed", seed, "--jobs", 1, "--time", 10000,
                   "--reduce-time", 0, "--max-failures", self.unexplained + 1, *loader]
        # The earlier failures are mended, and the other tools do not try theirs again either.
        shutil.rmtree(self.work / "out/earlier", ignore_errors=True)
        spent = run_for(seconds, command, environment(faults, ASAN_OPTIONS="symbolize=0"), self.work)
        report = json.loads((self.work / "out/report.json").read_text())
        finds = [self.work / "out" / failure["input"] for failure in report["failures"]]
        self.unexplained = sum(not self.fails(find, faults) for find in finds)
        return Round(spent, report["runs"], finds)


@dataclass
class LibFuzzer(Tool):
    mutator: bool = False
    rounds: int = 0

    def prepare(self) -> None:
        parts = [*self.build.glob("fuzz/mutator/**/mutator.cpp.o"), f"@{ROOT}/fuzz/mutator/mutator.flags"]
        self.compile_fuzzer("clang-19", self.mutator, *(parts if self.mutator else []))

    def round(self, faults: set[str], seed: int, seconds: float) -> Round:
        self.rounds += 1
        find = self.work / f"find-{self.rounds}"
        command = ["./target", f"-seed={1000 * seed + self.rounds}", "-timeout=1", f"-exact_artifact_path={find}",
                   f"-dict={DICTIONARY}", "-print_final_stats=1", "-report_slow_units=1000", "corpus"]
        spent = run_for(seconds, command, environment(faults, ASAN_OPTIONS=SANITIZER_SETTINGS,
                                                      UBSAN_OPTIONS="symbolize=0"), self.work)
        runs = re.findall(rb"number_of_executed_units: (\d+)", (self.work / "log").read_bytes())
        return Round(spent, int(runs[0]) if runs else 0, [find] if find.exists() else [])


@dataclass
class Afl(Tool):
    mutator: bool = False

    def prepare(self) -> None:
        self.compile_fuzzer("afl-clang-fast", self.mutator)

    def round(self, faults: set[str], seed: int, seconds: float) -> Round:
        out = self.work / "out/default"
        for index, path in enumerate(sorted(out.glob("queue/id*"))):
            if ",orig:" not in path.name:
                shutil.copy(path, self.work / f"corpus/{time.monotonic_ns()}-{index}")
        shutil.rmtree(out.parent, ignore_errors=True)
        env = environment(faults, ASAN_OPTIONS=SANITIZER_SETTINGS + ":abort_on_error=1", AFL_SKIP_CPUFREQ="1",
                          AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES="1", AFL_NO_AFFINITY="1", AFL_NO_UI="1",
                          AFL_FAST_CAL="1")
        if self.mutator:
            env |= {"AFL_CUSTOM_MUTATOR_LIBRARY": str(self.build / "fuzz/mutator/neurosis_afl_mutator.so"),
                    "NEUROSIS_IMAGES": "1", "AFL_DISABLE_TRIM": "1"}

        def finds() -> list[Path]:
            return [*out.glob("crashes/id*"), *out.glob("hangs/id*")]

        command = ["afl-fuzz", "-i", "corpus", "-o", "out", "-s", seed + len(list(self.work.glob("corpus/*"))),
                   "-t", 1000, "-x", DICTIONARY, "--", "./target"]
        spent = run_for(seconds, command, env, self.work, lambda: bool(finds()))
        statistics = out / "fuzzer_stats"
        if not statistics.exists() and spent < seconds:
            raise RuntimeError((self.work / "log").read_text(errors="replace"))
        runs = re.findall(r"execs_done +: (\d+)", statistics.read_text()) if statistics.exists() else [0]
        return Round(spent, int(runs[0]), finds())
