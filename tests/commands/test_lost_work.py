"""Nothing that a user made is replaced or removed, and no litter stays."""

import os
import signal
import subprocess
import sys

from harness import ADDER
from project_harness import ProjectTest, picture, saving

GAME = saving("Game", "RTS")
THEIRS = "looks like a source or an asset"


class Replacing(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("m.asm", GAME)
        self.write("g.8o", ": main 1 2")

    def assertSpared(self, name, contents, *arguments, reason=THEIRS):
        path = self.write(name, contents)
        before = path.read_bytes()
        with self.subTest(arguments):
            self.assertIn(reason, self.adder(*arguments, status=1).err)
            self.assertEqual(path.read_bytes(), before)
        path.unlink()

    def test_a_source_that_this_run_did_not_read(self):
        text = ".sprites EQUB 1, 2\n"
        for name in "b.asm", "B.INC", "b.6502", "adder.yaml", "b.bas", "levels.csv":
            self.assertSpared(name, text, "m.asm", name)
        self.assertSpared("b.asm", text.encode("utf-16"), "m.asm", "b.asm")
        for flag in "-do", "--listing", "--map", "--symbols", "--source-map", "-labels", "-MF":
            self.assertSpared("b.asm", text, "m.asm", flag, "b.asm")
        self.write("s.asm", saving("b.asm", "RTS"))
        self.assertSpared("b.asm", text, "s.asm")
        self.write("m.src", GAME)
        self.assertSpared("b.src", text, "m.src", "b.src")
        self.assertSpared("b.asm", text, "gen", "@range(0, 3)", "-o", "b.asm")
        self.assertSpared("b.8o", ": main", "run", "g.8o", "--frames=0", "--record", "b.8o")

    def test_swapped_arguments(self):
        self.adder("g.8o", "g.ch8", "g.gif")
        for rom in "g.ch8", "g.gif":
            self.assertSpared("mine.8o", "# mine\n: main\n", rom, "mine.8o")

    def test_an_asset(self):
        self.assertSpared("hero.png", picture(0), "m.asm", "hero.png")
        self.assertSpared("hero.gif", b"GIF89a\1\0\1\0", "g.8o", "hero.gif")
        self.assertSpared("o.json", '{"tickrate": 20}', "g.8o", "g.ch8", "-s", "o.json")

    def test_a_source_behind_a_symbolic_link(self):
        (self.folder / "out.bin").symlink_to("b.asm")
        self.assertSpared("b.asm", ".sprites EQUB 1, 2\n", "m.asm", "out.bin")

    def test_a_file_that_only_resembles_a_report(self):
        self.assertSpared("b.asm", "\\ X is used, Y is kept\n", "m.asm", "--map", "b.asm")
        self.assertSpared("l.json", '{"version": 1, "levels": []}', "m.asm", "-s", "l.json")
        self.assertSpared("l.csv", "type,name,speed\nbat,Bob,3\n", "m.asm", "-s", "l.csv")

    def test_text_is_not_replaced_by_code(self):
        for name in "level.txt", "README.md", "Makefile", "b.h", "b.65s":
            self.assertSpared(name, "####\n#..#\n", "m.asm", name)
        for code in "RTS", "NOP":
            self.write("m.asm", code)
            self.adder("m.asm", "code.txt", "--listing", "list.txt")
        self.assertEqual(self.read("code.txt"), b"\xea")

    def test_a_program_is_not_replaced_by_a_report(self):
        self.write("g.8o", ": main loop again")
        self.adder("m.asm", "m.ssd")
        self.adder("g.8o", "g.ch8", "g.gif")
        run = "run", "g.ch8", "--frames=1"
        self.assertSpared("d.ssd", self.read("m.ssd"), "m.asm", "--listing", "d.ssd")
        self.assertSpared("h.ch8", b"\0\xe0", *run, "--trace", "h.ch8")
        self.assertSpared("h.ch8", b"\0\xe0", "disassemble", "g.ch8", "h.ch8",
                          reason="named like a program")
        self.assertSpared("c.gif", self.read("g.gif"), *run, "--video", "c.gif")
        for key in 1, 2:
            self.adder(*run, f"--keys=0:{key}", f"--scale={key}", "--video=v.gif",
                       "--record=k.keys", "--profile=p.json", "--trace=t.txt", "--screenshot=s.txt",
                       f"--set=v0={key}")
        self.assertIn(b"0:2/1", self.read("k.keys"))

    def test_an_earlier_output_is_replaced_whatever_its_name(self):
        for number in 1, 200:
            self.write("m.asm", f"ORG {number} : .s{number} EQUB 0, {number}")
            self.write("g.8o", f": main {number}")
            self.write("s.asm", saving("made.inc", f'EQUS "x = {number}", 10'))
            self.adder("m.asm", "o.s", "--listing", "l.asm", "--map", "map.inc", "-s", "s.inc",
                       "-s", "s.json", "-s", "s.csv", "--source-map", "sm.json")
            self.adder("g.8o", "plain.8o", "g.gif")
            self.adder("s.asm")
            for name in "t.asm", "t.8o":
                self.adder("gen", f"@range(0, {number})", "--label", "t", "-o", name)
        self.assertEqual((self.read("o.s"), self.read("made.inc")), (b"\0\xc8", b"x = 200\n"))

    def test_two_outputs_in_one_file(self):
        (self.folder / "here").symlink_to(".")
        for first, second in ("x", "x"), ("x", "./x"), ("x", "here/x"), ("-", "-"):
            for _ in "missing", "there":
                self.assertRegex(self.adder("m.asm", first, "--map", second, status=1).err,
                                 "output.* this run|this run .* outputs")
                self.write("x", "old")
            self.assertEqual(self.read("x"), b"old")
            (self.folder / "x").unlink()
        self.adder("m.asm", "--listing", "Game", status=1)
        self.assertFalse(self.exists("Game"))
        self.adder("m.asm", "x.ssd", "./x.ssd")

    def test_the_later_of_two_saves_counts_with_a_warning(self):
        self.write("m.asm", 'EQUB 1, 2 : SAVE "A", 0, 1 : SAVE "A", 1, 2')
        self.assertIn("replaces an earlier SAVE", self.adder("m.asm").err)
        self.assertEqual(self.read("A"), b"\2")

    def test_a_template_is_replaced_only_by_a_disc(self):
        self.adder("disk", "new", "t.ssd")
        self.assertSpared("t.ssd", self.read("t.ssd"), "m.asm", "-di", "t.ssd", "o.ssd",
                          "--map", "t.ssd", reason="own inputs")

    def test_a_read_only_file(self):
        self.adder("m.asm", "x.ssd")
        before = self.read("x.ssd")
        (self.folder / "x.ssd").chmod(0o444)
        self.adder("m.asm", "x.ssd")
        for call in ["m.asm", "y.ssd", "x.ssd", "-title", "NEW"], ["disk", "lock", "x.ssd", "Game"]:
            self.assertIn("read-only", self.adder(*call, status=1).err)
        self.assertEqual((self.read("x.ssd"), self.exists("y.ssd")), (before, False))

    def test_a_save_does_not_replace_another_targets_output(self):
        self.write("s.asm", saving("o.bin", "NOP"))
        self.project("targets:\n  a: {source: m.asm, output: o.bin}\n  b: {source: s.asm}\n")
        self.build(status=1)
        self.assertEqual(self.read("o.bin"), b"\x60")

    def test_edits_of_one_disc_take_turns(self):
        self.adder("disk", "new", "x.ssd")
        calls = [["disk", "add", "x.ssd", self.write(f"F{i}", "x")] for i in range(6)]
        calls += [[self.write(f"{i}.asm", saving(f"F{i}", "RTS")), "-di", "x.ssd", "-do", "x.ssd"]
                  for i in range(6, 10)]
        runs = [subprocess.Popen([ADDER, *call], cwd=self.folder) for call in calls]
        self.assertEqual([run.wait() for run in runs], [0] * 10)
        self.assertEqual(self.adder("disk", "list", "x.ssd").out.count("$.F"), 10)

    def test_temporary_files_of_dead_runs_are_cleared(self):
        dead = subprocess.Popen([sys.executable, "-c", ""])
        dead.wait()
        self.project("targets:\n  g: {source: m.asm, output: out/g.ssd}\n")
        kept = [self.write(f"out/{name}", "") for name in
                (f".adder-{os.getpid()}-g.ssd.tmp", ".adder-notes.tmp")]
        for call in ["m.asm", "out/m.bin"], ["build"], ["build"], ["clean"]:
            left = self.write(f"out/.adder-{dead.pid}-0.tmp", "")
            self.adder(*call)
            self.assertEqual([path.exists() for path in [left, *kept]], [False, True, True], call)


class Cleaning(ProjectTest):
    def target(self, keys, save="Game"):
        self.write("m.asm", saving(save, "RTS"))
        self.project(f"targets:\n  g: {{source: m.asm, {keys}}}\n")

    def test_only_what_a_build_left(self):
        self.target("output: g.ssd, listing: notes.txt")
        self.write("notes.txt", "mine")
        self.assertIn("kept notes.txt", self.adder("clean").out)
        self.build()
        self.write("notes.txt", "mine again")
        self.adder("clean")
        self.assertEqual((self.read("notes.txt"), self.exists("g.ssd")), (b"mine again", False))

    def test_outputs_of_earlier_settings_stay_until_a_clean(self):
        for call in ["clean"], ["clean", "g"]:
            for keys in "output: a.ssd", "output: b.ssd", "map: c", "output: d.ssd":
                self.target(keys)
                self.build()
            self.assertTrue(self.exists("a.ssd") and self.exists("Game"))
            self.adder(*call)
            self.assertEqual({*os.listdir(self.folder)} - {".adder"}, {"adder.yaml", "m.asm"})

    def test_a_folder_loses_what_is_no_longer_saved(self):
        self.target("output: out/", save="Old")
        self.build()
        self.write("out/notes", "mine")
        self.write("out/Old.inf", "mine")
        self.target("output: out/", save="New")
        self.build()
        names = "Old", "Old.inf", "notes", "New"
        self.assertEqual([name for name in names if self.exists(f"out/{name}")], [*names[1:]])


class Steps(ProjectTest):
    def step(self, script, inputs="inputs: tool.sh, "):
        self.write("tool.sh", script)
        self.project(f"targets:\n  s: {{run: [sh, tool.sh], {inputs}outputs: o}}\n")

    def test_one_that_no_longer_writes_its_output_fails(self):
        for inputs in "inputs: tool.sh, ", "":
            self.step("echo 1 > o", inputs)
            self.build()
            self.step("echo 2 > typo", inputs)
            self.build(status=1)
            self.assertIn("did not write 'o'", self.last.err)
            self.assertEqual(self.read("o"), b"1\n")

    def test_one_that_leaves_a_good_output_alone_passes(self):
        self.step("test -f o || { echo made >> runs; echo 1 > o; }", inputs="")
        for _ in range(4):
            self.build()
        self.assertEqual((self.read("o"), self.read("runs")), (b"1\n", b"made\n" * 2))

    def test_it_ends_with_adder_and_so_do_its_children(self):
        os.mkfifo(self.folder / "alive")
        self.step("echo half > o; (echo; exec sleep 600) > alive & wait")
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            self.write("o", "old")
            build = self.start("build")
            with open(self.folder / "alive", "rb", buffering=0) as alive:
                alive.read(1)
                build.send_signal(number)
                self.assertEqual(build.wait(), -number)
                self.assertEqual(alive.read(), b"")
            if number != signal.SIGKILL:
                self.assertEqual(self.read("o"), b"old")
