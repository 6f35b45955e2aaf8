"""`datlint server`, driven through the protocol. Lines count from 0 here: points from 6, triangles from 15."""
import json
import random
import re
import shutil
import zlib

import pytest
from conftest import BROKEN, DATLINT, PADDLE, TILED, bmp, with_field, with_line
from lsp_client import Client, Document, frame, position, span

RESOLVING = {"textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}},
             "workspace": {"workspaceEdit": {"documentChanges": True}}}
MISCOUNTED = with_line(PADDLE, 3, b"1 8 9")
SPARE_POINTS = with_line(with_line(PADDLE, 15, b"8 0 0 1", b"9 0 0 2", b""), 3, b"1 10 10")
TORN = with_field(PADDLE, 18, 5, b"5")


class Editor:
    def __init__(self, tree):
        self.tree = tree.write({"paddle.bmp": bmp(8, 4), "a.dat": PADDLE})
        self.client = Client(DATLINT, tree.env)
        self.capabilities = None

    def start(self, capabilities=None, **params):
        self.capabilities = self.client.initialize(self.tree.path, capabilities, **params)
        return self

    def open(self, text=PADDLE, name="a.dat"):
        if not self.capabilities:
            self.start()
        return Document(self.client, (self.tree / name).as_uri(), text.decode())


@pytest.fixture
def editor(tree):
    editor = Editor(tree)
    yield editor
    editor.client.close()


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def await_codes(document, expected):
    """A file that is being written may be seen half done, so other findings may come first."""
    while codes(document.next_diagnostics()) != expected:
        pass


def applied(text, edits):
    """For ASCII text."""
    starts = [0] + [match.end() for match in re.finditer(rb"\r\n|\r|\n", text)]
    for edit in reversed(edits):
        start, end = (starts[edit["range"][side]["line"]] + edit["range"][side]["character"]
                      for side in ("start", "end"))
        text = text[:start] + edit["newText"].encode() + text[end:]
    return text


def actions(document, where, **context):
    offered = document.ask("textDocument/codeAction", range=where, context={"diagnostics": [], **context})
    return {action["title"]: action for action in offered}


def result_of(action, text):
    (edits,) = action["edit"]["changes"].values()
    return applied(text, edits)


def hover(document, line, character):
    answer = document.ask("textDocument/hover", position=position(line, character))
    return answer and answer["contents"]["value"]


@pytest.mark.parametrize("text", [PADDLE, BROKEN, TILED, SPARE_POINTS, PADDLE.replace(b"paddle", b"gone"), b"", b"a\nb",
                                  with_field(PADDLE, 25, slice(3, 6), [b"7", b"6", b"4"]).replace(b"\n", b"\r\n")])
def test_diagnostics_are_those_of_check(editor, text):
    def range_of(place):
        return span(place["line"] - 1, place["column"] - 1, place["endColumn"] - 1, place["endLine"] - 1)

    (file,) = editor.tree.report("--stdin-filename", "a.dat", "--max-per-rule", "0", input=text)["files"]
    assert [(found["code"], found["severity"], found["range"], found["message"].split("\n")[0],
             [(each["location"]["range"], each["message"]) for each in found.get("relatedInformation", [])])
            for found in editor.open(text).diagnostics] == [
        (found["rule"], ["error", "warning", "note"].index(found["severity"]) + 1, range_of(found), found["message"],
         [(range_of(each), each["message"]) for each in found["related"]]) for found in file["findings"]]
    assert bool(file["findings"]) == (text != PADDLE)


def test_a_slip_is_marked_as_it_is_typed_and_cleared_when_undone_or_closed(editor):
    model = editor.open()
    (found,) = model.type(span(17, 10, 11), "8")
    assert (found["code"], found["range"]) == ("point-reference", span(17, 10, 11))
    assert model.type(span(17, 10, 11), "7") == []
    assert codes(model.change({"text": BROKEN.decode()})) == ["point-reference"]
    editor.client.notify("textDocument/didClose", {"textDocument": {"uri": model.uri}})
    assert editor.client.diagnostics(model.uri, None) == []


def test_the_text_follows_any_edits(editor):
    """After random edits, and the reverse of each, the model is whole again."""
    chance, text, changes, undoing = random.Random(1), PADDLE.decode(), [], []

    def place(whole, offset):
        lines = re.split(r"\r\n|\r|\n", whole[:offset])
        return position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    while len(changes) < 400:
        start = chance.randrange(len(text) + 1)
        end = min(len(text), start + chance.choice([0, 1, 3, 30]))
        new = "".join(chance.choices(["\n", "\r", "\r\n", "é", "😀", "7 ", ""], k=chance.randrange(8)))
        after = text[:start] + new + text[end:]
        cuts = (text, start), (text, end), (after, start), (after, start + len(new))
        if all(whole[max(at - 1, 0):at + 1] != "\r\n" for whole, at in cuts):
            changes.append({"range": {"start": place(text, start), "end": place(text, end)}, "text": new})
            undoing.append({"range": {"start": place(after, start), "end": place(after, start + len(new))},
                            "text": text[start:end]})
            text = after
    model = editor.open()
    assert model.change(*changes) != []
    assert model.change(*reversed(undoing)) == []
    assert model.ask("textDocument/formatting") == []


@pytest.mark.parametrize("offered, chosen, width", [([], "utf-16", 7), (["utf-16", "utf-8"], "utf-8", 10),
                                                    (["utf-32", "utf-16"], "utf-32", 6)])
def test_positions_count_the_agreed_units(editor, offered, chosen, width):
    editor.start({"general": {"positionEncodings": offered}})
    assert editor.capabilities["positionEncoding"] == chosen
    model = editor.open(PADDLE.replace(b"paddle", "é😀".encode()))
    assert model.diagnostics[0]["range"] == span(4, 0, width)
    assert model.type(span(4, 0, width - 4), "paddle") == []


def test_findings_past_the_limit_are_counted(editor):
    points = [b"%d 0 0 %r" % (8 + index, index / 100) for index in range(130)]
    found = editor.open(with_line(with_line(PADDLE, 15, *points), 3, b"1 138 10")).diagnostics
    assert codes(found) == ["unused-point"] * 100
    assert found[-1]["message"].endswith("and 30 more of unused-point, not marked in the text")


def test_settings_baseline_and_textures_are_followed_without_the_clients_help(editor):
    tree = editor.tree.write({"a.dat": SPARE_POINTS})
    model = editor.open(SPARE_POINTS)
    assert codes(model.diagnostics) == ["unused-point"] * 2
    tree.write({"datlint.json": b'{"rules": {'})
    await_codes(model, [None])
    assert model.diagnostics[0]["message"].startswith("datlint.json:1:")
    assert codes(model.change({"text": BROKEN.decode()})) == [None, "point-reference"]
    tree.write({"datlint.json": {"baseline": "baseline.json"}})
    model.change({"text": SPARE_POINTS.decode()})
    assert tree.datlint("check", "--update-baseline").returncode == 0
    (tree / "paddle.bmp").write_bytes(bmp()[:60])
    await_codes(model, ["texture-invalid"])
    (tree / "paddle.bmp").unlink()
    await_codes(model, ["texture-missing"])
    tree.write({"datlint.json": {"exclude": ["a.dat"]}})
    await_codes(model, [])


def test_edits_are_judged_against_head_as_it_moves(editor):
    tree = editor.tree.commit()
    model = editor.open()
    (found,) = model.type(span(17, 10, 11), "5")
    assert (found["code"], found["range"]) == ("torn-surface", span(17, 10, 11))
    without_history = [finding.split()[1] for finding in tree.write({"a.dat": TORN}).found()["a.dat"]]
    tree.commit()
    await_codes(model, without_history)
    tree.git("reset", "-q", "--soft", "HEAD~")
    await_codes(model, ["torn-surface"])


def test_the_first_commit_is_noticed_and_so_is_one_in_a_linked_work_tree(editor):
    tree = editor.tree
    tree.git("init", "-q")
    model = editor.open(TORN)
    assert model.diagnostics == []
    tree.commit()
    await_codes(model, ["torn-surface"])
    tree.git("worktree", "add", "-q", "--detach", "../linked")
    linked = editor.open(TORN, "../linked/a.dat")
    assert codes(linked.diagnostics) == ["torn-surface"]
    tree.write({"../linked/a.dat": TORN}).git("commit", "-qam", "torn", cwd="../linked")
    await_codes(linked, [])


def test_history_is_found_for_a_renamed_model_and_through_a_linked_folder(editor):
    tree = editor.tree.write({"parts/b.dat": PADDLE, "parts/paddle.bmp": bmp(), "more/paddle.bmp": bmp()}).commit()
    editor.open()
    tree.git("mv", "parts/b.dat", "more/c.dat")
    assert codes(editor.open(TORN, "more/c.dat").diagnostics) == ["torn-surface"]
    (tree.path.parent / "link").symlink_to(tree.path)
    assert codes(editor.open(TORN, "../link/a.dat").diagnostics) == ["torn-surface"]


@pytest.mark.parametrize("history", [True, False])
def test_git_is_not_run_if_the_client_forbids_it(tree, history):
    tree.write({"bin/git": f'#!/bin/sh\n: > "{tree / "ran"}"\nexec {shutil.which("git")} "$@"\n'.encode()})
    (tree / "bin/git").chmod(0o755)
    tree.write({"a.dat": PADDLE, "datlint.json": {}}).commit().env["PATH"] = str(tree / "bin")
    editor = Editor(tree).start(initializationOptions={"history": history})
    assert ("torn-surface" in codes(editor.open(TORN).diagnostics)) == history
    editor.client.close()
    assert (tree / "ran").exists() == history


def test_without_git_models_are_checked_and_the_user_is_told_once(tree):
    tree.write({"a.dat": PADDLE}).commit().env["PATH"] = str(tree.path)
    editor = Editor(tree)
    assert codes(editor.open().type(span(17, 10, 11), "8")) == ["point-reference"]
    (told,) = editor.client.passed
    assert "not judged against the last commit: cannot run git" in told["params"]["message"]
    editor.client.close()


@pytest.mark.parametrize("uri", ["file://{root}/my%20m%C3%B6dels/a.dat", "file://localhost{root}/my mödels/a.dat",
                                 "file:{root}/my%20m%c3%b6dels/not-saved.dat"])
def test_uris_are_decoded(editor, uri):
    editor.start().tree.write({"my mödels/skin.bmp": bmp()})
    text = PADDLE.decode().replace("paddle", "skin")
    assert Document(editor.client, uri.format(root=editor.tree.path), text).diagnostics == []


def test_text_that_is_no_file_stands_in_the_workspace(editor):
    assert codes(Document(editor.start().client, "untitled:1", BROKEN.decode()).diagnostics) == ["point-reference"]


def test_a_safe_fix_is_one_small_edit(editor):
    model = editor.open(MISCOUNTED)
    (fix,) = actions(model, span(2, 0, 0)).values()
    assert (fix["title"][:5], fix["isPreferred"], fix["diagnostics"]) == ("Fix: ", True, model.diagnostics)
    assert fix["edit"]["changes"] == {model.uri: [{"range": span(2, 4, 5), "newText": "10"}]}
    (on_saving,) = actions(model, span(20, 0, 0), only=["source.fixAll"]).values()
    assert result_of(on_saving, MISCOUNTED) == PADDLE


def test_unsafe_fixes_say_so_and_are_never_applied_on_saving(editor):
    model = editor.open(SPARE_POINTS)
    one, every = actions(model, span(14, 3, 3), triggerKind=2).values()
    assert one["title"] == "Fix (unsafe): no triangle uses point 8" and not one["isPreferred"]
    assert result_of(one, SPARE_POINTS) == with_line(with_line(PADDLE, 15, b"8 0 0 2", b""), 3, b"1 9 10")
    assert (every["title"], result_of(every, SPARE_POINTS)) == ("Fix all in this file (unsafe)", PADDLE)
    assert actions(model, span(14, 3, 3), only=["source"]) == {}


def test_an_edit_is_worked_out_when_chosen_and_only_for_the_text_it_was_offered_for(editor):
    model = editor.start(RESOLVING).open(MISCOUNTED)
    (fix,) = actions(model, span(2, 0, 0)).values()
    assert "edit" not in fix
    (change,) = editor.client.request("codeAction/resolve", fix)["edit"]["documentChanges"]
    assert (change["textDocument"]["version"], applied(MISCOUNTED, change["edits"])) == (1, PADDLE)
    model.type(span(1, 0, 0), " ")
    assert editor.client.call("codeAction/resolve", fix)["error"]["code"] == -32801


def test_a_fix_that_would_add_an_error_is_refused_with_the_reason(editor):
    editor.start(RESOLVING).tree.write({"datlint.json": {"rules": {"empty-model": "error"}}})
    model = editor.open(b"0.5\n0 3 1\n0 0 0 0\n1 1 0 0\n2 2 0 0\n0 -1 0 0 1 2 0 0 0 0 0 0\n")
    (fix,) = actions(model, span(5, 0, 0), only=["quickfix"]).values()
    assert "held back" in editor.client.call("codeAction/resolve", fix)["error"]["message"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_inserting_keeps_what_is_drawn_and_deleting_undoes_it(editor, ending):
    text = PADDLE.replace(b"\n", ending)
    model = editor.open(text)
    for line, title, new_line, name in [(8, "Insert a point before point 2", 8, "point 2"),
                                        (13, "Insert a point after point 7", 14, "point 8"),
                                        (4, "Insert a texture before texture 0", 4, "texture 0"),
                                        (2, "Add texture 1", 5, "texture 1")]:
        longer = result_of(actions(model, span(line, 0, 0))[title], text)
        assert editor.tree.write({"b.dat": longer}).datlint("diff", "a.dat", "b.dat").returncode == 0
        model.change({"text": longer.decode()})
        assert result_of(actions(model, span(new_line, 0, 0))[f"Delete {name}"], longer) == text
        model.change({"text": text.decode()})


def test_deleting_says_what_goes_too(editor):
    model = editor.open()
    left = result_of(actions(model, span(6, 0, 0, 8))["Delete points 0 to 1, and 5 triangles with them"], PADDLE)
    assert left.split(b"\n")[2:7] == [b"1 6 5", b"", b"paddle.bmp", b"", b"0 20.000000 10.000000 0.000000"]
    assert b"\n0 0 0 0 4 5 " in left
    bare = actions(model, span(4, 0, 0))["Delete texture 0, and leave 10 triangles without a texture"]
    assert b"\n9 -1 0 4 5 7 " in result_of(bare, PADDLE)


def test_formatting_changes_only_what_differs(editor):
    model = editor.open(with_field(PADDLE, 8, 2, b"-10"))
    assert model.ask("textDocument/formatting") == [{"range": span(7, 16, 16), "newText": ".000000"}]
    typed = PADDLE.replace(b".000000", b"").replace(b" ", b"\t").replace(b"\n\n", b"\n")
    model.change({"text": typed.decode()})
    assert applied(typed, model.ask("textDocument/formatting")) == PADDLE


def test_very_many_edits_are_joined(editor):
    text = b"0.5\n0 20002 0\n" + b"".join(b"%d %d 0 0\n" % (index, index) for index in range(20_002))
    edits = editor.open(text).ask("textDocument/formatting")
    assert len(edits) <= 20_000
    assert applied(text, edits) == editor.tree.datlint("format", "-", input=text).stdout


def test_a_broken_text_is_never_rewritten(editor):
    model = editor.open(BROKEN.replace(b" ", b"  "))
    assert model.ask("textDocument/formatting") == []
    assert actions(model, span(8, 0, 0)) == {}


def test_hover_names_the_field_and_what_it_refers_to(editor):
    model = editor.open()
    assert hover(model, 17, 8) == "second point of triangle 2\n\npoint 6 is at (20, 10, 10), used by 4 triangles"
    assert hover(model, 17, 2) == "texture of triangle 2\n\n" + hover(model, 4, 3)
    assert hover(model, 4, 3) == "texture 0 is 'paddle.bmp', 8 × 4 pixels, used by 10 triangles"
    assert hover(model, 17, 22) == "first v of triangle 2"
    assert hover(model, 2, 2) == "point count\n\nthe file has 8 points"
    assert hover(model, 1, 0) is hover(model, 99, 99) is None
    model.type(span(25, 0, 0), "10 -1 0 3")
    assert hover(model, 25, 4) == "texture of a triangle\n\nno texture"
    assert hover(model, 25, 9).startswith("first point of a triangle\n\npoint 3 is at (20, -10, 0)")


def test_definitions_references_and_symbols(editor):
    model = editor.open()

    def references(line, declaration):
        found = model.ask("textDocument/references", position=position(line, 0),
                          context={"includeDeclaration": declaration})
        return [location["range"] for location in found]

    assert model.ask("textDocument/definition", position=position(17, 8)) == {"uri": model.uri, "range": span(12, 0, 1)}
    assert model.ask("textDocument/definition", position=position(17, 2))["range"] == span(4, 0, 10)
    assert model.ask("textDocument/definition", position=position(17, 4)) is None
    assert references(7, True) == [span(7, 0, 1), span(16, 8, 9), span(19, 8, 9)]
    assert references(4, False) == [span(line, 2, 3) for line in range(15, 25)]
    assert [(symbol["name"], symbol["detail"], symbol["range"]["start"]["line"], symbol["range"]["end"]["line"])
            for symbol in model.ask("textDocument/documentSymbol")] == [
        ("Textures", "1", 4, 4), ("Points", "8", 6, 13), ("Triangles", "10", 15, 24)]
    # With a line lost, point 6 is found by its number.
    model.type(span(7, 0, 0, 8), "")
    assert model.ask("textDocument/definition", position=position(16, 8))["range"] == span(11, 0, 1)


def test_tokens_tell_the_columns_apart(editor):
    model = editor.open()
    names = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data = model.ask("textDocument/semanticTokens/range", range=span(17, 0, 5))["data"]
    assert data[:10:5] + data[1:35:5] + data[2:35:5] == [17, 0] + [0] + [2] * 6 + [1] * 6 + [8]
    assert [names[kind] for kind in data[3::5]] == (["keyword", "string", "type"] + ["function"] * 3
                                                    + ["variable", "number"] * 3)
    assert len(model.ask("textDocument/semanticTokens/full")["data"]) == 5 * len(PADDLE.split())


def test_the_preview_has_marks_and_sends_a_picture_once(editor):
    model = editor.open(SPARE_POINTS)
    first = model.ask("datlint/preview", pictures=[])
    number = first["scene"]["textures"][0]["picture"]
    assert zlib.decompress(bytes.fromhex(first["pictures"][str(number)])) == bmp(8, 4)
    assert [(marks["rule"], marks["elements"]["points"]) for marks in first["scene"]["marks"]] == [
        ("unused-point", [8, 9])]
    assert model.ask("datlint/preview", pictures=[number])["pictures"] == {}
    editor.tree.write({"paddle.bmp": bmp(4, 4)})
    editor.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert len(model.ask("datlint/preview", pictures=[number])["pictures"]) == 1
    model.change({"text": "0.5\n"})
    assert model.ask("datlint/preview", pictures=[]) == {"absence": "This file has no point that could be read."}


def test_stale_work_is_dropped(editor):
    model = editor.open()
    asked = frame({"id": "a", "method": "textDocument/formatting", "params": {"textDocument": {"uri": model.uri}}})
    changes = [model.change_message({"range": span(17, 10, 11), "text": digit}) for digit in "1234568"]
    editor.client.write(asked + b"".join(changes) + frame({"method": "$/cancelRequest", "params": {"id": "a"}}))
    assert codes(model.next_diagnostics()) == ["point-reference"]
    assert [message["error"]["code"] for message in editor.client.passed] == [-32800]


@pytest.mark.parametrize("sent, code", [
    (frame(b"{"), -32700), (frame(b""), -32700), (b"Content-Length: x\r\n\r\n", -32700), (b"hello\n\n", -32700),
    (b'Content-Length: 2\r\n\r\n{"id":1}', -32700), (frame(b"[1]"), -32600), (frame({"id": [], "method": "x"}), -32600),
    (frame({"id": "a", "method": "no/such"}), -32601), (frame({"id": "a", "method": "initialize"}), -32600),
    (frame({"id": "a", "method": "textDocument/hover", "params": {"textDocument": 1}}), -32602),
    (frame(b'{"id":"a","method":"textDocument/hover","params":' + b"[" * 50_000 + b"]" * 50_000 + b"}"), -32602),
], ids=range(11))
def test_a_bad_message_gets_an_error(editor, sent, code):
    model = editor.open()
    editor.client.write(sent)
    assert hover(model, 0, 0) == "version"
    assert [message["error"]["code"] for message in editor.client.passed] == [code]


@pytest.mark.parametrize("sent", [
    lambda model: model.change_message({"range": span(-1, 0, 0), "text": "1"}),
    lambda model: frame(b'{"method": "textDocument/didChange", "params": '),
    lambda model: b"Content-Length: 99999999999\r\n\r\n"])
def test_after_a_lost_change_nothing_is_edited_until_the_text_is_whole_again(editor, sent):
    model = editor.open(MISCOUNTED)
    editor.client.write(sent(model))
    (found,) = model.next_diagnostics()
    assert "open it again" in found["message"]
    assert model.ask("textDocument/codeAction", range=span(2, 0, 0)) is None
    assert codes(model.change({"text": MISCOUNTED.decode()})) == ["count-mismatch"]


@pytest.mark.parametrize("odd", [b"\xe9", rb"\ud800"])
def test_a_change_that_is_not_unicode_is_not_lost(editor, odd):
    model = editor.open()
    message = model.change_message({"range": span(4, 0, 0), "text": "@😀"}).split(b"\r\n\r\n")[1]
    editor.client.write(frame(message.replace(b"@", odd)))
    assert codes(model.next_diagnostics()) == ["texture-missing"]
    assert model.type(span(4, 0, 3), "") == []


@pytest.mark.parametrize("methods, errors, status", [
    (["initialize", "shutdown"], [None, None], 0), (["initialize"], [None], 1),
    (["shutdown", "initialize", "shutdown", "shutdown"], [-32002, None, None, -32600], 0)])
def test_the_session_starts_and_ends_as_the_protocol_says(tree, methods, errors, status):
    sent = b"".join(frame({"id": index, "method": method}) for index, method in enumerate(methods))
    done = tree.datlint("server", input=sent + frame({"method": "exit"}) + frame({"id": 9, "method": "late"}))
    answers = [json.loads(body) for body in re.split(rb"Content-Length: \d+\r\n\r\n", done.stdout)[1:]]
    assert ([answer.get("error", {}).get("code") for answer in answers], done.returncode) == (errors, status)
