"""datfuzz, as its users run it."""
import hashlib
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conftest import C_LOADER, DATFUZZ, PADDLE, PYTHON_LOADER, campaign, datfuzz, report, reproduce, rows, shell


def living(pid_file):
    """Those of the listed processes that still run."""
    def runs(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False
    return [pid for pid in Path(pid_file).read_text().split() if runs(pid)]


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def digest(folder):
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(folder).rglob("*.*")))).hexdigest()


def test_generate_gives_the_same_bytes_for_the_same_seed():
    for folder, seed in ("a", 1), ("b", 1), ("c", 2):
        assert datfuzz("generate", folder, "--seed", seed, "--count", 60).returncode == 0
    assert digest("a") == digest("b") != digest("c")
    models = json.loads(Path("a/manifest.json").read_text())["models"]
    assert [model["file"] for model in models] == sorted(path.name for path in Path("a").glob("*.dat"))
    assert len(models) == 60
    assert {(model["expect"], model["rule"] is None) for model in models} == {
        ("accept", True), ("reject", False), ("either", True), ("either", False)}
    assert Path("a", models[0]["file"]).read_text().split() == PADDLE.split()
    assert all(Path("a", image).is_file() for model in models for image in model["images"])
    unusual = [model for model in models if "BMP" in model["why"]]
    assert unusual and all(model["expect"] == "either" and model["images"] for model in unusual)


def test_correct_loaders_give_no_failure():
    assert campaign(C_LOADER, "--runs", 250, "--leaks") == []
    assert report()["runs"] == 250
    assert campaign(PYTHON_LOADER, "--runs", 70, "--compare") == []


def test_c_faults_are_grouped_reduced_reproduced_and_replayed():
    faults = "long-name,mesh-list-moved,bmp-row-padding"
    failures = campaign(C_LOADER, "--runs", 90, "--junit", "junit.xml", faults=faults)
    assert [re.search(r"in (\w+) \(engine_loader.c:\d+\)", failure["cause"])[1] for failure in failures] == [
        "readConventions", "groupMeshes", "readBmp"]
    # The buffer has 260 bytes, and the list room for 16 meshes.
    assert len(rows("out/" + failures[0]["input"])[2][0]) in (260, 261)
    assert rows("out/" + failures[1]["input"])[1] == ["0", "1", "17"]
    assert rows("out/" + failures[2]["input"]) == [["0.5"], ["1", "0", "0"], ["image.bmp"]]
    for failure in failures:
        assert failure["kind"] == "crash" and failure["reduced"]
        assert re.search("Sanitizer|runtime error", reproduce(failure, faults).stderr)
        assert "\n    #0 " in Path("out", failure["log"]).read_text()
    assert len(ElementTree.parse("junit.xml").findall(".//testcase/failure")) == 3

    assert [failure["input"] for failure in campaign(C_LOADER, "--runs", 0, faults=faults)] == [
        failure["input"] for failure in failures]
    assert campaign(C_LOADER, "--runs", 0) == []
    assert list(Path("out/failures").glob("crash*")) == []
    assert len(campaign(C_LOADER, "--runs", 0, faults="bmp-row-padding")) == 1


def test_python_faults_of_every_kind():
    failures = campaign(PYTHON_LOADER, "--runs", 140, "--compare", "--reduce-time", 0,
                        faults="far-reference,negative-reference,crlf,mesh-dropped")
    assert [failure["kind"] for failure in failures] == ["rejects-valid", "misread", "crash", "accepts-invalid"]
    assert [failure["valid"] for failure in failures] == [True, True, False, False]
    for failure, words in zip(failures, ["carriage return", "the mesh of", "IndexError in load", "negative point"]):
        assert words in failure["cause"]


def test_faults_in_one_field_stay_apart_and_keep_their_first_input():
    failures = campaign(PYTHON_LOADER, "--runs", 110, "--compare", faults="last-texture")
    assert [re.search(r"is (-?\d+), but", failure["cause"])[1] for failure in failures] == ["-1", "1"]
    assert "textured" in failures[0]["origin"] or "'-1' as a triangle's texture" in failures[0]["origin"]


def test_faults_in_one_line_stay_apart():
    loader = [*shell('shift; "$@" 2>&1 | grep -aq "no such point" && kill -SEGV $$; exit 0'), *PYTHON_LOADER]
    failures = [each for each in campaign(loader, "--runs", 140, "--reduce-time", 0) if each["kind"] == "crash"]
    assert ["negative" in failure["signature"] for failure in failures] == [False, True]


def test_an_error_in_the_numbering_makes_no_second_failure():
    Path("corpus").mkdir()
    Path("corpus/a.dat").write_text("0.5\n0 1 1\n0 0 0 0\n0 -1 0 0 0 1 0 0 0 0 0 0\n")
    Path("corpus/b.dat").write_text("0.5\n0 1 1\n1 0 0 0\n0 -1 0 0 0 1 0 0 0 0 0 0\n")
    [failure] = campaign(PYTHON_LOADER, "--runs", 3, "--corpus", "corpus", "--reduce-time", 0, faults="far-reference")
    assert failure["count"] == 2


def test_the_first_input_stays_the_first_when_a_later_one_fails_sooner():
    Path("corpus").mkdir()
    Path("corpus/slow.dat").write_text(PADDLE.replace("paddle", "slow"))
    # The report is first written before the search, and again for each new failure.
    script = ('grep -q slow "$1" && until grep -q SIGSEGV out/report.json; do sleep 0.05; done; '
              'test ! -e out/report.json || kill -SEGV $$')
    [failure] = campaign(shell(script), "--runs", 2, "--jobs", 2, "--corpus", "corpus", "--reduce-time", 0)
    assert (failure["origin"], failure["count"]) == ("corpus/slow.dat", 2)


def test_without_a_placeholder_the_model_is_on_standard_input():
    [failure] = campaign(PYTHON_LOADER[:-1], "--runs", 50, "--reduce-time", 0, faults="crlf")
    assert failure["command"].endswith(" < out/" + failure["input"])
    assert "carriage return" in reproduce(failure, "crlf").stderr


def test_the_users_sanitizer_settings_win_and_a_reproduction_has_those_it_needs():
    Path("huge.c").write_text("#include <stdlib.h>\nint main(void) { char* volatile p = malloc(300 << 20); *p = 1; "
                              "free(p); }\n")
    subprocess.run([os.environ["CC"], "-g", "-fsanitize=address", "huge.c", "-o", "huge"], check=True)
    options = ["--runs", 1, "--reduce-time", 0, "--memory", 200]
    [failure] = campaign(["./huge", "@@"], *options)
    assert failure["command"].startswith("ASAN_OPTIONS=") and "SEGV" in reproduce(failure).stderr
    assert campaign(["./huge", "@@"], *options, ASAN_OPTIONS="max_allocation_size_mb=1000") == []


def test_an_exception_can_be_named_as_a_refusal():
    options = ["--runs", 20, "--reduce-time", 0]
    assert campaign(PYTHON_LOADER, *options, faults="uncaught-refusal")
    assert campaign(PYTHON_LOADER, *options, "--refusal", "^ModelError", faults="uncaught-refusal") == []


def test_reduce_keeps_counts_references_and_the_failure():
    Path("big.dat").write_text(PADDLE.replace("\n6 0 0 6", "\n6 0 0 8"))
    result = datfuzz("reduce", "big.dat", "--out", "small.dat", "--", *C_LOADER, faults="point-one-past,flat-grid")
    assert result.returncode == 0 and "weldAndShade" in result.stdout
    assert Path("small.dat").read_text() == "0.5\n0 1 1\n0 0 0 0\n0 -1 0 1 0 0 0 0 0 0 0 0\n"


@pytest.mark.parametrize("name", ["level.DAT", "da39a3ee5e6b", "default/queue/id:000001,op:havoc.1", "a.txt"])
def test_a_corpus_is_tried_whatever_its_names(name):
    Path("corpus", name).parent.mkdir(parents=True)
    Path("corpus", name).write_text(PADDLE.replace("paddle", "granite"))
    Path("corpus/NOTES.md").write_text("granite")
    [failure] = campaign(shell('! grep -q granite "$1" || kill -SEGV $$'), "--runs", 2, "--corpus", "corpus")
    assert failure["cause"].startswith("SIGSEGV") and failure["origin"] == "corpus/" + name
    assert rows("out/" + failure["input"]) == [["0.5"], ["1", "0", "0"], ["granite"]]


def test_a_dictionarys_words_reach_names_and_numbers():
    Path("words").write_bytes(b'\xef\xbb\xbf# ours\r\nsuffix="_\\x71zx"\r\n"31337"\r\n')
    loader = shell('grep -q _qzx.bmp "$1" && kill -SEGV $$; grep -q " 31337 " "$1" && kill -ABRT $$; exit 0')
    failures = campaign(loader, "--runs", 6, "--dict", "words", "--reduce-time", 0)
    assert [failure["cause"][:7] for failure in failures if failure["kind"] == "crash"] == ["SIGSEGV", "SIGABRT"]


def test_a_loaders_own_words_reach_names():
    Path("loader.py").write_text("import sys\n"
                                 "assert '_qzx' + '.bmp' not in open(sys.argv[1], errors='replace').read()\n")
    failures = campaign([*PYTHON_LOADER[:-2], "loader.py", "@@"], "--runs", 40, "--reduce-time", 0)
    [crash] = [failure for failure in failures if failure["kind"] == "crash"]
    assert crash["origin"].startswith("names with '_qzx'")


def test_sarif_has_the_loaders_source_line(monkeypatch, tmp_path):
    monkeypatch.chdir(Path(__file__).parents[2])
    datfuzz("run", "--out", tmp_path / "out", "--runs", 10, "--sarif", tmp_path / "out.sarif", "--", *C_LOADER,
            faults="long-name")
    [result] = json.loads((tmp_path / "out.sarif").read_text())["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    line = Path(place["artifactLocation"]["uri"]).read_text().splitlines()[place["region"]["startLine"] - 1]
    assert result["ruleId"] == "crash" and "strcpy(" in line and not place["artifactLocation"]["uri"].startswith("/")


def test_hangs_leave_no_child_behind():
    script = "sleep 1000 & echo $! >>pids; setsid sleep 1000 & echo $! $$ >>pids; wait"
    # A slow machine may need longer to start the children.
    for timeout in 0.2, 2, 20:
        [failure] = campaign(shell(script), "--runs", 1, "--timeout", timeout, "--reduce-time", 0)
        if Path("pids").exists() and len(Path("pids").read_text().split()) >= 3:
            break
    assert failure["kind"] == "hang"
    assert Path("pids").read_text() and living("pids") == []


def test_memory_is_limited():
    hog = [sys.executable, "-c", "import time; kept = b'x' * (200 << 20); time.sleep(1000)", "@@"]
    [failure] = campaign(hog, "--runs", 1, "--memory", 100, "--reduce-time", 0)
    assert (failure["kind"], failure["cause"]) == ("crash", "more than 100 MB of memory")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_keeps_what_was_found(stop, tmp_path):
    script = '[ -d out/failures ] || kill -ABRT $$; echo $$ >>pids; exec sleep 1000'
    command = [DATFUZZ, "run", "--out", "out", "--jobs", "1", "--runs", "2", "--timeout", "3600", "--", *shell(script)]
    process = subprocess.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path)})
    wait_until(lambda: Path("pids").exists() and living("pids"))
    process.send_signal(stop)
    assert process.wait() == (1 if stop == signal.SIGINT else -stop)
    wait_until(lambda: living("pids") == [])
    [failure] = report()["failures"]
    assert "SIGABRT" in failure["cause"] and Path("out", failure["input"]).exists()
    # The next run clears away the inputs that a killed one left.
    assert len(list(Path().glob("neurosis-inputs-*"))) == (stop == signal.SIGKILL)
    assert campaign(shell("true"), "--runs", 0, TMPDIR=str(tmp_path)) == []
    assert list(Path().glob("neurosis-inputs-*")) == []


def test_a_loaders_words_stay_text():
    script = r'printf "\033[2J<a>&\377 ##[x]\n" >&2; kill -ABRT $$'
    result = datfuzz("run", "--out", "o'ut $x", "--runs", 1, "--junit", "junit.xml", "--", *shell(script), "\x1b")
    assert result.returncode == 1
    assert not re.search(r"\x1b|##\[", result.stdout + result.stderr)
    assert "<a>&" in ElementTree.parse("junit.xml").find(".//failure").get("message")
    [failure] = json.loads(Path("o'ut $x/report.json").read_text())["failures"]
    words = subprocess.check_output(["bash", "-c", "printf '%s\\n' " + failure["command"]], text=True)
    assert words.splitlines()[-2:] == ["o'ut $x/" + failure["input"], "\x1b"]


@pytest.mark.parametrize("arguments, reason", [
    (["run", "--out", "out", "--", "./absent", "@@"], "cannot start the loader './absent'"),
    (["run", "--out", "out", "--", *shell("echo no licence >&2; exit 3")], "no licence"),
    (["run", "--out", "out", "--", sys.executable, "-c", "import absent_module", "@@"], "absent_module"),
    (["run", "--out", "out", "--", "false"], "no @@"),
    (["run", "--out", "out", "--"], "@@"),
    (["run", "--out", "out", "--runs", "0", "--", "true", "@@"], "no campaign in 'out'"),
    (["run", "--out", "out", "--runs", "0", "--known", ".", "--", "true", "@@"], "no campaign in 'out'"),
    (["run", "--out", "out", "--", C_LOADER[0]], "add --persistent"),
    (["run", "--out", "out", "--dict", "wide.dict", "--", "true", "@@"], "UTF-16"),
    (["run", "--out", "out", "--persistent", "--", "true"], "no answer"),
    (["run", "--out", "out", "--persistent", "--", "true", "@@"], "leave out @@"),
    (["run", "--out", "out", "--shard", "0/2", "--", "true", "@@"], "--shard"),
    (["run", "--out", "out", "--dict", "good.dat", "--", "true", "@@"], "good.dat:1"),
    (["run", "--out", "out", "--known", "absent", "--", "true", "@@"], "absent"),
    (["run", "--out", "out", "--sarif", "absent/a.sarif", "--", "true", "@@"], "absent"),
    (["reduce", "good.dat", "--out", "./good.dat", "--", "true", "@@"], "would replace"),
    (["accept", "good.dat"], "failures/"),
    (["run", "--out", "out", "true", "@@"], "put -- before"),
    (["run", "--out", "out", "--compare", "--", "true", "@@"], "printed no model"),
    (["run", "--out", "out", "--refusal", "(", "--", "true", "@@"], "regular expression"),
    (["run", "--out", "out", "--jobs", "0", "--", "true", "@@"], "--jobs"),
    (["run", "--out", "out", "--runs", "-1", "--", "true", "@@"], "--runs"),
    (["run", "--out", "out", "--corpus", "absent", "--", "true", "@@"], "absent"),
    (["run", "--out", "newer", "--", "true", "@@"], "newer/report.json"),
    (["run", "--out", "good.dat/out", "--", "true", "@@"], "good.dat/out"),
    (["reduce", "good.dat", "--out", "out", "--", "true", "@@"], "nothing to reduce"),
    (["reduce", "absent.dat", "--out", "out", "--", "true", "@@"], "absent.dat"),
    (["generate", "good.dat"], "good.dat"),
    ([], "generate"),
])
def test_a_job_that_cannot_be_done_is_exit_2(arguments, reason):
    Path("good.dat").write_text(PADDLE)
    Path("wide.dict").write_text('"word"', encoding="utf-16")
    Path("newer").mkdir()
    Path("newer/report.json").write_text('{"version": 2, "failures": []}')
    result = datfuzz(*arguments)
    assert result.returncode == 2 and reason in result.stderr
    assert not Path("out").exists()


def test_help_and_version():
    assert re.fullmatch(r"datfuzz \d+\.\d+\.\d+\n", datfuzz("--version").stdout)
    assert "-- COMMAND... @@" in datfuzz("run", "--help").stdout
