"""The extension in real VS Code."""
import json

from selenium.webdriver import Keys

from conftest import BROKEN, PADDLE, ROOT, bmp, with_line
from editor_setup import documented
from vs_code import vs_code

LIGHTHOUSE = {name: (ROOT / "examples" / name).read_bytes() for name in ("lighthouse.dat", "lighthouse.png")}
ERROR, CHOSEN = (245, 40, 63), (22, 115, 255)


def test_a_slip_is_marked_in_the_text_and_on_the_model_and_fixed(tree):
    tree.write({**LIGHTHOUSE, "save.dat": b"level 3\n", "version.txt": b"0.5\n"}).commit()
    with vs_code(tree, "--disable-workspace-trust") as code:
        code.open("lighthouse.dat")
        code.await_text("[id='status.editor.mode']", "Neurosis model")
        code.await_problems(0, 5)
        for other in "save.dat", "version.txt":
            code.open(other)
            code.await_text("[id='status.editor.mode']", "Plain Text")
        code.open("lighthouse.dat")
        code.press("b", holding=[Keys.CONTROL])
        code.click("[aria-label^='Open 3D Preview']")
        with code.preview():
            code.await_text(".keys", "chosen")
        assert code.pixels(CHOSEN) == 0
        unmarked = code.pixels(ERROR)

        # The cursor lights its triangle.
        code.go_to(393, 15)
        with code.preview():
            code.await_text(".picked", "Triangle 159")
        code.until(lambda: code.pixels(CHOSEN) > 20)

        # A wrong corner, which only the last commit gives away.
        code.press(Keys.DELETE, "6")
        code.await_problems(1, 0)
        code.until(lambda: code.all(".squiggly-error"))
        with code.preview():
            code.await_text(".picked", "torn-surface")
        code.await_hover("torn-surface")
        code.shoot("slip")
        code.press(Keys.ESCAPE)
        code.go_to(1, 1)
        code.until(lambda: code.pixels(ERROR) > unmarked + 50)
        code.shoot("marked")
        code.quick(">File: Revert File", "Revert File")
        code.await_problems(0, 5)

        # A lost decimal point has a fix.
        code.go_to(9, 4)
        code.press(Keys.DELETE)
        code.await_problems(1, 0)
        code.choose_action("Fix (unsafe)")
        code.await_problems(0, 5)
        code.press("s", holding=[Keys.CONTROL])
        code.until(lambda: not code.all(".tab.dirty"))
        assert (tree / "lighthouse.dat").read_bytes() == LIGHTHOUSE["lighthouse.dat"]

        code.choose_action("Insert a point before")
        code.await_problems(0, 6)
        code.await_text(".view-lines", "1 227 416")

        # A click on the model leads to the line of what was clicked.
        with code.preview():
            lit = code.until(lambda: code.text(".picked .number"))
            code.click("canvas")
            code.until(lambda: code.text(".picked .number") not in ("", lit))
            line = code.text(".picked .number")
        code.shoot("clicked")
        code.until(lambda: code.text(".line-numbers.active-line-number") == line)


def test_an_untrusted_workspace_is_served_but_runs_no_program_of_its_own(tree):
    ran = tree / "../ran"
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp()}).commit().write({
        "a.dat": BROKEN, "program": f"#!/bin/sh\necho $1 >> {ran}\ncat\n".encode(),
        ".vscode/settings.json": {"datlint.path": str(tree / "program")}, ".gitattributes": b"*.dat filter=own\n"})
    (tree / "program").chmod(0o755)
    tree.git("config", "filter.own.clean", "./program filter")
    # So long that it is coloured only where it is in view.
    tree.write({"long.dat": with_line(PADDLE, 3, b"1 8 9").replace(b".000000", b"") + b"\n" * 3000})
    with vs_code(tree, settings=json.loads(b"{%s}" % documented("json"))) as code:
        code.await_text(".statusbar", "Restricted Mode")
        code.open("long.dat")
        code.await_problems(1, 0)
        code.until(lambda: len({each.get_attribute("class") for each in code.all(".view-line span span")[:12]}) > 4)
        code.press("s", holding=[Keys.CONTROL])
        code.until(lambda: (tree / "long.dat").read_bytes() == PADDLE)
        code.await_problems(0, 0)

        code.open("a.dat")
        code.await_problems(1, 0)
        assert not ran.exists()

        code.quick(">Workspaces: Manage Workspace Trust", "Manage Workspace Trust")
        code.click(".monaco-button", "Trust")
        code.until(ran.exists)
        assert set(ran.read_text().split()) == {"filter"}
