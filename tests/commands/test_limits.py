"""Runaway input is refused by name, and big input just works."""

import os

from harness import CommandTest

DOUBLING_STRINGS = 'FOR n, 0, 1E9 : a$ = STRING$(6000, "0123456789") + STR$(n) : NEXT'
RUNAWAYS = [
    ("a.6502", 'INCLUDE "a.6502"', "include nesting limit"),
    ("a.6502", "FOR n, 0, 1E12 : NEXT", "scope limit"),
    ("a.6502", "FOR n, 0, 1E12 : NOP : NEXT", "scope limit"),
    ("a.6502", "FOR n, 0, 1E12 : .a .b .c : NEXT", "symbol limit"),
    ("a.6502", "FOR n, 0, 1E12 : ASSERT 1" + "+n" * 99 + " : NEXT", "steps of work"),
    ("a.6502", "FOR n, 0, 1E12 : EQUB 1/0, EVAL(STR$(n)) : NEXT", "steps of work"),
    ("a.6502", 'FOR n, 0, 1E12 : CLEAR 0, &FFFF : SAVE "A", 0, &FFFF : NEXT', "steps of work"),
    ("a.6502", 'a$ = STRING$(60000, "x") : FOR n, 0, 1E12 : PRINT a$ : NEXT', "output limit"),
    ("a.6502", DOUBLING_STRINGS, "value memory limit"),
    ("a.6502", 'EQUS STRING$(65535, "ab")', "string length limit"),
    ("a.6502", "MACRO m : m : m : ENDMACRO : m", "nesting limit"),
    ("a.6502", 'a$ = "EVAL(a$)" : EQUB EVAL(a$)', "EVAL nesting limit"),
    ("a.6502", "EQUB " + "(" * 500000, "expression nesting limit"),
    ("a.6502", "EQUB " + "-" * 500000 + "1", "expression nesting limit"),
    ("a.6502", "{" * 500000, "nesting limit"),
    ("a.6502", ".a" * 4100000, "statement limit"),
    ("a.6502", "EQUB 1" + "+1" * 1100000, "terms in a statement"),
    ("a.6502", "(:" * 510000, "statements that cannot be read"),
    ("a.6502", "@def f(n) = @f(n) + @f(n) : EQUB @f(1)", "recursion limit"),
    ("a.6502", "EQUB @each(a, @range(0, 1E5), @each(b, @range(0, 1E5), 1))", "steps of work"),
    ("a.6502", "EQUB @each(a, @range(0, 5E6), a)", "values waiting"),
    ("a.8o", ": main " + "@if(1) " * 500, "nesting limit of 200"),
    ("a.8o", ": main @list(1" + ",1" * 2100000, "terms in a statement"),
    ("a.8o", ':include "a.8o"', "include nesting limit"),
    ("a.8o", ":macro m { m m } : main m", "nesting limit"),
    (
        "a.8o",
        ":macro m0 { }" + "".join(f" :macro m{n + 1} {{ m{n} m{n} }}" for n in range(40)) + " m40",
        "tokens expanded",
    ),
    ("a.8o", ": main :byte { " + "( " * 500000, "expression nesting limit"),
    ("a.8o", ": main :byte { " + "- " * 500000, "expression nesting limit"),
    ("a.8o", ": main " + "@list(" * 500000, "expression nesting limit"),
]


class Limits(CommandTest):
    def test_each_runaway_names_its_limit(self):
        for name, source, limit in RUNAWAYS:
            with self.subTest(source[:60]):
                self.write(name, source)
                said = self.adder(name, "out.bin", status=1).err
                self.assertRegex(said, f"^{name}:1:[0-9]+: error: .*{limit}")
                self.assertLess(len(said), 5000)
                self.assertFalse((self.folder / "out.bin").exists())

    def test_includes_that_multiply(self):
        for level in range(30):
            self.write(f"{level}.8o", f':include "{level + 1}.8o"\n' * 2)
            self.write(f"{level}.6502", f'INCLUDE "{level + 1}.6502"\n' * 2)
        self.write("30.8o", "")
        self.write("30.6502", "")
        self.assertIn("limit of 100000 includes", self.adder("0.8o", status=1).err)
        self.assertIn("steps of work", self.adder("0.6502", status=1).err)

    def test_a_huge_or_endless_file(self):
        os.truncate(self.write("big.6502", ""), 65 << 20)
        self.assertIn("file size limit", self.adder("big.6502", status=1).err)
        self.assertIn("file size limit", self.adder("/dev/zero", status=1).err)

    def assembles(self, name, source, expected):
        self.write(name, source)
        self.adder(name, "out.bin")
        self.assertEqual(self.read("out.bin"), expected)

    def test_many_items_on_a_line(self):
        items = bytes(n % 251 for n in range(45000))
        self.assembles("a.6502", "EQUB " + ",".join(map(str, items)), items)
        self.assembles("a.8o", ": main " + " ".join(map(str, items)), items)
        self.assembles("a.6502", "EQUW 0" + "+1" * 45000, (45000).to_bytes(2, "little"))
        self.assembles(
            "a.8o", ": main :pointer { 0" + " + 1" * 45000 + " }", (45000).to_bytes(2, "big")
        )

    def test_deep_recursion(self):
        source = "MACRO down n\nIF n : down n-1 : EQUB n AND 255 : ENDIF\nENDMACRO\ndown 1000"
        self.assembles("a.6502", source, bytes(n & 255 for n in range(1, 1001)))
        self.assembles("a.6502", "EQUB " + "(" * 9000 + "7" + ")" * 9000, b"\x07")

    def test_the_bracket_limit_that_is_named_is_the_real_one(self):
        self.assembles("a.6502", "EQUB " + "0+(" * 30000 + "7" + ")" * 30000, b"\x07")
        self.write("a.6502", "EQUB " + "(" * 30001 + "7" + ")" * 30001)
        self.assertIn("limit of 30000 brackets", self.adder("a.6502", status=1).err)

    def test_a_long_token_and_a_long_comment(self):
        name = "n" * 300000
        self.assembles("a.6502", f"{name} = 5 \\ {name}\nEQUB {name}", b"\x05")
        self.assembles("a.8o", f":const {name} 5 # {name}\n: main :byte {name}", b"\x05")
