"""`adder init`, and the samples as `./dev demo` builds them."""

import os
import shutil
import subprocess

from harness import ADDER, ROOT
from project_harness import ProjectTest


class Init(ProjectTest):
    def test_each_template_builds_and_uses_its_picture(self):
        for machine, output in (("bbc", "ssd"), ("chip8", "ch8"), ("xochip", "ch8")):
            folder = f"my games/{machine}"
            self.adder("init", machine, folder)
            self.assertEqual(self.build(cwd=folder), ["game"])
            self.assertEqual(self.last.err, "")
            self.assertGreater(len(self.read(f"{folder}/out/game.{output}")), 100)
            (self.folder / folder / "art/sprites.png").unlink()
            self.build(cwd=folder, status=1)

    def test_the_chip8_games_move_when_a_key_is_pressed(self):
        for machine in ("chip8", "xochip"):
            self.adder("init", machine, machine)
            for name, keys in (("still", []), ("again", []), ("moved", ["--keys", "10:7/30"])):
                self.adder("run", "--frames", 60, "--seed", 1, "--screenshot", f"../{name}.png",
                           *keys, cwd=machine)
            self.assertEqual(self.read("still.png"), self.read("again.png"))
            self.assertNotEqual(self.read("still.png"), self.read("moved.png"))

    def test_it_overwrites_nothing(self):
        self.write("src/main.6502", "mine")
        self.assertIn("'src/main.6502' is already there", self.adder("init", "bbc", status=1).err)
        self.assertEqual(os.listdir(self.folder), ["src"])
        self.write(".gitignore", "mine")
        self.adder("init", "chip8")
        self.assertEqual(self.read(".gitignore") + self.read("src/main.6502"), b"minemine")

    def test_wrong_calls(self):
        for call in ([], ["c64"], ["bbc", "a", "b"]):
            self.assertIn("chip8 or xochip", self.adder("init", *call, status=2).err)


class Samples(ProjectTest):
    def test_the_demo_builds_every_sample(self):
        samples = self.folder / "samples"
        shutil.copytree(ROOT / "samples", samples, ignore=shutil.ignore_patterns("out", ".adder"))
        done = subprocess.run([samples / "demo", ADDER], capture_output=True, text=True,
                              check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r'claptraps.uef .* CHAIN ""')  # its loader is BASIC
        folders = [path for path in samples.iterdir() if path.is_dir()]
        self.assertNotEqual(folders, [])
        for folder in folders:
            self.assertEqual(self.build(cwd=folder), [])
            self.assertRegex(done.stdout, rf"(?m)^  .*{folder.name}/out/")
