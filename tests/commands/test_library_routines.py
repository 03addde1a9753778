"""The routines and macros of macros/lib/, through the `adder test` files in tests/lib/."""

import re

from harness import ROOT, CommandTest

TESTS = ROOT / "tests" / "lib"


class LibraryRoutines(CommandTest):
    def test_all_pass(self):
        self.assertRegex(self.adder("test", TESTS).out, r"^[1-9]\d* passed, 0 failed\n$")

    def test_every_file_and_macro_has_a_test(self):
        tests = "".join(path.read_text() for path in TESTS.glob("*.test.yaml"))
        for path in (ROOT / "macros" / "lib").iterdir():
            self.assertIn(f'"adder/{path.name}"', tests)
            for macro in re.findall(r"^(?:MACRO|:macro) (\S+)", path.read_text(), re.MULTILINE):
                self.assertRegex(tests, rf"\s{macro} ")

    def test_macros_refuse_what_cannot_work(self):
        pages = 'INCLUDE "adder/pages.6502"\n'
        sections = 'INCLUDE "adder/sections"\n@section("s", org=&2000) : EQUB 1, 2 : @end\n'
        overlay = ':include "adder/sections"\n@section("s", org=0x210) 1 @end\n'
        rom = 'INCLUDE "adder/rom"\n'
        records = 'INCLUDE "adder/records"\nr = @field("x", 1)\n'
        for name, source, message in [
            ("a.asm", pages + "SAME_PAGE &20FF, &2101", "&20FF to &2100 crosses a page"),
            ("b.asm", pages + "KEEP_IN_PAGE 0, 257", "257 bytes cannot fit"),
            ("c.8o", ':include "adder/pointers.8o"\n: main same-page 0x2FF 0x301', "crosses a"),
            ("e.asm", sections + 'ORG &2001\nCOPY_SECTION "s", &3000', "copies it, at &2001"),
            ("f.asm", sections + 'INCLUDE "adder/zx02"\nUNPACK_SECTION "s", &2001', "own packed"),
            ("g.8o", overlay + ': main copy-section "s" 0x2000', "the routine that copies it"),
            ("h.asm", 'INCLUDE "adder/sideways"\nORG &8000\nPAGE_IN 0', "since it is in one"),
            ("i.asm", rom + 'ROM_HEADER "A", "1", "B", @list()', "must be at &8000"),
            ("j.asm", rom + 'EQUB @rom_command("A", &2000)', "must be in the ROM"),
            ("k.asm", rom + 'EQUB @rom_command("A B", &8100)', "cannot be a command's name"),
            ("l.asm", rom + 'ORG &8000\nROM_HEADER "A", "1", "B", @fill(300, 65)', "49 bytes too"),
            ("m.asm", records + 'EQUB @field_offset(r, "y")', "0 fields called 'y'"),
            ("n.asm", records + "EQUB @records(r, 256)", "256 does not fit in a field of 1 byte"),
            ("o.asm", 'INCLUDE "adder/strings"\nSTRING_TABLE @each(n, 256, @fill(n))', "up to 255"),
            ("d.asm", 'INCLUDE "adder/tables.6502"\nJUMP_TABLE @range(1, 257)', "<= 256"),
        ]:
            with self.subTest(name):
                self.write(name, source)
                self.assertIn(message, self.adder(name, status=1).err)

    ZERO_PAGE_USERS = (
        "ORG &1900\n"
        + "".join(f'INCLUDE "adder/{n}"\n' for n in "fields rle zx02 sections strings".split())
        + "PRINT ~fields_zp, ~rle_zp, ~zx02_zp, ~sections_zp, ~strings_zp\n"
    )

    def test_zero_page_has_its_documented_defaults(self):
        self.write("a.asm", self.ZERO_PAGE_USERS)
        done = self.adder("a.asm", "a.bin")
        self.assertEqual((done.out.split(), done.err), (["&7C", "&70", "&70", "&A8", "&AC"], ""))

    def test_zero_page_comes_from_the_pool(self):
        self.write("a.asm", self.ZERO_PAGE_USERS + '@pool("zp", &10, &40)')
        self.assertEqual(self.adder("a.asm").out.split(), ["&10", "&14", "&18", "&21", "&25"])

    def test_a_clash_with_a_default_gets_a_warning(self):
        self.write("a.asm", 'ORG &1900\nlives = &73\nDEC lives\nINCLUDE "adder/rle"')
        self.assertIn("uses &73, which is reserved for 'rle_zp'", self.adder("a.asm", "a.bin").err)
