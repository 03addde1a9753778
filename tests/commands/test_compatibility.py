"""Corners of the original tools, what --strict refuses, and errors that must not breed."""

import json

from harness import CommandTest

# BeebAsm 1.11 refuses each first program or gives it other bytes, and accepts each second one.
UNPORTABLE = [
    ("FOR i,1,2:FOR j,1,2:EQUB i:NEXT:NEXT", "FOR i,1,2:FOR j,1,2:EQUB i:NEXT\nNEXT"),
    ("FOR i,1,2:EQUB i:NEXT:EQUB 9", "FOR i,1,1:EQUB i:NEXT:EQUB 9"),
    ("FOR i,1,2\nNOP\nNEXT\ni=1", "FOR i,1,2\nNOP\nNEXT\n{i=1}"),
    ("NOP\nIF 0\n.a ENDIF", "NOP\nIF 1\n.a ENDIF"),
    ("NOP\nIF 1\nELSE\n.a ENDIF", "NOP\nIF 1\nELSE\n.a:ENDIF"),
    ("NOP\nMACRO m\n.a ENDMACRO", "NOP\nMACRO m\n.a\nENDMACRO"),
    ("CPU 1\nJMP (&12FF)", "CPU 1\nJMP (&12FE)"),
    ("MACRO printx\nNOP\nENDMACRO\nprintx", "MACRO xprint\nNOP\nENDMACRO\nxprint"),
    ("ORG &2000\nSTX w,Y\nw=2", "ORG &2000\nLDA (w),Y\nw=2"),
    ("x=300\n{LDA #x\nx=1}", "x=30\n{LDA #x\nx=1}"),
    ("x=300\n{EQUB x\nx=1}", "x=300\n{EQUW x\nx=1}"),
    ("EQUS STR$(e + 10)\n.e LDA 1", "EQUS STR$(e)\n.e LDA 1"),
    ('INCBIN "data.bin"', 'INCBIN "src/data.bin"'),
    ('INCBIN "src/DATA.bin"', 'INCBIN "./src/data.bin"'),
]

# One mistake each, on the first line.
SINGLE_MISTAKES = {
    "a.6502": [
        "ORG typo\n.a NOP\nORG 0\nNOP\nASSERT a > &1000",
        "ORG typo\nGUARD 1\nNOP : NOP",
        'INCBIN "none"\n.e ASSERT e > 0',
        "typo 1\n.e size = e\nASSERT size = 2",
        "SKIP typo\nEQUB 1 / P%",
        "LDA #1 2\n.e LDA #e - 2",
        "LDA typo\n.e ASSERT e = 3",
        "EQUS typo\nEQUB 257 - *",
        "STZ 1\n.e SAVE 1, e",
        "FOR i, 1, typo : NOP : NEXT\n.e\nMACRO m a : ASSERT a : ENDMACRO\nm e",
        "IF typo\nMACRO m : ENDMACRO\nENDIF\nm",
    ],
    "a.8o": [
        ": main :org typo 1 2\n:org 0x200 3",
        ": main :org typo\n: table :assert { table > 0xFFF }",
    ],
}


class Originals(CommandTest):
    def test_a_place_needs_no_comma_after_it(self):
        self.write("a.6502", 'PRINT FILELINE$ " is here", CALLSTACK$ 1')
        self.assertEqual(self.adder("-i", "a.6502").out, "a.6502:1 is herea.6502:11 \n")

    def test_asm_needs_no_space_even_under_w(self):
        self.write("a.6502", 'ASM "LDA#1"')
        self.assertEqual(self.adder("-w", "a.6502", "-").stdout, b"\xa9\x01")

    def test_a_65c02_mnemonic_may_name_a_macro_on_the_6502(self):
        self.write("a.6502", "MACRO STZ a, b\nEQUB a, b\nENDMACRO\nSTZ 1, 2")
        self.assertEqual(self.adder("-w", "--strict", "a.6502", "-").stdout, b"\x01\x02")

    def test_an_include_from_an_npm_package(self):
        self.write("node_modules/@scope/fonts/font.8o", ':include "more.8o"\n1\n')
        self.write("node_modules/@scope/fonts/more.8o", "2\n")
        self.write("src/game/a.8o", ': main\n:include "@scope/fonts/font.8o"\n')
        self.assertEqual(self.adder("a.8o", "-", cwd="src/game").stdout, b"\x02\x01")

    def test_strict_refuses_what_beebasm_misreads(self):
        self.write("src/data.bin", b"\x07")
        for refused, accepted in UNPORTABLE:
            with self.subTest(refused):
                self.write("src/a.6502", refused)
                self.adder("src/a.6502", "-")
                self.assertIn("[--strict]", self.adder("src/a.6502", "-", "--strict", status=1).err)
                self.write("src/a.6502", accepted)
                self.adder("src/a.6502", "-", "--strict")


class Symptoms(CommandTest):
    def error_lines(self, name, source):
        self.write(name, source)
        errors = self.adder(name, "out.bin", "--diagnostics=json", status=1).err
        return [json.loads(line)["line"] for line in errors.splitlines()]

    def test_wrong_addresses_below_a_mistake_are_not_reported(self):
        for name, sources in SINGLE_MISTAKES.items():
            for source in sources:
                with self.subTest(source):
                    self.assertEqual(self.error_lines(name, source), [1])

    def test_independent_errors_still_are(self):
        source = ".a typo\nASSERT a = 1\nLDA #256\n.b SKIP 200\nBNE b\nORG &900\n.c ASSERT c = 0"
        self.assertEqual(self.error_lines("a.6502", source), [1, 2, 3, 5, 7])

    def test_doubt_from_an_earlier_pass_hides_nothing(self):
        source = "ASSERT e = 9\nIF p\nq = 1\nENDIF\nSKIP q\n.e p = r\nIF s\nr = 1\nENDIF\ns = 1"
        self.assertEqual(self.error_lines("a.6502", source), [1])
        source = "ASSERT e = 9\nEQUB q\n.e\nIF s\nq = 1\nENDIF\ns = 1"
        self.assertEqual(self.error_lines("a.6502", source), [1])

    def test_a_failed_listing_calls_no_file_ok(self):
        self.write("a.6502", "LDA #256")
        self.assertNotIn("' ok", self.adder("-i", "a.6502", "-v", status=1).err)
