"""Where a macro is defined never matters, whatever its name and its arguments.

Each seed gives a program and the bytes that it should make. Its definitions are then scattered
over its files in several ways. ADDER_SEEDS asks for more seeds.
"""

import os
import random

from harness import CommandTest

SEEDS = int(os.environ.get("ADDER_SEEDS", 40))
PLACINGS = 3

DIRECTIVES = """EQUB EQUW EQUS EQUD SKIPTO SKIP PRINT ORG ALIGN GUARD CLEAR COPYBLOCK INCLUDE INCBIN
ASSERT ERROR SAVE PUTFILE PUTTEXT PUTBASIC CPU MAPCHAR RANDOMIZE ASM SOURCELINE""".split()
BLOCK_WORDS = "IF ELIF ELSE ENDIF FOR NEXT MACRO ENDMACRO".split()
MNEMONICS = "LDA INC BRA PHX RTS LAX".split()

OCTO_WORDS = """: :const :macro :if if then begin else end loop while again key - ; return exit jump
save i v0 long min strlen @ @list { :=""".split()
# Each is a macro's parameters and body, the arguments of one call, and what that call makes.
OCTO_FORMS = [
    ("{ v1 := 7 }", "", "6107"),
    ("OP N { v0 OP N }", "+= 3", "7003"),
    ("OP R { v2 OP R }", "<<= v4", "824E"),
    ("A B C { A B C }", "i := 0x123", "A123"),
    ("WORD { WORD }", "return", "00EE"),
    ("TEST { if v3 TEST then ; }", "-key", "E39E00EE"),
    ("N { :pointer N }", "0x1234", "1234"),
    ("OP { :byte { 6 OP 3 } 0 }", "-", "0300"),
    ("OPEN SHUT { :byte OPEN 9 SHUT 0 }", "{ }", "0900"),
    ("UNUSED { 1 2 }", "again", "0102"),
]


class BeebProgram:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.spaced = seed % 2 == 1
        starts = [DIRECTIVES[seed % len(DIRECTIVES)], *rng.sample(BLOCK_WORDS, 4)]
        starts += rng.sample(MNEMONICS, 1) if self.spaced else []
        self.macros, self.definitions = [], []
        for mark, start in enumerate(starts):
            name = rng.choice([start, start.lower()]) + rng.choice(["_it", "m", "7", "two"])
            parameters = [f"p{index}" for index in range(rng.randrange(3))]
            lines, made = self.block(2)
            body = [f"EQUB {', '.join([str(mark), *parameters])}", *lines]
            header = f"MACRO {name} {', '.join(parameters)}"
            self.definitions.append("\n".join([header, *body, "ENDMACRO"]))
            self.macros.append((name, len(parameters), mark, made))
        self.pieces = [self.statement(0) for _ in range(6)]

    def block(self, depth):
        parts = [self.statement(depth) for _ in range(self.random.randint(1, 2))]
        return sum((lines for lines, _ in parts), []), sum((made for _, made in parts), [])

    def statement(self, depth):
        rng = self.random
        roll = rng.random()
        if not self.macros or roll < 0.1:
            return ["EQUB99"], [99]
        if roll < 0.6 or depth > 2:
            name, count, mark, made = rng.choice(self.macros)
            values = [rng.choice([-1, 5]) for _ in range(count)]
            call = f"{name} {', '.join(map(str, values))}"
            return [call], [mark, *(value & 255 for value in values), *made]
        gap = rng.choice(["", " "])
        arms = [self.block(depth + 1) for _ in range(3)]
        if roll < 0.75:
            return [f"FOR{gap}n{depth}, 1, later", *arms[0][0], "NEXT"], arms[0][1] * 2
        first, second = rng.choices(["no", "yes", "later"], k=2)
        lines = [f"IF{gap}{first}", *arms[0][0], f"ELIF{gap}{second}", *arms[1][0]]
        taken = 0 if first != "no" else 1 if second != "no" else 2
        return [*lines, "ELSE", *arms[2][0], "ENDIF"], arms[taken][1]


class MacroOrder(CommandTest):
    def scatter(self, rng, pieces, definitions, include, extension):
        """The lines of the main file, once some definitions have gone to other files."""
        lines = list(pieces)
        files = [lines, [], []]
        for definition in definitions:
            file = rng.choice(files)
            file.insert(rng.randint(0, len(file)), definition)
        for index in (2, 1):
            self.write(f"{index}.{extension}", "\n".join(files[index]))
            outer = files[rng.randrange(index)]
            outer.insert(rng.randint(0, len(outer)), include(index))
        return lines

    def check(self, name, lines, expected, *flags):
        self.write(name, "\n".join(lines))
        self.assertEqual(self.adder(name, "out.bin", *flags).err, "")
        self.assertEqual(self.read("out.bin"), expected)

    def test_beebasm(self):
        def include(index):
            return f'INCLUDE STR$({index}) + ".6502"'

        for seed in range(SEEDS):
            program = BeebProgram(seed)
            pieces = ["\n".join(lines) for lines, _ in program.pieces]
            expected = bytes(byte for _, made in program.pieces for byte in made)
            for _ in range(PLACINGS):
                lines = self.scatter(program.random, pieces, program.definitions, include, "6502")
                lines = ["no = 0 : yes = 1 : two = 2", *lines, "later = 2"]
                with self.subTest(seed=seed):
                    self.check("a.6502", lines, expected, *(["-w"] if program.spaced else []))

    def test_each_overlay_in_braces_has_its_own_library_routine(self):
        overlay = 'ORG &1900 : { RLE_UNPACK 1, 2 : INCLUDE "adder/rle" } : SAVE "%s", &1900, P%%'
        self.write("a.6502", "\n".join([overlay % "A", "CLEAR &1900, P%", overlay % "B"]))
        self.assertEqual(self.adder("-i", "a.6502").err, "")
        self.assertEqual(self.read("A"), self.read("B"))
        self.assertEqual(self.read("B")[16:21], bytes.fromhex("201319 A000"))  # JSR, and its target

    def test_octo(self):
        for seed in range(SEEDS):
            rng = random.Random(seed)
            starts = {OCTO_WORDS[seed % len(OCTO_WORDS)], *rng.sample(OCTO_WORDS, 3)}
            definitions, calls = [], []
            for start in sorted(starts):
                name = start + rng.choice(["-it", "x", "(1)"])
                body, arguments, made = rng.choice(OCTO_FORMS)
                definitions.append(
                    rng.choice(
                        [
                            f":macro {name} {body}",
                            f":macro {name} {body}",
                            f":macro make{name} NAME {{ :macro NAME {body} }} make{name} {name}",
                        ]
                    )
                )
                calls.append((f"{name} {arguments}", made))
            definitions.append(f":macro outer {{ {calls[0][0]} }}")
            definitions += [':stringmode say "ab" { :byte CHAR }', ':stringmode say "c" { 0 0 }']
            calls += [("outer", calls[0][1]), ('say "bca"', "62000061")]
            calls = rng.choices(calls, k=8)
            for _ in range(PLACINGS):
                lines = self.scatter(
                    rng, [call for call, _ in calls], definitions, ':include "{}.8o"'.format, "8o"
                )
                with self.subTest(seed=seed):
                    expected = bytes.fromhex("".join(made for _, made in calls))
                    self.check("a.8o", [": main", *lines], expected)
