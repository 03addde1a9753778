"""Profiles, traces, watchpoints, recordings and coverage, against figures worked out by hand."""

import io
import json
import struct
import wave

from harness import CommandTest

OCTO = """\
:alias column v1
: dot v2 += 1 ;
: row
  column := 0
  loop
    dot
    column += 1
    if column != 4 then
  again
;
: main
  loop
    row row
    v0 := 5  delay := v0
    loop v0 := delay  if v0 != 0 then again
  again
"""

BEEB = """\
count = &70
ORG &2000
.start
  LDX #3
.more
  JSR twice
  DEX
  BNE more
  RTS
.twice {
  JSR bump
  JMP bump
}
.bump {
  INC count
.done
  RTS
}
.unused
  LDA count
  RTS
"""


def rows(profile):
    """Each routine's calls, own cost, inclusive cost and waiting."""
    lines = [line.replace("(top level)", "top").split() for line in profile.splitlines()]
    return {line[0]: tuple(map(int, line[1:5])) for line in lines if line[5:6] and "%" in line[5]}


class Measuring(CommandTest):
    def octo(self, source, *flags, frames=1, status=0):
        self.write("game.8o", source)
        return self.adder("run", "game.8o", "--frames", frames, *flags, status=status)

    def beeb(self, source, *flags, frames=1, status=0):
        self.write("game.6502", source)
        return self.adder("run", "game.6502", "--machine", "6502", "--frames", frames, *flags,
                          status=status)


class Profiles(Measuring):
    def test_cycles_are_exact(self):
        # start: LDX 2, 3 x (JSR 6 + DEX 2), BNE 3 + 3 + 2, RTS 6. twice: JSR 6, JMP 3. bump: 5 + 6.
        self.assertEqual(rows(self.beeb(BEEB, "--profile", "-").out), {
            "start": (1, 40, 133, 0), "twice": (3, 27, 93, 0), "bump": (6, 66, 66, 0)})

    def test_instructions_are_exact_and_a_frame_runs_from_wait_to_wait(self):
        # row: 1, then 4 x (call, add, skip, jump) less the last jump, then the return: 17.
        # dot: 2. main: two calls and two instructions before its wait.
        out = self.octo(OCTO, "--profile", "-", frames=5).out
        self.assertEqual(rows(out), {"row": (2, 34, 50, 0), "dot": (8, 16, 16, 0),
                                     "main": (1, 4, 54, 45), "top": (0, 1, 55, 0)})
        self.assertIn("Worst frame: 55 instructions, from frame 0", out)
        self.assertRegex(out, r"row .* 90\.9%  game.8o:4\n")

    def test_a_late_frame_still_ends_at_its_wait(self):
        late = OCTO.replace("    v0 := 5  delay := v0\n", "")
        self.assertIn("Worst frame: 53 instructions", self.octo(late, "--profile=-", frames=50).out)

    def test_recursion_is_counted_once(self):
        source = ": down v0 += -1 if v0 != 0 then down ; : main v0 := 3 down exit"
        self.assertEqual(rows(self.octo(source, "--profile", "-").out)["down"], (3, 11, 11, 0))

    def test_a_routine_that_drops_its_return_address_ends(self):
        source = "ORG &2000\n.start JSR quit\n.back NOP : RTS\n.quit PLA : PLA : JMP back\n"
        self.assertEqual(rows(self.beeb(source, "--profile", "-").out),
                         {"start": (1, 17, 25, 0), "quit": (1, 8, 8, 0)})

    def test_speedscope_gets_each_chain_of_calls(self):
        self.beeb(BEEB, "--profile", "p.json")
        report = json.loads(self.read("p.json"))
        names = [frame["name"] for frame in report["shared"]["frames"]]
        whole = report["profiles"][0]
        chains = {" ".join(names[i] for i in sample): weight
                  for sample, weight in zip(whole["samples"], whole["weights"])}
        self.assertEqual(chains, {"start": 40, "start twice": 27, "start twice bump": 66})
        self.assertEqual(whole["endValue"], 133)


class Watching(Measuring):
    def test_a_trace_has_registers_aliases_and_source(self):
        lines = self.octo(OCTO, "--trace", "-").out.splitlines()
        self.assertEqual(len(lines), 20)
        self.assertRegex(lines[7], r"^ +0 +7  0x020C row\+6 .* v1/column=01 v2=01 .*game.8o:8: if ")
        lines = self.beeb(BEEB, "--trace", "-").out.splitlines()
        self.assertRegex(lines[3], r" 14  &200F bump +INC &70 +A=00 X=03 Y=00 S=F9 -+ .*6502:15")

    def test_a_watchpoint_names_the_instruction(self):
        done = self.beeb(BEEB, "--break-write", "count", "--print", "word count")
        self.assertIn("&0070, now &01, was written by\n  &200F bump, game.6502:15: INC", done.err)
        self.assertEqual(done.out, "word count = &0001\n")
        source = ": table 1 2 3 4\n: main i := table\nload v2\nsave v0\nexit"
        self.assertIn("read by\n  0x0208 main+2, game.8o:3:",
                      self.octo(source, "--break-read", "table+2").err)
        self.assertIn("table+3, now 0x01, was written by\n  0x020A main+4, game.8o:4:",
                      self.octo(source, "--break-write", "table:4").err)
        self.assertEqual(self.octo(source, "--break-write", "table:3").err, "")

    def test_places_are_taken_as_reports_print_them(self):
        for place in "bump.done", "bump+2", "game.6502:16", "./game.6502:17:3", "&2011":
            self.assertIn("after 19 cycles", self.beeb(BEEB, "--break", place).err, place)
        self.assertEqual(self.beeb(BEEB, "--print", "game.6502:15:2").out,
                         "game.6502:15 = &E6 &70\n")
        self.assertIn("not a source", self.beeb(BEEB, "--break", "other.6502:3", status=2).err)
        self.assertIn("after line 99", self.beeb(BEEB, "--break", "game.6502:99", status=2).err)

    def test_a_line_stops_once_in_each_copy(self):
        source = ":macro check {\nif v0 > v1 then v2 := 1\n}\n: main\ncheck check\nexit\n"
        for place, stops in ("game.8o:2", 2), ("game.8o:5", 1):
            done = self.octo(source, "--break", place, "--breakpoints", "log")
            self.assertEqual(done.err.count("Breakpoint"), stops)
        source = "ORG &2000\nFOR n, 1, 3\nNOP\nNEXT\nRTS\n"
        done = self.beeb(source, "--break", "game.6502:3", "--breakpoints", "log")
        self.assertEqual(done.err.count("Breakpoint"), 3)

    def test_an_overlay_stops_and_is_named_only_while_it_is_loaded(self):
        source = (': first @bytes("one")\n: second @bytes("two")\n'
                  ": run load v3  i := 0x800  save v3  jump 0x800\n"
                  ": main i := first run  i := second run  i := second run  exit\n"
                  '@section("one", org=0x800)\n: one :breakpoint in-one v4 += 1 ;\n@end\n'
                  '@section("two", org=0x800)\n: two v5 += 1 ;\n@end\n')
        error = self.octo(source, "--breakpoints=log", "--break", "game.8o:9", frames=9).err
        self.assertEqual(error.count("'in-one'"), 1)
        self.assertEqual(error.count("0x0800 one, game.8o:6"), 1)
        self.assertEqual(error.count("0x0800 two, game.8o:9"), 2)

    def test_the_13th_nested_call_gets_a_warning(self):
        source = ": down v0 += -1 if v0 != 0 then down ; : main v0 := %d down exit"
        self.assertEqual(self.octo(source % 12, frames=9).err, "")
        for flags in [], ["--platform", "xochip"]:
            self.assertIn("which holds 12", self.octo(source % 13, *flags, frames=9).err)
        self.write("a.test.yaml", "source: game.8o\ntests: {deep: {frames: 9}}")
        self.assertIn("which holds 12", self.adder("test").err)


class Recordings(Measuring):
    def test_a_note_has_its_frequency(self):
        # A pattern of 8 bits to the cycle, at 4000 * 2 ** ((pitch - 64) / 48) bits a second.
        source = ": main v0 := %d pitch := v0 v0 := 30 buzzer := v0 loop again"
        for pitch, frequency in (64, 500), (112, 1000):
            self.octo(source % pitch, "--audio", "a.wav", frames=60)
            with wave.open(io.BytesIO(self.read("a.wav"))) as sound:
                self.assertEqual(sound.getnframes(), sound.getframerate())
                samples = struct.unpack(f"<{sound.getnframes()}h", sound.readframes(10**6))
            falls = sum(a > 0 >= b for a, b in zip(samples, samples[1:]))
            self.assertAlmostEqual(falls, frequency / 2, delta=1)
            self.assertEqual(set(samples[len(samples) // 2:]), {0})

    def test_a_video_has_each_picture_for_its_time(self):
        source = (": dot 0x80 : main i := dot loop sprite v1 v2 1  v1 += 1  v0 := 31  delay := v0\n"
                  "loop v0 := delay  if v0 != 0 then again again")
        self.octo(source, "--video", "v.gif", "--scale", 1, frames=90)
        video = self.read("v.gif")
        self.assertEqual(struct.unpack("<HH", video[6:10]), (128, 64))
        pictures = [struct.unpack("<xHxxxHHHH", part[:14])
                    for part in video.split(b"\x21\xf9\x04")[1:]]
        self.assertEqual(pictures, [(51, 0, 0, 128, 64), (52, 2, 0, 2, 2), (47, 4, 0, 2, 2)])

    def test_wrong_outputs_are_refused(self):
        self.assertIn("must end in .gif", self.octo(OCTO, "--video", "v.mp4", status=2).err)
        self.assertIn("two", self.octo(OCTO, "--trace", "a", "--profile", "a", status=2).err)
        self.assertIn("no screen", self.beeb(BEEB, "--audio", "a.wav", status=2).err)


class Coverage(Measuring):
    def test_lines_and_routines_are_summed_over_files(self):
        self.write("src/game.6502", BEEB)
        for name, routine in ("a", "start"), ("b", "bump"):
            self.write(f"tests/{name}.test.yaml",
                       f"source: ../src/game.6502\ntests: {{one: {{call: {routine}}}}}")
        self.adder("test", "--coverage", "lcov.info")
        self.assertEqual(self.read("lcov.info").decode().split(), """
            TN: SF:src/game.6502 FN:3,start FN:5,more FN:10,twice FN:14,bump FN:19,unused
            FNDA:1,start FNDA:3,more FNDA:3,twice FNDA:7,bump FNDA:0,unused FNF:5 FNH:4
            DA:4,1 DA:6,3 DA:7,3 DA:8,3 DA:9,1 DA:11,3 DA:12,3 DA:15,7 DA:17,7 DA:20,0 DA:21,0
            LF:11 LH:9 end_of_record""".split())
        done = self.adder("test", "--coverage", "tests/a.test.yaml", status=2)
        self.assertIn("not an lcov", done.err)

    def test_a_macro_counts_all_its_copies(self):
        self.write("game.8o",
                   ":macro check {\nif v0 > v1 then\nv2 := 1\n}\n: main\ncheck\ncheck ;\n")
        self.write("a.test.yaml", "source: game.8o\ntests: {one: {call: main}}")
        self.assertIn("DA:2,2\nDA:3,0\nDA:6,1\nDA:7,1\n", self.adder("test", "--coverage", "-").out)
