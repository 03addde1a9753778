"""The gen command."""

import struct

from generating import GeneratorTest, drawn

SHEET = '@chip8(@tiles(@image("a.png"), 8, 1, labels="row{n}"))'


class Gen(GeneratorTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", drawn("##...... .......#"))

    def test_help(self):
        self.assertIn("--scale", self.adder("gen", "--help").out)
        self.assertIn("\n  @crop(grid, x, y, width, height)\n", self.adder("gen").out)
        for name in ("crop", "@crop"):
            self.assertTrue(self.adder("gen", name).out.startswith("@crop(grid,"))
        self.assertIn("did you mean '@crop'", self.adder("gen", "corp", status=2).err)

    def test_forms(self):
        self.assertEqual(self.adder("gen", SHEET, "--label", "art").out,
                         ".art\n.row0\n    EQUB &C0\n.row1\n    EQUB &01\n")
        self.assertEqual(self.adder("gen", "@list(258, -1)", "--as=equw").out,
                         "    EQUW &0102, &FFFF\n")
        self.assertEqual(self.adder("gen", SHEET, "--as", "raw").stdout, b"\xC0\1")
        self.assertEqual(self.adder("gen", "@sum(1, 300)").out, "301\n")

    def test_the_extension_picks_the_form(self):
        for name in ("a.8o", "a.6502", "a.bin"):
            self.adder("gen", SHEET, "-o", name)
        self.assertEqual(self.read("a.8o"), b": row0\n  0xC0\n: row1\n  0x01\n")
        self.assertIn(b"EQUB &C0", self.read("a.6502"))
        self.assertEqual(self.read("a.bin"), b"\xC0\1")

    def test_a_preview_shows_the_picture_in_the_mode_s_own_shape(self):
        self.write("a.png", drawn(".rg# #..r"))
        for mode, rows in [(0, None), (1, "0123 3001"), (2, "00112233 33000011")]:
            for order in ("cells", "rows", "columns"):
                picture = '@image("a.png", palette="000 F00 0F0 FFF")'
                picture = picture if rows else f"@mask({picture})"
                self.adder("gen", f'@bbc({picture}, mode={mode}, order="{order}")', "-o", "b.png",
                           "--scale", "1")
                self.gives_grid('@image("b.png", palette="000 F00 0F0 FFF")',
                                rows or "3000 3000 0330 0330")

    def test_a_preview_is_made_from_the_bytes(self):
        self.adder("gen", f"@replace({SHEET}, 1, 128)", "-o", "b.png", "--scale", "1")
        self.gives_grid('@image("b.png", clear=9)', "11000000910000000")
        self.adder("gen", SHEET, "-o", "b.png", "--scale", "3")
        self.assertEqual(struct.unpack(">II", self.read("b.png")[16:24]), (51, 3))

    def test_failures_write_nothing(self):
        before = self.read("a.png")
        self.adder("gen", SHEET, "-o", "a.png", status=1)
        self.assertEqual(self.read("a.png"), before)
        for call, name, message in [("@list(256)", "b.bin", "does not fit"),
                                    ("@list(1)", "b.png", "a preview needs"),
                                    (SHEET.replace("row", "a+"), "b.6502",
                                     "cannot be a label in BeebAsm"),
                                    ("@lsit(1)", "b.bin", "@lsit")]:
            self.assertIn(message, self.adder("gen", call, "-o", name, status=1).err)
            self.assertFalse((self.folder / name).exists())

    def test_wrong_calls(self):
        for arguments in [[SHEET, "--as", "hex"], [SHEET, "-o"], [SHEET, "--lable", "a"],
                          [SHEET, SHEET],
                          [SHEET, "--scale", "2"], [SHEET, "--as", "raw", "--label", "a"],
                          ["-o", "b"]]:
            self.assertIn("adder gen --help", self.adder("gen", *arguments, status=2).err)
