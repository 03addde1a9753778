"""The ClapTraps sample: its rules and solutions, its level sets, and what its build refuses."""

import re
import shutil
from xml.etree import ElementTree

from harness import ROOT, CommandTest

SAMPLE = ROOT / "samples" / "claptraps"
SETS = {"MEADOW": "meadow", "WOOD": "wood", "MILL": "mill"}
CELL_CHARACTERS = " #SfFBHT.rR10=a^>v<|-kL*%+o"
SECTOR = 256


def read_disc(image):
    """The files of a DFS disc, by name."""
    files = {}
    for entry in range(8, image[SECTOR + 5] + 1, 8):
        details = image[SECTOR + entry:SECTOR + entry + 8]
        length = details[4] | details[5] << 8 | (details[6] >> 4 & 3) << 16
        start = (details[7] | (details[6] & 3) << 8) * SECTOR
        files[image[entry:entry + 7].decode().strip()] = image[start:start + length]
    return files


def fields(data, offset, bits, count):
    number = int.from_bytes(data[offset:offset + (bits * count + 7) // 8], "little")
    return [number >> bits * index & (1 << bits) - 1 for index in range(count)]


def groups(items, size):
    return [items[start:start + size] for start in range(0, len(items), size)]


def decode_message(data, offset):
    text = "".join(chr(code + 32) for code in fields(data, offset, 6, 4 * 28))
    return [line.strip() for line in groups(text, 28)]


def decode_levels(data):
    """Each level's text map, target and transporters; and where the last map ends."""
    sizes = groups([side + 1 for side in fields(data, 0, 5, 10)], 2)
    starts = groups(fields(data, 7, 5, 10), 2)
    transporters = groups(groups(fields(data, 14, 5, 5 * 16 * 4), 4), 16)
    targets = fields(data, 214, 16, 5)
    levels = []
    offset = 392
    for (width, height), (x, y), links, target in zip(sizes, starts, transporters, targets):
        cells = [CELL_CHARACTERS[cell] for cell in fields(data, offset, 5, width * height)]
        offset += (5 * width * height + 7) // 8
        cells[y * width + x] = cells[y * width + x].replace(" ", "@")
        rows = ["".join(row) for row in groups(cells, width)]
        levels.append((rows, target, [link for link in links if any(link)]))
    return levels, offset


class ClapTrapsTest(CommandTest):
    def setUp(self):
        super().setUp()
        ignore = shutil.ignore_patterns("out", ".adder")
        shutil.copytree(SAMPLE, self.folder, ignore=ignore, dirs_exist_ok=True)

    def text(self, name):
        return self.read(name).decode()

    def built_files(self):
        self.adder("build")
        return read_disc(self.read("out/claptraps.ssd"))


class PlayTest(ClapTrapsTest):
    def test_every_recorded_solution_wins(self):
        result = self.adder("test", "tests/solutions.test.yaml")
        self.assertIn("20 passed, 0 failed", result.out)

    def test_rules(self):
        result = self.adder("test", "tests/rules.test.yaml")
        self.assertRegex(result.out, r"\b[1-9]\d+ passed, 0 failed")


class LevelSetTest(ClapTrapsTest):
    def written_levels(self, stem):
        lines = re.findall(r"^LEVEL (\d), \w+, (\d+), (.*)", self.text(f"levels/{stem}.6502"), re.M)
        return [
            (
                self.text(f"levels/{stem}-{number}.txt").splitlines(),
                int(target),
                groups([int(digits) for digits in re.findall(r"\d+", links)], 4),
            )
            for number, target, links in lines
        ]

    def test_the_disc_gives_back_the_maps_targets_and_transporters(self):
        files = self.built_files()
        for name, stem in SETS.items():
            with self.subTest(name):
                levels, end = decode_levels(files[name])
                self.assertEqual(levels, self.written_levels(stem))
                self.assertEqual(len(files[name]), end)

    def test_tiled_maps_give_their_cells_targets_and_transporters(self):
        levels, _ = decode_levels(self.built_files()["GARDEN"])
        for number, (rows, target, links) in enumerate(levels, 1):
            drawn = ElementTree.parse(self.folder / f"levels/tiled/garden-{number}.tmx").getroot()
            tiles = drawn.find("*/data").text.split(",")
            cells = [(" " + CELL_CHARACTERS)[int(tile)] for tile in tiles]
            places = {item.get("id"): [int(item.get("x")) // 16, int(item.get("y")) // 16 - 1]
                      for item in drawn.iter("object")}
            drawn_links = []
            for item in drawn.iterfind("*/object[properties]"):
                x, y = place = places[item.get("id")]
                setting = item.find("*/property")
                is_dave = setting.get("name") == "frogs"
                cells[y * int(drawn.get("width")) + x] = "@" if is_dave else "T"
                if is_dave:
                    self.assertEqual(target, int(setting.get("value")))
                else:
                    drawn_links.append(place + places[setting.get("value")])
            self.assertEqual(("".join(rows), links), ("".join(cells), drawn_links))

    def test_a_transporter_that_leads_nowhere(self):
        path = "levels/tiled/garden-1.tmx"
        self.write(path, self.text(path).replace('"object" value="3"', '"object" value="0"'))
        self.assertIn("garden-1.tmx leads nowhere", self.adder("build", status=1).err)

    def test_the_disc_gives_back_the_messages(self):
        files = self.built_files()
        for name, stem in SETS.items():
            source = self.text(f"levels/{stem}.6502").upper()
            for macro, offset in ("OPENING", 224), ("CLOSING", 308):
                with self.subTest(name=name, message=macro):
                    written = re.findall(rf'^{macro} \d, "(.*)"', source, re.M)
                    self.assertEqual(decode_message(files[name], offset), written)


def open_map(width, height, contents="@H" + "f" * 11):
    """A map with no walls, and `contents` from its top left corner."""
    return "\n".join(groups(contents.ljust(width * height, "."), width)) + "\n"


class RefusalTest(ClapTrapsTest):
    SOURCE = "levels/meadow.6502"

    def line_of(self, start):
        lines = self.text(self.SOURCE).splitlines()
        return next(number for number, line in enumerate(lines, 1) if line.startswith(start))

    def rewrite(self, start, rest):
        lines = self.text(self.SOURCE).splitlines()
        lines[self.line_of(start) - 1] = start + rest
        self.write(self.SOURCE, "\n".join(lines) + "\n")

    def assert_refused(self, start, reason):
        """The first error is at the line with this start, and nothing is written."""
        errors = self.adder("build", status=1).err
        first = next(line for line in errors.splitlines() if ": error: " in line)
        self.assertIn(f"{self.SOURCE}:{self.line_of(start)}:", first)
        self.assertIn(reason, first)
        self.assertFalse((self.folder / "out" / "claptraps.ssd").exists())

    def use_transporters(self, count):
        self.write("levels/meadow-2.txt", open_map(20, 12, "T" * count + "@H"))
        links = ", ".join(f"{x}, 0, {x}, 5" for x in range(count))
        self.rewrite("LEVEL 2", f", map_2, 0, @list({links})")

    def use_sizes(self, *sizes):
        for number, (width, height) in enumerate(sizes, 1):
            self.write(f"levels/meadow-{number}.txt", open_map(width, height))

    def test_sixteen_transporters_fit(self):
        self.use_transporters(16)
        levels, _ = decode_levels(self.built_files()["MEADOW"])
        self.assertEqual(levels[1][2], [[x, 0, x, 5] for x in range(16)])

    def test_seventeen_transporters(self):
        self.use_transporters(17)
        self.assert_refused("LEVEL 2", "17 transporters")

    def test_sixteen_screens_fit(self):
        self.use_sizes((32, 32), (32, 28), (32, 12), (32, 12), (32, 12))
        self.assertEqual(len(self.built_files()["MEADOW"]), 2312)

    def test_more_than_sixteen_screens(self):
        self.use_sizes((32, 32), (32, 28), (32, 12), (32, 12), (32, 13))
        self.assert_refused("WRITE_SET", "3104 cells")

    def test_a_line_of_29_characters(self):
        self.rewrite("CLOSING 3", f', "{"A" * 29}"')
        self.assert_refused("CLOSING 3", "29 characters")

    def test_a_target_that_takes_every_frog_fits(self):
        self.write("levels/meadow-3.txt", open_map(16, 12, "@HfFBrR"))
        self.rewrite("LEVEL 3", ", map_3, 3, NO_TRANSPORTERS")
        levels, _ = decode_levels(self.built_files()["MEADOW"])
        self.assertEqual(levels[2][1], 3)

    def test_an_unreachable_target(self):
        self.write("levels/meadow-3.txt", open_map(16, 12, "@HfFBrR"))
        self.rewrite("LEVEL 3", ", map_3, 4, NO_TRANSPORTERS")
        self.assert_refused("LEVEL 3", "4 is unreachable")

    def test_a_target_out_of_range(self):
        self.write("levels/meadow-3.txt", open_map(32, 32, "@H" + "f" * 1022))
        self.rewrite("LEVEL 3", ", map_3, 1024, NO_TRANSPORTERS")
        self.assert_refused("LEVEL 3", "1024 is unreachable")
        self.rewrite("LEVEL 3", ", map_3, -1, NO_TRANSPORTERS")
        self.assert_refused("LEVEL 3", "0 to 1023")

    def test_bad_maps(self):
        for text, reason in [
            (open_map(15, 12), "15x12"),
            (open_map(16, 33), "16x33"),
            (open_map(16, 12, "H" + "f" * 9), "has 0"),
            (open_map(16, 12, "@@H" + "f" * 9), "has 2"),
            (open_map(16, 12, "@" + "f" * 9), "no chopper"),
        ]:
            with self.subTest(reason):
                self.write("levels/meadow-4.txt", text)
                self.assert_refused("LEVEL 4", reason)

    def test_bad_transporters(self):
        self.write("levels/meadow-2.txt", open_map(16, 12, "@HTT"))
        for links, reason in [
            ("2,0, 5,5", "need 8 numbers"),
            ("2,0, 5,5,  4,0, 5,5", "no transporter at 4,0"),
            ("2,0, 5,5,  2,0, 6,6", "2,0 is listed twice"),
            ("2,0, 5,5,  3,0, 16,5", "off the map"),
        ]:
            with self.subTest(reason):
                self.rewrite("LEVEL 2", f", map_2, 0, @list({links})")
                self.assert_refused("LEVEL 2", reason)

    def test_an_unknown_cell_is_shown_in_its_map(self):
        self.write("levels/meadow-1.txt", open_map(16, 12, "@H" + "f" * 17 + "?"))
        self.assertIn("meadow-1.txt:2:4", self.adder("build", status=1).err)
