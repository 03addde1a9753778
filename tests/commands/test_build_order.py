"""Targets that depend on each other, and steps that run other programs."""

import itertools
import random

from harness import ADDER
from project_harness import ProjectTest, saving


class Order(ProjectTest):
    def test_a_chain_in_any_order_with_stale_files_about(self):
        self.write("a.6502", saving("a.bin", "EQUB 1"))
        self.write("b.6502", saving("b.bin", 'INCBIN "./a.bin" : EQUB 2'))
        self.write("c.6502", saving("c.bin", 'INCBIN "b.bin" : EQUB 3'))
        for order, stale in itertools.product(itertools.permutations("abc"), (False, True)):
            self.project("targets:\n" + "".join(f"  {n}: {{source: {n}.6502}}\n" for n in order))
            self.adder("clean")
            for name in "ab" * stale:
                self.write(f"{name}.bin", "stale")
            self.build("-j3")
            self.assertEqual((self.read("c.bin"), self.last.err), (b"\1\2\3", ""), order)
            self.assertEqual(self.build(), [])

    def test_one_goal_brings_in_a_writer_that_only_save_names(self):
        self.write("a.6502", saving("a.bin", "EQUB 1"))
        self.write("b.6502", saving("b.bin", 'INCBIN "a.bin"'))
        self.write("a.bin", "stale")
        self.project("targets: {b: {source: b.6502}, a: {source: a.6502}}")
        self.build("b")
        self.assertEqual(self.read("b.bin"), b"\1")

    def test_graphs_that_are_rewired_at_random(self):
        chance = random.Random(7)
        names = "abcdefg"
        self.project("targets:\n" + "".join(
            f"  {n}: {{source: {n}.8o, output: out/{n}.ch8}}\n" for n in names))
        for jobs in (1, 4) * 5:
            expected = {}
            for name in chance.sample(names, len(names)):
                used = chance.sample(sorted(expected), min(len(expected), chance.randrange(3)))
                own = chance.randrange(256)
                expected[name] = bytes([own]) + b"".join(expected[other] for other in used)
                self.write(f"{name}.8o",
                           f": main {own} " + " ".join(f'@file("out/{n}.ch8")' for n in used))
            self.build(f"-j{jobs}")
            self.assertEqual({n: self.read(f"out/{n}.ch8") for n in names}, expected)
            self.assertEqual(self.build(), [])

    def test_a_cycle_of_needs(self):
        self.project("targets:\n  a: {source: a.asm, needs: b}\n  b: {source: b.asm, needs: a}\n")
        self.build(status=1)
        self.assertIn("adder.yaml:2:29: error: the targets form a cycle: a -> b -> a",
                      self.last.err)

    def test_a_cycle_of_files(self):
        self.write("a.8o", ': main @file("b.ch8")')
        self.write("b.8o", ': main @file("a.ch8")')
        self.project("targets:\n  a: {source: a.8o, output: a.ch8}\n"
                     "  b: {source: b.8o, output: b.ch8}\n")
        self.build(status=1)
        self.assertIn("adder.yaml:2:3: error: the targets form a cycle", self.last.err)
        self.assertIn("'a' needs 'b' for b.ch8", self.last.err)

    def test_two_saves_of_one_file(self):
        self.write("a.6502", saving("x.bin", "EQUB 1"))
        self.project("targets:\n  a: {source: a.6502}\n  b: {source: a.6502}\n")
        for _ in range(2):
            self.build(status=1)
            self.assertRegex(self.last.err, r"adder.yaml:\d:3: error: .* both write 'x.bin'")

    def test_independent_targets_run_at_once(self):
        self.write("meet.py", "import os, sys, time\nopen(sys.argv[1], 'w').close()\n"
                              "for _ in range(6000):\n"
                              "    if os.path.exists(sys.argv[2]): sys.exit(0)\n"
                              "    time.sleep(0.01)\nsys.exit(1)\n")
        self.project("targets: {a: {run: [PYTHON, meet.py, a, b]},"
                     " b: {run: [PYTHON, meet.py, b, a]}}")
        self.assertCountEqual(self.build("-j", "2"), ["a", "b"])


class Steps(ProjectTest):
    def test_a_step_feeds_a_target(self):
        self.write("join.py", "import glob\nprint('joined')\nopen('made/all', 'wb').write("
                              "b''.join(open(n, 'rb').read() for n in sorted(glob.glob('in/*'))))")
        self.write("in/1", "A")
        self.write("game.8o", ': main @file("made/all")')
        self.project("targets:\n  game: {source: game.8o, output: game.ch8}\n"
                     "  join: {run: [PYTHON, join.py], inputs: [join.py, in], outputs: made/all}\n")
        self.assertEqual(self.build("game"), ["join", "game"])
        self.assertIn("joined\n", self.last.out)
        self.assertEqual(self.build(), [])
        for name, expected in (("in/2", b"AB"), ("in/1", b"BB")):
            self.write(name, "B")
            self.assertEqual(self.build(), ["join", "game"])
            self.assertEqual(self.read("game.ch8"), expected)

    def test_a_step_that_writes_a_folder(self):
        self.write("data", "A")
        self.write("game.8o", ': main @file("made/deep/data")')
        self.project("targets:\n  game: {source: game.8o, output: game.ch8}\n"
                     "  copy: {run: [cp, data, made/deep], inputs: data, outputs: made/deep/}\n")
        self.assertEqual(self.build("game"), ["copy", "game"])
        self.assertEqual(self.build(), [])

    def test_running_a_target_first_builds_what_it_reads(self):
        self.write("data.8o", ": main 0x00 0xFD")
        self.write("game.8o", ': main @file("data.ch8")')
        self.project("targets:\n  game: {source: game.8o, output: game.ch8}\n"
                     "  data: {source: data.8o, output: data.ch8}\n")
        self.adder("run", "game", "--frames", "1")
        self.assertEqual(self.read("data.ch8"), b"\x00\xFD")

    def test_no_shell_sees_the_arguments(self):
        self.project("targets: {s: {run: [echo, '$HOME; *', '> x']}}")
        for _ in range(2):
            self.assertEqual(self.build(), ["s"])
            self.assertIn("$HOME; * > x\n", self.last.out)

    def test_a_failed_step_puts_its_outputs_back(self):
        self.write("old", "good")
        self.write("s.py", "open('old', 'w').write('ha'); open('new', 'w').write('lf'); exit(3)")
        self.project("targets: {s: {run: [PYTHON, s.py], outputs: [old, new]}}")
        self.build(status=1)
        self.assertIn("ended with status 3", self.last.err)
        self.assertEqual((self.read("old"), self.exists("new")), (b"good", False))

    def test_steps_that_cannot_work(self):
        for keys, message in [
            ("run: [adder-has-no-such-program]", "cannot run 'adder-has-no-such-program'"),
            ("run: ['true'], outputs: x", "'true' did not write 'x'"),
            ("run: ['true'], inputs: x", "there is no file 'x'"),
            ("run: ['true'], edits: x", "there is no file 'x' to edit"),
            (f"run: ['{ADDER}', build]", "a step cannot build"),
        ]:
            self.project(f"targets: {{s: {{{keys}}}}}")
            self.build(status=1)
            self.assertIn(message, self.last.err)

    def test_a_step_that_edits_always_gets_unedited_files(self):
        script = "for name in ('a.bin', 'b.bin'): open(name, 'a').write('%s')"
        self.write("seal.py", script % "!")
        self.write("a.6502", saving("a.bin", 'EQUS "a"'))
        self.write("b.6502", saving("b.bin", 'EQUS "b"'))
        self.write("disc.6502", saving("disc.bin", 'INCBIN "a.bin" : INCBIN "b.bin"'))
        self.project("""
targets:
  a: {source: a.6502}
  b: {source: b.6502}
  seal: {run: [PYTHON, seal.py], inputs: seal.py, edits: [a.bin, b.bin]}
  disc: {source: disc.6502}
""")
        for name, text, expected in [
            ("unrelated", "", b"a!b!"),
            ("a.6502", saving("a.bin", 'EQUS "A"'), b"A!b!"),
            ("seal.py", script % "?", b"A?b?"),
            ("b.bin", "spoilt", b"A?b?"),
            (".adder/state", "", b"A?b?"),
        ]:
            self.write(name, text)
            self.build("-j4")
            self.assertEqual(self.read("disc.bin"), expected, name)
            self.assertEqual(self.build(), [])
        self.adder("clean")
        self.assertFalse(self.exists("a.bin"))
