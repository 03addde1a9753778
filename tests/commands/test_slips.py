"""-Wall speaks of the slips, and of nothing that only looks like one."""

import re

from harness import CommandTest

# Each is a source, and a part of its one warning or None.
BEEBASM = [
    ("LDA LO(t) : ORG &1234 : .t", "reads address &34"),
    ("t = &1234 : CPX >t", "reads address &12"),
    ("LDA #LO(t) : STA LO(t) : LDA LO(t),X : t = &1234", None),
    ("LDA LO(z) : z = &70", None),
    ("ORG &20FF : .a DEX : BNE a", "in a delay loop crosses a page"),
    ("ORG &20FC : .a LDY #9 : .b DEY : BNE b : DEX : BEQ P%+2", "in a delay loop crosses a page"),
    ("ORG &20FC : .a DEX : BNE a", None),
    ("ORG &20FF : .a STA &70,X : DEX : BNE a", None),
    ("ORG &20FF : .a STA &70 : BNE a : .b x = @cycles(a, b)", "that @cycles times crosses a page"),
    ("ORG &20FF : .a STA &70 : .b BNE a : x = @cycles(a, b)", None),
]
OCTO = [
    ("i := 0x1F0 v0 := 1 save v0", "--platform=chip8", "writes to 0x1F0"),
    ("i := 0x1F0 bcd v0", "--option=maxSize=3583", "where SUPER-CHIP keeps"),
    ("i := 0x1F0 save v0", "--platform=xochip", None),
    ("i := 0x1F0 load v0 i := 0x200 save v0", "--platform=chip8", None),
    ("i := 0x100 i += v1 save v0", "--platform=chip8", None),
    (": patched i := 0 save v0", "--platform=chip8", None),
    ("; :org 0x100 1 2 3", "--platform=schip", "placed below 0x200"),
    ("plane 1", "--option=maxSize=3216", "needs XO-CHIP"),
    ("plane 1", "--option=maxSize=65024", None),
]


class Slips(CommandTest):
    def check(self, name, source, expected, *flags):
        with self.subTest(source):
            self.write(name, source)
            command = [name, "out.html" if flags else "out.bin", *flags]
            self.assertEqual(self.adder(*command).err, "")
            warnings = re.findall("warning: (.*)", self.adder(*command, "-Wall").err)
            self.assertEqual([expected in each for each in warnings], [True] if expected else [])

    def test_beebasm(self):
        for source, expected in BEEBASM:
            self.check("a.6502", source, expected)

    def test_octo(self):
        for source, flag, expected in OCTO:
            self.check("a.8o", ": main clear " + source, expected, flag)

    def test_the_listing_times_the_extra_instructions(self):
        self.write("a.6502", '@cpu("6502x")\nSLO (1),Y\n@cpu("r65c02")\nRMB 1, 2')
        self.adder("a.6502", "a.bin", "--listing", "a.lst")
        self.assertRegex(self.read("a.lst").decode(), r"13 01 +8 (.|\n)*17 02 +5 ")
