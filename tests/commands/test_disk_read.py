"""Listing, checking and extracting images that were built independently of adder."""

import gzip
import random

from acorn_images import (adfs_directory, adfs_disc, chunk, dfs_catalogue, dfs_disc, interleave,
                          tape, tape_blocks)
from disk_harness import DiskTest

CODE = bytes(range(250)) * 3
FILES = [(b"$.!BOOT", b"*RUN GAME\r", 0, 0x3FFFF, False), (b"G.Game", CODE, 0x31900, 0x2000, True)]
DISC = dfs_disc(FILES, title=b"TWELVE CHARS", option=3)


class Discs(DiskTest):
    def test_table(self):
        self.write("a.ssd", DISC)
        self.assertEqual(self.disk("list", "a.ssd").out.splitlines(), [
            'DFS "TWELVE CHARS", 200K, boot option 3 (EXEC), cycle 00',
            "Name        Access  Load      Exec      Length  Sector",
            "$.!BOOT             00000000  FFFFFFFF      10     002",
            "G.Game      L       FFFF1900  00002000     750     003",
            f"2 files, 760 bytes; {(800 - 6) * 256} bytes free",
        ])

    def test_extract_writes_sidecars(self):
        self.write("a.ssd", DISC)
        self.disk("extract", "a.ssd", "out")
        self.assertEqual(self.tree("out"), {
            "$.inf": b'$ 00000000 00000000 00000000 00 TITLE="TWELVE CHARS" OPT=3\n',
            "!BOOT": b"*RUN GAME\r",
            "!BOOT.inf": b"$.!BOOT 00000000 FFFFFFFF 0000000A 00\n",
            "G.Game": CODE,
            "G.Game.inf": b"G.Game FFFF1900 00002000 000002EE 08\n",
        })

    def test_names_and_wildcards(self):
        self.write("a.ssd", DISC)
        for number, name in enumerate(["g.game", ":0.G.GAME", "G.*", "#.Ga#e", "*e"]):
            self.disk("extract", "a.ssd", number, name)
            self.assertEqual(set(self.tree(str(number))), {"G.Game", "G.Game.inf"}, name)
        self.assert_refused("no file 'Game'; did you mean 'G.Game'?", "cat", "a.ssd", "Game")
        self.assert_refused("more than one file", "cat", "a.ssd", "*")

    def test_short_padded_packed_and_misnamed_images(self):
        for name, image in {"a.ssd": DISC[:-18], "b.ssd": DISC.ljust(300000, b"\xe5"),
                            "c.ssd.gz": gzip.compress(DISC), "d.img": DISC}.items():
            self.write(name, image)
            self.assertIn("no faults", self.disk("check", name).out)
            self.assertEqual(self.contents(name, "G.Game"), CODE)

    def test_a_file_cut_short_needs_salvage(self):
        self.write("a.ssd", DISC[:1000])
        self.assert_refused("holds only 232 of its 750 bytes", "extract", "a.ssd", "out")
        self.assertFalse((self.folder / "out").exists())
        self.assertEqual(self.contents("a.ssd", "!BOOT"), b"*RUN GAME\r")
        self.disk("extract", "a.ssd", "out", "--salvage")
        self.assertEqual(self.read("out/G.Game"), CODE[:232])

    def test_second_side(self):
        long = random.Random(1).randbytes(70000)
        image = interleave(DISC, dfs_disc([(b"$.!BOOT", long)], title=b"BACK"), 2560)
        for name in ("a.dsd", "a.img", "a.ssd"):
            self.write(name, image)
            self.assertEqual(self.contents(name, ":2.!BOOT"), long)
        self.disk("extract", "a.dsd", "out")
        self.assertEqual(self.read("out/drive2/!BOOT"), long)
        self.assertEqual(self.catalogue("a.dsd")["sides"][1]["title"], "BACK")

    def test_watford_catalogue(self):
        entries = [(b"$.F%d" % n, 0, 0, 1, 4 + n, False) for n in range(61)]
        image = dfs_catalogue(entries[:31]) + dfs_catalogue(entries[31:], title=b"\xaa" * 8)
        self.write("a.ssd", image + b"".join(bytes([n]) * 256 for n in range(61)))
        self.assertEqual(self.contents("a.ssd", "F60"), bytes([60]))
        self.disk("add", "a.ssd", self.write("NEW", "x"))
        entries.append((b"$.NEW", 0, 0, 1, 65, False))
        self.assertEqual(self.read("a.ssd")[:1024],
                         image[:512] + dfs_catalogue(entries[31:], title=b"\xaa" * 8))
        self.assert_refused("full at 62 files", "add", "a.ssd", self.write("MORE", "x"))

    def test_a_file_that_looks_like_watfords_mark(self):
        self.write("a.ssd", dfs_disc([(b"$.A", b"\xaa" * 8 + b"\x08" * 500)]))
        self.assertEqual(list(self.files("a.ssd")), ["$.A"])
        self.disk("remove", "a.ssd", "A")
        self.assertEqual(self.files("a.ssd"), {})

    def test_dfs_that_looks_like_another_format(self):
        self.write("a.ssd", dfs_disc([(b"$.A", b" Hugo")], title=b"\x1f\x8b"))
        self.assertEqual(self.contents("a.ssd", "A"), b" Hugo")

    def test_overlap_is_named_and_can_be_mended(self):
        self.write("a.ssd", dfs_catalogue([(b"$.A", 0, 0, 600, 2, False),
                                           (b"$.B", 0, 0, 9, 4, False)]) + bytes(768))
        overlap = "'$.B' overlaps '$.A' at sector &004"
        self.assertIn(overlap, self.disk("list", "a.ssd").err)
        self.assert_refused(overlap, "check", "a.ssd")
        self.assert_refused(overlap, "compact", "a.ssd")
        self.disk("remove", "a.ssd", "B")
        self.disk("check", "a.ssd")

    def test_other_files_are_refused(self):
        for image, message in [
            (b"", "at 0 bytes is too short"),
            (b"LDA #0 : RTS\n" * 100, "not a DFS, ADFS or UEF image"),
            (bytes(204800), "not a DFS, ADFS or UEF image"),
            (b"PK\3\4" + b"\xff" * 600, "zip archive"),
            (gzip.compress(bytes(17 << 20)), "unpacks to more than 16 MB"),
            (gzip.compress(DISC)[:20], "gzip data is cut short"),
        ]:
            self.write("a.ssd", image)
            self.assert_refused(message, "list", "a.ssd")


class Adfs(DiskTest):
    GAMES = (b"Games", {0, 2, 3}, 0x500, 7)

    def test_both_orders_of_a_large_disc(self):
        long = random.Random(2).randbytes(9000)
        inner = adfs_directory(b"Games", 2, [(b"LongName10", {0, 1}, 9000, 1270)])
        logical = adfs_disc([(b"Games", {0, 2, 3}, 0x500, 20)], {20: inner, 1270: long}, 1310, 2560)
        for image in (interleave(logical[:327680], logical[327680:], 4096), logical):
            self.write("a.adl", image)
            self.assertEqual({name: file["access"] for name, file in self.files("a.adl").items()},
                             {"$.Games": "DLR", "$.Games.LongName10": "WR"})
            self.disk("extract", "a.adl", "out", "games")
            self.assertEqual(self.read("out/Games/LongName10"), long)
        self.assertEqual(self.read("out/Games/LongName10.inf"),
                         b"LongName10 00001900 00008023 00002328 03\n")

    def test_faults(self):
        loop = adfs_directory(b"Games", 2, [(b"Again", {3}, 0x500, 7)])
        good = adfs_disc([], {}, 7)
        for image, message in [
            (adfs_disc([self.GAMES], {7: loop}, 12), "leads back to another directory"),
            (adfs_disc([self.GAMES], {}, 12), "sector &007 does not hold a whole directory"),
            (adfs_disc([(b"A", {0}, 600, 7)], {}, 8), "'$.A' overlaps the free space"),
            (adfs_disc([(b"A", {0}, 9, 6)], {}, 7), "'$.A' overlaps the catalogue"),
            (b"\x08" + good[1:], "sector 0 of the free space map has a bad checksum"),
            (good[:1000], "ends inside its root directory"),
        ]:
            self.write("a.adf", image)
            self.assert_refused(message, "check", "a.adf")

    def test_sectors_that_no_file_owns_are_kept(self):
        self.write("a.adf", adfs_disc([], {7: b"hidden"}, 8))
        self.disk("add", "a.adf", self.write("A", "new"))
        self.disk("compact", "a.adf")
        self.assertEqual(self.read("a.adf")[7 * 256:][:6], b"hidden")
        self.assertEqual(self.files("a.adf")["$.A"]["sector"], 8)


class Tapes(DiskTest):
    BLOCKS = tape_blocks(b"Game", CODE, 0xFFFF1900, 0x2000, flags=1)

    def test_ways_of_recording(self):
        first, second, last = self.BLOCKS
        framed = b"".join(chunk(0x104, b"\x08N\x01" + block) for block in self.BLOCKS)
        for image in [
            tape(self.BLOCKS),
            gzip.compress(tape(self.BLOCKS)),
            tape([b"\xaa", first[:9], first[9:], second + last + b"\0\0"]),
            tape([first, second, second, last]),
            tape([b"*F\0" + bytes(4), b"\0" * 8, b"\1" * 7] + self.BLOCKS),
            tape([], framed),
        ]:
            self.write("a.uef", image)
            self.assertEqual(self.disk("extract", "a.uef", "out").err, "")
            self.assertEqual(self.tree("out"), {
                "Game": CODE, "Game.inf": b"Game FFFF1900 00002000 000002EE 08 ORDER=1\n"})

    def test_faults(self):
        first, second, last = self.BLOCKS
        for image, message in [
            (tape([first, second[:-1] + b"?", last]), "block &01 has a bad data CRC"),
            (tape([first, second[:7] + b"?" + second[8:], last]),
             "block &01 of 'Game' has a bad header CRC"),
            (tape([first, last]), "'Game' is damaged: block &01 is missing"),
            (tape([first, second]), "block &02 is missing"),
            (tape(self.BLOCKS)[:-30], "block &02 is cut short"),
        ]:
            self.write("a.uef", image)
            self.assert_refused(message, "check", "a.uef")
            self.assert_refused("--salvage", "cat", "a.uef", "Game")

    def test_protected_data_is_mentioned(self):
        self.write("a.uef", tape(self.BLOCKS + [bytes(500)]))
        self.assertIn("500 bytes of the tape are in no standard", self.disk("list", "a.uef").err)

    def test_a_name_that_repeats(self):
        self.write("a.uef", tape(tape_blocks(b"A", b"one") + tape_blocks(b"A", b"two")))
        self.assert_refused("'A~2' the second", "cat", "a.uef", "A")
        self.assertEqual(self.contents("a.uef", "A~2"), b"two")


class Extraction(DiskTest):
    def test_awkward_names_stay_inside_and_apart(self):
        names = [b"../../x", b"/tmp/x", b"..", b".", b"", b"a\\b", b"a/b", b"a:b", b"a_b", b"A_B",
                 b"a_b~2", b"CON", b"nul.txt", b"x", b"x.inf", b"x.", b"x ", b"$", b"$.x", b":2.x",
                 b"-rf", b"\x1b[2J\x81", b'"%41"', b"TAPE", b"NEXT"]
        blocks = [block for n, name in enumerate(names) for block in tape_blocks(name, bytes([n]))]
        self.write("a.uef", tape(blocks))
        self.disk("extract", "a.uef", "one/two/out")
        written = self.tree("one/two/out")
        self.assertEqual(len(self.tree(".")), 1 + len(written))
        self.assertEqual(len({name.lower() for name in written}), 2 * len(names))
        for name in written:
            self.assertRegex(name, r'^(?!CON|nul|[-. ])[^/\\:*?"<>|\0-\x1f]+(?<![. ])$')
        self.assertNotIn("\x1b", self.disk("list", "a.uef").out)
        self.disk("convert", "one/two/out", "b.uef")
        self.assertEqual(self.catalogue("b.uef"), self.catalogue("a.uef"))

    def test_links_in_the_folder_are_not_followed(self):
        self.write("a.dsd", interleave(DISC, DISC, 2560))
        self.write("elsewhere/kept", "precious")
        for folder, link, target in [("a", "G.Game", "elsewhere/kept"),
                                     ("b", "drive2", "elsewhere")]:
            (self.folder / folder).mkdir()
            (self.folder / folder / link).symlink_to(self.folder / target)
            self.assert_refused("symbolic link", "extract", "a.dsd", folder)
        self.assertEqual(self.tree("elsewhere"), {"kept": b"precious"})

    def test_the_image_is_not_overwritten_by_its_own_file(self):
        self.write("a.ssd", dfs_disc([(b"a.ssd", b"inner")]))
        self.assert_refused("own inputs", "extract", "a.ssd", ".")

    def test_text_and_basic(self):
        program = b'\r\0\x0a\x0a\xf1 "HI"\r\x01\x2c\x09\xe5\x8dTJ@\r\xff'
        self.write("a.ssd", dfs_disc([(b"$.T", b"`5\rspool\n\r\rend"), (b"$.P", program)]))
        self.assertEqual(self.disk("cat", "a.ssd", "T", "--text").out, "£5\nspool\n\nend")
        self.assertEqual(self.disk("cat", "--basic", "a.ssd", "P").out,
                         '   10PRINT "HI"\n  300GOTO10\n')
        self.assert_refused("not a tokenised BASIC program", "cat", "a.ssd", "T", "--basic")
