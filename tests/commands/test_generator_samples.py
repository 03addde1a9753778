"""The XO-CHIP samples behave as their maps and tables say. The island is in tests/e2e."""

import csv
import re

from harness import ROOT, CommandTest

SAMPLES = ROOT / "samples"


class Samples(CommandTest):
    def registers(self, sample, frames, names, *options):
        asks = [word for name in names for word in ("--print", name)]
        done = self.adder("run", SAMPLES / sample / f"{sample}.8o", "--option", "tickrate=1000",
                          "--frames", frames, *asks, *options)
        return [int(value, 16) for value in re.findall(r"0x(\w+)$", done.out, re.MULTILINE)]

    def test_a_fight_in_the_dungeon_follows_the_table(self):
        with open(SAMPLES / "dungeon" / "monsters.csv", newline="") as table:
            rat = next(row for row in csv.DictReader(table) if row["Name"] == "Rat")
        # Into a wall, round to the rat at 3, 4, and one more key to fight it.
        keys = "20:up +10:right +10:down +10:down +10:down +10:right +10:right"
        cost = int(rat["Health"]) * int(rat["Attack"])
        self.assertEqual(self.registers("dungeon", 120, ["vA", "vB", "vC"], "--keys", keys),
                         [3, 4, 30 - cost])

    def test_the_runner_lands_on_the_motobug_level(self):
        # It falls five cells to the grass, and walks two along it.
        self.assertEqual(self.registers("motobug", 80, ["v8", "v9"]), [16, 40])
