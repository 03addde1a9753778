"""Sections and pools in listings, maps, symbols, source maps and Octo exports."""

import csv
import json
from xml.etree import ElementTree

from harness import CommandTest

BANKS = """\
@pool("zp", &70, &78, &A8, &B0)
lives = @reserve("zp", 1)
pointer = @reserve("zp", 2, align=2)
ORG &1900
.start JSR one : JSR two : RTS
.one { small = @reserve("zp", 2, shared=1) : LDA small : RTS }
.two { large = @reserve("zp", 3, shared=1) : LDA large : RTS }
@section("sound", org=&8000, limit=&8100)
.play LDA lives
@end
@section("a,<b>", org=&8000)
.tiles EQUB 1, 2, 3, 4, 5
@end
@section("sound")
.stop RTS
@end
SAVE "Main", start, P%
@save("Banks", @list(@bytes("sound"), @bytes("a,<b>")))
"""

OVERLAYS = """\
: main first loop again
: stored @bytes("first") @bytes("second")
:monitor count 1
@section("first", org=0x204)
  0xFF : first v0 := 1 ; : count 0
@end
@section("second", org=0x204)
  : second i := long count jump second
@end
"""
OVERLAYS_ROM = "2205 1202 FF 6001 00EE 00 F000 0209 1204"


class SectionReports(CommandTest):
    def report(self, flag, name, source=BANKS, status=0):
        self.write("a.asm", source)
        self.adder("a.asm", "a.ssd", flag, name, status=status)
        return self.read(name).decode()

    def rows(self, flag, *rest):
        text = self.report(flag, "a.txt", *rest)
        return [" ".join(row.split()) for row in text.splitlines() if row]

    def test_the_map_gives_each_its_own_free_space(self):
        self.assertEqual(self.rows("--map")[6:24], [
            "section sound: 3 bytes used, 253 free below &8100, its limit",
            "&8000-&8002 3 used", "&8000 2 code play", "&8002 1 code stop", "&8003-&80FF 253 free",
            f"section a,<b>: 5 bytes used, {0x4000 - 5} free below &C000, "
            "the end of a sideways bank",
            "&8000-&8004 5 used", "&8000 5 data tiles", f"&8005-&BFFF {0x4000 - 5} free",
            "pool zp: 6 bytes used, 10 free",
            "&0070-&0070 1 used", "&0070 1 space lives", "&0071-&0071 1 free",
            "&0072-&0076 5 used", "&0072 2 space pointer", "&0074 2 shared small",
            "&0074 3 shared large", "&0077-&0077 1 free",
        ])
        texts = list(ElementTree.fromstring(self.report("--map", "a.svg")).itertext())
        for summary in [row for row in self.rows("--map") if " bytes used, " in row]:
            self.assertIn(summary, texts)

    def test_a_section_or_a_pool_that_overflows_is_mapped(self):
        self.assertIn("section sound: 258 bytes used, 2 too many to fit below &8100, its limit",
                      self.rows("--map", BANKS.replace(".stop RTS", ".stop SKIP 256"), 1))
        full = '@pool("p", 16, 20) : a = @reserve("p", 3) : b = @reserve("p", 4)'
        self.assertIn("pool p: 7 bytes used, 3 too many to fit", self.rows("--map", full, 1))

    def test_default_addresses_are_mapped(self):
        rows = self.rows("--map", 'place = @reserve("zp", 4, default=&70)')
        self.assertRegex(rows[1], "^pool zp: 4 bytes used at default addresses")
        self.assertEqual(rows[3], "&0070 4 space place")

    def test_the_listing(self):
        rows = self.rows("--listing")
        for row in ["sound 8000 A5 70 3 a.asm:9 .play LDA lives",
                    "a,<b> 8000 01 02 03 04 05 a.asm:12 .tiles EQUB 1, 2, 3, 4, 5",
                    "1906 60 6 a.asm:5 ... RTS"]:
            self.assertIn(row, rows)

    def test_symbols_and_the_source_map(self):
        report = json.loads(self.report("-s", "a.json"))
        sections = {row["name"]: row.get("section") for row in report["symbols"]}
        self.assertEqual([sections[name] for name in ["start", "play", "tiles"]],
                         [None, "sound", "a,<b>"])
        self.assertEqual(report["sections"][0],
                         {"name": "sound", "origin": 0x8000, "size": 3, "limit": 0x8100})
        self.assertEqual(report["pools"], [{"name": "zp", "ranges": [[0x70, 0x78], [0xA8, 0xB0]]}])
        self.assertEqual([(row["name"], row["address"]) for row in report["reservations"]][:2],
                         [("lives", 0x70), ("pointer", 0x72)])
        table = csv.DictReader(self.report("-s", "a.csv").splitlines())
        self.assertIn(("tiles", "a,<b>"), [(row["name"], row["section"]) for row in table])
        self.assertIn("\\ section sound\nstop = &8002\n", self.report("-s", "a.sym"))
        ranges = json.loads(self.report("--source-map", "a.json"))["ranges"]
        self.assertEqual([row["section"] for row in ranges if row["address"] == 0x8000],
                         ["sound", "a,<b>"])

    def test_plain_octo_and_cartridges_give_the_same_rom(self):
        self.write("a.8o", OVERLAYS)
        self.adder("a.8o", "plain.8o", "a.gif")
        for name in ["plain.8o", "a.gif"]:
            self.assertEqual(self.adder(name, "--strict").stdout, bytes.fromhex(OVERLAYS_ROM))
        plain = self.read("plain.8o").decode()
        self.assertIn(": stored\n  0xFF 0x60 0x01 0x00 0xEE 0x00 0xF0", plain)
        self.assertIn(":const count 0x209\n:monitor count 1", plain)
