"""Talks to `adder lsp` in a scratch folder."""

import re
import sys
from urllib.parse import unquote

from harness import ADDER, ROOT, CommandTest

sys.path.append(str(ROOT / "bench"))
from lsp_client import Client, frame  # noqa: E402,F401

FADING = {"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1, 2]}}}}


def offset_of(text, position):
    lines = re.split(r"(?<=\n)", text)
    units = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return sum(map(len, lines[: position["line"]])) + len(units.decode("utf-16-le"))


def covered(text, span):
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text, edits):
    places = [
        (offset_of(text, e["range"]["start"]), offset_of(text, e["range"]["end"]), e["newText"])
        for e in edits
    ]
    for start, end, new in sorted(places, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class ServerTest(CommandTest):
    def start(self, **initialize):
        self.client = Client(ADDER, self.folder, **initialize)
        self.addCleanup(lambda client=self.client: self.assertEqual(client.close(), 0))
        return self.client

    def serve(self, name, text, **initialize):
        """Starts a server with this one file open, and gives its diagnostics."""
        self.name = name
        return self.start(**initialize).open(name, text)

    def ask(self, method, marked=None, name=None, **more):
        """`marked` is part of the file's text, with a ‸ at the position."""
        name = name or self.name
        offset = 0
        if marked:
            offset = self.client.texts[name].index(marked.replace("‸", "")) + marked.index("‸")
        params = {**self.client.place(name, offset), **more}
        return self.client.request("textDocument/" + method, params)

    def file_of(self, uri):
        return unquote(uri).removeprefix(f"file://{self.folder}/")

    def places(self, locations):
        """As file:line:column, counting from 1."""
        starts = [(self.file_of(each["uri"]), each["range"]["start"]) for each in locations]
        return [f"{name}:{at['line'] + 1}:{at['character'] + 1}" for name, at in starts]
