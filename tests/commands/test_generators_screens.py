"""Pictures for a whole screen: resizing, ordered dither and BBC Micro palettes."""

from generating import GREY, RGB, GeneratorTest, drawn, png

# ImageMagick's o4x4 map: a channel is on where level * 17 / 255 reaches the entry.
THRESHOLDS = [[1, 9, 3, 11], [13, 5, 15, 7], [4, 12, 2, 10], [16, 8, 14, 6]]


class Resizing(GeneratorTest):
    def test_doubled_pixels_come_back_exactly(self):
        self.write("a.png", drawn("rrgg__ ##..bb"))
        for option in ("", ", nearest=1", ", dither=1", ', dither="ordered"'):
            self.gives_grid(f'@image("a.png", palette="bbc", width=3, clear=9{option})', "129 704")
        self.gives_grid('@mask("a.png", width=3)', "001 000")
        self.gives_grid('@image("a.png", palette="bbc", width=3, height=4)', "120 120 704 704")

    def test_areas_are_averaged_before_the_colours_are_chosen(self):
        self.write("a.png", png([[(0,), (90,), (240,)], [(0,), (30,), (120,)]], GREY))
        greys = " ".join(f"{level:02X}" * 3 for level in range(0, 250, 10))
        # (0 + 60 / 2) / 1.5 and (60 / 2 + 180) / 1.5
        self.gives(f'@image("a.png", palette="{greys}", nearest=1, width=2, height=1)', [2, 14])

    def test_a_transparent_pixel_lends_no_colour(self):
        self.write("a.png", drawn("b___ bbb_"))
        self.gives('@image("a.png", palette="bbc", nearest=1, width=2, height=1, clear=9)', [4, 9])

    def test_a_fault_names_the_pixel_in_the_file(self):
        self.write("a.png", drawn("....rr"))
        self.refuses('@chip8(@image("a.png", palette="black white red", width=3))', "pixel x=4")
        self.refuses('@image("a.png", width=0)', "from 1 to 4096")

    def test_a_picture_larger_than_the_screen(self):
        self.warns("@bbc(@grid(161, @range(0, 161, step=0)), mode=2)", "161 by 1", "160 by 256")
        self.warns("@bbc(@grid(1, @range(0, 257, step=0)), mode=0)", "640 by 256")
        self.gives("@len(@bbc(@grid(320, @range(0, 320, step=0)), mode=1))", [640])
        self.gives("@len(@bbc(@grid(162, @range(0, 162, step=0)), mode=2, oversize=1))", [648])

    def test_padding_for_tiles(self):
        self.gives("@tiles(@grid(3, @range(0, 9)), 2, 2, pad=9)",
                   [0, 1, 3, 4, 2, 9, 5, 9, 6, 7, 9, 9, 8, 9, 9, 9])
        self.gives("@tiles(@grid(4, @range(0, 4)), 2, 1, gap=1, pad=9)", [0, 1, 3, 9])
        self.refuses("@tiles(@grid(3, @range(0, 9)), 2, 2)", "pad=0")


class OrderedDither(GeneratorTest):
    def test_each_channel_meets_its_threshold(self):
        rows = [[(4 * x, 255 - 3 * x, 30 * y) for x in range(64)] for y in range(8)]
        self.write("a.png", png(rows, RGB))
        self.gives('@image("a.png", palette="bbc", dither="ordered")', [
            sum((level * 17 // 255 >= THRESHOLDS[y % 4][x % 4]) << n for n, level in enumerate(rgb))
            for y, row in enumerate(rows) for x, rgb in enumerate(row)])

    def test_any_palette_mixes_in_proportion(self):
        self.write("a.png", png([[(255, 64, 0)] * 8] * 8, RGB))
        for kind in ("ordered", "ordered2", "ordered8"):
            pixels = self.numbers(f'@image("a.png", palette="0 1 3 7", dither="{kind}")')
            self.assertEqual([pixels.count(n) for n in range(4)], [0, 48, 16, 0])
        self.refuses('@image("a.png", dither="bayer")', '"ordered"')


class Palettes(GeneratorTest):
    def test_names_numbers_and_another_picture(self):
        self.write("a.png", drawn("b#.y"))
        for palette in ('"Blue, yellow white black"', '"4 3 7 000"', "@list(4, 3, 7, 0)",
                        '@image("a.png", palette="4 3 7 0")'):
            self.gives(f'@image("a.png", palette={palette})', [0, 2, 3, 1])
        self.refuses('@image("a.png", palette="16")', "'16' is not a colour")
        self.refuses('@image("a.png", palette=@list(16))', "0 to 15")

    def test_chosen_automatically(self):
        self.write("a.png", drawn("ccmm##bb"))
        self.gives('@image("a.png", palette="auto")', [2, 2, 1, 1, 3, 3, 0, 0])
        self.gives('@palette(@image("a.png", palette="auto"), format="numbers")', [4, 5, 6, 7])
        self.write("a.png", png([[(255, 128, 0)] * 4] * 4, RGB))
        self.gives('@palette(@image("a.png", palette="auto", colours=2, dither="ordered"), '
                   'format="numbers")', [1, 3])
        self.refuses('@image("a.png", colours=2)', 'palette="auto"')

    def test_vdu_bytes(self):
        self.gives('@palette("blue FF6600|yellow E01010 9")',
                   [19, 0, 4, 0, 0, 0, 19, 1, 3, 0, 0, 0, 19, 2, 1, 0, 0, 0, 19, 3, 9, 0, 0, 0])
        self.refuses('@palette("bbc", mode=1)', "8 colours, and the mode has 4")

    def test_ula_bytes_are_those_of_the_advanced_user_guide(self):
        self.gives('@palette("black red yellow white", format="ula", mode=1)', bytes.fromhex(
            "07 17 26 36 47 57 66 76 84 94 A0 B0 C4 D4 E0 F0"))
        self.write("a.png", drawn("b"))
        self.gives('@palette(@bbc(@image("a.png", palette="blue"), mode=4), format="ula")',
                   [16 * entry + (3 if entry < 8 else 0) for entry in range(16)])
        self.refuses('@palette("bbc", format="ula")', "needs mode=")
