"""Octopus's :include of a picture."""

from generating import GREY, RGBA, GeneratorTest, drawn, png

STRIPES = drawn(" ".join(["#" * 8 + "." * 8 + "#." * 8] * 16))
COLOURS = drawn(".r#b.... ........")


class Pictures(GeneratorTest):
    def include(self, picture, modifiers, after="", name="art.png", status=0):
        self.write(name, picture)
        self.write("a.8o", f': main\n:include "{name}" {modifiers}\n{after}\n')
        self.done = self.adder("a.8o", "a.ch8", status=status)
        return self.done.err if status else self.read("a.ch8")

    def test_default_sizes(self):
        self.assertEqual(self.include(STRIPES, "")[:17], b"\xFF" * 8 + bytes(8) + b"\xAA")
        self.assertEqual(self.include(drawn(" ".join(["#" + "." * 15] * 16)), ""), b"\x80\0" * 16)

    def test_a_short_last_row_is_padded(self):
        self.assertEqual(self.include(drawn("#....... .#...... ..#....."), "8X2 # 8x1"),
                         b"\x80\x40\x20\0")

    def test_version_1_counts_columns_in_bytes_and_version_2_in_tiles(self):
        self.assertEqual(self.include(STRIPES, "16x16", ":pointer art-2-0")[-2:], b"\2\x20")
        self.assertEqual(self.include(STRIPES, "16x16 [000 fff]", ":pointer art-1-0")[-2:],
                         b"\2\x20")
        self.assertIn("art-0-0", self.include(STRIPES, "no-labels", ":pointer art-0-0", status=1))

    def test_a_palette_makes_planes(self):
        rom = self.include(COLOURS, "[000000, EE1111, FFFFFF, 0000CC]", ":pointer art-1-0-0")
        self.assertEqual(rom, b"\x50\0\x30\0\2\2")

    def test_only_version_2_heeds_transparency(self):
        picture = png([[(255, 255, 255, alpha) for alpha in (0, 100, 200, 255) * 2]], RGBA)
        self.assertEqual(self.include(picture, ""), b"\xFF")
        self.assertEqual(self.include(picture, "[000 FFF]"), b"\x33")

    def test_dithering(self):
        # 100 rounds down and passes on 7/16 of itself, so the next is 143.75, and so on.
        self.assertEqual(self.include(png([[(100,)] * 8], GREY), "dithered"), bytes([0b01001001]))

    def test_remarks(self):
        self.include(drawn("#.#....."), "debug")
        self.assertIn("art-0-0\n██..██..........\n", self.done.out + self.done.err)
        self.assertEqual(self.include(STRIPES, "8x16"), self.include(STRIPES, "8x8"))
        self.include(STRIPES, "8x16")
        self.assertRegex(self.done.err, r"8o:\d+:\d+: warning: .*--octopus2")
        self.include(COLOURS, "dithred")
        self.assertIn("warning: ignoring 'dithred'", self.done.err)

    def test_faults(self):
        for picture, modifiers, name, message in [
            (drawn("#" * 9), "", "art.png", "9 pixels wide"),
            (b"\xFF\xD8\xFF\xE0", "", "art.jpg", "save it as PNG"),
            (COLOURS, "[000 FFF", "art.png", "no closing ']'"),
            (COLOURS, "[000 red]", "art.png", "'red' is not a colour"),
            (COLOURS, "[000]", "art.png", "at least two colours"),
            (COLOURS, "", "my art.png", "cannot start a label"),
        ]:
            error = self.include(picture, modifiers, name=name, status=1)
            self.assertIn("a.8o:2:", error)
            self.assertIn(message, error)
