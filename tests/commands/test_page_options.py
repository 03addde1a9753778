"""What a page is told of its controls. tests/e2e plays it."""

import json
import re

from harness import CommandTest


class Controls(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("g.8o", ": main loop again")

    def controls(self):
        game = re.search('application/json">(.*?)</script>', self.read("g.html").decode())
        return [(row["key"], row["label"]) for row in json.loads(game[1])["controls"]]

    def test_each_way_to_name_a_key(self):
        pairs = ["d=Turn", "0xD=Again", "space=Go", "4=Four", "right=Turn right", "X=Gone", "X="]
        self.adder("g.8o", "g.html", *[f"--control={pair}" for pair in pairs])
        self.assertEqual(self.controls(),
                         [(9, "Turn right"), (13, "Again"), (6, "Go"), (12, "Four")])

    def test_a_variant_changes_single_keys(self):
        self.write("adder.yaml", "targets:\n g:\n  source: g.8o\n  output: g.html\n"
                                 "  define: {W: 1}\n  controls: {W: Up, 0x6: Fire, Q: Map}\n"
                                 "  variants: {demo: {controls: {Q: ''}}}\n")
        self.adder("build")
        self.assertEqual(self.controls(), [(5, "Up"), (6, "Fire")])

    def test_wrong_keys(self):
        for pair, message in [("5=Up", "write W or 0x5"), ("K=Up", "'K' is not one of the keys"),
                              ("W", "not KEY=LABEL"), ("W=" + "x" * 25, "over 24 characters")]:
            self.assertIn(message, self.adder("g.8o", "g.html", "--control", pair, status=2).err)
