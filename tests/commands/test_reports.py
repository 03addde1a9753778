"""Listings, maps, symbol files and source maps."""

import json
from xml.etree import ElementTree

from harness import CommandTest

MAIN = """\
\\ A demonstration
oswrch = &FFEE : half = 0.5 : name$ = "<me>"
MACRO PUT char
  LDA #char ; the character
ENDMACRO
ORG &19FA
GUARD &3000
.start
  PUT 12
{
.again LDA table,X : BNE again
}
INCLUDE "part.asm"
.table
FOR n, 0, 9 : EQUB n : NEXT
.buffer SKIP 20
.end
SAVE "DEMO", start, end
"""
PART = "\\ the way out\n.finish\n\tRTS\n\\ no more\n"

OCTO = """\
:const SPEED 3
:alias ship v4
:alias unpack-lo v7
:calc half { SPEED / -2 }
: main
  :breakpoint "go, \\"now\\""
  if ship > 2 then hires
: score 0 0
:monitor score 2
:monitor ship "%i,%x"
:monitor 0x300 4
:monitor score 1
"""


class Reports(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("main.asm", MAIN)
        self.write("part.asm", PART)
        self.write("game.8o", OCTO)

    def report(self, flag, name, source="main.asm"):
        self.adder(source, "out.ch8" if source.endswith(".8o") else "out.ssd", flag, name)
        return self.read(name).decode()

    def rows(self, flag, source="main.asm"):
        return [" ".join(row.split()) for row in self.report(flag, "out.txt", source).splitlines()]

    def test_the_listing_follows_macros_loops_and_includes(self):
        self.assertEqual(self.rows("--listing")[6:], [
            "main.asm:7 GUARD &3000",
            "19FA main.asm:8 .start",
            "19FA main.asm:9 PUT 12",
            "19FA A9 0C 2 main.asm:4 + LDA #char ; the character",
            "main.asm:10 {",
            "19FC BD 02 1A 4+ main.asm:11 .again LDA table,X : BNE again",
            "19FF D0 FB 2/4 main.asm:11 ... BNE again",
            "main.asm:12 }",
            'main.asm:13 INCLUDE "part.asm"',
            "part.asm:1 \\ the way out",
            "1A01 part.asm:2 .finish",
            "1A01 60 6 part.asm:3 RTS",
            "part.asm:4 \\ no more",
            "1A02 main.asm:14 .table",
            "1A02 00 01 02 03 04 05 06 07 main.asm:15 FOR n, 0, 9 : EQUB n : NEXT",
            "1A0A 08 09",
            "1A0C (20 reserved) main.asm:16 .buffer SKIP 20",
            "1A20 main.asm:17 .end",
            'main.asm:18 SAVE "DEMO", start, end',
        ])

    def test_the_listing_is_the_same_for_any_line_end(self):
        expected = self.rows("--listing")
        for end in ["\r\n", "\r"]:
            self.write("main.asm", MAIN.replace("\n", end))
            self.assertEqual(self.rows("--listing"), expected)

    def test_cycles_are_those_of_the_selected_cpu(self):
        self.write("cpu.asm", "JMP (&20)\nLDA &300,X\nCPU 1\nJMP (&20)\n.a1 BRA a1\n")
        rows = [row.split(" cpu.asm")[0] for row in self.rows("--listing", "cpu.asm")]
        self.assertEqual([row.split()[-1] for row in rows if row[0] == "0"], ["5", "4", "6", "3"])

    def test_an_octo_statement_may_make_several_instructions(self):
        rows = self.rows("--listing", "game.8o")
        start = rows.index("0200 6F 02 game.8o:7 if ship > 2 then hires")
        self.assertEqual(rows[start + 1:start + 4],
                         ["0202 8F 45", "0204 4F 00", "0206 00 FF game.8o:7 ... hires"])

    def test_octos_jump_to_main_comes_first(self):
        self.write("late.8o", ": f ;\n: main\nf\n")
        self.assertEqual(self.rows("--listing", "late.8o"), [
            "0200 12 04 (jump main)", "0202 00 EE late.8o:1 : f ;", "0204 late.8o:2 : main",
            "0204 22 02 late.8o:3 f"])
        self.assertEqual(self.rows("--map", "late.8o")[2], "0x0200-0x0205 6 used")

    def test_the_map(self):
        self.assertEqual(self.rows("--map"), [
            f"38 bytes used, {0x3000 - 0x1A20} free below &3000, a guard", "",
            "&19FA-&1A1F 38 used",
            "&19FA 7 code start", "&1A01 1 code finish",
            "&1A02 10 data table", "&1A0C 20 space buffer",
            f"&1A20-&2FFF {0x3000 - 0x1A20} free", "",
            "load exec bytes file", "&0019FA &0019FA 38 DEMO", "",
            f"{(800 - 2 - 1) * 256} bytes free on out.ssd",
        ])
        self.assertEqual(self.rows("--map", "game.8o")[0],
                         "10 bytes used, 3573 free below 0x0FFF, the limit for SUPER-CHIP")

    def test_overlays_keep_their_own_labels(self):
        self.write("two.asm", "ORG &900\n.one NOP\n.one_b NOP\n.one_end\nCLEAR &900, &A00\n"
                              "ORG &900\n.two EQUB 1, 2, 3\nGUARD &90A\nORG &910\nRTS\n")
        self.assertEqual(self.rows("--map", "two.asm")[2:12], [
            "&0900-&0901 2 used", "&0900 1 code one", "&0901 1 code one_b",
            "&0900-&0902 3 used, as an overlay", "&0900 3 data two",
            "&0903-&0909 7 free", "&090A-&090A 1 guard", "&090B-&090F 5 free",
            "&0910-&0910 1 used", "&0910 1 code (no label)",
        ])

    def test_the_picture_is_to_scale_and_names_stay_text(self):
        self.write("odd.8o", ": main clear : <b>&c 1 2 3 4 5 6\n")
        picture = ElementTree.fromstring(self.report("--map", "map.svg", "odd.8o"))
        widths = {block[0].text: float(block[1].get("width"))
                  for block in picture.iter("{http://www.w3.org/2000/svg}g")}
        self.assertEqual(widths["<b>&c: 6 bytes at 0x0202"], 3 * widths["main: 2 bytes at 0x0200"])

    def test_symbols_for_emulators(self):
        self.write("s.asm", "os = &FFEE : big = &10000 : half = 0.5\nORG &900\n"
                            ".go { size = 1 : NOP\n.in RTS }\n")
        for name, expected in [
            ("s.sym", "os = &FFEE\ngo = &0900\ngo.in = &0901\n"),
            ("s.lbl", "al FFEE .os\nal 0900 .go\nal 0901 .go.in\n"),
            ("s.labels", "[{'os':65518L,'go':2304L,'go.in':2305L}]\n"),
        ]:
            self.assertEqual(self.report("-s", name, "s.asm"), expected)

    def test_a_name_that_would_overrun_an_emulator_is_left_out(self):
        self.write("s.asm", f"ORG &900\n.{'a' * 63} NOP\n.{'b' * 64} RTS\n")
        self.assertIn("s.asm:3:1: warning", self.adder("s.asm", "s.bin", "-s", "s.lbl").err)
        self.assertEqual(self.read("s.lbl").decode(), f"al 0900 .{'a' * 63}\n")

    def test_symbols_as_octo_cli_writes_them(self):
        self.assertEqual(self.report("-s", "game.sym", "game.8o").splitlines(), [
            "type,name,value", 'breakpoint,"go, ""now""",512',
            "constant,SPEED,3", "constant,half,-1", "constant,main,512", "constant,score,520",
            "alias,unpack-hi,0", "alias,unpack-lo,7", "alias,ship,4",
            "monitor,score,1", 'monitor,ship,"%i,%x"', "monitor,768,4",
        ])

    def test_symbols_as_json(self):
        symbols = {row["name"]: row for row in json.loads(self.report("-s", "s.json"))["symbols"]}
        self.assertEqual([symbols[name]["value"] for name in ["half", "name$"]], [0.5, "<me>"])
        self.assertEqual([symbols["finish"][key] for key in ["kind", "value", "file", "line"]],
                         ["label", 0x1A01, "part.asm", 2])
        octo = json.loads(self.report("-s", "s.json", "game.8o"))
        self.assertEqual(octo["breakpoints"], [{"name": 'go, "now"', "address": 512}])
        self.assertIn({"name": "ship", "register": 4, "format": "%i,%x"}, octo["monitors"])

    def test_the_source_map(self):
        ranges = json.loads(self.report("--source-map", "s.json"))["ranges"]
        self.assertEqual(ranges[0], {
            "address": 0x19FA, "length": 2, "kind": "code", "file": "main.asm", "line": 4,
            "column": 3, "macros": [{"name": "PUT", "file": "main.asm", "line": 9, "column": 3}]})
        self.assertEqual(sum(entry["length"] for entry in ranges), 38)

    def test_columns_along_one_very_long_line(self):
        self.write("long.8o", ":macro m { clear }\n: main " + "m :proto \u00e9 " * 20000)
        ranges = json.loads(self.report("--source-map", "s.json", "long.8o"))["ranges"]
        self.assertEqual([entry["macros"][0]["column"] for entry in ranges],
                         list(range(8, 8 + 11 * 20000, 11)))

    def test_a_long_line_is_not_listed_again_for_each_statement(self):
        self.write("long.8o", ":macro m { clear }\n: main " + "m " * 5000)
        self.assertLess(len(self.report("--listing", "long.txt", "long.8o")), 5000 * 200)

    def test_a_program_with_no_bytes(self):
        self.write("none.asm", "a1 = 1\n")
        self.assertEqual(self.rows("--map", "none.asm")[0], "0 bytes used, 0 free")
        ElementTree.fromstring(self.report("--map", "none.svg", "none.asm"))
        source_map = json.loads(self.report("--source-map", "s.json", "none.asm"))
        self.assertEqual(source_map["ranges"], [])
