"""A campaign's folder over several runs."""
import json
import shutil
from pathlib import Path

from conftest import DATFUZZ, HERE, PYTHON_LOADER, campaign, datfuzz, report, shell

# It notes each input but the large ones, since one of those measures the loader's pace in every run.
NOTING = [*shell('test $(wc -c <"$1") -gt 30000 || cat "${1%/*}"/*.??? | cksum >>seen; shift; exec "$@"'),
          *PYTHON_LOADER]


def inputs_of(*options, out="out"):
    """The sums of a run's inputs, after the example that every run begins with."""
    Path("seen").write_text("")
    assert datfuzz("run", "--out", out, "--jobs", 1, *options, "--", *NOTING).returncode == 0
    return Path("seen").read_text().splitlines()[1:]


def test_a_run_goes_on_where_the_last_stopped():
    whole = inputs_of("--runs", 12, out="whole")
    assert len(set(whole)) > 8
    first = inputs_of("--runs", 5)
    # Another seed starts at its own beginning, and leaves the place of the first.
    assert inputs_of("--runs", 1, "--seed", 5) == whole[:1]
    assert first + inputs_of("--runs", 7) == whole


def test_shards_share_out_the_inputs():
    shares = [set(inputs_of("--runs", 6, "--shard", f"{number}/2", out=f"out{number}")) for number in (1, 2)]
    assert min(map(len, shares)) > 3 and not shares[0] & shares[1]
    assert shares[0] | shares[1] <= set(inputs_of("--runs", 20))


def test_inputs_that_a_mended_fault_stopped_are_run_again():
    hidden = 'grep -q "^0 0 0$" "$1" && kill -ABRT $$; exit 0'
    # The first fault stops every input but the example, and its own input is another than the one with no records.
    campaign(shell('grep -q "^1 8 10$" "$1" || kill -SEGV $$'), "--runs", 50, "--reduce-time", 0)
    failures = campaign(shell(hidden), "--runs", 50, "--reduce-time", 0)
    assert [failure["origin"] for failure in failures if "SIGABRT" in failure["cause"]] == [
        "no triangles; no points; no textures"]


def test_a_folder_of_the_first_release_replays_and_resumes():
    shutil.copytree(HERE / "campaign-0.1.0", "out")
    [failure] = campaign(PYTHON_LOADER, "--runs", 0, faults="far-reference")
    assert "IndexError" in failure["cause"] and failure["reduced"]
    assert failure["origin"] == json.loads((HERE / "campaign-0.1.0/report.json").read_text())["failures"][0]["origin"]
    # Only its earlier/ holds this one.
    assert [failure["kind"] for failure in campaign(PYTHON_LOADER, "--runs", 0, faults="crlf")] == ["rejects-valid"]
    assert campaign(PYTHON_LOADER, "--runs", 8) == []
    assert "going on after" in datfuzz("run", "--out", "out", "--runs", 8, "--", *PYTHON_LOADER).stderr


def test_a_known_failure_fails_no_run_though_its_line_moves():
    loader = [*PYTHON_LOADER[:-2], shutil.copy(PYTHON_LOADER[-2], "loader.py"), "@@"]
    [failure] = campaign(loader, "--runs", 20, faults="far-reference")
    assert datfuzz("accept", "out/failures/paddle.bmp").returncode == 2
    assert datfuzz("accept", "out/failures/paddle.bmp", "out/" + failure["input"], "--known", "known").returncode == 0
    Path("loader.py").write_text("\n\n" + Path("loader.py").read_text())
    shutil.rmtree("out")
    assert campaign(loader, "--runs", 20, "--known", "known", faults="far-reference") == []
    assert len(report()["known"]) == 1 and report()["known"][0]["count"] > 1
    # Its input fails in another way, which nobody has accepted.
    assert campaign(shell('grep -q "^1 8 10$" "$1" || kill -SEGV $$'), "--runs", 0, "--known", "known")


def test_a_folder_takes_one_run_at_a_time():
    inner = f"test ! -d out || {DATFUZZ} run --out out --runs 1 -- true @@ 2>refusal; exit 0"
    assert campaign(shell(inner), "--runs", 1) == []
    assert "another datfuzz is running in 'out'" in Path("refusal").read_text()
