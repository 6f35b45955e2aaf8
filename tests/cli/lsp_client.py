"""An editor's side of the Language Server Protocol, for the tests and the benchmark."""
import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(line: int, character: int) -> Json:
    return {"line": line, "character": character}


def span(line: int, start: int, end: int, end_line: int | None = None) -> Json:
    return {"start": position(line, start), "end": position(line if end_line is None else end_line, end)}


class Client:
    def __init__(self, program: str, env: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen([program, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.inbox: queue.Queue[Json] = queue.Queue()
        # What came while something else was awaited.
        self.passed: list[Json] = []
        self.last_id = 0
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            while header := output.readline():
                output.readline()
                self.inbox.put(json.loads(output.read(int(header.removeprefix(b"Content-Length: ")))))
        self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait_for(self, is_wanted: Callable[[Json], Json]) -> Json:
        while True:
            message = self.inbox.get(timeout=60)
            assert message is not None, "the server has exited"
            if is_wanted(message):
                return message
            self.passed.append(message)

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame({"method": method, "params": params}))

    def call(self, method: str, params: Json = None) -> Json:
        """The whole response."""
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        return self.wait_for(lambda message: message.get("id") == self.last_id)

    def request(self, method: str, params: Json = None) -> Json:
        response = self.call(method, params)
        assert "result" in response, response
        return response["result"]

    def initialize(self, root: Path, capabilities: Json = None, **params: Json) -> Json:
        result = self.request("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities or {}, **params})
        self.notify("initialized", {})
        return result["capabilities"]

    def diagnostics(self, uri: str, version: int | None) -> Json:
        """The next that are published for this version."""
        return self.wait_for(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                             and (message["params"]["uri"], message["params"].get("version")) == (uri, version)
                             )["params"]["diagnostics"]

    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) * 1024

    def close(self) -> int:
        assert self.process.stdin
        self.process.stdin.close()
        return self.process.wait(timeout=60)


class Document:
    """A file that is open in the client. Lines and characters count from 0."""

    def __init__(self, client: Client, uri: str, text: str) -> None:
        self.client, self.uri, self.version = client, uri, 1
        client.notify("textDocument/didOpen",
                      {"textDocument": {"uri": uri, "languageId": "neurosis", "version": 1, "text": text}})
        self.diagnostics = client.diagnostics(uri, 1)

    def change_message(self, *changes: Json) -> bytes:
        self.version += 1
        return frame({"method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": changes}})

    def change(self, *changes: Json) -> Json:
        self.client.write(self.change_message(*changes))
        return self.next_diagnostics()

    def type(self, where: Json, text: str) -> Json:
        return self.change({"range": where, "text": text})

    def next_diagnostics(self) -> Json:
        self.diagnostics = self.client.diagnostics(self.uri, self.version)
        return self.diagnostics

    def ask(self, method: str, **params: Json) -> Json:
        return self.client.request(method, {"textDocument": {"uri": self.uri}, **params})
