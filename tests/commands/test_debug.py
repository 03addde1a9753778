"""`adder debug` by script, on CHIP-8 and the bare 6502; and `adder dap` given bad messages."""

import json
import re
import subprocess

from harness import ADDER, CommandTest

OCTO = """\
:alias count v3
:macro bump {
  count += 1
  v4 += 2
}
: tally 0
: keep
  i := tally
  save count - count
;
: main
  loop
    bump
    keep
    if count == 5 then v5 := key
    bump
  again
"""

BEEB = """\
total = &70
MACRO ADD n
  CLC
  ADC #n
ENDMACRO
ORG &2000
.start
  LDX #3
.more
  JSR twice
  DEX : BNE more
  RTS
.twice
  LDA total
  ADD 1
  ADD 1
  STA total
  RTS
"""

# In frame 31 the index runs off the end of `scores`. The spoilt table is used 1,000 frames later.
STRAY_OCTO = """\
: scores 0 0
: handler jump fine
: fine ;
: keep-score
  i := scores
  if v7 == 0 begin  if v6 == 31 then i += v2  end
  save v1 - v1
;
: main
  v2 := 2
  loop
    keep-score
    v6 += 1  if v6 == 0 then v7 += 1
    if v7 == 4 begin  if v6 == 7 then handler  end
    v0 := 1  delay := v0
    loop v0 := delay  if v0 != 0 then again
  again
"""

STRAY_BEEB = """\
count = &70
ORG &2000
.start
  LDX #0
  LDA count+1 : BNE keep
  LDA count : CMP #31 : BNE keep
  LDX #3
.keep
  LDA #0 : STA scores,X
  LDY #31
.slow DEX : BNE slow : DEY : BNE slow
  INC count : BNE start
  INC count+1 : LDA count+1 : CMP #5 : BNE start
  JMP (handler)
.scores EQUW 0
.handler EQUW start
"""


class Debugging(CommandTest):
    def debug(self, name, source, commands, *flags, status=0):
        self.write(name, source)
        self.write("script.txt", commands.replace("; ", "\n"))
        return self.adder("debug", name, "-x", "script.txt", *flags, status=status)

    def octo(self, commands, source=OCTO, status=0):
        return self.debug("a.8o", source, commands, status=status)

    def beeb(self, commands, source=BEEB, status=0):
        return self.debug("a.6502", source, commands, "--machine", "6502", status=status)

    def assert_stops(self, done, lines):
        """The lines that were stopped at, after the start."""
        found = re.findall(r"^(?:0x|&)\w{4}[^,\n]*, a\.\w+:(\d+): ", done.out, re.M)
        self.assertEqual([int(line) for line in found][1:], lines, done.out)


class Stepping(Debugging):
    def test_over_into_and_out_of_calls_and_macros(self):
        self.assert_stops(self.beeb("n; n; n; n"), [10, 11, 10, 11])
        self.assert_stops(self.beeb("s; s; s; s; s; s; s; finish; finish"),
                          [10, 14, 15, 3, 4, 16, 3, 17, 11])
        self.assert_stops(self.octo("n; n; s; fin; n; n; n"), [13, 14, 8, 15, 16, 17, 13])

    def test_each_way_back(self):
        self.assert_stops(self.beeb("until 18; rn; rn; rs; rs; reverse-finish; reverse-finish"),
                          [18, 17, 16, 4, 3, 15, 10])
        self.assert_stops(self.beeb("n 3; rn; rn; rn"), [10, 11, 10, 8])
        self.assert_stops(self.beeb("n 2; rsi; si; rni"), [11, 18, 11, 10])
        self.assert_stops(self.beeb("goto 28; goto 8"), [11, 14])
        self.assertIn("goes back no further", self.beeb("si; rsi 2").out)

    def test_frames_and_the_time_between_stops(self):
        out = self.octo("hold 1; nf 2; si; rf", ": main loop v0 += 1 again").out
        self.assertIn("in frame 2, 40 instructions; 40 since", out)
        self.assertIn("in frame 2, 40 instructions; -1 since", out)
        # LDA 3, two of CLC 2 and ADC 2, STA 3 and RTS 6, after the JSR's 6.
        self.assertIn("28 cycles; 26 since", self.beeb("n; n; info time").out)

    def test_the_stack_has_macros(self):
        out = self.beeb("b 4; c; c; bt").out
        self.assertIn("#0  &200F macro ADD, a.6502:4: ADC #n\n#1  &200F twice+6, a.6502:16: ADD 1\n"
                      "#2  &2002 more, a.6502:10: JSR twice\n", out)

    def test_a_program_that_never_stops_is_paused(self):
        done = self.debug("a.8o", ": main loop again", "c", "--frames", 7)
        self.assertIn("Nothing stopped the program in 7 frames", done.out)


class Stopping(Debugging):
    def test_conditions_counts_and_messages(self):
        self.assertIn("X = 1 ", self.beeb("b twice if ?total = 4 AND A = 4; c; p X").out)
        self.assertIn("count = 3 ", self.octo("b keep if @ tally == 1; c; p count").out)
        self.assertIn("X = 1 ", self.beeb("b twice; ignore 1 2; c; p X").out)
        self.assertIn("\n3 left, 0\n2 left, 4\n1 left, 8\nThe program has exited",
                      self.beeb("dprintf twice, {X} left, {?total * 2}; c").out)

    def test_breakpoints_can_be_changed(self):
        self.assert_stops(self.beeb("b 17; b 11; disable 1; c; enable; delete 2; c; tb 12; d 1; c"),
                          [11, 17, 12])
        source = ": main\nv0 := 1\n:breakpoint here\nv0 := 2\nexit"
        self.assert_stops(self.octo("c; rc; run", source), [4, 2, 4])

    def test_watchpoints_in_both_directions(self):
        done = self.beeb("watch total; c; c; rc; rc; p ?total; d; rwatch total; c")
        self.assert_stops(done, [18, 18, 17, 17, 15])
        self.assertIn("now &04, was written by &2011 twice+8, a.6502:17", done.out)
        self.assertIn("?total = 0 ", done.out)

    def test_a_stray_write_is_found_a_thousand_frames_later(self):
        for debug, source, line in (self.octo, STRAY_OCTO, 7), (self.beeb, STRAY_BEEB, 9):
            done = debug("c; last-write handler:2", source)
            crash, write = map(int, re.findall(r"  in frame (\d+)", done.out))
            self.assertGreaterEqual(crash - write, 999)
            self.assertIn("crash at", done.out)
            self.assertRegex(done.out, rf"is about to be written\n.*:{line}: ")


class Changing(Debugging):
    def test_a_change_lasts_until_it_is_gone_back_past(self):
        out = self.beeb("n; set total = X + 7; n 2; rn 2; p ?total; rsi; p ?total; c; p ?total").out
        self.assertEqual(re.findall(r"total = (\d+)", out), ["10", "0", "6"])

    def test_keys_are_pressed_and_replayed(self):
        out = self.octo("c; press 7; until 16; p v5; rn 3; p v5; n 3; p v5; screen s.txt").out
        self.assertIn("waiting for a key", out)
        self.assertEqual(re.findall(r"v5 = (\d+)", out), ["7", "0", "7"])
        self.assertEqual(len(self.read("s.txt")), 65 * 32)

    def test_values_are_shown(self):
        out = self.octo("until 15; info r; info v; p tally; x/2 i; disassemble keep, 1; list 3").out
        for part in ["v3 0x01 count", "tally = 0x01\n", "tally = 514 (0x0202), which holds 0x01",
                     "0x0202  01 A2", "i := tally\n", "      3    count += 1\n"]:
            self.assertIn(part, out)

    def test_an_alias_means_what_it_does_at_this_line(self):
        source = ":alias x v1\n: one x := 1\n;\n:alias x v2\n: main x := 2 one\nexit\n"
        out = self.octo("until 3; p x; set x = 5; until 6; p x; p v1", source).out
        self.assertEqual(re.findall(r"^\w+ = (\d)", out, re.M), ["1", "2", "5"])

    def test_a_rom_has_expressions_too(self):
        done = self.debug("a.ch8", bytes.fromhex("7001 1200"), "b 0x200 if v0 == 3; c; p v0 * 2; n")
        self.assertIn("v0 * 2 = 6 (0x06)\n0x0202, jump 0x200\n", done.out)

    def test_mistakes_are_placed_in_the_script(self):
        for command, reason in [
            ("brek", "did you mean 'break'"), ("re", "could be"), ("b nowhere", "nowhere"),
            ("b 99", "no instruction at or after line 99"), ("b 10 if (", "in the condition"),
            ("watch X", "only memory"), ("set A = 256", "to 255"), ("d 4", "no breakpoint '4'"),
            ("finish", "not within a call"), ("press 0:A; si; press 0:A", "has begun already"),
            ("c; c", "can only go back"), ("screen", "no screen"), ("p ?(-1)", "from 0"),
        ]:
            self.assertRegex(self.beeb(command, status=1).err, rf"script.txt:\d: .*({reason})")


class Tests(Debugging):
    TESTS = ("source: a.6502\ntests:\n  fine: {call: twice}\n  wrong:\n  - {call: twice}\n"
             "  - {stub: {twice: {total: 9}}, call: start, expect: {total: 8}}\n")

    def test_it_starts_at_the_failing_step_with_its_stubs(self):
        self.write("a.6502", BEEB)
        done = self.debug("a.test.yaml", self.TESTS, "p ?total; c; p ?total; rn; rn; rn")
        self.assertRegex(done.out, r"^FAIL wrong\n.*expected 8")
        self.assertEqual(re.findall(r"\?total = (\d+)", done.out), ["2", "9"])
        self.assertIn("The test's step is over", done.out)
        self.assert_stops(done, [12, 11, 10])
        done = self.debug("a.test.yaml", self.TESTS, "n", "--only", "fine")
        self.assert_stops(done, [15])

    def test_a_test_that_runs_nothing_is_refused(self):
        tests = "code: RTS\ntests: {one: {expect: {A: 1}}}"
        self.assertIn("runs no code", self.debug("a.test.yaml", tests, "", status=1).err)


def framed(body):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Adapter(CommandTest):
    def test_debugging_goes_on_after_bad_messages(self):
        def request(command, **arguments):
            return framed({"seq": 7, "type": "request", "command": command, "arguments": arguments})

        self.write("a.8o", OCTO)
        bad = [framed(b"{nonsense"), framed(b"[1]"), framed({"seq": 1}),
               b"Content-Length: x\r\n\r\n", framed(b" " * (80 << 20)), request("dance"),
               request("launch", program="a.8o"), request("readMemory", memoryReference=3),
               request("variables", variablesReference=-1),
               request("disassemble", memoryReference="0x200", instructionCount=1 << 40),
               request("setBreakpoints", source=1), request("evaluate"),
               request("writeMemory", memoryReference="0xFFFF", data="AAAA"),
               request("adder/keys", keys=["Z"])]
        stream = [request("stackTrace"), request("launch", program="gone.8o"),
                  request("launch", program="a.8o", stopOnEntry=True), request("configurationDone"),
                  *bad, request("evaluate", expression="tally + 1")]
        done = subprocess.run([ADDER, "dap"], input=b"".join(stream), cwd=self.folder,
                              capture_output=True, timeout=300, check=True)
        messages = map(json.loads, re.split(rb"Content-Length: \d+\r\n\r\n", done.stdout)[1:])
        responses = [message for message in messages if message["type"] == "response"]
        self.assertEqual([response["success"] for response in responses],
                         [False, False, True, True] + [False] * len(bad) + [True])
        self.assertIn("gone.8o", responses[1]["message"])
        self.assertEqual(responses[-1]["body"]["result"], "515 (0x0203)")
