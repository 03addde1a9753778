"""Images as emulators write and read them, and text as today's editors save it."""

import gzip

from acorn_images import adfs_disc, chunk, dfs_disc, interleave, tape, tape_blocks
from disk_harness import DiskTest

TEXT = b"".join(b"%d\r" % number for number in range(3000))
SIDE = 800 * 256


class Understanding(DiskTest):
    TAPE = tape(tape_blocks(b"ONE", b"1") + tape_blocks(b"TWO", TEXT))

    def test_gzip_members(self):
        cuts = [0, 12, 40, 1000, len(self.TAPE)]
        self.write("t.uef", b"".join(gzip.compress(self.TAPE[start:end])
                                     for start, end in zip(cuts, cuts[1:])) + bytes(9))
        self.disk("add", "t.uef", self.write("NEW", "n"))
        self.assertEqual(list(self.files("t.uef")), ["ONE", "TWO", "NEW"])
        self.assertEqual(self.contents("t.uef", "TWO"), TEXT)

    def test_what_was_not_read_is_not_edited(self):
        packed = gzip.compress(self.TAPE)
        self.write("m.asm", 'NOP:SAVE "M",0,1')
        for image in (packed + b"more", packed[:-300], self.TAPE + self.TAPE, self.TAPE + b"\0\1"):
            self.write("t.uef", image)
            self.assert_refused("could lose", "remove", "t.uef", "ONE")
            self.assert_refused("could lose", "add", "t.uef", "m.asm")
            self.adder("m.asm", "-di", "t.uef", "-do", "t.uef", status=1)
            self.assertEqual(self.read("t.uef"), image)
            self.disk("convert", "t.uef", "new.uef", "--salvage", "--force")
            self.assertEqual(self.contents("new.uef", "ONE"), b"1")

    def test_data_between_blocks_is_not_dropped_with_the_file(self):
        first, second = tape_blocks(b"TWO", bytes(300))
        self.write("t.uef", tape([first]) + chunk(0x102, b"protected") + chunk(0x100, second))
        self.assert_refused("would lose", "remove", "t.uef", "TWO")


class Layouts(DiskTest):
    def test_two_sides_in_one_ssd(self):
        second = dfs_disc([(b"$.TWO", TEXT)])
        self.write("a.ssd", dfs_disc([(b"$.ONE", b"1")]).ljust(SIDE, b"\0") + second)
        self.assertEqual(self.contents("a.ssd", ":2.TWO"), TEXT)
        self.disk("add", "a.ssd", self.write("NEW", "n"))
        self.write("m.asm", 'NOP:SAVE "M",0,1')
        self.adder("m.asm", "-di", "a.ssd", "-do", "a.ssd")
        self.assertEqual(self.read("a.ssd")[SIDE:], second)
        self.disk("convert", "a.ssd", "b.dsd")
        self.assertEqual(list(self.files("b.dsd")), ["$.ONE", "$.NEW", "$.M", ":2.$.TWO"])

    def test_data_that_no_file_holds_is_mentioned(self):
        small = dfs_disc([(b"$.ONE", b"1")], sectors=400).ljust(SIDE // 2, b"\0")
        for image in (small + small, small.ljust(SIDE, b"\0") + TEXT):
            self.write("a.ssd", image)
            self.assertIn("catalogue", self.disk("convert", "a.ssd", "b.dsd").err)

    def test_a_sector_count_of_zero(self):
        self.write("a.ssd", dfs_disc([(b"$.ONE", TEXT)], sectors=0))
        self.disk("check", "a.ssd")
        self.disk("add", "a.ssd", self.write("NEW", "n"))
        self.assertEqual(self.contents("a.ssd", "ONE"), TEXT)
        self.disk("remove", "a.ssd", "*")
        self.assertEqual(self.files("a.ssd"), {})

    def test_adfs_surfaces(self):
        for sectors in (1024, 1280, 2560):
            flat = adfs_disc([(b"TEXT", (0, 1), len(TEXT), 7)], {7: TEXT}, 62, sectors)
            flat = flat.ljust(2560 * 256, b"\0")
            woven = interleave(flat[:1280 * 256], flat[1280 * 256:], 4096)
            for image in (flat, woven, flat[:62 * 256], woven[:120 * 256]):
                self.write("a.adl", image)
                self.disk("add", "a.adl", self.write("NEW", TEXT[::-1]))
                self.assertEqual(self.contents("a.adl", "TEXT"), TEXT)
                self.assertEqual(self.contents("a.adl", "NEW"), TEXT[::-1])


class Text(DiskTest):
    TYPED = "PRINT\u00a0\u201c\u00a35\u201d\r\n"
    ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")

    def saved(self, statement):
        self.write("m.asm", f'NOP:SAVE "M",0,1\n{statement}')
        return self.adder("m.asm", "a.ssd").err, self.contents("a.ssd", "T")

    def test_conversion(self):
        text, program = b'PRINT "`5"\r', b'\r\0\1\x0a\xf1 "`5"\r\xff'
        for encoding in self.ENCODINGS:
            self.write("T", self.TYPED.encode(encoding))
            self.assertEqual(self.saved('@save("T", @textfile("T"))'), ("", text))
            self.assertEqual(self.saved('@save("T", @basic("T", unicode=1))'), ("", program))
            self.disk("add", "a.ssd", "T", "--force", "--text")
            self.assertEqual(self.contents("a.ssd", "T"), text)
            self.disk("add", "a.ssd", "T", "--force", "--basic", "--unicode")
            self.assertEqual(self.contents("a.ssd", "T"), program)
        self.assertEqual(self.saved('@save("T", "\u00a35")'), ("", b"`5"))

    def test_beebasms_bytes_are_kept_with_a_warning(self):
        self.write("T", "REM\nREM \u00a3")
        for statement in ('PUTTEXT "T",0', 'PUTBASIC "T"'):
            said, contents = self.saved(statement)
            self.assertIn("T:2: '\u00a3'", said)
            self.assertIn(b" \xc2\xa3", contents)
        self.assertIn("UTF-8", self.adder("m.asm", "a.ssd", "-title", "\u00a35").err)

    def test_names_and_sidecars(self):
        self.disk("new", "a.ssd", "--title", "Bob\u2019s \u00a3")
        self.write("A.inf", "\r\n")
        self.write("B.inf", "$.\u00a3B 1900 1900".encode("utf-16-le"))
        self.disk("add", "a.ssd", *(self.write(name, "x") for name in ("A", "B", "\u00a3C")))
        self.assertEqual(list(self.files("a.ssd")), ["$.A", "$.`B", "$.`C"])
        self.assertEqual(self.catalogue("a.ssd")["sides"][0]["title"], "Bob's `")


class Booting(DiskTest):
    def test_the_file_must_suit_the_command(self):
        self.write("l.bas", "PRINT")
        self.write("m.asm", 'RTS:SAVE "Game",0,1:PUTBASIC "l.bas","Loader"')
        for flag, name, message in [("-boot", "Gane", "did you mean 'Game'"),
                                    ("-boot", "Loader", "--chain"), ("--chain", "Game", "-boot")]:
            self.assertIn(message, self.adder("m.asm", "a.ssd", flag, name).err)
        self.assertEqual(self.adder("m.asm", "a.ssd", "-boot", "$.game 1").err, "")
        self.assertEqual(self.adder("m.asm", "a.adf", "a.uef", "--chain", "Loader").err, "")
        self.assertEqual(self.contents("a.adf", "!Boot"), b'*BASIC\rCHAIN "Loader"\r')
        self.assertEqual(list(self.files("a.uef")), ["Game", "Loader"])
