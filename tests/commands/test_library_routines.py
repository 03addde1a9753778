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

    def test_blocks_that_cross_a_page_are_refused(self):
        pages = 'INCLUDE "adder/pages.6502"\n'
        for name, source, message in [
            ("a.asm", pages + "SAME_PAGE &20FF, &2101", "&20FF to &2100 crosses a page"),
            ("b.asm", pages + "KEEP_IN_PAGE 0, 257", "257 bytes cannot fit"),
            ("c.8o", ':include "adder/pointers.8o"\n: main same-page 0x2FF 0x301', "crosses a"),
        ]:
            with self.subTest(name):
                self.write(name, source)
                self.assertIn(message, self.adder(name, status=1).err)
