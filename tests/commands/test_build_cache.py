"""`adder build` keeps slow generators' results. A plain assembly gives the expected bytes."""

import random

from generating import GREY, png
from project_harness import ProjectTest

SOURCE = """ORG &2000
.start LDA #{}
EQUB @zx02(@bbc(@image("screen.png", palette="000000 FFFFFF", dither=1), mode=4))
"""


class Cache(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project("targets:\n  game: {source: game.6502, output: game.bin}\n")
        self.draw(1)

    def draw(self, seed):
        rng = random.Random(seed)
        rows = [[(rng.randrange(256),) for _ in range(256)] for _ in range(128)]
        self.write("screen.png", png(rows, GREY))

    def edit_and_build(self, number):
        """Gives the cache's file, and how it stands."""
        self.write("game.6502", SOURCE.format(number))
        self.assertEqual(self.build(), ["game"])
        self.assertEqual(self.last.err, "")
        self.adder("game.6502", "plain.bin")
        self.assertEqual(self.read("game.bin"), self.read("plain.bin"))
        (file,) = (self.folder / ".adder" / "cache").iterdir()
        return file, (file.stat().st_mtime_ns, file.read_bytes())

    def test_it_gains_only_when_the_picture_changes(self):
        first = self.edit_and_build(1)
        self.assertEqual(self.edit_and_build(10), first)
        self.draw(2)
        self.assertNotEqual(self.edit_and_build(10), first)

    def test_damage_is_ignored_and_clean_removes_it(self):
        file, (_, stored) = self.edit_and_build(1)
        file.write_bytes(stored[:100] + bytes([stored[100] ^ 1]) + stored[101:])
        self.assertEqual(self.edit_and_build(10)[1][1], stored)
        self.assertEqual(self.read(".adder/.gitignore"), b"*\n")
        self.adder("clean")
        self.assertFalse(self.exists(".adder"))
