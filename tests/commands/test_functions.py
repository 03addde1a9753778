"""Functions, lists and blocks at full size, and beside other features. See also tests/cases/."""

import itertools
import random

from harness import CommandTest

ENCODERS = {
    "a.6502": """
@def run(d, i, n) = @if(i + n < @len(d), @if(@at(d, i + n) == @at(d, i), @run(d, i, n + 1), n), n)
@def from(d, i) = @if(i == @len(d), @list(), @piece(d, i, @run(d, i, 1)))
@def piece(d, i, n) = @list(@each(x, n, @at(d, i), x), @from(d, i + n))
packed = @from(@file("data"), 0)
EQUD @sum(packed * @range(1, @len(packed)) MOD 251)
""",
    "a.8o": """
@def run(d, n) @if({ n < @len(d) }, @if({ @at(d, n) == @at(d, 0) }, @run(d, { n + 1 }), n), n)
@def onto(done, d) @if(@len(d), @piece(done, d, @run(d, 1)), done)
@def piece(done, d, n) @onto(@list(done, n, @at(d, 0)), @slice(d, n, { @len(d) - n }))
:const packed @onto(@list(), @file("data"))
:const total @sum({ ( packed * @range(1, @len(packed)) ) % 251 })
: main @each(shift, 0, 8, 16, 24, { 0xFF & total >> shift })
""",
}
ADDITIONS = [
    ("a.6502", "EQUB @if(1, 2, 3)"),
    ("a.6502", "EQUB @each(x, 1, x)"),
    ("a.6502", "EQUB @fill(1) + 1"),
    ("a.6502", 'EQUB @len("a")'),
    ("a.6502", "NOP : @def f() = 1"),
    ("a.6502", "NOP : @for(x) : @end"),
    ("a.6502", "NOP : @if(0) : @end"),
    ("a.6502", "NOP : @print()"),
    ("a.8o", ": main @if(1, 2, 3)"),
    ("a.8o", ": main @each(x, 1, x)"),
    ("a.8o", ": main ; @def f() { 1 }"),
    ("a.8o", ": main ; @for(x) @end"),
    ("a.8o", ": main ; @if(0) @end"),
    ("a.8o", ": main ; @print()"),
    ("a.8o", ":macro m X { X } : main m @list(1)"),
]


class Functions(CommandTest):
    def test_recursion_over_big_data_stays_within_the_limits(self):
        """Copying a list at each step would pass the limit on memory many times over."""
        rng = random.Random(1)
        data = b"".join(bytes([rng.randrange(256)]) * rng.randint(1, 3) for _ in range(30000))
        self.write("data", data)
        packed = [n for byte, run in itertools.groupby(data) for n in (len(list(run)), byte)]
        total = sum(n * place % 251 for place, n in enumerate(packed, 1))
        for name, source in ENCODERS.items():
            with self.subTest(name):
                self.write(name, source)
                self.assertEqual(self.adder(name, "-").stdout, total.to_bytes(4, "little"))

    def test_slow_calls_are_not_repeated_in_each_pass(self):
        """The call takes a tenth of the limit on work, and the chain of IFs takes many passes."""
        chain = "".join(f"IF c{n + 1} : c{n} = 1 : ENDIF\n" for n in range(15))
        fib = "@def fib(n) = @if(n < 2, n, @fib(n - 1) + @fib(n - 2))\nEQUD @fib(26)\n"
        self.write("a.6502", fib + chain + "c15 = 1")
        self.assertEqual(self.adder("a.6502", "-").stdout, (121393).to_bytes(4, "little"))

    def test_strict_refuses_each_addition(self):
        for name, source in ADDITIONS:
            with self.subTest(source):
                self.write(name, source)
                self.adder(name, "out.bin")
                self.assertIn("[--strict]", self.adder(name, "--strict", status=1).err)

    def test_print_counts_only_from_the_last_pass(self):
        self.write("a.8o", ': main @for(n, 1, 2) @print("at ", @list(n, last)) 0 @end : last')
        self.assertEqual(self.adder("a.8o", "a.ch8").out, "at 1 514 \nat 2 514 \n")

    def test_plain_octo_gives_the_same_rom(self):
        self.write("a.8o", ": main @for(n, 1, 2) : l v0 := @f(n) jump l @end @def f(x) { x * 3 }")
        self.adder("a.8o", "plain.8o")
        self.assertEqual(self.adder("plain.8o", "-", "--strict").stdout.hex(), "6003120060061204")

    def test_an_error_names_the_cell_that_it_came_from(self):
        self.write("t.csv", "1,2\n3,200\n")
        for value in ['@csv("t.csv") * 2', '@each(n, @csv("t.csv"), n * 2)']:
            self.write("a.6502", f"EQUB {value}")
            self.assertIn("t.csv, line 2, column 2", self.adder("a.6502", status=1).err)

    def test_an_error_shows_the_calls(self):
        self.write(
            "a.6502",
            "@def down(n) = @if(n, @down(n - 1), 1 / n)\nMACRO m\nEQUB @down(9)\nENDMACRO\nm\n",
        )
        said = self.adder("a.6502", status=1).err
        self.assertEqual(
            [line.strip() for line in said.splitlines() if "|" not in line],
            [
                "a.6502:1:37: error: division by zero",
                "a.6502:1:23: note: in the function '@down', called here",
                "= note: and 8 more calls",
                "a.6502:3:6: note: in the function '@down', called here",
                "a.6502:5:1: note: in the macro 'm', called here",
            ],
        )

    def test_a_confused_test_and_option_is_explained(self):
        for name, source in [
            ("a.6502", "x = 1 : EQUB @if(x = 1, 2, 3)"),
            ("a.6502", "x = 1 : EQUB @list(x = 1)"),
            ("a.6502", "x = 1 : @if(x = 1) : @end"),
            ("a.6502", "@def f(a) = a\nx = 1 : EQUB @f(x = 1)"),
            ("a.8o", ":const x 1 : main @if(x = 1, 2, 3)"),
            ("a.8o", ":const x 1 : main @if(x == 1) @end"),
        ]:
            with self.subTest(source):
                self.write(name, source)
                self.assertRegex(self.adder(name, status=1).err, "note: within a call.*==")

    def test_a_fault_in_a_call_of_several_lines_is_reported_once(self):
        self.write("a.6502", "@def g(a) = @list(1,\n  2 + , \\ why\n  3)\nEQUB @g(1)")
        self.assertEqual(self.adder("a.6502", status=1).err.count("error:"), 1)
