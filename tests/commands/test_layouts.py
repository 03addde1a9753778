"""Layouts that depend on themselves. Expected results come from the models named in each test."""

import os
import random
import sys

from harness import ADDER, ROOT, CommandTest

sys.path.insert(0, str(ROOT / "tests" / "differential"))

import layouts  # noqa: E402


class RandomLayouts(CommandTest):
    def test_none_with_one_layout_is_refused_and_each_result_is_stable(self):
        count = int(os.environ.get("LAYOUTS", 300))
        outcomes, faults = layouts.run(ADDER, range(count))
        self.assertEqual(faults, [])
        self.assertGreater(outcomes["one: taken"], count // 2)


class Packed(CommandTest):
    def test_code_that_names_the_address_after_its_packed_copy_settles_and_unpacks(self):
        padded = 0
        for seed in range(12):
            rng = random.Random(seed)
            forms = ["INX", "STA buffer + {}", "JSR code + {}"]
            code = [rng.choice(forms).format(rng.randrange(70)) for _ in range(20)]
            self.write("a.6502", "\n".join([
                "ORG &1900", ".code", *code, ".code_end",
                "ORG &3000", ".packed EQUB @zx02(@bytes(code, code_end))", ".buffer",
                '@save("STREAM", @bytes(packed, buffer))', '@save("CODE", @bytes(code, code_end))',
                'INCLUDE "adder/zx02"', ".unpack ZX02_UNPACK packed, &5000 : RTS"]))
            self.adder("a.6502", "out/")
            plain = self.read("out/CODE")
            self.write("a.test.yaml", "source: a.6502\ntests:\n  unpacks:\n"
                       f"    call: unpack\n    expect: {{'&5000': {list(plain)}}}\n")
            self.adder("test", "a.test.yaml")
            self.write("plain.bin", plain)
            self.adder("gen", '@zx02(@file("plain.bin"))', "-o", "alone.bin")
            stream, alone = self.read("out/STREAM"), self.read("alone.bin")
            self.assertEqual(stream, alone.ljust(len(stream), b"\0"))
            padded += len(stream) > len(alone)
        self.assertIn(padded, range(1, 12))

    def test_each_stream_is_padded_by_itself(self):
        # The first stream takes 3 bytes if its length is even, and 4 if it is odd.
        self.write("a.6502", """ORG &1000
            .tiles EQUB 5, 5 + ((second - first) AND 1), 7, 7
            packed = @rle(@each(n, 0, 2, @bytes(tiles + n, tiles + n + 2)), each=1, min=2)
            .first EQUB packed
            second = first + @at(@offsets(packed), 1)""")
        self.adder("a.6502", "a.bin")
        self.assertEqual(self.read("a.bin").hex(" "), "05 05 07 07 02 05 00 00 02 07 00")


class Stacks(CommandTest):
    def test_two_hundred_blocks_below_a_fixed_top(self):
        lines = [f"ORG s{i + 1} - (e{i} - s{i}) : .s{i} EQUB {i}, 0 : .e{i}" for i in range(200)]
        self.write("a.6502", "\n".join([*lines, "s200 = &3000", "ASSERT s0 = &3000 - 400"]))
        self.adder("a.6502", "a.bin")
        self.assertEqual(self.read("a.bin"), b"".join(bytes([i, 0]) for i in range(200)))
