"""The language server on the samples: renamed, damaged, and edited for a long time.

ADDER_LSP_ROUNDS multiplies the work; from 100 on, every name is renamed and 10,000 edits are made.
"""

import os
import random
import shutil
from pathlib import Path

from harness import ADDER, ROOT
from lsp_harness import FADING, ServerTest, covered, edited, offset_of

ROUNDS = int(os.environ.get("ADDER_LSP_ROUNDS", "1"))
GAMES = sorted(path.parent.name for path in (ROOT / "samples").glob("*/adder.yaml"))
AT_A_POSITION = """completion definition documentHighlight hover prepareRename references rename
    signatureHelp""".split()
OF_A_FILE = """codeAction documentLink documentSymbol foldingRange inlayHint semanticTokens/full
    semanticTokens/range""".split()
JUNK = """{ } ( ) " ' , : . @ # \\ ; = IF ELSE ENDIF MACRO ENDMACRO FOR NEXT INCLUDE @end @else
    @if( @for(i,1) @def @each(x,1,x) @section("s",org=0) @bytes( :macro :if :end :alias :calc loop
    again begin é 🐍 \0""".split()


def every_symbol(symbols):
    for symbol in symbols:
        yield symbol
        yield from every_symbol(symbol["children"])


def ranges_in(value):
    if isinstance(value, dict) and set(value) == {"start", "end"}:
        yield value
    elif isinstance(value, (dict, list)):
        for each in value.values() if isinstance(value, dict) else value:
            yield from ranges_in(each)


class Samples(ServerTest):
    def copy(self, game):
        """Gives the names of its sources."""
        unwanted = shutil.ignore_patterns("out", ".adder")
        shutil.copytree(ROOT / "samples" / game, self.folder / game, ignore=unwanted)
        paths = sorted((self.folder / game).rglob("*"))
        return [str(p.relative_to(self.folder)) for p in paths if p.suffix in {".6502", ".8o"}]

    def built(self, game):
        self.adder("build", "-B", cwd=game)
        paths = (self.folder / game / "out").rglob("*")
        programs = {p: p.read_bytes() for p in paths if p.suffix in {".ssd", ".ch8"}}
        self.assertTrue(programs)
        return programs

    def rename_and_save(self, name, offset, new):
        params = {**self.client.place(name, offset), "newName": new}
        for uri, edits in self.client.request("textDocument/rename", params)["changes"].items():
            file = self.file_of(uri)
            text = edited(self.read(file).decode(), edits)
            self.write(file, text)
            if file in self.client.texts:
                change = self.client.change(file, 0, len(self.client.texts[file]), text)
                self.client.notify("textDocument/didChange", change)

    def test_renaming_leaves_the_bytes_the_same(self):
        rng = random.Random(1)
        self.start()
        for game in GAMES:
            sources = self.copy(game)
            before = self.built(game)
            names = []
            for name in sources:
                self.client.open(name)
                count = len(list(every_symbol(self.ask("documentSymbol", name=name))))
                names += [(name, number) for number in range(count)]
            refused = set()
            count = len(names) if ROUNDS >= 100 else min(len(names), 5 * ROUNDS)
            for serial, (name, number) in enumerate(rng.sample(names, count)):
                symbol = list(every_symbol(self.ask("documentSymbol", name=name)))[number]
                offset = offset_of(self.client.texts[name], symbol["selectionRange"]["start"])
                try:
                    self.rename_and_save(name, offset, f"q{serial}_renamed")
                except RuntimeError as error:
                    refused.add((symbol["name"], str(error)))
            # The program's entry, and names by which the library finds the program's own.
            library = "".join(path.read_text() for path in (ROOT / "macros/lib").iterdir())
            self.assertEqual([each for each in refused if each[0] not in "main" + library], [])
            self.assertEqual(self.built(game), before)

    def damage(self, rng, name):
        text = self.client.texts[name]
        start = rng.randrange(len(text) + 1)
        end = min(len(text), start + rng.choice([0, 0, 1, 5, 40, 100000]))
        at = rng.randrange(len(text) + 1)
        new = rng.choice(["", rng.choice(JUNK), f"\n{rng.choice(JUNK)} ", text[at:at + 60]])
        whole = (text[:start] + new + text[end:]).replace("\r\n", "\n").replace("\r", "")
        whole = whole.replace("\n", rng.choice(["\n", "\r\n"]))
        self.client.notify("textDocument/didChange", self.client.change(name, 0, len(text), whole))

    def ask_everything(self, rng, name):
        text = self.client.texts[name]
        ends = sorted(rng.randrange(len(text) + 1) for _ in range(2))
        span = dict(zip(["start", "end"], (self.client.place(name, at)["position"] for at in ends)))
        for method in OF_A_FILE + AT_A_POSITION * 2:
            params = self.client.place(name, rng.randrange(len(text) + 1))
            params |= {"range": span, "newName": "other", "context": {}}
            reply = self.client.reply_to("textDocument/" + method, params)
            self.assertTrue("result" in reply or "ename" in method, reply)
            if method in {"documentHighlight", "documentSymbol", "hover", "completion"}:
                for each in ranges_in(reply["result"]):
                    self.assertLessEqual(each["end"]["line"], text.count("\n"))
            if method == "documentHighlight":
                self.assertLessEqual(len({covered(text, h["range"]) for h in reply["result"]}), 1)
        self.client.request("workspace/symbol", {"query": "ab"})

    def test_damaged_sources_get_an_answer_to_every_request(self):
        rng = random.Random(int(os.environ.get("ADDER_LSP_SEED", "2")))
        self.start(capabilities=FADING, initializationOptions={"opensLibrary": True})
        sources = [name for game in GAMES for name in self.copy(game)]
        for _ in range(8 * ROUNDS):
            name = rng.choice(sources)
            self.client.open(name)
            for _ in range(3):
                self.damage(rng, name)
                self.ask_everything(rng, name)
            closed = {"textDocument": {"uri": self.client.uri(name)}}
            self.client.notify("textDocument/didClose", closed)
            self.client.request("workspace/symbol", {"query": "nothing"})

    def test_memory_stays_level(self):
        self.adder("init", "bbc", ".")
        self.serve("src/main.6502", None)
        status = Path(f"/proc/{self.client.process.pid}/status")
        if not status.exists() or b"__asan_init" in Path(ADDER).read_bytes():
            self.skipTest("it needs /proc, and an allocator that uses freed memory again")
        sizes = []
        for edits in [50, 100 * ROUNDS]:
            for _ in range(edits // 2):
                self.assertTrue(self.client.edit(self.name, "SAVE", "junk : SAVE"))
                self.ask("hover")
                self.assertFalse(self.client.edit(self.name, "junk : SAVE", "SAVE"))
            sizes.append(int(status.read_text().split("VmRSS:")[1].split()[0]))
        self.assertLess(sizes[1] - sizes[0], 1024, sizes)
