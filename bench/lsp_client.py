"""An editor's side of the Language Server Protocol, for the benchmark and the tests."""

import json
import subprocess
from pathlib import Path
from typing import Any

Json = Any


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(text: str, offset: int) -> dict[str, int]:
    """For text whose lines end with LF or CRLF."""
    start = text.rfind("\n", 0, offset) + 1
    units = len(text[start:offset].encode("utf-16-le")) // 2
    return {"line": text.count("\n", 0, offset), "character": units}


class Client:
    def __init__(self, adder: str, folder: Path, **initialize: Json) -> None:
        self.process = subprocess.Popen(
            [adder, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.folder = folder
        self.texts: dict[str, str] = {}
        self.diagnostics: dict[str, Json] = {}
        self.count = 0
        self.capabilities = self.request(
            "initialize", {"rootUri": folder.as_uri(), "capabilities": {}, **initialize}
        )["capabilities"]
        self.notify("initialized", {})

    def send_bytes(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method: str, params: Json, **more: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send_bytes(frame(json.dumps(message).encode()))

    def receive(self) -> Json:
        assert self.process.stdout
        header = self.process.stdout.readline()
        if not header:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def reply_to(self, method: str, params: Json) -> Json:
        self.count += 1
        self.notify(method, params, id=self.count)
        while (message := self.receive()).get("id") != self.count:
            pass
        return message

    def request(self, method: str, params: Json) -> Json:
        reply = self.reply_to(method, params)
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return reply["result"]

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def wait_for_diagnostics(self, name: str) -> Json:
        while self.receive().get("params", {}).get("uri") != self.uri(name):
            pass
        return self.diagnostics[self.uri(name)]

    def open(self, name: str, text: str | None = None) -> Json:
        """Gives the file's diagnostics, as `edit` does."""
        self.texts[name] = (self.folder / name).read_bytes().decode() if text is None else text
        item = {"uri": self.uri(name), "languageId": "", "version": 0, "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.wait_for_diagnostics(name)

    def change(self, name: str, start: int, end: int, new: str) -> Json:
        """The parameters of a didChange, to be sent before any other edit."""
        text = self.texts[name]
        self.texts[name] = text[:start] + new + text[end:]
        self.count += 1
        span = {"start": position(text, start), "end": position(text, end)}
        return {
            "textDocument": {"uri": self.uri(name), "version": self.count},
            "contentChanges": [{"range": span, "text": new}],
        }

    def edit(self, name: str, old: str, new: str) -> Json:
        start = self.texts[name].index(old)
        self.notify("textDocument/didChange", self.change(name, start, start + len(old), new))
        return self.wait_for_diagnostics(name)

    def place(self, name: str, offset: int) -> Json:
        where = position(self.texts[name], offset)
        return {"textDocument": {"uri": self.uri(name)}, "position": where}

    def close(self) -> int:
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode
