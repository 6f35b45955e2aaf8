"""The mutator, in libFuzzer and in AFL++."""
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from conftest import HERE, PADDLE, datfuzz

needs_clang = pytest.mark.skipif("MUTATOR_OBJECT" not in os.environ, reason="libFuzzer needs a Clang build")

PICKY_LOADER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int load_model(FILE* file) {
  int points = 0, lines = 0;
  fscanf(file, "%*f %*d %d", &points);
  for (int byte = 0; points > 32768 && (byte = getc(file)) != EOF;) {
    lines += byte == '\n';
  }
  return lines > 32768 ? abort(), 1 : 0;
}

int load_model_file(const char* path) {
  char name[64] = "", image[4200], header[30] = "";
  FILE* file = fopen(path, "rb");
  const int isRead = fscanf(file, "%*f %*d %*d %*d %63s", name) == 1;
  fclose(file);
  sprintf(image, "%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
  if (isRead && (file = fopen(image, "rb")) != NULL) {
    fread(header, 1, sizeof header, file);
    fclose(file);
  }
  const char* wanted = getenv("WANTED");
  if (wanted == NULL) {
    return header[0] == 'B' && header[28] == 8 ? abort(), 1 : 0;
  }
  if (*wanted == 'w' ? strncmp(name, "qzx_", 4) == 0
                     : name[0] == 'Q' && name[1] == 'z' && name[2] == '7' && name[3] == 'j' && name[4] == '=' &&
                           name[5] == 'K' && name[6] == 'v' && name[7] == '~') {
    abort();
  }
  return 0;
}
"""


def build_picky(compiler, *parts):
    Path("picky.c").write_text(PICKY_LOADER)
    subprocess.run([compiler, "-w", "-g", "picky.c", *parts, "-o", compiler.rpartition("/")[2]], check=True)
    return "./" + compiler.rpartition("/")[2]


def build_fuzzer(compiler, *parts, harness="harness_files.c"):
    libraries = [*os.environ["GENERATOR_LIBRARIES"].split(":"), "-lutf8proc", "-lstdc++", "-lm"]
    return build_picky(compiler, *parts, HERE.parents[1] / "fuzz/mutator" / harness, *libraries)


def build_with_libfuzzer(harness, *parts):
    # The libraries may have been built with sanitizers too, and are C++.
    return build_fuzzer(os.environ["CC"], "-fsanitize=fuzzer,address,undefined", "-fsanitize-link-c++-runtime",
                        os.environ["MUTATOR_OBJECT"], *parts, harness=harness)


def first_crash(fuzzer, name, runs=1_000_000, **variables):
    """Addresses make each campaign differ, whatever the seed, so it gets many times the runs that it needs."""
    subprocess.run([fuzzer, "-seed=1", f"-runs={runs}", f"-exact_artifact_path={name}"], capture_output=True,
                   env={"ASAN_OPTIONS": "symbolize=0", **variables})
    return Path(name).read_bytes()


def reduces_with_its_image(crash):
    loader = build_picky("cc", HERE.parents[1] / "fuzz/datfuzz/adapters/adapter.c")
    assert datfuzz("reduce", crash, "--out", "small.dat", "--", loader, "@@").returncode == 0
    return subprocess.run([loader, "./small.dat"]).returncode == -signal.SIGABRT


@needs_clang
def test_the_mutator_reaches_a_large_model_without_flags_or_corpus():
    crash = first_crash(build_with_libfuzzer("harness.c"), "large")
    assert int(crash.split()[2]) > 32768 and b"neurosis-image" not in crash


@needs_clang
def test_libfuzzer_varies_images_and_finds_the_names_that_a_loader_compares_with():
    fuzzer = build_with_libfuzzer("harness_files.c", f"@{HERE.parents[1]}/fuzz/mutator/mutator.flags")
    assert first_crash(fuzzer, "word", WANTED="word").split()[4].startswith(b"qzx_")
    # It takes 4,000 to 9,000 runs, and over 100,000 without the flags.
    assert first_crash(fuzzer, "characters", 80_000, WANTED="characters").split()[4].startswith(b"Qz7j=Kv~")
    first_crash(fuzzer, "image")
    assert reduces_with_its_image("image")


@pytest.mark.skipif("AFL_MUTATOR" not in os.environ or not shutil.which("afl-fuzz"), reason="there is no AFL++")
def test_afl_varies_images():
    fuzzer = build_fuzzer("afl-clang-fast", "-fsanitize=fuzzer")
    Path("seeds").mkdir()
    Path("seeds/paddle.dat").write_text(PADDLE)
    switches = ["NEUROSIS_IMAGES", "AFL_CUSTOM_MUTATOR_ONLY", "AFL_DISABLE_TRIM", "AFL_BENCH_UNTIL_CRASH", "AFL_NO_UI",
                "AFL_SKIP_CPUFREQ", "AFL_NO_AFFINITY", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"]
    subprocess.run(["afl-fuzz", "-i", "seeds", "-o", "afl", "-s", "1", "-t", "600000", "-E", "1000000", "--", fuzzer],
                   env={**os.environ, "AFL_CUSTOM_MUTATOR_LIBRARY": os.environ["AFL_MUTATOR"],
                        **dict.fromkeys(switches, "1")}, capture_output=True, check=True)
    assert reduces_with_its_image(min(Path("afl").glob("*/crashes/id*")))
