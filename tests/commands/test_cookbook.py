"""The cookbook's programs do what it says. tests/e2e/cookbook.test.mjs runs some on a BBC Micro."""

import json
import math
import re
import shutil

from harness import ROOT, CommandTest

EXAMPLES = ROOT / "docs" / "examples"


class Cookbook(CommandTest):
    def recipe(self, heading, language="beebasm"):
        """Writes the recipe's program, and returns the file's name."""
        text = (ROOT / "docs" / "cookbook.md").read_text().split(f"\n## {heading}\n")[1]
        name = "recipe.8o" if language == "octo" else "recipe.6502"
        self.write(name, re.search(f"^```{language}\n(.*?)^```", text, flags=re.M | re.S)[1])
        return name

    def passes(self, source, steps):
        self.write("a.test.yaml", json.dumps({"source": source, "tests": {"recipe": steps}}))
        self.assertEqual(self.adder("test").out, "1 passed, 0 failed\n")

    def test_sine_tables(self):
        self.adder(self.recipe("A sine table"), "a.bin")
        wave = [math.floor(128.5 + 127 * math.sin(n * math.tau / 256)) for n in range(320)]
        self.assertEqual(list(self.read("a.bin")), wave)
        self.adder(self.recipe("A sine table", "octo"), "a.ch8")
        wave = [math.floor(16.5 + 15 * math.sin(n * math.tau / 64)) for n in range(64)]
        self.assertEqual(list(self.read("a.ch8")[-64:]), wave)

    def test_text_table(self):
        step = {"set": {"X": 2}, "call": "show", "output": [31, 15, 12, "WELL DONE!"]}
        self.passes(self.recipe("A text table"), step)

    def test_own_format_unpacks_to_the_map(self):
        shutil.copy(EXAMPLES / "dungeon.txt", self.folder)
        text = (EXAMPLES / "dungeon.txt").read_text().replace("\n", "")
        cells = [" #k+".index(cell) for cell in text]
        step = {"call": "unpack", "expect": {"map": [*cells, 0]}}
        self.passes(self.recipe("A compression format of your own"), step)

    def test_game_below_page(self):
        step = {"stub": ["osbyte"], "call": "start", "until": "idle", "output": "Running at &E00"}
        step["expect"] = {"levels": [n % 256 for n in range(4000)]}
        self.passes(self.recipe("A game below PAGE"), step)

    def test_two_packed_banks(self):
        step = {"call": "start", "output": "Hello\r\nBonjour\r\n", "expect": {"bank": 0}}
        self.passes(self.recipe("Two packed banks"), step)

    def test_overlays_run_over_8_kb_of_code(self):
        source = self.recipe("Overlays for XO-CHIP", "octo")
        wave = [math.floor(2.5 + 2 * math.sin(x / 5)) for x in range(128)]
        dots = {(x, y + wave[x]) for y in range(1, 60, 5) for x in range(128)}
        self.assertGreater(6 * len(dots), 8192)
        screen = ["".join("#" if (x, y) in dots else "." for x in range(128)) for y in range(64)]
        self.passes(source, {"until": "done", "screen": "\n".join(screen)})
