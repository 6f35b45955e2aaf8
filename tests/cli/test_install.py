"""The packages, unpacked elsewhere, and the libraries as another project takes them."""
import json
import os
import shutil
import subprocess

import pytest
from checkout import publish
from conftest import BROKEN, PADDLE, ROOT, bmp

BUILD = os.environ["DATLINT_BUILD"]
WITHOUT_IMAGES = "-DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_JPEG=ON"


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of("cpack", "--config", f"{BUILD}/CPackConfig.cmake", "-B", folder)
    output_of("dpkg-deb", "--extract", *folder.glob("*.deb"), folder / "deb")
    (folder / "tar").mkdir()
    output_of("tar", "-xf", *folder.glob("*.tar.gz"), "-C", folder / "tar", "--strip-components=1")
    shutil.rmtree(folder / "_CPack_Packages")
    return folder


@pytest.mark.parametrize("prefix, manual, zsh", [("deb/usr", "datlint.1.gz", "vendor-completions"),
                                                 ("tar", "datlint.1", "site-functions")])
def test_a_package_works_by_itself(tree, packages, prefix, manual, zsh):
    prefix = packages / prefix
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp()}).env = {}
    assert tree.run(prefix / "bin/datlint", "check").returncode == 0
    done = tree.write({"b.dat": BROKEN}).run(prefix / "bin/datlint", "check")
    assert done.returncode == 1 and b"b.dat:18:11" in done.stdout
    assert tree.run(prefix / "bin/datfuzz", "generate", "made", "--count", "3").returncode == 0
    assert "install-hook" in output_of("man", "-l", prefix / "share/man/man1" / manual)
    for script in ("bash-completion/completions/datlint", f"zsh/{zsh}/_datlint",
                   "fish/vendor_completions.d/datlint.fish"):
        assert "install-hook" in (prefix / "share" / script).read_text()
    assert "textureDirs" in json.loads((prefix / "share/datlint/datlint.schema.json").read_text())["properties"]
    assert (prefix / "share/doc/datlint/LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    notices = prefix / "share/doc/datlint/notices"
    assert all(words in (notices / "README.txt").read_text() for words in ("Independent JPEG Group", "GNU C Library"))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in (notices / "licence-LGPL-2.1.txt").read_text()
    # Nothing can need the checkout, since nothing says where it is.
    needed = [*prefix.glob("bin/*"), *prefix.rglob("*.cmake")]
    assert not [path for path in needed for folder in (ROOT, BUILD) if f"{folder}/".encode() in path.read_bytes()]


def test_the_deb_names_what_it_needs(packages):
    deb, = packages.glob("*.deb")
    assert "libc6" in output_of("dpkg-deb", "--field", deb, "Depends")
    assert output_of("dpkg-deb", "--field", deb, "Recommends") == "git\n"


def configure(tree, consumer, *options):
    return tree.run("cmake", "-G", "Ninja", "-S", ROOT / "tests/consumer" / consumer, "-B", ".", *options)


def build_and_use(tree, consumer, *options):
    done = configure(tree, consumer, *options)
    assert done.returncode == 0, done.stderr
    output_of("cmake", "--build", tree.path, "--target", "count_triangles", "--parallel", "2")
    assert tree.run("./count_triangles", input=PADDLE).stdout == b"10 triangles\n"
    assert tree.run("./count_triangles", input=BROKEN).returncode == 1


def test_find_package(tree, packages):
    build_and_use(tree, "installed", f"-DCMAKE_PREFIX_PATH={packages}/deb/usr", "-DCOMPONENTS=model;rules")
    output_of("cmake", "--build", tree.path)
    assert tree.run("./list_findings", input=BROKEN).stdout.split() == [b"texture-missing", b"point-reference"]


def test_only_the_rules_need_the_image_libraries(tree, packages):
    build_and_use(tree, "installed", f"-DCMAKE_PREFIX_PATH={packages}/tar", *WITHOUT_IMAGES)
    done = configure(tree, "installed", "-DCOMPONENTS=rules")
    assert done.returncode != 0 and b"libpng-dev" in done.stderr


def test_fetch_content_brings_only_the_libraries(tree, tmp_path_factory):
    url = publish(tmp_path_factory.mktemp("datlint"))
    build_and_use(tree, "fetched", f"-DURL={url}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    commands = json.loads((tree / "compile_commands.json").read_text())
    own, = [entry["command"] for entry in commands if entry["file"].endswith("count_triangles.cpp")]
    assert [word for word in own.split() if word.startswith(("-W", "-O", "-f", "-D"))] == []
    assert all(any(name in entry["command"] for name in ("count_triangles", "neurosis_model", "neurosis_rules"))
               for entry in commands)
    output_of("cmake", "--install", tree.path, "--prefix", tree / "prefix")
    assert not (tree / "prefix").exists()
    assert configure(tree, "fetched", "-DNEUROSIS_RULES=OFF", *WITHOUT_IMAGES).returncode == 0
