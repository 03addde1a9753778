"""The order of definitions does not matter. Expected bytes come from models in this file."""

import random

from harness import CommandTest


def random_definitions(rng, count):
    """Each name is the sum of two things before it, starting from the label `here`."""
    values = {"here": None}
    for index in range(count):
        left, right = rng.choice(list(values)), rng.choice([*values, rng.randrange(200)])
        values[f"n{index}"] = (left, right)
    return values


def worth(definitions, name, here):
    if isinstance(name, int) or name == "here":
        return here if name == "here" else name
    left, right = definitions[name]
    return (worth(definitions, left, here) + worth(definitions, right, here)) % 509


class Shuffled(CommandTest):
    def check(self, source_name, define, frame, encode):
        for seed in range(40):
            rng = random.Random(seed)
            definitions = random_definitions(rng, 12)
            used = rng.sample(sorted(set(definitions) - {"here"}), 6)
            movable = [define(name, *parts) for name, parts in definitions.items() if parts]
            expected = encode(lambda here: [worth(definitions, name, here) for name in used])
            for _ in range(3):
                lines, extra = frame(used)
                for line in rng.sample(movable + extra, len(movable + extra)):
                    lines.insert(rng.randint(0, len(lines)), line)
                self.write(source_name, "\n".join(lines))
                self.adder(source_name, "out.bin")
                self.assertEqual(self.read("out.bin"), expected, "\n".join(lines))

    def test_beebasm(self):
        def frame(used):
            macro = "MACRO fetch v : IF v AND 1 : LDA v : ELSE : LDX v : ENDIF : ENDMACRO"
            return ["ORG &2000", "SKIP 3", ".here", *(f"fetch {name}" for name in used)], [macro]

        def encode(values):
            code = bytes(3)
            for value in values(0x2003):
                opcode = 0xA5 if value & 1 else 0xA6
                code += bytes([opcode, value] if value < 256 else [opcode + 8, value - 256, 1])
            return code

        self.check("a.6502", lambda name, a, b: f"{name} = ({a} + {b}) MOD 509", frame, encode)

    def test_octo(self):
        def frame(used):
            macro = ":macro halves V { :calc h { V >> 8 } v0 := h :byte { V } }"
            return [": main", *(f"halves {name}" for name in used), ": here"], [macro]

        def encode(values):
            return b"".join(bytes([0x60, value >> 8, value & 255]) for value in values(0x212))

        self.check(
            "a.8o", lambda name, a, b: f":calc {name} {{ ( {a} + {b} ) % 509 }}", frame, encode
        )


class Scale(CommandTest):
    LINKS = 100000

    def test_a_long_chain_in_beebasm(self):
        chain = "".join(f"n{i} = n{i + 1} + 1\n" for i in range(self.LINKS))
        self.write("a.6502", f"{{\nLDA z : EQUD n0\n{chain}.n{self.LINKS}\n}}\nz = 1")
        self.adder("a.6502", "out.bin")
        self.assertEqual(self.read("out.bin"), b"\xa5\x01" + (self.LINKS + 6).to_bytes(4, "little"))

    def test_a_long_chain_in_octo(self):
        chain = "".join(f":calc n{i} {{ n{i + 1} + 1 }}\n" for i in range(self.LINKS))
        self.write("a.8o", f": main :pointer {{ n0 }}\n{chain}: n{self.LINKS}")
        self.adder("a.8o", "out.bin")
        self.assertEqual(self.read("out.bin"), ((self.LINKS + 0x202) % 65536).to_bytes(2, "big"))

    def test_interacting_branches_each_take_their_shortest_form(self):
        rng = random.Random(1)
        count = 1000
        targets = [
            min(max(i + rng.choice([-1, 1]) * rng.randint(15, 35), 0), count - 1)
            for i in range(count)
        ]
        far = set()
        while True:
            places = [0x1100]
            for index in range(count):
                places.append(places[-1] + 3 + (5 if index in far else 2))
            grown = {
                i for i in range(count) if not -128 <= places[targets[i]] - places[i] - 5 <= 127
            }
            if grown <= far:
                break
            far |= grown
        expected = b""
        for index, target in enumerate(places[each] for each in targets):
            near = bytes([0xD0, (target - places[index] - 5) & 255])
            expected += b"\xea" * 3 + (
                b"\xf0\x03\x4c" + target.to_bytes(2, "little") if index in far else near
            )

        lines = "".join(f".s{i} NOP:NOP:NOP: JNE s{target}\n" for i, target in enumerate(targets))
        self.write("a.6502", f'INCLUDE "adder/branches"\nORG &1100\n{lines}')
        self.adder("a.6502", "out.bin")
        self.assertTrue(0 < len(far) < count)
        self.assertEqual(self.read("out.bin"), expected)
