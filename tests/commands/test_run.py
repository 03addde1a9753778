"""`adder run` without a terminal."""

import json
import struct
import zlib

from harness import CommandTest

DOT = """
:alias x v1
:alias y v2
: dot 0x80
: main
  i := dot
  loop
    sprite x y 1
    v0 := 1  delay := v0
    loop v0 := delay  if v0 != 0 then again
    sprite x y 1
    v0 := 9  if v0 key then x += 1
    v0 := 8  if v0 key then y += 1
  again
"""

CRASH = """:monitor score "%2i points"
:macro leave { jump table }
: score 1 2
: table 0x80 0x08
: inner
  leave
: outer
  va := 7
  inner
;
: main
  i := score
  outer
"""

COUNT = """: main
  loop
    v3 += 1
    :breakpoint counted
    if v3 == 3 then exit
: tail
  again
"""


def png_size_and_first_colour(file):
    width, height, _, colour_type = struct.unpack(">IIBB", file[16:26])
    first = zlib.decompressobj().decompress(file[file.index(b"IDAT") + 4:])[1:4]
    assert colour_type in (2, 6)
    return width, height, first.hex()


class RunTest(CommandTest):
    def play(self, source, *arguments, frames=20, status=0):
        self.write("game.8o", source)
        return self.adder("run", "game.8o", "--frames", frames, *arguments, status=status)


class Keys(RunTest):
    def place(self, *arguments):
        return self.play(DOT, "--print", "x:%i,%i", *arguments, frames=60).out

    def test_a_key_is_held_for_its_length(self):
        self.assertEqual(self.place("--keys", "5:9/10"), "x = 10,0\n")
        self.assertEqual(self.place("--keys", "5:right+Down"), "x = 4,4\n")
        self.assertEqual(self.place("--keys", "5:9/10, 10:9/10"), "x = 15,0\n")
        self.assertEqual(self.place("--keys", "5:9/5", "--keys", "+47:8/30"), "x = 5,3\n")

    def test_a_script_file_may_be_saved_in_any_way(self):
        script = "# café\r\n5:9/2  # right\r\n\r\n+1:8/3\r\n"
        for encoding in "utf-8-sig", "utf-16", "latin-1":
            self.write("keys.txt", script.encode(encoding))
            self.assertEqual(self.place("--keys-file", "keys.txt"), "x = 2,3\n")

    def test_a_recording_gives_each_span_of_keys(self):
        self.place("--keys", "5:9/10 10:8/60", "--seed", "7", "--record", "keys.txt")
        self.assertEqual(
            self.read("keys.txt"), b"# --seed 7 --frames 60\n5:9/5\n10:8+9/5\n15:8/45\n"
        )

    def test_a_bad_press_is_named(self):
        for script, reason in [
            ("5", "must start with a frame"),
            ("5:w", "not 0 to F"),
            ("5:", "not 0 to F"),
            ("5:1/0", "number of frames"),
            ("5:1/2x", "number of frames"),
            ("99999999999:1", "limit of 100000000 frames"),
        ]:
            error = self.play(DOT, "--keys", script, status=2).err
            self.assertIn(f"'{script}'", error)
            self.assertIn(reason, error)
        self.write("keys.txt", "1:1\n\n2:G\n")
        self.assertIn("keys.txt:3: ", self.play(DOT, "--keys-file", "keys.txt", status=1).err)


class Pictures(RunTest):
    def test_text_shows_where_the_dot_is(self):
        for turn, (x, y, width, height) in {
            0: (3, 1, 64, 32),
            90: (30, 3, 32, 64),
            180: (60, 30, 64, 32),
            270: (1, 60, 32, 64),
        }.items():
            options = "--set", "x=3,1", "--option", f"screenRotation={turn}", "--screenshot", "-"
            rows = ["." * width] * height
            rows[y] = "." * x + "#" + "." * (width - x - 1)
            self.assertEqual(self.play(DOT, *options).out.splitlines(), rows)

    def test_a_png_has_the_options_colours(self):
        self.play(DOT, "--screenshot", "s.png", "--option", "fillColor=navy")
        self.assertEqual(png_size_and_first_colour(self.read("s.png")), (512, 256, "000080"))
        self.play(": main hires exit", "--screenshot", "s.png", "--scale=1")
        self.assertEqual(png_size_and_first_colour(self.read("s.png")), (128, 64, "996600"))

    def test_the_program_is_never_overwritten(self):
        self.play(DOT, "--record", "game.8o", status=1)
        self.assertEqual(self.read("game.8o").decode(), DOT)


class Values(RunTest):
    def test_places_can_be_set_and_printed(self):
        source = ": bytes 1 2 3 :const TEN 10 : main i := bytes load v1 exit"
        places = "v0:2", "bytes + 1:2", "i", "0x202:%b %c%x", "vF"
        done = self.play(
            source, "--set", "bytes=TEN,0x41", "--set", "vf=-1", *(f"--print={p}" for p in places)
        )
        self.assertEqual(
            done.out,
            "v0 = 0x0A 0x41\nbytes + 1 = 0x41 0x03\ni = 0x0204\n0x202 = 00001010 A03\nvF = 0xFF\n",
        )

    def test_bad_places_are_refused(self):
        for flag, value, reason in [
            ("--print", "nowhere", "nowhere"),
            ("--print", "vE:3", "from 1 to 2"),
            ("--print", "0x10000", "from 0 to 65535"),
            ("--set", "vF=1,2", "past vF"),
            ("--set", "v0=256", "to 255"),
            ("--set", "v0", "WHERE=BYTES"),
        ]:
            self.assertIn(reason, self.play(DOT, flag, value, status=2).err)

    def test_the_seed_decides_the_random_numbers(self):
        source = ": main v0 := random 255 v1 := random 255 v2 := random 255 exit"
        plain, zero, one = (
            self.play(source, "--print", "v0:3", *seed).out
            for seed in ([], ["--seed", "0"], ["--seed", "1"])
        )
        self.assertEqual(plain, zero)
        self.assertNotEqual(zero, one)


class Reports(RunTest):
    def test_a_crash_is_placed_in_the_form_asked_for(self):
        self.assertRegex(self.play(CRASH, "-vc", status=1).err, r"^game.8o\(4\): error: crash")

    def test_a_long_mistake_is_cut_between_characters(self):
        long = "x" + "é" * 80
        for flags in [["--keys", long], ["--option", f"tickrate={long}"]]:
            done = self.adder("run", self.write("a.8o", ": main exit"), "--frames", 1, *flags,
                              status=2 if flags[0] == "--keys" else 1)
            self.assertRegex(done.err, "'xé{30,60}'")

    def test_a_crash_shows_its_way_through_the_source(self):
        error = self.play(CRASH, "--screenshot", "s.txt", status=1).err
        self.assertRegex(error, r"^game.8o:4:\d+: error: crash at 0x0204 in frame 0: 0x8008 is not")
        self.assertRegex(error, r"game.8o:2:\d+: note: the instruction before it was at 0x0206")
        self.assertIn("vA 0x07", error)
        self.assertIn("i 0x0202 score\n", error)
        self.assertIn("score = 258 points\n", error)
        self.assertIn(
            "  0x0204 table, game.8o:4: : table 0x80 0x08\n"
            "  0x020A outer+2, game.8o:9: inner\n"
            "  0x0210 main+2, game.8o:13: outer\n",
            error,
        )
        self.assertEqual(len(self.read("s.txt")), 65 * 32)

    def test_the_call_stack_goes_through_macros(self):
        error = self.play(CRASH, "--break", "inner").err
        self.assertIn("{ jump table }\n    in a macro used at game.8o:6: leave\n", error)

    def test_leaked_calls_are_a_crash_only_on_a_declared_platform(self):
        leak = ": main\nv0 += 1\nmain"
        done = self.play(leak, "--state", frames=100)
        self.assertRegex(done.err, "^game.8o:3:1: warning: the call at 0x0202 would overflow")
        self.assertRegex(done.out, "in frame 100,(?s:.*)  and 240 more\n$")
        for platform, calls in ("chip8", 12), ("schip", 16):
            error = self.play(leak, "--platform", platform, status=1).err
            self.assertIn(f"it holds {calls} calls", error)
            self.assertEqual(error.count("game.8o:3: main"), calls + 1)

    def test_a_crash_can_be_json(self):
        error = self.play(": main ;", "--diagnostics", "json", status=1).err
        self.assertIn("no call to return from", json.loads(error)["message"])

    def test_breakpoints_stop_log_or_pass(self):
        for action, stops, count in ("stop", 1, 1), ("log", 3, 3), ("ignore", 0, 3):
            done = self.play(COUNT, "--breakpoints", action, "--print", "v3:%i")
            self.assertEqual(done.err.count("Breakpoint 'counted' in frame 0"), stops)
            self.assertEqual(done.out, f"v3 = {count}\n")
        done = self.play(COUNT, "--breakpoints", "ignore", "--break", "tail")
        self.assertIn("Breakpoint 'tail' in frame 0, after 2 instructions\n", done.err)

    def test_a_rom_is_shown_in_octos_words(self):
        self.write("game.ch8", bytes.fromhex("2202 F30A 1204"))
        state = self.adder("run", "game.ch8", "--frames", 5, "--state").out
        self.assertIn("Waiting for a key in frame 5, after 2 instructions\n", state)
        self.assertIn("  0x0204, jump 0x204\n  0x0200, :call 0x202\n", state)

    def test_names_cannot_command_the_terminal(self):
        error = self.play(':monitor main "\x1b[2J%c" : main :breakpoint "\x1b[1m" exit').err
        self.assertIn("[2J", error)
        self.assertNotIn("\x1b", error)


class Options(RunTest):
    SHIFT = ": main v0 := 8 v1 := 2 v0 >>= v1 loop v2 += 1 again"

    def shifted(self, source, *arguments):
        return self.adder("run", source, "--frames", 1, "--print", "v0:%i %i %i", *arguments).out

    def test_each_source_of_options_overrides_the_one_before(self):
        self.write("game.8o", self.SHIFT)
        self.write("o.json", '\ufeff{"tickrate": "9", "shiftQuirks": 1}')
        self.adder("game.8o", "game.gif", "--option", "tickrate=7")
        self.assertEqual(self.shifted("game.8o"), "v0 = 1 2 9\n")
        self.assertEqual(self.shifted("game.8o", "--platform", "schip"), "v0 = 4 2 9\n")
        self.assertEqual(self.shifted("game.gif", "--platform", "schip"), "v0 = 1 2 2\n")
        self.assertEqual(self.shifted("game.gif", "--options", "o.json"), "v0 = 4 2 3\n")
        both = "--option", "tickrate=5", "--options", "o.json"
        self.assertEqual(self.shifted("game.gif", *both), "v0 = 4 2 1\n")

    def test_bad_options_name_their_file(self):
        self.write("o.json", '{"tickrat": 9}')
        self.write("game.8o", DOT)
        for call in ["run", "game.8o", "--frames", 1], ["game.8o", "g.html"], ["game.8o", "g.gif"]:
            error = self.adder(*call, "--options", "o.json", status=1).err
            self.assertRegex(error, "'o.json'.*did you mean 'tickrate'")

    def test_a_platform_limits_a_rom(self):
        for rom, reason in (b"\x00\xff", "needs SUPER-CHIP"), (bytes(3233), "room for 3232"):
            self.write("game.ch8", rom)
            done = self.adder("run", "game.ch8", "--frames", 1, "--platform", "chip8", status=1)
            self.assertIn(reason, done.err)


class Calls(RunTest):
    def test_wrong_calls_are_explained(self):
        self.write("game.8o", DOT)
        self.write("game.asm", "RTS")
        for arguments, reason in [
            (["game.8o"], "needs a terminal"),
            (["game.8o", "--frame", "1"], "did you mean '--frames'"),
            (["game.8o", "--frames", "1.5"], "whole number"),
            (["game.8o", "--frames"], "must be followed"),
            (["game.8o", "--screenshot", "s.jpg"], ".png or .txt"),
            (["game.8o", "--listing", "l.txt"], "not for adder run"),
            (["game.asm", "--machine", "electron"], "bbc-b, master"),
        ]:
            self.assertIn(reason, self.adder("run", *arguments, status=2).err)
        self.assertIn("--screenshot FILE", self.adder("run", "--help").out)

    def test_bad_programs_fail(self):
        self.write("empty.ch8", "")
        self.assertIn("no program", self.adder("run", "empty.ch8", status=1).err)
        self.assertIn("cannot read 'lost.ch8'", self.adder("run", "lost.ch8", status=1).err)
        self.assertIn("game.8o:1:", self.play(": main v0 := lost", status=1).err)


class Targets(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("src/game.8o", ": main v0 := LEVEL loop v1 += 1 again")
        self.write("src/beeb.asm", 'ORG &1900 : RTS : SAVE "A", &1900, &1901')
        self.write(
            "adder.yaml",
            "default: game\n"
            "targets:\n"
            "  game:\n"
            "    source: src/game.8o\n"
            "    output: game.ch8\n"
            "    define: {LEVEL: 3}\n"
            "    options: {tickrate: 11}\n"
            "  beeb:\n"
            "    source: src/beeb.asm\n"
            "    output: beeb.ssd\n"
            "    emulator: [cp, $(output), started.ssd]\n",
        )

    def test_the_main_target_runs_with_its_settings(self):
        done = self.adder("run", "--frames", 1, "--print", "v0:2")
        self.assertEqual(done.out, "v0 = 0x03 0x05\n")

    def test_flags_override_a_target_and_paths_start_from_here(self):
        self.write("src/o.json", '{"screenRotation": 90}')
        flags = "--options", "o.json", "--option", "tickrate=3", "--screenshot", "s.txt"
        done = self.adder("run", "game", "--frames", 1, "--print", "v1", *flags, cwd="src")
        self.assertEqual(done.out, "v1 = 0x01\n")
        self.assertEqual(len(self.read("src/s.txt").splitlines()), 64)

    def test_a_bbc_target_goes_to_its_emulator(self):
        self.adder("run", "beeb")
        self.assertEqual(self.read("started.ssd"), self.read("beeb.ssd"))
        self.assertIn("only with --frames", self.adder("run", "beeb", "--state", status=2).err)


class Sharing(CommandTest):
    def test_a_cartridge_gives_the_same_rom_and_keeps_its_labels(self):
        self.write("game.8o", CRASH.replace("va := 7", "va := LATER") + ":const LATER 7\n")
        self.adder("game.8o", "game.ch8")
        self.adder("game.8o", "game.gif")
        self.adder("game.gif", "again.ch8", "--strict")
        self.assertEqual(self.read("again.ch8"), self.read("game.ch8"))
        error = self.adder("run", "game.gif", "--frames", 1, status=1).err
        self.assertIn("score = 258 points", error)
        self.assertIn("0x020A outer+2", error)

    def test_a_page_holds_the_rom_and_makes_room_for_it(self):
        self.write("game.8o", ": main exit :org 0x2000 0xAB")
        self.adder("game.8o", "game.html")
        page = self.read("game.html").decode()
        game = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
        self.assertEqual(bytes.fromhex(game["rom"]), b"\x00\xfd" + bytes(0x1DFE) + b"\xab")
        self.assertEqual(game["options"]["maxSize"], 65024)
        self.assertIn("<title>game</title>", page)
