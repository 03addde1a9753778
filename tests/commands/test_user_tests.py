"""adder test: each kind of check must pass when it should, and fail when it should."""

import textwrap

from harness import CommandTest

BEEB = """\
score = &70
x = &72
LIVES = 3
ORG &1900
.add_score
  CLC : ADC score
  STA score
  BCC done
  INC score+1
.done
  RTS
.greet
  LDA #'H' : JSR &FFEE
  LDA #13 : JMP &FFE3
.echo
  JSR &FFE0 : JMP &FFEE
.space_held
  LDA #129 : LDX #&9D : LDY #&FF : JMP &FFF4
.scan_space
  LDA #121 : LDX #&E2 : JMP &FFF4
.timed_key
  LDA #129 : LDX #5 : LDY #0 : JMP &FFF4
.set_escape
  LDA #229 : LDY #0 : JMP &FFF4
.add_twice
  LDA #1 : JSR add_score
  LDA #2 : JMP add_score
.main_loop
  INC score
  JMP main_loop
.load_level
  LDA #&FF : JMP &FFDD
.complain
  BRK : EQUB 17 : EQUS "No room" : EQUB 0
.undocumented
  EQUB 2
.unbalanced
  PHA : RTS
.chatter
  JSR &FFE7 : JMP chatter
.table
  EQUB 1, 2, 3
ORG &3000
  LDA #42 : RTS
SAVE "PART", &3000, P%
CLEAR &3000, &3100
"""

OCTO = """\
:alias ship-x v3
: ship 0x40 0xE0
: digits 0 0 0
: pointer 0x12 0x34
: draw i := ship sprite ship-x v4 2 ;
: convert i := digits bcd v0 ;
: ask v1 := key v2 := key ;
: poll v1 := 0 v0 := 5 if v0 key then v1 := 1 ;
: twice draw draw ;
: quit exit
: deep deep
: main
  v0 := 10 delay := v0
: again-and-again
  v5 += 1
  jump again-and-again
"""


class UserTests(CommandTest):
    source = "game.asm"

    def setUp(self):
        super().setUp()
        self.write("game.asm", BEEB)
        self.write("game.8o", OCTO)

    def run_steps(self, steps, status):
        body = textwrap.indent(textwrap.dedent(steps).strip(), "    ")
        self.write("a.test.yaml", f"source: {self.source}\ntests:\n  one:\n{body}\n")
        return self.adder("test", status=status).out

    def passes(self, steps):
        self.assertEqual(self.run_steps(steps, 0), "1 passed, 0 failed\n")

    def fails(self, steps, *parts):
        out = self.run_steps(steps, 1)
        self.assertTrue(out.startswith("FAIL a.test.yaml: one\n"), out)
        self.assertTrue(out.endswith("\n0 passed, 1 failed\n"), out)
        for part in parts:
            self.assertIn(part, out)


class On6502(UserTests):
    def test_registers_flags_and_memory(self):
        self.passes("{set: {A: 10, word score: 250}, call: add_score,"
                    " expect: {score: [4, 1], a: 4, C: true, Z: 0, S: &FF}}")
        self.passes("{set: {Y: -1, D: 1, A: 9, &70: 1}, call: add_score,"
                    " expect: {Y: 255, score: &10}}")

    def test_a_failure_shows_both_values_and_both_places(self):
        self.fails("set: {A: 10}\ncall: add_score\nexpect: {word score: 260, C: 1}",
                   "a.test.yaml:6:26: error: word score at &0070: "
                   "expected 260 (&0104), actual 10 (&000A)",
                   "game.asm:7:3: note: last written", "C: expected 1, actual 0",
                   "game.asm:11:3: note: the last instruction")
        self.fails("expect: {table: [1, 2, 4]}", "differs at offset 2",
                   "expected: 01 02 04\n", "actual:   01 02 03\n")

    def test_values_are_expressions_text_and_generators(self):
        self.write("three.bin", b"\1\2\3")
        self.passes("expect: {table + 2: LIVES, table: '@file(\"three.bin\")'}")
        self.passes(r"""{set: {score: ["A\x81", 'LIVES'], A: "B"},"""
                    " expect: {score: [65, 129, 3], A: 66}}")

    def test_a_sum_that_starts_like_an_anchor_keeps_its_first_term(self):
        self.passes("set:\n  &70 + 1: &10 + 1\nexpect: {113: 17}")
        self.passes("set:\n  &ff + 1: &a -1\nexpect: {256: 9}")

    def test_a_name_that_is_also_a_register_must_be_told_apart(self):
        self.fails("set: {x: 1}", "write 'register x' or 'byte x'")
        self.passes("{set: {register x: 1, byte x: 2}, expect: {X: 1, &72: 2}}")

    def test_cycles(self):
        self.passes("{call: add_score, cycles: [17, 17]}")  # 2 + 3 + 3 + 3 + 6
        self.fails("{call: add_score, cycles: 16}", "expected at most 16, actual 17")
        self.fails("{call: add_score, cycles: [18, 20]}", "expected at least 18, actual 17")

    def test_output_and_input(self):
        self.passes('- {call: greet, output: ["H", 10, 13]}\n- {call: add_score, output: []}')
        self.passes('- {input: "ab", call: echo, output: "a"}\n- {call: echo, output: "b"}')
        self.fails('{call: greet, output: "Hello"}', 'expected: "Hello"', r'actual:   "H\n\r"')
        self.fails("call: echo", "OSRDCH is waiting for a key")

    def test_osbyte(self):
        self.passes("""
            - {call: space_held, expect: {X: 0, Y: 0}}
            - {keys: [-1, -99], call: space_held, expect: {X: 255, Y: 255}}
            - {call: scan_space, expect: {X: 226}}
            - {keys: [-98], call: scan_space, expect: {X: 98}}
            - {input: "k", call: timed_key, expect: {X: "k", Y: 0, C: 0}}
            - {call: timed_key, expect: {Y: 255, C: 1}}
            - {set: {X: 1}, call: set_escape, expect: {X: 0, &275: 1}}""")

    def test_stubs_and_calls(self):
        self.passes("{stub: [add_score], call: add_twice, expect: {score: 0},"
                    " calls: {add_score: [{A: 1}, {A: 2}], greet: 0}}")
        self.passes("{stub: {osfile: {A: 1}}, call: load_level, expect: {A: 1}}")
        self.fails("call: load_level", "OSFILE with A=255 is not simulated")
        self.fails("{call: add_twice, calls: {add_score: 1}}", "expected 1, actual 2")
        self.fails("{call: add_twice, calls: {add_score: [{A: 1}, {A: 3}]}}",
                   "A: expected 3", "game.asm:27:12: note: call 2")

    def test_until_stops_and_goes_on(self):
        self.passes("""
            - {call: main_loop, until: main_loop, expect: {score: 1}}
            - {set: {A: 5}, call: add_score}
            - {until: main_loop, expect: {score: 7}}""")
        self.fails("{call: add_score, until: greet}", "returned before the program reached")
        self.fails("until: greet", "no routine is running")

    def test_runaway_routines_are_stopped(self):
        self.fails("call: main_loop", "still running after 20000000 cycles")
        self.fails("{call: main_loop, limit: 5}", "after 5 cycles", "game.asm:29:3: note")
        self.fails("call: chatter", "the output passed the limit")
        self.fails("call: complain", 'raised error 17, "No room"', "game.asm:34:3")
        self.fails("call: undocumented", "&02", "no 6502 instruction")
        self.fails("call: unbalanced", "empty memory", "game.asm:38:9")

    def test_a_cleared_overlay_can_be_loaded(self):
        self.passes("{load: PART, call: &3000, expect: {A: 42}}")
        self.fails("load: PARTS", "did you mean 'PART'")

    def test_sideways_banks_are_apart(self):
        self.write("game.asm", 'ORG &8000 : LDA #7 : RTS : SAVE "ROM", &8000, P%\n'
                               "CLEAR &8000, P% : ORG &2000\n.far STX &FE30 : JMP &8000\n")
        self.passes("{load: {ROM: 4}, set: {X: 4}, call: far, expect: {A: 7, bank: 4}}")
        self.fails("{load: {ROM: 4}, set: {X: 5}, call: far}", "empty memory")
        self.passes("- set: {bank: 1, &9000: 5}\n- {set: {&FE30: 2}, expect: {&9000: 0}}\n"
                    "- {set: {bank: 1}, expect: {&9000: 5, &F4: 1}}")

    def test_a_section_is_known_by_its_bytes_in_memory(self):
        self.write("game.asm", 'ORG &2000\n.far STX &FE30 : JMP &8000\n' + "".join(
            f'@section("{name}", org=&8000)\n.{name} LDA #{value}\nSTA &70\nRTS\n@end\n'
            for name, value in [("red", 1), ("blue", 2)]))
        banks = "load: {red: 4, blue: 5}, call: far, set: {X: %d}"
        self.fails("{" + banks % 4 + ", expect: {&70: 0}}", "game.asm:5:1: note: last written")
        self.fails("{" + banks % 5 + ", expect: {&70: 0}}", "game.asm:10:1: note: last written")
        self.passes("{" + banks % 5 + ", stub: red, calls: {red: 0, blue: 1}, expect: {A: 2}}")
        self.passes("{call: far, stub: red, calls: {red: 1}}")
        self.fails("{load: red, call: blue}", "section 'blue', which is not in memory")

    def test_mistakes_in_a_step(self):
        for steps, message in [
            ("expects: {A: 0}", "did you mean 'expect'"),
            ("call: add_scor", "add_scor"),
            ("set: {A: 256}", "256 is outside -128 to 255"),
            ('set: {A: "ab"}', "this is 2 bytes"),
            ("set: {&FFFF: [1, 2]}", "pass the end of memory"),
            ("expect: {score: []}", "holds no bytes"),
            ("expect:", "'expect' is empty"),
            ("cycles: 10", "belongs in a step that runs"),
            ("frames: 1", "machine: bbc-b"),
            ("keys: [99]", "outside -128 to -1"),
            ("[]", "no steps"),
        ]:
            with self.subTest(steps):
                self.fails(steps, "a.test.yaml:4:", message)


class OnChip8(UserTests):
    source = "game.8o"

    def test_registers_aliases_and_memory(self):
        self.passes("{set: {v0: 254, ship-x: 7}, call: convert, cycles: [3, 3],"
                    " expect: {digits: [2, 5, 4], i: digits, v3: 7, word pointer: 0x1234}}")
        self.fails("{call: convert, expect: {digits + 1: 1}}", "game.8o:6:23: note: last written")

    def test_the_screen(self):
        step = "set: {ship-x: 10, v4: 4}\ncall: draw\nat: [9, 4]\nscreen: |\n  ..#.?\n  "
        self.passes(step + ".###.")
        self.fails(step + ".#.#.", "differs at x 11, y 5", "  .#.#.      .###.\n")
        self.fails(step + ".###", "row 2 of the picture is 4 wide")
        self.fails("{at: [63, 0], screen: ..}", "do not fit on a screen of 64 by 32")
        self.passes("{set: {hires: 1}, at: [63, 0], screen: ..}")
        self.write("ship.txt", ".#.\n###\n")
        self.passes("""{call: draw, screen: '@textmap("ship.txt", legend=".#")'}""")

    def test_a_picture_may_be_a_text_screenshot(self):
        self.write("game.8o", ": main plane 3 i := dots sprite v0 v0 1 ; : dots 0x50 0x30")
        self.passes("{call: main, screen: '.#+@'}")
        self.fails("{call: main, screen: '.#@+'}", "differs at x 2, y 0")

    def test_a_section_can_be_loaded(self):
        self.write("game.8o", ': main ;\n@section("one", org=0x800)\n: one v0 := 7 ;\n@end\n')
        self.passes("{load: one, call: one, expect: {v0: 7}}")

    def test_keys(self):
        self.passes("{input: [7, 15], call: ask, expect: {v1: 7, v2: 15}}")
        self.fails("{input: 7, call: ask}", "waiting for a key")
        self.passes("- {keys: [5], call: poll, expect: {v1: 1}}\n"
                    "- {keys: [], call: poll, expect: {v1: 0}}")

    def test_frames_and_until(self):
        self.passes("{frames: 3, expect: {delay: 7}}")
        self.passes("- {until: again-and-again, expect: {v5: 0}}\n- call: draw\n"
                    "- {until: again-and-again, expect: {v5: 1}}")
        self.fails("{frames: 2, until: draw}", "the frames ran out")
        self.passes("{call: ask, frames: 5, cycles: 1}")

    def test_stubs_and_stops(self):
        self.passes("{stub: {draw: {v9: 1}}, call: twice, calls: {draw: 2}, expect: {v9: 1}}")
        self.fails("call: quit", "has exited", "game.8o:10:8")
        self.fails("call: deep", "crashed")
        self.fails("{call: main, limit: 100}", "after 100 instructions")


class Files(UserTests):
    TESTS = "tests:\n  first: {expect: {table: 1}}\n  second: {expect: {table: 2}}\n"

    def test_folders_are_searched_and_names_filtered(self):
        self.write("deep/er/b.test.yaml", "source: ../../game.asm\n" + self.TESTS)
        self.write(".hidden/c.test.yaml", "nonsense")
        self.assertIn("1 passed, 1 failed", self.adder("test", status=1).out)
        self.assertEqual(self.adder("test", "deep", "--only", "fir", "-v").out,
                         "pass deep/er/b.test.yaml: first (0 cycles)\n1 passed, 0 failed\n")
        self.assertIn("no test's name", self.adder("test", "--only=third", status=1).err)

    def test_setup_runs_on_a_fresh_machine(self):
        test = "{call: add_score, expect: {score: 2}}"
        self.write("a.test.yaml", "source: game.asm\nsetup: {set: {A: 2}}\n"
                                  f"tests: {{one: {test}, two: {test}}}")
        self.assertEqual(self.adder("test").out, "2 passed, 0 failed\n")

    def test_inline_code_has_the_test_files_line_numbers(self):
        text = ("define: {N1: 5}\ncode: |\n  CPU 1\n  .go LDA #N1\n  %s\n  RTS\n"
                "tests: {one: {call: go, expect: {A: 6}}}\n")
        self.write("a.test.yaml", text % "INC A")
        self.adder("test")
        self.write("a.test.yaml", text % "JMP nowhere")
        self.assertIn("a.test.yaml:5:", self.adder("test", status=1).err)

    def test_chip8_options_apply(self):
        text = ("syntax: octo\noptions: {shiftQuirks: %s}\ncode: ': main v0 >>= v1 ;'\n"
                "tests: {one: {set: {v0: 8, v1: 2}, call: main, expect: {v0: 4}}}\n")
        self.write("a.test.yaml", text % "true")
        self.adder("test")
        self.write("a.test.yaml", text % "false")
        self.assertIn("actual 1 ", self.adder("test", status=1).out)

    def test_a_projects_target(self):
        self.write("adder.yaml", "targets:\n  game: {source: game.asm, output: game.ssd}\n")
        self.write("checks/one.bin", b"\1")
        tests = "tests: {one: {expect: {table: '@file(\"one.bin\")'}}}\n"
        self.write("checks/a.test.yaml", "target: game\n" + tests)
        self.write("checks/b.test.yaml", tests)
        for folder in [".", "checks"]:
            self.assertEqual(self.adder("test", cwd=folder).out, "2 passed, 0 failed\n")
        self.assertFalse((self.folder / "game.ssd").exists())

    def test_what_a_target_needs_is_built_first(self):
        self.write("data.8o", ": main 7 8")
        self.write("user.asm", '.table INCBIN "data.ch8"\n')
        self.write("adder.yaml", "targets:\n  data: {source: data.8o, output: data.ch8}\n"
                                 "  user: {source: user.asm, output: user.ssd, needs: data}\n")
        self.write("a.test.yaml", "target: user\ntests: {one: {expect: {table: [7, 8]}}}\n")
        self.assertIn("1 passed, 0 failed", self.adder("test").out)

    def test_a_file_that_cannot_run_counts_as_a_failure(self):
        for text, message in [
            ("source: [", "not YAML"),
            ("source: game.asm\n", "no 'tests'"),
            ("version: 2\nfuture: 1\n", "version 1"),
            ("source: gone.asm\n" + self.TESTS, "gone.asm"),
            ("target: game\nsource: game.asm\n" + self.TESTS, "has its own 'source'"),
        ]:
            with self.subTest(text):
                self.write("a.test.yaml", text)
                done = self.adder("test", status=1)
                self.assertIn(message, done.err)
                self.assertEqual(done.out, "0 passed, 1 failed\n")

    def test_the_command_line(self):
        self.assertIn("usage: adder test", self.adder("test", "--help").out)
        self.assertIn("no *.test.yaml", self.adder("test", status=1).err)
        self.assertIn("gone.yaml", self.adder("test", "gone.yaml", status=1).err)
        self.adder("test", "--fast", status=2)
        self.adder("test", "--only", status=2)
