"""The small XO-CHIP games behave as their maps and tables say. The island is in tests/e2e."""

import csv
import heapq
import re

from harness import ROOT, CommandTest

SAMPLES = ROOT / "samples"
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ:!"


def ways_to_the_troll():
    """Each way that visits no cell twice, cheapest first: its cost and its keys."""
    with open(SAMPLES / "dungeon" / "monsters.csv", newline="") as table:
        costs = {letter: int(row["Health"]) * int(row["Attack"])
                 for letter, row in zip("brT", csv.DictReader(table))}
    rows = (SAMPLES / "dungeon" / "dungeon.txt").read_text().splitlines()
    queue = [(0, [(1, 1)], [])]
    while queue:
        cost, cells, keys = heapq.heappop(queue)
        x, y = cells[-1]
        if rows[y][x] == "T":
            yield cost, keys
            continue
        for key, (right, down) in MOVES.items():
            tile = rows[y + down][x + right]
            if tile != "#" and (x + right, y + down) not in cells:
                heapq.heappush(queue, (cost + costs.get(tile, 0), [*cells, (x + right, y + down)],
                                       keys + [key] + ["space"] * (tile in costs)))


class Samples(CommandTest):
    def play(self, sample, frames, keys, *names):
        """The values of the names after the run. The screen is left in self.screen."""
        asks = [word for name in names for word in ("--print", name)]
        done = self.adder("run", SAMPLES / sample / f"{sample}.8o", "--option", "tickrate=1000",
                          "--frames", frames, "--keys", keys, "--screenshot", "s.txt", *asks)
        self.sample = sample
        self.screen = re.sub("[+@]", "#", self.read("s.txt").decode()).splitlines()
        return [int(value, 16) for value in re.findall(r"0x(\w+)$", done.out, re.MULTILINE)]

    def assert_shows(self, text):
        font = (SAMPLES / self.sample / "font.txt").read_text().splitlines()
        wanted = ["".join(row[LETTERS.index(c) * 4:][:4] for c in text) for row in font]
        self.assertTrue(any([row[x:x + len(wanted[0])] for row in self.screen[y:y + 5]] == wanted
                            for y in range(60) for x in range(128)), "\n".join(self.screen))

    def walk(self, keys, *names):
        script = "5:space " + " ".join(f"{30 + 8 * n}:{key}" for n, key in enumerate(keys))
        return self.play("dungeon", 40 + 8 * len(keys), script, *names)

    def test_only_the_cheapest_way_wins_the_dungeon(self):
        ways = ways_to_the_troll()
        least, keys = next(ways)
        self.walk(keys)
        self.assert_shows("THE TROLL IS SLAIN!")
        self.walk(next(keys for cost, keys in ways if cost > least))
        self.assert_shows("YOU HAVE FALLEN")

    def test_a_fight_is_offered_and_can_be_refused(self):
        to_the_rat = ["up", "right", "right", "right"]
        [health] = self.walk(to_the_rat, "health")
        self.assert_shows("HEALTH")
        self.assert_shows("E: FIGHT AT COST")
        self.assertEqual(self.walk([*to_the_rat, "left"], "hero-x", "health"), [3, health])
        self.assertEqual(self.walk([*to_the_rat, "space"], "hero-x", "health"), [4, health - 3])

    def test_the_runner_lands_jumps_and_stops_at_the_edge(self):
        # The grass is in row 6, so the runner stands in row 5.
        self.assertEqual(self.play("motobug", 90, "5:space 20:left/60", "x", "y"), [0, 40])
        [top] = self.play("motobug", 104, "5:space 90:space/2", "y")
        self.assertTrue(40 - 16 < top < 40 - 8, top)

    def test_every_ring_can_be_reached(self):
        keys = (SAMPLES / "motobug" / "solution.keys").read_text()
        self.assertEqual(self.play("motobug", 400, keys, "rings-left"), [0])
        self.assert_shows("YOU HAVE EVERY RING!")
