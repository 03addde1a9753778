"""Each kind of edit rebuilds exactly the targets that it touches."""

import os
import shutil
import time

from project_harness import ProjectTest, picture, saving

PROJECT = """
targets:
  beeb:
    source: beeb.6502
    include: lib
    define: {LIVES: 3}
  chip:
    source: chip.8o
    output: [out/chip.ch8, out/chip.html]
    options-file: options.json
  user:
    source: user.6502
"""
BEEB = 'EQUB LIVES\nINCLUDE "part.6502"\nINCBIN "shared.bin"'


class Incremental(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project(PROJECT)
        self.write("beeb.6502", saving("beeb.bin", BEEB))
        self.write("lib/part.6502", "EQUB 1")
        self.write("shared.bin", b"\x02")
        self.write("chip.8o", ': main @chip8(@image("dot.png")) @file("shared.bin")')
        self.write("dot.png", picture(255, 0))
        self.write("options.json", '{"tickrate": 20}')
        self.write("user.6502", saving("user.bin", 'INCBIN "out/chip.ch8"'))
        self.assertRebuilds("beeb", "chip", "user")

    def assertRebuilds(self, *targets, because=""):
        self.assertCountEqual(self.build("--explain"), targets)
        self.assertIn(because, self.last.out)
        self.assertEqual(self.build(), [])

    def edit_project(self, old, new):
        self.write("adder.yaml", self.read("adder.yaml").decode().replace(old, new))

    def test_the_first_build(self):
        self.assertEqual(self.read("beeb.bin"), b"\x03\x01\x02")
        self.assertEqual(self.read("user.bin"), b"\x80\x02")
        self.assertRegex(self.last.out, r"chip +out/chip.ch8 \(2 bytes, \d+ free\).* up to date")

    def test_a_source(self):
        self.write("beeb.6502", saving("beeb.bin", "EQUB 9"))
        self.assertRebuilds("beeb", because="'beeb.6502' has changed")
        self.write("lib/part.6502", "EQUB 4")
        self.assertRebuilds()

    def test_an_include(self):
        self.write("lib/part.6502", "EQUB 4")
        self.assertRebuilds("beeb", because="'lib/part.6502' has changed")
        self.assertEqual(self.read("beeb.bin"), b"\x03\x04\x02")

    def test_a_binary_that_two_share(self):
        self.write("shared.bin", b"\x07")
        self.assertRebuilds("beeb", "chip", "user")
        self.assertEqual(self.read("user.bin"), b"\x80\x07")

    def test_a_picture(self):
        self.write("dot.png", picture(0, 255))
        self.assertRebuilds("chip", "user", because="'dot.png' has changed")
        self.assertEqual(self.read("user.bin"), b"\x40\x02")

    def test_an_edit_that_leaves_the_output_the_same_goes_no_further(self):
        self.write("dot.png", picture(250, 0))
        self.assertRebuilds("chip")

    def test_options(self):
        self.edit_project("LIVES: 3", "LIVES: 5")
        self.assertRebuilds("beeb", because="its settings in adder.yaml have changed")
        self.assertEqual(self.read("beeb.bin")[0], 5)
        self.write("options.json", '{"tickrate": 30}')
        self.assertRebuilds("chip")
        self.edit_project("  user:", "    emulator: x  # no bearing on the bytes\n  user:")
        self.assertRebuilds()

    def test_a_file_that_was_looked_for(self):
        self.write("part.6502", "EQUB 8")
        self.assertRebuilds("beeb", because="'part.6502' has appeared")
        self.assertEqual(self.read("beeb.bin")[1], 8)
        (self.folder / "part.6502").unlink()
        self.assertRebuilds("beeb", because="'part.6502' is missing")

    def test_a_file_found_in_another_letter_case(self):
        (self.folder / "lib/part.6502").rename(self.folder / "lib/PART.6502")
        self.build()
        self.write("lib/PART.6502", "EQUB 6")
        self.assertRebuilds("beeb")
        self.assertEqual(self.read("beeb.bin")[1], 6)

    def test_outputs(self):
        (self.folder / "beeb.bin").unlink()
        self.assertRebuilds("beeb", because="its output 'beeb.bin' is missing")
        self.write("out/chip.ch8", b"??")
        self.assertRebuilds("chip", because="its output 'out/chip.ch8' has changed")

    def test_a_new_time_is_no_change(self):
        os.utime(self.folder / "beeb.6502")
        self.write("unrelated.6502", "")
        self.assertRebuilds()

    def test_edits_that_keep_the_size_and_the_time(self):
        path = self.folder / "lib/part.6502"
        before = path.stat()
        for value in range(2, 10):
            if value == 9:
                time.sleep(0.1)  # so that the file is old enough for its times to be relied on
                self.build()
            path.write_text(f"EQUB {value}")
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            self.assertEqual(self.build(), ["beeb"])
            self.assertEqual(self.read("beeb.bin")[1], value)

    def test_the_date(self):
        self.assertEqual(len(self.build(env={"SOURCE_DATE_EPOCH": "86400"})), 3)

    def test_asking_for_a_rebuild(self):
        self.assertEqual(self.build("-B", "user"), ["chip", "user"])

    def test_state_that_is_gone_or_damaged(self):
        state = self.read(".adder/state")
        for damaged in (b"", state[:len(state) // 2], state.replace(b"part", b"pert")):
            self.write(".adder/state", damaged)
            self.assertRebuilds("beeb", "chip", "user", because="damaged")
        shutil.rmtree(self.folder / ".adder")
        self.assertRebuilds("beeb", "chip", "user")
        shutil.rmtree(self.folder / ".adder")
        self.write(".adder", "not a folder")
        self.assertRebuilds("beeb", "chip", "user")

    def test_a_failure_keeps_outputs_and_stops_only_what_depends_on_it(self):
        self.write("chip.8o", ": main nowhere")
        self.write("lib/part.6502", "EQUB 4")
        for made in (["beeb"], []):
            self.assertEqual(self.build(status=1), made)
            self.assertEqual(self.last.err.count("chip.8o:1:8: error"), 1)
            self.assertRegex(self.last.out, "chip +FAILED\nuser +skipped: it needs 'chip'")
        self.assertEqual(self.read("out/chip.ch8"), b"\x80\x02")
        self.write("chip.8o", ": main 5")
        self.assertRebuilds("chip", "user")

    def test_from_another_folder(self):
        self.write("lib/part.6502", "EQUB 4")
        self.assertEqual(self.build(cwd="lib"), ["beeb"])
        self.assertIn("Entering directory", self.last.out)
        self.write("lib/part.6502", "EQUB 5")
        self.assertEqual(self.build("-C", self.folder / "out", cwd="/"), ["beeb"])
        self.assertEqual(self.read("beeb.bin")[1], 5)

    def test_clean(self):
        self.assertIn("would remove beeb.bin", self.adder("clean", "-n").out)
        self.adder("clean", "chip")
        self.assertFalse(self.exists("out"))
        self.assertRebuilds("chip")
        self.write("user.bin", "now it is mine")
        self.adder("clean")
        self.assertEqual(
            sorted(os.listdir(self.folder)),
            ["adder.yaml", "beeb.6502", "chip.8o", "dot.png", "lib", "options.json", "shared.bin",
             "user.6502", "user.bin"])

    def test_clean_spares_a_source_named_as_an_output(self):
        self.edit_project("out/chip.ch8,", "chip.8o, shared.bin,")
        self.build(status=1)
        self.adder("clean")
        self.assertTrue(self.exists("chip.8o") and self.exists("shared.bin"))


class Variants(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("table.8o", ": main :byte N")
        self.write("game.8o", ': main @file("table.ch8")')
        self.project("""
variants:
  release: {define: {N: 1}}
  debug: {define: {N: 2}}
targets:
  game: {source: game.8o, output: game-$(variant).ch8}
  table: {source: table.8o, output: table.ch8}
""")

    def test_the_first_is_the_default(self):
        self.assertEqual(self.build(), ["table:release", "game:release"])
        self.assertFalse(self.exists("game-debug.ch8"))

    def test_a_variant_reaches_what_it_needs(self):
        for call in (["game:debug", "game:release"], ["--all-variants"]):
            self.adder("clean")
            self.build(*call)
            self.assertEqual(self.read("game-release.ch8") + self.read("game-debug.ch8"), b"\1\2")
        self.assertEqual(self.build("--variant", "release"), ["table:release"])

    def test_default_goals(self):
        self.write("adder.yaml", self.read("adder.yaml") + b"default: table:debug\n")
        self.assertEqual(self.build(), ["table:debug"])

    def test_the_list(self):
        self.assertEqual(self.adder("build", "--list").out.split()[:4],
                         ["game", "game:release", "game:debug", "table"])

    def test_wrong_calls(self):
        for call, message in [
            (["gaem"], "did you mean 'game'?"),
            (["game:debog"], "did you mean 'debug'?"),
            (["--variant=debog"], "did you mean 'debug'?"),
            (["-watch"], "did you mean '--watch'?"),
            (["-j0"], "from 1 up"),
            (["-C"], "must be followed by"),
            (["--list=x"], "takes no value"),
            (["--emulator", "--then", "x"], "do not go together"),
        ]:
            self.assertIn(message, self.adder("build", *call, status=2).err)

    def test_no_project(self):
        (self.folder / "adder.yaml").unlink()
        self.assertIn("'adder init' makes one", self.adder("build", status=1).err)
