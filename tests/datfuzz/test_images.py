"""Images go wherever their model goes."""
from pathlib import Path

from conftest import PADDLE, campaign, datfuzz, reproduce, shell

# It crashes on a marked image, wherever the model's one texture name leads.
MARKED = shell('grep -qs marked "${1%/*}/$(grep bmp "$1")" && kill -SEGV $$; exit 0')


def level(name="art/oak.bmp"):
    Path("game/models/art").mkdir(parents=True)
    Path("game/models/level.dat").write_text(PADDLE.replace("paddle.bmp", name))
    Path("game/models", name).write_text("BM marked")


def test_a_corpus_brings_its_images_to_the_failure_and_its_replay():
    level("../oak.bmp")
    [failure] = campaign(MARKED, "--runs", 1, "--corpus", "game")
    assert Path("out", failure["input"]).with_name("..").joinpath("oak.bmp").read_text() == "BM marked"
    assert reproduce(failure).returncode != 0
    assert campaign(shell("true"), "--runs", 0) == []
    assert list(Path("out/failures").glob("crash*")) == []
    assert len(campaign(MARKED, "--runs", 0)) == 1


def test_reduce_takes_the_image_along_and_replaces_no_other():
    level()
    assert datfuzz("reduce", "game/models/level.dat", "--out", "./small.dat", "--", *MARKED).returncode == 0
    assert Path("small.dat").read_text().split() == ["0.5", "1", "0", "0", "art/oak.bmp"]
    assert Path("art/oak.bmp").read_text() == "BM marked"
    Path("art/oak.bmp").write_text("mine")
    assert "small.dat.files/model.dat" in datfuzz("reduce", "game/models/level.dat", "--out", "small.dat", "--",
                                                  *MARKED).stdout
    assert Path("art/oak.bmp").read_text() == "mine"
    assert Path("small.dat.files/art/oak.bmp").read_text() == "BM marked"


def test_a_model_brings_no_other_file_along():
    level()
    Path("game/models/level.dat").write_text("0.5\n2 0 0\n../notes\nlink.bmp\n")
    Path("game/notes").write_text("private")
    Path("game/models/link.bmp").symlink_to("../notes")
    leaking = shell('! grep -qs private "${1%/*}/link.bmp" "${1%/*}/../notes" || kill -ABRT $$')
    assert campaign(leaking, "--runs", 1, "--corpus", "game/models") == []


def test_generated_images_vary():
    loader = shell('od -An -tu1 -j28 -N1 "${1%/*}/$(grep -m1 bmp "$1")" | grep -qw 8 && kill -SEGV $$; exit 0')
    failures = campaign(loader, "--runs", 100, "--reduce-time", 0)
    [crash] = [failure for failure in failures if failure["kind"] == "crash"]
    assert "8-bit BMP" in crash["origin"] and reproduce(crash).returncode != 0
