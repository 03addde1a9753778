"""Text, pictures and pages for MODE 7. tests/e2e/teletext.test.mjs shows them on the machine."""

import base64
import itertools

from generating import GeneratorTest, bits_to_bytes, drawn


def link(cells, settings="0"):
    data = bits_to_bytes("".join(f"{cell:07b}" for cell in cells))
    return f"https://edit.tf/#{settings}:{base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def page(*rows):
    return b"".join(row.ljust(40) for row in rows).ljust(1000)


def shown(codes):
    """The six colours of each cell of a row of graphics, by the SAA5050's data sheet."""
    ink, paper, holds, held, cells = 7, 0, False, 0, []
    for code in codes:
        old_ink = ink
        if code < 0x80:
            held = code & 31 | (code & 64) >> 1
        else:
            held = held if holds or code == 0x9E else 0
            holds = {0x9E: True, 0x9F: False}.get(code, holds)
            paper = {0x9C: 0, 0x9D: ink}.get(code, paper)
            ink = code - 0x90 if code < 0x98 else ink
        cells.append([old_ink if held >> n & 1 else paper for n in range(6)])
    return cells


def wrong_sixels(codes, rows):
    cells = shown(codes)
    return sum(cells[1 + x // 2][2 * y + x % 2] != ".rgybmc#".index(colour)
               for y, row in enumerate(rows) for x, colour in enumerate(row))


class Text(GeneratorTest):
    def test_characters_that_move(self):
        self.gives('@teletext("a#\xa3_\u2190\xbd\u2192\u2191\xbc|\xbe\xf7\u2588\u2019")',
                   b"a_#`[\\]^{|}~\x7f'")
        self.gives('@teletext("a#\xa3_\u2588", vdu=1)', b"a\xdf\xa3\xe0\xff")
        self.gives('@teletext("\U0001fb00\U0001fb13\u258c\U0001fb14\U0001fb3b")', b"!456~")
        self.refuses('@teletext("a[")', "MODE 7 has no '['")
        self.refuses('@teletext("caf\xe9")', "U+00E9")

    def test_control_codes(self):
        self.gives('@teletext("{red}{Graphics cyan}{new_background}{flash}{&FF}" + CHR$(141))',
                   [129, 150, 157, 136, 255, 141])
        self.refuses('@teletext("{yelow}")', "did you mean {yellow}")
        self.refuses('@teletext("{red")', "no '}'")

    def test_rows(self):
        self.gives('@teletext("{double height}A", "", "BCDE", width=4, height=4, align="centre")',
                   b" \x8dA  \x8dA BCDE    ")
        self.write("a.txt", "{red}#1\r\n\r\n\xa32\r\n")
        self.gives('@teletext(@lines("a.txt"), @teletext("#", width=1), width=3)',
                   b"\x81_1   #2 _  ")
        self.refuses('@teletext("ab{red}", width=2)', "takes 3 columns")
        self.write("a.txt", "a\nb~")
        self.refuses('@teletext(@lines("a.txt"))', "a.txt, line 2, column 2")

    def test_in_octo(self):
        self.write("a.8o", ': main @teletext("{green}#")')
        self.adder("a.8o", "a.ch8")
        self.assertEqual(self.read("a.ch8"), b"\x82_")


class Sixels(GeneratorTest):
    def convert(self, art, options=""):
        self.write("a.png", drawn(art))
        return self.numbers(f'@sixels("a.png", columns={len(art.split()[0]) // 2 + 1}{options})')

    def test_one_colour(self):
        self.assertEqual(self.convert("r..r .r.. rr.r"), [0x91, 0x79, 0x62])

    def test_hold_hides_a_change_of_colour(self):
        art = "rrrrrrrrgggg rrrrrrrrgggg ........gggg"
        codes = self.convert(art)
        self.assertEqual(wrong_sixels(codes, art.split()), 0)
        self.assertIn(0x9E, codes)

    def test_no_row_of_codes_comes_closer(self):
        # With only black and red, the error is in proportion to the number of wrong sixels.
        for art in ("r.rr.. .rrr.r rrrrr.", "rrr..r rr.rr. rrr..r"):
            self.assertEqual(wrong_sixels(self.convert(art), art.split()), 0)
        art = "rrrrgr rrrrrg rrrrgg"
        choices = [0x91, 0x92, 0x9D, 0x9E, 0x20, 0x7F, 0x79, 0x26]
        best = min(wrong_sixels((0x91, *codes), art.split())
                   for codes in itertools.product(choices, repeat=3))
        self.assertEqual(wrong_sixels(self.convert(art), art.split()), best)

    def test_sizes(self):
        self.write("a.png", drawn("r" * 81))
        self.refuses('@sixels("a.png")', "81 by 1", "width=78")
        self.gives('@height(@sixels("a.png", width=80, height=4))', [2])
        self.assertEqual(shown(self.numbers("@sixels(@grid(1, 4), margin=2, columns=3)")),
                         [[0] * 6, [0] * 6, [4, 0, 0, 0, 0, 0]])


class Pages(GeneratorTest):
    CELLS = page(b"\x01Top", b"", b"\x17\x7f#", *[b""] * 21, b"End")
    SHOWN = page(b"\x81Top", b"", b"\x97\x7f#", *[b""] * 21, b"End")

    def test_links(self):
        self.gives(f'@teletext_page("{link(self.CELLS)}")', self.SHOWN)
        for text in (link(self.CELLS) + ":PN=100\r\n", "[Shortcut]\nURL=" + link(self.CELLS),
                     link(self.CELLS).split("#")[1].encode("utf-16")):
            self.write("page", text)
            self.gives('@teletext_page("page")', self.SHOWN)
        for text in (link(self.CELLS[:960]), "#0:" + self.CELLS[:960].hex()):
            self.gives(f'@teletext_page("{text}")', self.SHOWN[:960].ljust(1000))
        self.refuses(f'@teletext_page("{link(self.CELLS)[:-5]}")', "cut short", "1162")
        self.warns(f'@teletext_page("{link(self.CELLS, "1")}")', "another country")

    def test_dumps(self):
        rows = [self.SHOWN[at:at + 40] for at in range(0, 1000, 40)]
        for data in (self.CELLS, self.SHOWN + bytes(24), b"\n".join(rows), b"\r\n".join(rows),
                     b"\n".join(rows).decode("latin-1") + "\n"):
            self.write("page", data)
            self.gives('@teletext_page("page")', self.SHOWN)

    def test_tti_files(self):
        text = "DE,x\nPN,10000\nOL,0,\x1bATop\nOL,2,\x97\xff#\nOL,24,End\nFL,1,2\n"
        for data in (text.encode("latin-1"), text.replace("\n", "\r\n"), text.encode("utf-16")):
            self.write("a.tti", data)
            self.gives('@teletext_page("a.tti")', self.SHOWN)
        self.write("a.tti", text + "PN,10001\nOL,1,\x10Big\nOL,2,hidden\n")
        self.warns('@teletext_page("a.tti")', "2 subpages")
        self.gives('@teletext_page("a.tti", subpage=1)', page(b"", b"\x8dBig", b"\x8dBig"))
        self.gives('@teletext_page("a.tti", subpage=1, repeat=0)', page(b"", b"\x8dBig", b"hidden"))
        self.refuses('@teletext_page("a.tti", subpage=2)', "0 to 1")

    def test_faults(self):
        for data, part in [("PN,100\nOL,x,Hi", "line 2"), ("hello", "not a .tti file"),
                           (bytes(2 ** 22 + 1), "limit")]:
            self.write("a.tti", data)
            self.refuses('@teletext_page("a.tti")', "a.tti", part)
