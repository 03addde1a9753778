"""Pictures, tiles, sprites and screen bytes."""

import struct

from generating import (GREY, GREY_ALPHA, INDEXED, RGB, GeneratorTest, chunk, drawn, inked, png)

SHAPE = "101100111 010011000 111000101 000110010 110101001"
BITS = [[int(digit) for digit in word] for word in SHAPE.split()]
SIX = "@grid(3, 1, 2, 3, 4, 5, 6)"


def gif(rows, interlaced=False, clear=None):
    """Four colours. A clear code before every pixel keeps the LZW codes three bits wide."""
    order = [y for start, step in [(0, 8), (4, 8), (2, 4), (1, 2)]
             for y in range(start, len(rows), step)] if interlaced else range(len(rows))
    codes = [code for y in order for pixel in rows[y] for code in (4, pixel)] + [5]
    packed = sum(code << 3 * place for place, code in enumerate(codes))
    data = packed.to_bytes((3 * len(codes) + 7) // 8, "little")
    size = struct.pack("<HH", len(rows[0]), len(rows))
    control = b"" if clear is None else bytes([0x21, 0xF9, 4, 1, 0, 0, clear, 0])
    return (b"GIF89a" + size + b"\x81\0\0" + bytes.fromhex("000000 FFFFFF FF0000 0000FF") + control
            + b",\0\0\0\0" + size + bytes([0x40 * interlaced, 2, len(data)]) + data + b"\0;")


class Reading(GeneratorTest):
    def test_every_encoding_gives_the_same_grid(self):
        palette = chunk(b"PLTE", bytes.fromhex("FFFFFF 000000"))
        gamma = chunk(b"gAMA", struct.pack(">I", 100000))
        forms = [(GREY, depth, lambda bit, top: (bit * top,), b"") for depth in (1, 2, 4, 8, 16)]
        forms += [(INDEXED, depth, lambda bit, top: (1 - bit,), palette) for depth in (1, 2, 4, 8)]
        forms += [(RGB, depth, lambda bit, top: (bit * top,) * 3, gamma) for depth in (8, 16)]
        forms += [(GREY_ALPHA, depth, lambda bit, top: (bit * top, top), b"") for depth in (8, 16)]
        for kind, depth, pixel, chunks in forms:
            for interlaced in (False, True):
                with self.subTest(kind=kind, depth=depth, interlaced=interlaced):
                    rows = [[pixel(bit, 2 ** depth - 1) for bit in row] for row in BITS]
                    self.write("a.png", png(rows, kind, depth, interlaced, chunks))
                    self.gives_grid('@image("a.png", palette="000000 FFFFFF")', SHAPE)

    def test_gif(self):
        for interlaced in (False, True):
            self.write("a.gif", gif(BITS, interlaced))
            self.gives_grid('@image("a.gif")', SHAPE)
        self.write("a.gif", gif([[0, 1, 2, 3]], clear=2))
        self.gives('@image("a.gif", palette="bbc", clear=9)', [0, 7, 9, 4])

    def test_transparency_in_every_form(self):
        for data in [
            drawn("#_"),
            png([[(255,), (200,)]], GREY, chunks=chunk(b"tRNS", b"\0\xC8")),
            png([[(1,), (0,)]], INDEXED,
                chunks=chunk(b"PLTE", b"\xFF" * 6) + chunk(b"tRNS", b"\0")),
        ]:
            self.write("a.png", data)
            self.gives('@image("a.png")', [1, 0])
            self.gives('@image("a.png", palette="bbc")', [7, 0])
            self.gives('@channels("a.png")', [7, 0])

    def test_brightness_must_pass_128(self):
        self.write("a.png", png([[(128, 128, 128), (128, 128, 129)]], RGB))
        self.gives('@image("a.png")', [0, 1])

    def test_a_third_colour_gets_a_warning(self):
        self.write("a.png", drawn(".#r"))
        self.assertIn("more than two colours", self.adder("gen", '@image("a.png")').err)

    def test_palettes(self):
        self.write("a.png", drawn(".rgy bmc#"))
        self.gives_grid('@image("a.png", palette="bbc")', "0123 4567")
        self.gives_grid('@image("a.png", palette="fff|000, #F00 0f0|ff0|00f F0F|00FFFF")',
                        "0122 2330")
        self.refuses('@image("a.png", palette="000 F00 0F0 FF0 00F 0FF")',
                     "a.png, pixel x=1, y=1", "FF00FF")
        self.refuses('@image("a.png", palette="00000G")', "'00000G' is not a colour")
        self.refuses('@image("a.png", palette="indexed")', "has no indices")

    def test_indices_are_kept_even_for_equal_colours(self):
        self.write("a.png", png([[(2,), (0,), (1,)]], INDEXED, 2, chunks=chunk(b"PLTE", bytes(9))))
        self.gives('@image("a.png", palette="indexed")', [2, 0, 1])

    def test_nearest_and_dither(self):
        self.write("a.png", png([[(240, 20, 9), (9, 9, 200), (30, 30, 30)]], RGB))
        self.gives('@image("a.png", palette="bbc", nearest=1)', [1, 4, 0])
        self.write("a.png", png([[(64,)] * 32] * 32, GREY))
        self.assertAlmostEqual(sum(self.numbers('@image("a.png", dither=1)')), 256, delta=16)

    def test_dither_does_not_drift_where_the_palette_falls_short(self):
        self.write("a.png", png([[(34, 62, 146)] * 40] * 120 + [[(255, 0, 0)] * 40] * 8, RGB))
        pixels = self.numbers('@image("a.png", palette="000 F00 FF0 FFF", dither=1)')
        top, bottom = pixels[400:2400], pixels[2800:4800]
        for colour in range(4):
            self.assertAlmostEqual(top.count(colour), bottom.count(colour), delta=40)
        self.assertLess(bottom.count(1), 100)
        self.assertEqual(set(pixels[-80:]), {1})

    def test_a_picture_that_reads_as_blank_gets_a_warning(self):
        for art, call, part in [
            ("._", '@image("a.png")', "@mask"), (".r", '@image("a.png")', "FF0000"),
            ("#y", '@image("a.png")', "reads as 1"), ("bb", '@image("a.png")', "counts as dark"),
            ("._", '@image("a.png", palette="bbc")', "transparent"),
            ("._", '@channels("a.png")', "transparent"),
            ("._", '@font("a.png", width=2, height=1)', "transparent"),
            (".b", '@image("a.png", palette="000 FF0", nearest=1)', "0000FF"),
            ("__", '@image("a.png")', "is transparent"),
        ]:
            self.write("a.png", drawn(art))
            self.warns(call, "every pixel of 'a.png'", part)
        self.write("a.png", drawn(".."))
        self.gives('@image("a.png")', [0, 0])

    def test_channels_count_any_level_above_zero(self):
        self.write("a.png", png([[(1, 0, 0), (0, 9, 0), (0, 0, 80), (3, 0, 1), (0, 0, 0)]], RGB))
        self.gives('@channels("a.png")', [1, 2, 4, 5, 0])

    def test_files_that_cannot_be_read(self):
        huge = png([[(0,)] * 4097], GREY)
        for data, reason in [(b"", "empty"), (b"\xFF\xD8\xFF\xE0", "a JPEG file; save it as PNG"),
                             (drawn("#.")[:-20], "damaged"), (gif(BITS)[:-9], "damaged"),
                             (huge, "the limit is 4096")]:
            self.write("a.png", data)
            self.refuses('@image("a.png")', "a.png", reason)
        self.refuses('@image("absent.png")', "absent.png")


class Tiles(GeneratorTest):
    GRID = "@grid(4, @range(0, 16))"

    def test_crop(self):
        self.gives_grid(f"@crop({self.GRID}, 1, 2, 3, 1)", [[9, 10, 11]])
        self.refuses(f"@crop({self.GRID}, 2, 0, 3, 1)", "goes outside", "4 by 4")

    def test_order_and_pick(self):
        self.gives(f"@tiles({self.GRID}, 2, 2, pick=@list(1, 0))", [2, 3, 6, 7, 0, 1, 4, 5])
        self.gives(f'@tiles({self.GRID}, 2, 2, order="columns", pick=1)', [8, 9, 12, 13])
        self.gives(f"@tiles({self.GRID}, 1, 1, gap=2)", [0, 3, 12, 15])
        self.gives_grid(f"@tile(@tiles({self.GRID}, 2, 1), 3)", [[6, 7]])
        self.refuses(f"@tiles({self.GRID}, 3, 2)", "not a whole number of 3 by 2 tiles")
        self.refuses(f"@tiles({self.GRID}, 2, 2, pick=4)", "there is no tile 4")

    def test_labels_follow_their_tiles(self):
        self.write("art/hero.png", drawn(" ".join(["#" * 16] * 4)))
        sheet = ('@tiles(@image("art/hero.png"), 8, 2, order="columns", pick=@list(3, 2), '
                 'labels="{stem}{n}:{col},{row}+{x}+{y}")')
        first, second = "hero3:1,1+8+2", "hero2:1,0+8+0"
        for call, places in [
            (f"@chip8({sheet})", (0, 2)),
            (f"@list(9, @bbc({sheet}, mode=4))", (1, 9)),
            (f"@pack(2, {sheet})", (0, 4)),
            (f"@rle({sheet}, each=1)", (0, 3)),
            (f"@interleave(@chip8({sheet}), @range(0, 4))", (0, 4)),
        ]:
            self.assertEqual(self.labels(call), dict(zip((first, second), places)), call)
        self.assertEqual(self.labels(f"@slice(@chip8({sheet}), 1, 2)"), {second: 1})
        self.refuses(f"@zx02({sheet})", "inside a packed stream", "each=1")
        self.refuses(f"@pack(1, 0, {sheet})", "part way through")

    def test_bad_templates(self):
        self.refuses(f'@tiles({self.GRID}, 2, 2, labels="t{{number}}")', "{number}")
        self.refuses(f'@tiles({self.GRID}, 2, 2, labels="t")', "two tiles would be labelled 't'")
        self.refuses(f'@tiles({self.GRID}, 2, 2, labels="t {{n}}")', "cannot be a label")


class ScreenBytes(GeneratorTest):
    def test_bits_of_each_mode(self):
        for mode in (0, 4):
            self.gives(f'@bbc(@grid(9, 1,1,0,0,0,0,0,1,1), mode={mode}, order="rows")',
                       [0xC1, 0x80])
        for mode in (1, 5):
            self.gives(f'@bbc(@grid(4, 0,1,2,3, 3,0,0,0), mode={mode}, order="rows")', [0x35, 0x88])
        self.gives('@bbc(@grid(2, 1,0, 0,1, 7,8, 15,0), mode=2, order="rows")', [2, 1, 0x6A, 0xAA])

    def test_orders(self):
        # In mode 2, a right-hand pixel of colour 1, 2 or 3 makes a byte of 1, 4 or 5.
        grid = "@grid(4, 0,1,0,2, @range(0, 28, step=0), 0,3,0,1)"
        self.gives(f'@bbc({grid}, mode=2, order="rows")', [1, 4] + [0] * 14 + [5, 1])
        self.gives(f'@bbc({grid}, mode=2, order="columns")', [1, *[0] * 7, 5, 4, *[0] * 7, 1])
        self.gives(f"@bbc({grid}, mode=2)",
                   [byte for top in (1, 4, 5, 1) for byte in [top] + [0] * 7])

    def test_planes(self):
        self.gives("@chip8(@tiles(@grid(4, 1,2,3,0, 0,3,1,1), 2, 2), planes=2)",
                   [0x80, 0x40, 0x40, 0x40, 0x80, 0xC0, 0x80, 0x00])

    def test_a_colour_that_does_not_fit_is_traced_to_its_pixel(self):
        self.write("a.png", drawn(".... ...g .... ...."))
        moved = '@flip(@tiles(@crop(@image("a.png", palette="bbc"), 2, 0, 2, 4), 2, 2))'
        self.refuses(f"@bbc({moved}, mode=4)", "a.png, pixel x=3, y=1", "mode 4")
        self.refuses(f"@chip8({moved})", "a.png, pixel x=3, y=1", "planes=1")
        self.refuses(f"@pack(1, 0, 1, {moved})", "a.png, pixel x=3, y=1")

    def test_modes(self):
        self.refuses(f"@bbc({SIX}, mode=3)", "0, 1, 2, 4 or 5")
        self.refuses(f"@bbc({SIX})", "needs mode=")


class Sprites(GeneratorTest):
    def test_masks(self):
        self.write("a.png", drawn("._m#"))
        self.gives('@mask("a.png")', [0, 1, 0, 0])
        self.gives('@mask("a.png", key="FF00FF", clear=0, solid=3)', [3, 0, 0, 3])
        self.gives_grid(f"@mask({SIX}, key=5)", "000 010")
        self.write("a.png", drawn(".#"))
        self.assertIn("all solid", self.adder("gen", '@mask("a.png")').err)

    def test_flips_and_turns(self):
        for call, rows in [('@flip(X)', "321 654"), ('@flip(X, axis="y")', "456 123"),
                           ('@flip(X, axis="xy")', "654 321"), ("@rotate(X)", "41 52 63"),
                           ("@rotate(X, turns=2)", "654 321"),
                           ("@rotate(X, turns=-1)", "36 25 14")]:
            self.gives_grid(call.replace("X", SIX), rows)
        self.gives("@flip(@tiles(@grid(4, 1, 2, 3, 4), 2, 1))", [2, 1, 4, 3])

    def test_shifts(self):
        call = '@shifts(@tiles(@grid(2, 1, 2), 1, 1), 2, step=2, fill=9, labels="s{row}_{col}")'
        self.gives_grid(call, "19999 99199 29999 99299")
        self.assertEqual(self.labels(call), {"s0_0": 0, "s0_1": 5, "s1_0": 10, "s1_1": 15})

    def test_shared_tiles_and_their_map(self):
        self.write("a.png", png(inked("#..##. ..#..#")))
        sheet = '@unique(@tiles(@image("a.png"), 2, 1, labels="t{n}"))'
        self.gives_grid(sheet, "10 01 00")
        self.gives_grid(f'@tilemap(@image("a.png"), {sheet})', "010 201")
        self.assertEqual(self.labels(sheet), dict(t0=0, t1=2, t2=0, t3=4, t4=0, t5=2))
        self.write("b.png", drawn("#.##"))
        self.refuses(f'@tilemap(@image("b.png"), {sheet})', "b.png, pixel x=2, y=0",
                     "not in the sheet")


class Fonts(GeneratorTest):
    A = [0x18, 0x24, 0x42, 0x7E, 0x42, 0x42, 0x42, 0]
    B = [0x7C, 0x42, 0x7C, 0x42, 0x42, 0x42, 0x7C, 0]

    def test_every_form_gives_the_same_glyphs(self):
        art = " ".join(f"{a:08b}{b:08b}" for a, b in zip(self.A, self.B))
        a, b = (",".join(map(str, glyph)) for glyph in (self.A, self.B))
        text = (f'10 REM VDU 23,67,1,1\r\n20 VDU 23,1,0;0;0;0;:VDU23,65,{a}\r\n'
                '30 PRINT "VDU23,x"\r\n'
                '40 vdu 23, ASC"B", &427C; &427C; &4242; 124|\r\n')
        self.write("font.bas", text)
        self.adder("gen", '@basic("font.bas")', "-o", "tokens")
        for data in [drawn(art.replace("0", ".").replace("1", "#")), bytes(self.A + self.B), text,
                     text.encode("utf-16"), self.read("tokens"), f"VDU 23,66,{b},23,65,{a}",
                     bytes([23, 66, *self.B, 23, 65, *self.A])]:
            self.write("font", data)
            self.gives('@chip8(@font("font", first=65))', self.A + self.B)
            self.gives('@chip8(@font("font", first=65, chars="BA"))', self.B + self.A)
            self.refuses('@font("font", first=65, chars="C")', "no glyph for 'C'")

    def test_gaps_in_a_vdu_font(self):
        self.write("font.bas", "VDU 23,224,1|\nVDU 23,226,2|\n")
        self.gives('@bbc(@font("font.bas"), mode=4)', [1] + [0] * 15 + [2] + [0] * 7)
        self.gives('@bbc(@font("font.bas", chars=" "), mode=4)', [0] * 8)
        self.assertEqual(self.labels('@chip8(@font("font.bas", chars=226, labels="c{n}"))'),
                         {"c226": 0})
        self.refuses('@font("font.bas", chars=225)', "code 225")

    def test_faults_name_their_place(self):
        for text, parts in [("\nVDU 23,224,1,2,X%,4,5,6,7,8", ["line 2, column 16", "'X%'"]),
                            ("VDU 23,224,1,2,3", ["line 1", "eight rows"]),
                            ("VDU 23,224,256,2,3,4,5,6,7,8", ["'256' is not a byte"]),
                            ("seven b", ["7 bytes"])]:
            self.write("font", text)
            self.refuses('@font("font")', *parts)

    def test_widths(self):
        self.write("a.png", drawn(".#.......##. .#......#..."))
        self.gives('@widths(@font("a.png", width=4, height=2))', [3, 2, 4])
        self.gives('@widths(@font("a.png", width=4, height=2, trim=1), gap=0, blank=9)', [1, 9, 3])
