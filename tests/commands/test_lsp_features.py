"""The language server's answers."""

import base64
import re
import struct

from harness import ROOT
from lsp_harness import ServerTest, covered, edited

BEEB = r"""INCLUDE "adder/pages"
@pool("zp", &70, &90)
lives = @reserve("zp", 2)   \ how many are left,
                            \ and had at first
ORG &1900
\ Adds a constant to A.
MACRO plus amount, unused
    CLC : ADC #amount
ENDMACRO
@def twice(n) = n * 2
.start
{
.loop LDA table,X
    plus @twice(n=4), 0
    BNE loop
}
.second
{
.loop JMP loop
}
IF FALSE
    JSR start
ENDIF
@section("data", org=&3000)
.table EQUB @each(n, 1, 2, n + 1), @size("data")
.ship EQUB @bbc(@image("art/ship.png", palette="bbc"), mode=2)
@end
@for(step, 1, 2)
    EQUB step
@end
EQUB @bytes("data") : SAVE "GAME", start, P%
"""
OCTO = """:alias speed v3  # pixels a frame
:const TOP-SPEED 4
:macro limit reg most { if reg == most then reg := 0 }
:macro spare { speed := TOP-SPEED }
: main
    loop
        speed += 1
        limit speed TOP-SPEED
        draw-it
    again
: draw-it
    sprite v0 v1 5 ;
"""


class Features(ServerTest):
    def beeb(self):
        self.write("art/ship.png", (ROOT / "docs/examples/ship.png").read_bytes())
        self.assertEqual(self.serve("a.asm", BEEB), [])

    def octo(self):
        self.assertEqual(self.serve("a.8o", OCTO), [])

    def references(self, marked):
        found = self.ask("references", marked, context={"includeDeclaration": True})
        return [place.split(":", 1)[1] for place in self.places(found)]

    def hover(self, marked, *parts):
        text = self.ask("hover", marked)["contents"]["value"]
        for part in parts:
            self.assertIn(part, re.sub(" +", " ", text))
        return text

    def test_names_are_followed_through_scopes_macros_and_functions(self):
        self.beeb()
        self.assertEqual(self.places(self.ask("definition", "BNE lo‸op")), ["a.asm:13:2"])
        self.assertEqual(self.references("JMP ‸loop"), ["19:2", "19:11"])
        self.assertEqual(self.references(".st‸art"), ["11:2", "22:9", "31:36"])
        self.assertEqual(self.references("#am‸ount"), ["7:12", "8:16"])
        self.assertEqual(self.references("@tw‸ice(n=4"), ["10:6", "14:11"])
        self.assertEqual(self.references("= ‸n * 2"), ["10:12", "10:17", "14:17"])
        self.assertEqual(self.references("‸n + 1"), ["25:19", "25:28"])
        self.assertEqual(self.references("EQUB st‸ep"), ["28:6", "29:10"])
        self.assertEqual(self.references('@size("d‸ata'), ["24:11", "25:43", "31:14"])
        self.assertEqual(self.references('@reserve("z‸p'), ["2:8", "3:19"])
        self.assertEqual([h["kind"] for h in self.ask("documentHighlight", "BNE lo‸op")], [3, 2])

    def test_a_nameless_label_is_followed(self):
        self.serve("a.6502", ".@ DEX\nBNE @-\nBCC @+\n{\n.@ BCS @-\n}\n.@ RTS\n")
        for use, place in [("BNE ‸@-", "1:1"), ("BCC @+‸", "7:1"), ("BCS @‸-", "5:1")]:
            self.assertEqual(self.places(self.ask("definition", use)), ["a.6502:" + place])

    def test_a_block_that_lacks_its_end_hides_nothing_below_and_adds_no_errors(self):
        beeb = ".start\n  {}\n    EQUB n\n  JMP later\n.later\n  LDA #typo\n"
        octo = (": main\n  loop\n    {}\n      v0 := n\n    later\n  again\n"
                ":macro twice {{ later later }}\n: later\n  v1 := typo\n")
        self.start()
        for name, text, line in [("a.6502", beeb, 1), ("a.8o", octo, 2)]:
            for opener in ["@if(1)", "@for(n, 1, 2)"]:
                self.name = f"{len(opener)}{name}"
                errors = self.client.open(self.name, text.format(opener))
                found = [(e["range"]["start"]["line"], e["message"].split("\n")[0]) for e in errors]
                self.assertEqual(found, [
                    (line, f"this {opener.split('(')[0]} has no @end"),
                    (text.count("\n") - 1, "'typo' is not defined"),
                ])
                self.assertRegex(self.ask("hover", "l‸ater")["contents"]["value"], "= (&03|0x20)")

    def test_octo_names(self):
        self.octo()
        self.assertEqual(self.references("spe‸ed += 1"), ["1:8", "4:16", "7:9", "8:15"])
        self.assertEqual(self.references("if r‸eg"), ["3:14", "3:28", "3:45"])
        self.assertEqual(self.places(self.ask("definition", "draw‸-it")), ["a.8o:11:3"])

    def test_hover(self):
        self.beeb()
        self.hover(
            "li‸ves", "&70 (112)", "2 bytes from the pool `zp`", "how many are left", "at first"
        )
        self.hover("LDA ta‸ble", "&3000", "section `data`", "3 bytes")
        self.hover(".st‸art", "&1900", "8 bytes")
        self.hover("L‸DA table", "Load A", "N Z", "&1900 BD 00 30", "4 cycles")
        self.hover("B‸NE", "D0 F8", "2/3 cycles")
        self.hover("pl‸us @", "Adds a constant", "&1903 18 CLC", "69 08 ADC #&08", "3 bytes")
        self.hover("#am‸ount", "amount = &08")
        self.hover("@tw‸ice(n=4", "@twice(n)", "&08")
        self.hover("@ea‸ch", "2, 3")
        self.assertIsNone(self.ask("hover", "Adds a con‸stant"))

    def test_hover_shows_a_generators_result_as_a_picture(self):
        self.beeb()
        text = self.hover("@ima‸ge", "a grid")
        png = base64.b64decode(
            re.search(r"\(data:image/png;base64,(.*?)\)", text)[1], validate=True
        )
        width, height = struct.unpack(">II", png[16:24])
        own_width, own_height = struct.unpack(">II", self.read("art/ship.png")[16:24])
        self.assertEqual(width * own_height, height * own_width)

    def test_octo_hover(self):
        self.octo()
        self.hover("spe‸ed += 1", "speed = v3", "pixels a frame")
        self.hover("lim‸it speed", "limit reg most", "43 04", "63 00", "4 bytes")
        self.hover("spr‸ite", "D0 15", "vF")

    def offered(self, old, typed):
        self.client.edit(self.name, old, typed.replace("‸", ""))
        items = self.ask("completion", typed)["items"]
        self.client.edit(self.name, typed.replace("‸", ""), old)
        return {item["label"]: item for item in items}

    def test_completion(self):
        self.beeb()
        statement = self.offered("BNE loop", "pl‸ \\ here")
        self.assertLessEqual({"plus", "pla", "equb", "SAME_PAGE"}, set(statement))
        self.assertFalse({"table", "stz"} & set(statement))
        operand = self.offered("BNE loop", "BEQ ‸")
        self.assertLessEqual({"loop", "table", "lives", "LO"}, set(operand))
        self.assertFalse({"amount", "plus", "LDA"} & set(operand))
        self.assertNotIn("loop", self.offered("JSR start", "JSR l‸"))
        self.assertLessEqual({"@range", "@twice"}, set(self.offered("BNE loop", "EQUB @‸ + 1")))
        self.assertIn("@section", self.offered("BNE loop", "@s‸ \\ here"))
        self.assertIn("step=", self.offered("BNE loop", "EQUB @range(0, 4, ‸"))
        self.assertEqual(set(self.offered("BNE loop", 'INCBIN "art/‸')), {"ship.png"})
        self.assertIn("zx02", self.offered("BNE loop", 'INCLUDE "adder/z‸'))
        self.assertEqual(set(self.offered("BNE loop", 'EQUB @origin("‸")')), {"data"})

    def test_an_octo_completion_replaces_the_whole_word(self):
        self.octo()
        item = self.offered("speed += 1", "v1 := TOP-S‸ # here")["TOP-SPEED"]
        self.assertEqual(item["textEdit"]["range"]["start"], {"line": 6, "character": 14})

    def parameter(self, marked):
        found = self.ask("signatureHelp", marked)
        (signature,) = found["signatures"]
        start, end = signature["parameters"][found["activeParameter"]]["label"]
        return signature["label"][start:end]

    def test_signature_help(self):
        self.beeb()
        self.assertEqual(self.parameter("n=4), ‸0"), "unused")
        self.assertEqual(self.parameter("n=‸4"), "n")
        self.assertRegex(self.parameter("mode=‸2"), "^mode")
        self.assertEqual(self.parameter("ORG ‸"), "address")
        self.octo()
        self.assertEqual(self.parameter("limit speed ‸"), "most")
        self.assertEqual(self.parameter("sprite v0 ‸"), "y")

    def test_outline_symbols_folding_and_links(self):
        self.beeb()
        outline = {
            s["name"]: [c["name"] for c in s["children"]] for s in self.ask("documentSymbol")
        }
        self.assertEqual(list(outline), "zp lives plus twice start second data table ship".split())
        self.assertEqual(outline["start"], ["loop"])
        found = self.client.request("workspace/symbol", {"query": "lop"})
        self.assertEqual([symbol["containerName"] for symbol in found], ["start", "second"])
        folds = {(f["startLine"] + 1, f["endLine"] + 1) for f in self.ask("foldingRange")}
        self.assertEqual(folds, {(7, 8), (12, 15), (18, 19), (21, 22), (24, 26), (28, 29)})
        (link,) = self.ask("documentLink")
        self.assertEqual(covered(BEEB, link["range"]), self.file_of(link["target"]))
        self.octo()
        folds = {(f["startLine"] + 1, f["endLine"] + 1) for f in self.ask("foldingRange")}
        self.assertEqual(folds, {(5, 10), (6, 9), (11, 12)})

    def test_the_library_opens_in_an_editor_that_can_show_it(self):
        text = 'INCLUDE "adder/pages"\nSAME_PAGE 0, 1\n'
        self.serve("a.asm", text, initializationOptions={"opensLibrary": True})
        (place,) = self.ask("definition", "SAME‸_PAGE")
        library = self.client.request("adder/libraryText", {"uri": place["uri"]})
        self.assertEqual(covered(library, place["range"]), "SAME_PAGE")

    def test_semantic_tokens(self):
        self.beeb()
        kinds = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = self.ask("semanticTokens/full")["data"]
        line, column, seen = 0, 0, {}
        for down, across, length, kind, _ in zip(*[iter(data)] * 5):
            line, column = line + down, across + (0 if down else column)
            seen[BEEB.splitlines()[line][column:column + length]] = kinds[kind]
        expected = {
            "plus": "macro",
            "amount": "parameter",
            "table": "function",
            "lives": "variable",
            "LDA": "keyword",
            "&1900": "number",
            "mode": "property",
            "JSR": "comment",
        }
        self.assertEqual({word: seen[word] for word in expected}, expected)

    def test_inlay_hints_can_be_turned_off(self):
        self.beeb()
        span = {"start": {"line": 12, "character": 0}, "end": {"line": 15, "character": 0}}
        labels = [hint["label"] for hint in self.ask("inlayHint", range=span)]
        self.assertEqual(labels, ["&1900, 4 cycles", "&1903", "&1906, 2/3 cycles"])
        settings = {"adder": {"inlayHints": {"addresses": False}}}
        self.client.notify("workspace/didChangeConfiguration", {"settings": settings})
        labels = [hint["label"] for hint in self.ask("inlayHint", range=span)]
        self.assertEqual(labels, ["4 cycles", "2/3 cycles"])


class Rename(ServerTest):
    def renamed(self, marked, new):
        changes = self.ask("rename", marked, newName=new)["changes"]
        files = {self.file_of(uri): edits for uri, edits in changes.items()}
        return {
            name: edited(self.client.texts.get(name) or self.read(name).decode(), edits)
            for name, edits in files.items()
        }

    def test_a_name_in_a_macro_takes_all_its_meanings_with_it(self):
        text = "MACRO go : JMP out : ENDMACRO\n{ go : .out }\n{ go : .out }\n{ .out } \\ out\n"
        self.serve("a.asm", text)
        self.assertEqual(
            self.renamed("JMP ‸out", "exit"), {"a.asm": text.replace("out", "exit", 3)}
        )

    def test_it_reaches_the_files_of_other_targets_and_variants(self):
        self.write(
            "adder.yaml",
            "version: 1\ntargets:\n  a: {source: a.asm, output: a.ssd}\n"
            "  b: {source: b.asm, output: b.ssd, variants: {x: {}, y: {define: {Y: 1}}}}\n",
        )
        self.write("a.asm", 'INCLUDE "os.asm"\nJSR wrch\n')
        self.write("b.asm", 'INCLUDE "os.asm"\nIF @defined(Y) : INCLUDE "y.asm" : ENDIF\n')
        self.write("y.asm", "JMP wrch\r\n")
        self.write("os.asm", "wrch = &FFEE\n")
        self.serve("a.asm", None)
        self.assertEqual(
            self.renamed("JSR ‸wrch", "put"),
            {
                "a.asm": 'INCLUDE "os.asm"\nJSR put\n',
                "os.asm": "put = &FFEE\n",
                "y.asm": "JMP put\r\n",
            },
        )

    def test_octo(self):
        self.serve("a.8o", OCTO)
        self.assertEqual(self.renamed("‸speed += 1", "dx")["a.8o"], OCTO.replace("speed", "dx"))

    def test_refusals(self):
        for name, text, new, reason in [
            ("a.asm", "‸a = 1\n{ b = 2 : EQUB a }", "b", "change the program's bytes"),
            ("a.asm", "‸a = 1\n{ b = 1 : EQUB a }", "b", "already means something else"),
            ("a.asm", "‸a = 1\nb = 1", "b", "already defined"),
            ("a.asm", '‸a = 1\nEQUB EVAL("a")', "b", "'a' is not defined"),
            ("a.asm", "‸zp = 1\nASL zp", "A", "change the program's bytes"),
            ("a.asm", "‸a = 1", "2 b", "is not a name"),
            ("a.asm", "EQUB ‸PI", "b", "built in"),
            ("a.asm", 'INCLUDE "adder/pages"\n‸SAME_PAGE 0, 1', "b", "library"),
            ("a.8o", ": main ‸x : x ;", "loop", "reserved"),
            ("a.8o", ": ‸main ;", "start", "main"),
        ]:
            with self.subTest(text):
                self.serve(name, text.replace("‸", ""))
                with self.assertRaisesRegex(RuntimeError, reason):
                    self.ask("rename", text, newName=new)
