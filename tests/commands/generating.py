"""What the tests of the generators share: pictures made from text, and calls run by adder gen."""

import re
import struct
import zlib

from harness import CommandTest

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]
INKS = {
    ".": (0, 0, 0, 255), "r": (255, 0, 0, 255), "g": (0, 255, 0, 255), "y": (255, 255, 0, 255),
    "b": (0, 0, 255, 255), "m": (255, 0, 255, 255), "c": (0, 255, 255, 255),
    "#": (255, 255, 255, 255), "_": (255, 255, 255, 0),
}


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def bits_to_bytes(bits):
    bits += "0" * (-len(bits) % 8)
    return bytes(int(bits[at:at + 8], 2) for at in range(0, len(bits), 8))


def png(rows, kind=RGBA, depth=8, interlaced=False, chunks=b""):
    """Each pixel of `rows` is a tuple of samples."""
    lines = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::down]:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            lines += b"\0" + bits_to_bytes(bits) if bits else b""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, kind, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunks
            + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b""))


def inked(art):
    """Rows of RGBA pixels, from words of INKS."""
    return [[INKS[ink] for ink in word] for word in art.split()]


def drawn(art):
    return png(inked(art))


class GeneratorTest(CommandTest):
    def numbers(self, call):
        """The call's numbers, which must fit in 16 bits with a sign. There must be no warning."""
        done = self.adder("gen", call, "--as", "equw")
        self.assertEqual(done.err, "")
        words = [int(word, 16) for word in re.findall(r"&(\w{4})", done.out)]
        return [word - 0x10000 if word >= 0x8000 else word for word in words]

    def labels(self, call):
        """Each label, with the index of its byte."""
        found, count = {}, 0
        for line in self.adder("gen", call, "--as", "octo").out.splitlines():
            if line.startswith(": "):
                found[line[2:]] = count
            else:
                count += len(line.split())
        return found

    def gives(self, call, expected):
        self.assertEqual(self.numbers(call), list(expected), call)

    def gives_grid(self, call, rows):
        """`rows` is a list of lists, or words of digits."""
        if isinstance(rows, str):
            rows = [[int(digit) for digit in word] for word in rows.split()]
        self.gives(f"@list(@width({call}), {call})", [len(rows[0]), *sum(rows, [])])

    def warns(self, call, *parts):
        message = self.adder("gen", call, "--as", "equw").err
        for part in ("warning", *parts):
            self.assertIn(part, message)

    def refuses(self, call, *parts):
        message = self.adder("gen", call, status=1).err
        for part in parts:
            self.assertIn(part, message)
