"""Discs, tapes and folders as outputs of the assembler."""

from acorn_images import adfs_disc, data_chunks, dfs_catalogue, dfs_disc, interleave, tape_blocks
from disk_harness import DiskTest

CODE = b"\xa9\x01\x60"
BOOT = (b"$.!Boot", b"*BASIC\r*RUN A\r", 0, 0x3FFFF, False)


class Outputs(DiskTest):
    def assemble(self, statements, *arguments, status=0):
        self.write("a.6502", "ORG &1900 : .start LDA #1 : RTS : .end\n" + statements)
        return self.adder("a.6502", *arguments, status=status)

    def test_every_format_in_one_run(self):
        self.assemble('SAVE "A", start, end\nSAVE "D.B", start, end, &FFFF1902, &FF1900\n'
                      '@lock("D.B")', "a.ssd", "a.dsd", "a.adf", "a.adl", "a.uef", "out/",
                      "-boot", "A", "-title", "TWELVE CHARS")
        disc = dfs_disc([BOOT, (b"$.A", CODE), (b"D.B", CODE, 0x31900, 0x31902, True)],
                        title=b"TWELVE CHARS", option=3)
        self.assertEqual(self.read("a.ssd"), disc)
        self.assertEqual(self.read("a.dsd"), interleave(disc, dfs_disc([]), 2560))
        self.assertEqual(data_chunks(self.read("a.uef")), tape_blocks(b"A", CODE)
                         + tape_blocks(b"D.B", CODE, 0xFFFF1900, 0xFFFF1902, flags=1))
        for image in ("a.adf", "a.adl"):
            self.assertEqual({name: file["access"] for name, file in self.files(image).items()},
                             {"$.!Boot": "WR", "$.A": "WR", "$.D": "DLR", "$.D.B": "LWR"})
        self.assertEqual(self.read("out/D.B"), CODE)
        self.assertEqual(self.read("out/D.B.inf"), b"D.B FFFF1900 FFFF1902 00000003 08\n")
        self.disk("convert", "out", "b.ssd")
        self.assertEqual(self.read("b.ssd"), disc.ljust(204800, b"\0"))

    def test_second_side_and_forty_tracks(self):
        self.assemble('SAVE ":2.A", start, end', "a.dsd", "--tracks", 40)
        sides = dfs_disc([], sectors=400), dfs_disc([(b"$.A", CODE)], sectors=400)
        self.assertEqual(self.read("a.dsd"), interleave(*sides, 2560)[:204800])
        done = self.assemble('SAVE ":2.A", start, end', "a.ssd", status=1)
        self.assertRegex(done.err, r"a\.6502:2:.*only a \.dsd")

    def test_adfs_holds_more_files(self):
        many = 'FOR n, 0, 99 : SAVE "D" + STR$(n DIV 40) + ".F" + STR$(n), start, end : NEXT'
        self.assemble(many, "a.adf")
        self.assertEqual(len(self.files("a.adf")), 103)
        self.assertEqual(self.contents("a.adf", "D2.F99"), CODE)

    def test_a_full_disc_names_the_line_and_spoils_no_output(self):
        self.write("big", bytes(797 * 256 + 1))
        self.write("a.adf", "earlier")
        done = self.assemble('SAVE "A", start, end\nPUTFILE "big", "Big", 0', "a.adf", "a.ssd",
                             status=1)
        self.assertRegex(done.err, r"a\.6502:3:.*a\.ssd: '\$\.Big' does not fit, by 1 byte:")
        self.assertEqual(self.read("a.adf"), b"earlier")

    def test_titles_fit_their_format(self):
        self.assemble('SAVE "A", start, end', "a.adf", "-title", "Thirteen long")
        done = self.assemble('SAVE "A", start, end', "a.ssd", "-title", "Thirteen long", status=1)
        self.assertIn("has 13 characters", done.err)

    def test_a_template_may_be_its_own_output(self):
        self.write("a.ssd", dfs_disc([BOOT], option=3).ljust(204800, b"\xe5"))
        self.assemble('SAVE "A", start, end', "-di", "a.ssd", "-do", "a.ssd")
        expected = dfs_disc([BOOT, (b"$.A", CODE)], option=3)
        self.assertEqual(self.read("a.ssd"), expected)
        done = self.assemble('SAVE "a", start, end', "-di", "a.ssd", "-do", "a.ssd", status=1)
        self.assertRegex(done.err, r"a\.6502:2:.*already a file called '\$\.A'")
        self.assertEqual(self.read("a.ssd"), expected)

    def test_a_template_may_be_of_another_format(self):
        self.write("old.ssd", dfs_disc([BOOT], title=b"OLD"))
        done = self.assemble('SAVE "A", start, end', "-di", "old.ssd", "a.adf", "-title", "NEW")
        self.assertIn("keeps its own settings", done.err)
        self.assertEqual(list(self.files("a.adf")), ["$.!Boot", "$.A"])
        self.assertEqual(self.catalogue("a.adf")["sides"][0]["title"], "OLD")

    def test_an_unknown_extension_keeps_the_templates_format(self):
        self.write("a.img", adfs_disc([], {}, 7))
        self.assemble('SAVE "A", start, end', "-di", "a.img", "-do", "b.img")
        self.assertEqual(self.catalogue("b.img")["format"], "adf")

    def test_a_small_template_overruns_as_in_beebasm(self):
        self.write("old.ssd", dfs_catalogue([], sectors=400))
        self.write("big", bytes(399 * 256))
        done = self.assemble('PUTFILE "big", "Big", &1900', "-di", "old.ssd", "a.ssd")
        self.assertIn("runs past the 400 sectors", done.err)
        self.assertEqual(self.read("a.ssd"), dfs_disc([(b"$.Big", bytes(399 * 256))], sectors=400))
        done = self.assemble('PUTFILE "big", "Big", 0', "-di", "old.ssd", "a.ssd", "--tracks", 40,
                             status=1)
        self.assertIn("by 256 bytes", done.err)

    def test_a_loader_uses_a_symbol(self):
        self.write("loader.bas", "10CALL @start\n")
        self.assemble('@save("L", @basic("loader.bas", start=start), load=&FFFF1900, '
                      'exec=&FFFF8023, locked=TRUE)\nPUTBASIC "loader.bas", "Plain"', "a.ssd")
        self.assertEqual(self.read("a.ssd"), dfs_disc([
            (b"$.L", b"\r\0\x0a\x0a\xd6 6400\r\xff", 0x31900, 0x38023, True),
            (b"$.Plain", b"\r\0\x0a\x0c\xd6 @start\r\xff", 0x31900, 0x38023, False)]))
