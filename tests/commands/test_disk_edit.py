"""Making and changing images with `adder disk`."""

import gzip
import random
import string

from acorn_images import (adfs_directory, adfs_disc, chunk, data_chunks, dfs_catalogue, dfs_disc,
                          interleave, tape, tape_blocks)
from disk_harness import FORMATS, DiskTest


class Layouts(DiskTest):
    def test_sizes(self):
        for name, tracks, size in [("a.ssd", 40, 100), ("b.ssd", 80, 200), ("a.dsd", 40, 200),
                                   ("b.DSD", 80, 400), ("a.adf", 40, 160), ("b.adf", 80, 320),
                                   ("a.adl", 80, 640)]:
            self.disk("new", name, "--tracks", tracks)
            self.assertEqual(len(self.read(name)), size * 1024)
            sides = self.catalogue(name)["sides"]
            self.assertEqual(sum(side["size"] for side in sides), size * 1024)
        self.assert_refused("always has 80 tracks", "new", "a.adl", "--tracks=40", "--force")
        self.assert_refused("--force replaces it", "new", "a.ssd")

    def test_dfs(self):
        long = random.Random(1).randbytes(70000)
        self.disk("new", "a.dsd", "--title", "FRONT OF IT", "--opt", 2)
        self.disk("add", "a.dsd", self.write("x", long), "--name", "D.Long", "--drive", 2,
                  "--load", "&FFFF1900", "--exec", "8023", "--lock")
        self.assertEqual(self.read("a.dsd"), interleave(
            dfs_disc([], title=b"FRONT OF IT", option=2),
            dfs_disc([(b"D.Long", long, 0x31900, 0x8023, True)]), 2560))

    def test_adfs(self):
        self.write("in/Games.inf", "Games 1900 8023 0 LR")
        for name in ("Games/b", "Games/A"):
            self.write(f"in/{name}", name)
            self.write(f"in/{name}.inf", f"{name[-1]} 1900 8023")
        self.disk("convert", "in", "a.adf")
        games = adfs_directory(b"Games", 2, [(b"A", {0, 1}, 7, 12), (b"b", {0, 1}, 7, 13)])
        self.assertEqual(self.read("a.adf"), adfs_disc(
            [(b"Games", {0, 2, 3}, 0x500, 7)], {7: games, 12: b"Games/A", 13: b"Games/b"}, 14))

    def test_tape(self):
        self.disk("new", "a.uef")
        for name, size in [("Empty", 0), ("Exact", 512), ("Over", 257)]:
            self.disk("add", "a.uef", self.write(name, b"x" * size), "--load", "1900")
        self.assertEqual(data_chunks(self.read("a.uef")), tape_blocks(b"Empty", b"")
                         + tape_blocks(b"Exact", b"x" * 512) + tape_blocks(b"Over", b"x" * 257))


class Adding(DiskTest):
    def test_sidecar_forms(self):
        self.write("f", "x")
        for line, expected in [
            ("$.A FF1900 FF8023", ("$.A", 0xFFFF1900, 0xFFFF8023, "WR")),
            ("A\t001900  00801f Locked CRC= 1F2E NEXT B C\r\n", ("$.A", 0x1900, 0x801F, "LWR")),
            ("$.A 1900 1900 L\rignored", ("$.A", 0x1900, 0x1900, "LWR")),
            ("A 1900 1900 000001 L", ("$.A", 0x1900, 0x1900, "LWR")),
            ("A 00FF1900 0 1 19 7B23 0 DATETIME=1 X=", ("$.A", 0xFF1900, 0, "LRr")),
            ("A 0 0 1 E", ("$.A", 0, 0, "E")),
            ("A 0 0 E 0E", ("$.A", 0, 0, "LWE")),
            ("TAPE A E00 E00", ("$.A", 0xE00, 0xE00, "WR")),
            ('\ufeff"%41%25" 1 2', ("$.A%", 1, 2, "WR")),
            ("D.A 1 2".encode("utf-16"), ("$.D.A", 1, 2, "WR")),
        ]:
            self.write("f.INF", line)
            self.disk("new", "a.adf", "--force")
            self.disk("add", "a.adf", "f")
            file = self.catalogue("a.adf")["files"][-1]
            self.assertEqual((file["name"], file["load"], file["exec"], file["access"]), expected)

    def test_bad_sidecars(self):
        self.disk("new", "a.ssd")
        self.write("f", "x")
        for line, message in [('"A 0 0', "a closing quote"),
                              ("A 19OO 0", "'19OO' is not a hexadecimal load address"),
                              ("A 0 123456789", "'123456789' is not a hexadecimal exec address"),
                              ("A 0 0 OPT=4", "OPT= must be followed by a number from 0 to 3")]:
            self.write("f.inf", line)
            self.assert_refused(f"f.inf:1: {message}", "add", "a.ssd", "f")
        self.assert_refused("not there itself", "add", "a.ssd", self.write("g.inf", "G 0 0"))

    def test_next_fields_order_a_tape(self):
        for name, after in [("A", ""), ("B", " NEXT A"), ("C", " NEXT B")]:
            self.write(f"in/{name}", name)
            self.write(f"in/{name}.inf", f"{name} 0 0{after}")
        self.disk("new", "a.uef")
        self.disk("add", "a.uef", *sorted((self.folder / "in").iterdir()))
        self.assertEqual([file["name"] for file in self.catalogue("a.uef")["files"]], list("CBA"))

    def test_a_tape_may_repeat_a_name(self):
        self.write("a.uef", tape(tape_blocks(b"A", b"old") + tape_blocks(b"B", b"b")))
        files = [self.write(f"{n}/A", str(n)) for n in range(2)]
        self.disk("add", "a.uef", *files, "--force", "--load", "1900")
        self.assertEqual(data_chunks(self.read("a.uef")), tape_blocks(b"A", b"0")
                         + tape_blocks(b"B", b"b") + tape_blocks(b"A", b"1"))
        self.assertIn("another 'A'", self.disk("add", "a.uef", files[0]).err)

    def test_a_loop_of_links_ends(self):
        self.write("in/A", "x")
        (self.folder / "in" / "loop").symlink_to(".")
        self.disk("new", "a.adf")
        self.assert_refused("in/loop/loop", "add", "a.adf", "in")

    def test_text_and_basic(self):
        self.disk("new", "a.ssd")
        self.disk("add", "a.ssd", "--text", self.write("T", "\ufeff£1\r\n\n2\n"))
        self.disk("add", "a.ssd", "--basic", self.write("P", "10P.\n"))
        self.assertEqual(self.read("a.ssd")[:1024], dfs_disc([
            (b"$.T", b"`1\r\r2\r", 0, 0, False),
            (b"$.P", b"\r\0\x0a\x05\xf1\r\xff", 0x31900, 0x38023, False)]))
        self.assert_refused("U:2: the BBC Micro has no", "add", "a.ssd", "--text",
                            self.write("U", "\n€"))
        self.assert_refused("Q:2: BASIC line 1 follows", "add", "a.ssd", "--basic",
                            self.write("Q", "2A\r\n1B"))

    def test_refusals_change_nothing(self):
        self.write("A", "a")
        self.write("Big", bytes(798 * 256))
        for kind in FORMATS:
            self.disk("new", f"a.{kind}")
        self.assert_refused("'$.Big' does not fit, by 256 bytes", "add", "a.ssd", "A", "Big")
        for kind, name, message in [
            ("ssd", "ABCDEFGH", "8 characters, and DFS allows 7"), ("ssd", ":2.A", "only a .dsd"),
            ("adf", "D.ABCDEFGHIJK", "ADFS allows 10"), ("adf", "A B", "cannot hold ' '"),
            ("adf", "A..B", "is empty"), ("uef", "ABCDEFGHIJK", "a tape allows 10"),
        ]:
            self.assert_refused(message, "add", f"a.{kind}", "A", "--name", name)
        self.disk("add", "a.adf", "A", "--name", "[")
        self.assert_refused("already a file called '$.['", "add", "a.adf", "A", "--name", "{")
        for n in range(48):
            self.write(f"many/F{n:02}", "")
        self.assert_refused("'$.F31' does not fit", "add", "a.dsd", "many")
        self.assert_refused("'$.F47' does not fit", "add", "a.adl", "many")

    def test_a_blank_second_side_is_formatted(self):
        self.write("a.dsd", interleave(dfs_disc([]), b"\xe5" * 512, 2560))
        self.disk("add", "a.dsd", self.write("A", "a"), "--drive=2", "--load=1900")
        self.assertEqual(self.read("a.dsd"),
                         interleave(dfs_disc([]), dfs_disc([(b"$.A", b"a")]), 2560))
        self.write("a.dsd", interleave(dfs_disc([]), bytes(range(256)) * 2, 2560))
        self.assert_refused("data but no catalogue", "add", "a.dsd", "A", "--drive=2")


class Editing(DiskTest):
    def test_each_edit_in_each_format(self):
        for name in "ABC":
            self.write(f"in/{name}", name * 300)
        for image in (f"a.{kind}" for kind in FORMATS):
            self.disk("convert", "in", image)
            self.disk("lock", image, "*")
            self.assert_refused("is locked", "remove", image, "A")
            self.assert_refused("is locked", "rename", image, "B", "Z")
            self.disk("unlock", image, "a", "b")
            self.disk("remove", image, "A")
            self.disk("rename", image, "B", "D.Moved")
            self.disk("add", image, "in/A", "--name", "C", "--force")
            self.disk("check", image)
            self.assertEqual(self.contents(image, "D.Moved"), b"B" * 300)
            self.assertEqual(self.contents(image, "C"), b"A" * 300)
            self.assert_refused("no file 'A'", "remove", image, "C", "A")

    def test_dfs_edits_leave_other_sectors_alone(self):
        hidden = dfs_disc([(b"$.A", b"a"), (b"$.B", b"b")]) + b"read by sector number"
        self.write("a.ssd", hidden)
        self.disk("remove", "a.ssd", "A")
        self.disk("rename", "a.ssd", "B", "C")
        self.assertEqual(self.read("a.ssd")[512:], hidden[512:])
        self.assertEqual(self.files("a.ssd")["$.C"]["sector"], 3)

    def test_compact_makes_room(self):
        self.write("a.ssd", dfs_disc([(b"$.A", bytes(512)), (b"$.B", b"b" * 795 * 256)]))
        self.disk("remove", "a.ssd", "A")
        self.assert_refused("by 1 byte: the free space is in pieces", "add", "a.ssd",
                            self.write("C", bytes(513)))
        self.disk("compact", "a.ssd")
        self.disk("add", "a.ssd", "C")
        self.assertEqual(self.contents("a.ssd", "B"), b"b" * 795 * 256)

    def test_an_empty_file_is_moved_out_of_a_filled_gap(self):
        entries = [(b"$.Empty", 0, 0, 0, 3, False), (b"$.Big", 0, 0, 795 * 256, 5, False)]
        self.write("a.ssd", dfs_catalogue(entries).ljust(204800, b"\0"))
        self.disk("add", "a.ssd", self.write("A", bytes(600)))
        self.assertEqual([(name, file["sector"]) for name, file in self.files("a.ssd").items()],
                         [("$.A", 2), ("$.Empty", 5), ("$.Big", 5)])

    def test_moving_between_sides(self):
        self.write("a.dsd", interleave(dfs_disc([(b"$.A", b"a")]), dfs_disc([]), 2560))
        self.disk("rename", "a.dsd", "A", ":2.B")
        self.assertEqual(list(self.files("a.dsd")), [":2.$.B"])
        self.assert_refused("only a .dsd", "convert", "a.dsd", "b.ssd")
        self.disk("convert", "a.dsd", "b.ssd", "--drive", 2)
        self.assertEqual(self.read("b.ssd"), dfs_disc([(b"$.B", b"a")]).ljust(204800, b"\0"))

    def test_directories(self):
        self.write("in/Top/Mid/File", "deep")
        self.disk("convert", "in", "a.adl")
        self.assert_refused("into itself", "rename", "a.adl", "Top", "Top.Mid.X", "--force")
        self.assert_refused("not a directory", "add", "a.adl", "in/Top/Mid/File", "--name",
                            "Top.Mid.File.X")
        self.disk("rename", "a.adl", "Top.Mid", "New.Place", "--force")
        self.assertEqual(self.contents("a.adl", "New.Place.File"), b"deep")
        self.assert_refused("not empty", "remove", "a.adl", "New")
        self.disk("remove", "a.adl", "New", "Top", "--force")
        self.assertEqual(self.catalogue("a.adl")["sides"][0]["free"], (2560 - 7) * 256)

    def test_tape_edits_keep_other_chunks_and_the_packing(self):
        first, last, inlay = tape_blocks(b"A", b"a"), tape_blocks(b"C", b"c"), chunk(1, b"Z and X")
        protected = [b"not a standard block"]
        image = tape(first + tape_blocks(b"B", bytes(600)) + protected + last, inlay)
        self.write("a.uef", gzip.compress(image))
        self.disk("remove", "a.uef", "B")
        self.assertEqual(gzip.decompress(self.read("a.uef")), tape(first + protected + last, inlay))

    def test_conversion_says_what_it_changes(self):
        self.write("a.ssd", dfs_disc([(b"$.A", b"a", 0x1900, 0x1900, True)]))
        self.assertIn("no longer locked", self.disk("convert", "a.ssd", "a.uef").err)
        self.assertEqual(data_chunks(self.read("a.uef")), tape_blocks(b"A", b"a"))
        self.write("b.uef", tape(tape_blocks(b"A", b"a", load=0x12345678)))
        self.assertIn("18 bits", self.disk("convert", "b.uef", "b.ssd").err)

    def test_wrong_calls(self):
        for arguments, message in [
            ((), "name an action"), (("lisst",), "did you mean 'list'?"),
            (("list",), "takes IMAGE"), (("add", "a.ssd"), "takes IMAGE PATH..."),
            (("list", "a", "--jsno"), "did you mean '--json'?"), (("new", "a.txt"), "must end in"),
            (("new", "a.ssd", "--opt", "4"), "'4' is not one of 0 1 2 3"),
            (("add", "a.ssd", "f", "--load"), "must be followed by HEX"),
        ]:
            self.assertIn(message, self.disk(*arguments, status=2).err)
        self.assertIn("--salvage", self.disk("extract", "--help").out)


def random_name(rng, kind):
    if kind == "uef":
        return bytes(rng.choices(b"aA$.:2 \"%/\x81" + bytes([rng.randint(1, 255)]),
                                 k=rng.randint(0, 10)))
    if kind in ("ssd", "dsd"):
        leaf = bytes(rng.choices(b"aAbB./\\ \"%*\x81", k=rng.randint(0, 6))) + b"x"
        drive = rng.choice([b"", b":2."]) if kind == "dsd" else b""
        return drive + bytes([rng.choice(b"$$Aa./")]) + b"." + leaf
    letters = (string.ascii_letters + "/\\<>|?!%~-_").encode()
    path = rng.choice([b"", b"Dir.", b"Dir.a/b.", b"Dir.a?b.", b"CON."])
    return b"$." + path + bytes(rng.choices(letters, k=rng.randint(4, 10)))


class RoundTrip(DiskTest):
    def random_files(self, rng, kind, folder):
        """Writes host files with sidecars, and returns what the image should then hold."""
        made = {}
        for number in range(rng.randint(1, 25)):
            name = random_name(rng, kind)
            key = number if kind == "uef" else name.upper()
            if key in made:
                continue
            contents = rng.randbytes(rng.choice([0, 1, 255, 256, 257, rng.randrange(7000)]))
            high = [0, 1, 2, 0xFFFF] + [rng.getrandbits(16)] * (kind not in ("ssd", "dsd"))
            load, run = (rng.choice(high) << 16 | rng.getrandbits(16) for _ in "le")
            access = rng.getrandbits(8) & (255 if kind in ("adf", "adl") else 8)
            family = {"sd": "DFS", "ef": "TAPE"}.get(kind[1:], "ADFS")
            spelt = "".join(f"%{byte:02X}" for byte in name[2 * (family == "ADFS"):])
            self.write(f"{folder}/{number:02}", contents)
            self.write(f"{folder}/{number:02}.inf",
                       f'"{spelt}" {load:08X} {run:08X} 0 {access:02X} FS={family}')
            letters = {letter for bit, letter in enumerate("RWELrwel") if access >> bit & 1}
            made[key] = (name.decode("latin-1"), load, run, sorted(letters), contents)
        return list(made.values())

    def assert_holds(self, image, expected):
        self.disk("check", image)
        files = [file for file in self.catalogue(image)["files"] if not file["directory"]]
        found = [(":2." * (file["drive"] // 2) + file["name"], file["load"], file["exec"],
                  sorted(file["access"])) for file in files]
        order = list if image.endswith("uef") else sorted
        self.assertEqual(order(found), order(file[:4] for file in expected))

    def test_extract_then_add_restores_everything(self):
        for kind, seed in ((kind, seed) for kind in FORMATS for seed in range(8)):
            with self.subTest(kind=kind, seed=seed):
                rng, top = random.Random(seed), f"{kind}{seed}"
                expected = self.random_files(rng, kind, f"{top}/in")
                first, second = f"{top}/first.{kind}", f"{top}/second.{kind}"
                self.disk("convert", f"{top}/in", first, "--title", f'A "{seed}%',
                          "--opt", seed % 4)
                self.disk("extract", first, f"{top}/out")
                self.disk("new", second)
                self.disk("add", second, f"{top}/out")
                self.assert_holds(second, expected)
                self.assertEqual(self.catalogue(second)["sides"], self.catalogue(first)["sides"])
                self.disk("extract", second, f"{top}/again")
                self.assertEqual(self.pairs(f"{top}/again"), self.pairs(f"{top}/out"))
                self.assertEqual(sorted(data for _, data in self.pairs(f"{top}/again")),
                                 sorted(file[4] for file in expected))

    def pairs(self, folder):
        """Each file's sidecar with its contents. Clashing host names may be numbered anew."""
        tree = self.tree(folder)
        return sorted((tree[f"{name}.inf"], data) for name, data in tree.items()
                      if not name.endswith(".inf"))
