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
        for name, source, message in [
            ("a.asm", pages + "SAME_PAGE &20FF, &2101", "&20FF to &2100 crosses a page"),
            ("b.asm", pages + "KEEP_IN_PAGE 0, 257", "257 bytes cannot fit"),
            ("c.8o", ':include "adder/pointers.8o"\n: main same-page 0x2FF 0x301', "crosses a"),
            ("d.asm", 'INCLUDE "adder/tables.6502"\nJUMP_TABLE @range(1, 257)', "<= 256"),
        ]:
            with self.subTest(name):
                self.write(name, source)
                self.assertIn(message, self.adder(name, status=1).err)

    def test_zero_page_has_its_documented_defaults(self):
        includes = "".join(f'INCLUDE "adder/{name}.6502"\n' for name in ["fields", "rle", "zx02"])
        self.write("a.asm", "ORG &1900\n" + includes + "PRINT ~fields_zp, ~rle_zp, ~zx02_zp")
        self.assertEqual(self.adder("a.asm").out.split(), ["&7C", "&70", "&70"])
