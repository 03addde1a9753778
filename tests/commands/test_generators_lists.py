"""Calls as such, lists, measures, packing and compression."""

import random
import re

from generating import GeneratorTest
from harness import ROOT


def tiled_screen():
    """A dozen tiles of few byte values, which makes very many short matches."""
    chance = random.Random(1)
    values = [0, 0, 0x0F, 0xF0, 0xFF, 0x33, 0xCC, 0x11]
    tiles = [bytes(chance.choice(values) for _ in range(32)) for _ in range(12)]
    return b"".join(chance.choice(tiles) for _ in range(640))


class Calls(GeneratorTest):
    def test_wrong_calls(self):
        for call, message in [
            ('@pack(1, 0, ordre="msb")', "did you mean 'order'"),
            ("@pack(1, 0, speed=2)", "@pack(bits, values..., order="),
            ('@pack(1, 0, order="big")', '"lsb" or "msb"'),
            ('@pack(1, 0, order="msb", order="lsb")', "given twice"),
            ('@pack(1, order="msb", 0)', "needs a name"),
            ("@pack(33, 0)", "from 1 to 32"),
            ("@grid(0.5, 1)", "must be from 1"),
            ("@range(1)", "'count' is missing"),
            ("@range(1, 2, 3)", "too many arguments"),
            ("@range(1, 2, start=3)", "given twice"),
            ("@width(@list(1))", "needs a grid or a sheet for 'grid', and this is a list"),
            ("@file(3)", "needs a string"),
            ("@shifts(@grid(64, @range(0, 4096)), 4096)", "the limit is 16777216"),
        ]:
            self.refuses(call, message)

    def test_a_positional_argument_may_be_named(self):
        self.gives("@range(5, count=2)", [5, 6])

    def test_the_manual_gives_every_signature(self):
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        signatures = re.findall(r"^  (@.*)$", self.adder("gen").out, re.MULTILINE)
        self.assertGreater(len(signatures), 50)
        for signature in signatures:
            has_two_forms = signature.startswith(("@at(", "@count(", "@bytes("))
            self.assertIn(signature.split("(")[0] if has_two_forms else signature, manual)


class Lists(GeneratorTest):
    def test_results(self):
        grid = "@grid(3, 7, 0, 7, 1, 7, 2)"
        for call, expected in [
            ("@list()", []),
            ('@list(1, @list(2, 3), "A")', [1, 2, 3, 65]),
            ("@slice(G, 2, 3)", [7, 1, 7]),
            ("@list(@fill(2), @fill(0), @fill(2, value=@list(7, 8)))", [0, 0, 7, 8, 7, 8]),
            ("@range(@list(3), @slice(@range(0, 9), 2, 1))", [3, 4]),
            ("@range(10, 3, step=-4)", [10, 6, 2]),
            ("@column(G, 2)", [7, 2]),
            ("@interleave(@range(0, 4), @range(10, 4), size=2)", [0, 1, 10, 11, 2, 3, 12, 13]),
            ("@replace(G, @list(7, 0), @list(0, 7))", [0, 7, 0, 1, 0, 2]),
            ("@replace(G, @list(1, 2), 9)", [7, 0, 7, 9, 7, 9]),
            ("@lookup(@list(2, 0), @list(5, 6, 7))", [7, 5]),
            ("@at(@add(G, -1), 2, 1)", [1]),
            ("@list(@low(&1234, -1), @high(&1234, -256))", [0x34, 255, 0x12, 255]),
            ("@list(@len(G), @width(G), @height(G), @at(G, 3), @at(G, 1, 0))", [6, 3, 2, 1, 0]),
            ("@list(@count(G, 7), @count(G, G, 1), @count(G, 9))", [3, 2, 0]),
            ("@find(G, 7)", [0, 0, 2, 0, 1, 1]),
            ("@list(@min(G, 3), @max(G), @sum(G, 1), @xor(G))", [0, 7, 25, 4]),
            ("@tilecount(@chip8(@tiles(G, 1, 2), planes=3))", [3]),
            ("@offsets(@chip8(@tiles(G, 1, 2), planes=3), base=100)", [100, 106, 112]),
            ("@words(1, 2, 255, 0)", [0x201, 255]),
        ]:
            self.gives(call.replace("G", grid), expected)

    def test_faults(self):
        for call, message in [
            ("@at(@list(1, 2), 2)", "from 0 to 1"),
            ("@at(@grid(1, 1, 2), 1, 0)", "x must be from 0 to 0"),
            ("@slice(@list(1, 2), 1, 2)", "'length' must be from 0 to 1"),
            ("@grid(2, 1, 2, 3)", "do not fill rows of 2"),
            ("@words(1, 2, 3)", "even number"),
            ("@lookup(2, @list(1, 1))", "does not fit in the table"),
            ("@replace(1, @list(1, 2, 3), @list(1, 2))", "3 numbers are to be replaced"),
            ("@interleave(@list(1, 2), 1)", "one length"),
            ("@max()", "no numbers"),
            ("@crc16(1, 256)", "item 1: 256 does not fit in a byte"),
        ]:
            self.refuses(call, message)

    def test_published_check_values(self):
        self.assertEqual(self.adder("gen", '@crc16("123456789")').out, f"{0x31C3}\n")
        self.assertEqual(self.adder("gen", '@crc32("123456789")').out, f"{0xCBF43926}\n")

    def test_file(self):
        self.write("a.bin", bytes(range(10)))
        self.gives('@file("a.bin", offset=7)', [7, 8, 9])
        self.gives('@file("a.bin", offset=2, length=2)', [2, 3])
        self.refuses('@file("a.bin", offset=8, length=3)', "has 10 bytes")
        self.refuses('@pack(3, @file("a.bin", offset=6))', "a.bin, byte 8")


class Packing(GeneratorTest):
    def test_fields_of_every_width(self):
        chance = random.Random(1)
        for bits in range(1, 33):
            fields = [chance.getrandbits(bits) for _ in range(5)]
            size = (5 * bits + 7) // 8
            low = sum(field << bits * place for place, field in enumerate(fields))
            high = sum(field << 8 * size - bits * place for place, field in enumerate(fields, 1))
            call = f"@pack({bits}, {', '.join(map(str, fields))}"
            self.gives(f'@list({call}), {call}, order="msb"))',
                       low.to_bytes(size, "little") + high.to_bytes(size, "big"))

    def test_fields_that_do_not_fit(self):
        self.refuses("@pack(5, 31, 32)", "item 1: 32 does not fit in 5 bits")
        self.refuses("@pack(5, -1)", "-1 does not fit")

    def test_rle(self):
        self.gives('@rle("aaabbbbc")', b"\x83aaa\4b\x81c\0")
        self.gives('@rle("aaabbbbc", min=3, end=0)', b"\3a\4b\x81c")
        self.gives('@rle("aaaaaaabcdefg", max=5)', b"\5a\x85aabcd\x83efg\0")
        self.gives("@rle()", [0])
        sheet = '@tiles(@grid(4, "aaaaaaab"), 4, 1)'
        self.gives(f"@rle({sheet}, each=1)", b"\4a\0\x84aaab\0")
        self.gives(f"@offsets(@rle({sheet}, each=1))", [0, 3])
        self.refuses("@rle(1, 2, each=1)", "not from tiles")

    def test_zx02_streams_worked_out_from_the_format(self):
        # One literal (0), then the end: a new offset (1) of 256 (10 eight times, and 0).
        self.gives("@zx02(7)", [0b01101010, 7, 0b10101010, 0b10000000])
        # One literal (0), a repeat (0) of 4 (10 10 0), and the end.
        self.gives("@zx02(7, 7, 7, 7, 7)", [0b00101001, 7, 0b10101010, 0b10101010, 0])
        self.refuses("@zx02()", "from 1 to 65536 bytes")

    def test_zx02_is_no_larger_than_the_reference_compressor(self):
        for data, reference_size in [
            (bytes(x * x // 37 % 11 if x % 9 else x % 256 for x in range(3000)), 1285),
            (" ".join(str(x ** 3) for x in range(400)), 1857),
            (bytes(x % 80 * (x // 80) >> 5 & 0xF0 for x in range(4000)), 257),
            (tiled_screen(), 1276),
        ]:
            self.write("a.bin", data)
            self.assertLessEqual(len(self.numbers('@zx02(@file("a.bin"))')), reference_size)

    def test_zx02_breaks_a_long_far_run_with_literals(self):
        # 255 bytes and a literal take 26 bits, and 256 with an offset of 2,000 take 32.
        self.write("a.bin", random.Random(1).randbytes(2000))
        once, often = (self.numbers(f'@len(@zx02(@fill({n}, value=@file("a.bin"))))')[0]
                       for n in (1, 9))
        self.assertLess(often - once, 16000 / 256 * 28 / 8)

    def test_a_program_compresses_its_own_code(self):
        self.write("a.6502", """
            ORG &2000
            .packed EQUB @zx02(@bytes(code, done))
            .after
            ORG &3000
            .code FOR n, 1, 20 : LDA after : NEXT
            .done
            SAVE "packed", packed, after
            SAVE "plain", code, done
        """)
        self.adder("-i", "a.6502")
        after = 0x2000 + len(self.read("packed"))
        self.assertEqual(self.read("plain"), bytes([0xAD, after % 256, after // 256]) * 20)
        self.gives('@zx02(@file("plain"))', self.read("packed"))
