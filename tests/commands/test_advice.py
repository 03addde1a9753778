"""A request that cannot work as it was surely meant gets a word, and one that can gets none."""

from project_harness import ProjectTest, saving


class Advice(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/m.asm", saving("Game", "RTS"))
        self.write("g.8o", ": main 1")

    def assertSays(self, expected, call, status=0):
        with self.subTest(call):
            said = self.adder(*call.split(), status=status).err
            self.assertIn(expected, said) if expected else self.assertEqual(said, "")

    def test_flags_that_are_dropped(self):
        for expected, call in [
            ("-boot does nothing: no disc", "src/m.asm o.bin -boot Game"),
            ("--tracks does nothing", "src/m.asm o.uef --tracks 40"),
            ("-opt does nothing", "src/m.asm o.ssd -boot Game -opt 2"),
            ("-o does nothing", "src/m.asm -o game.ssd"),
            ("-o does nothing", "g.8o -o game.ch8"),
            ("--option does nothing", "g.8o g.ch8 --option tickrate=9"),
            ("--octopus2 does nothing", "src/m.asm --octopus2"),
            ("'a' is dropped for 'b'", "src/m.asm --map a --map b"),
            ("'g.8o' is dropped for 'src/m.asm'", "-i g.8o -i src/m.asm"),
            ("'a' is dropped for 'b'", "gen @range(0,1) -o a -o b"),
            ("-boot does nothing: a tape", "src/m.asm o.uef -boot Game"),
            ("", "src/m.asm o/ o.uef -boot Game"),
            ("", "src/m.asm o.ssd o.uef -boot Game -opt 3 -title A -title A -s a -s b -DA -DB"),
            ("", "g.8o g.html --option tickrate=9 --title T"),
        ]:
            self.assertSays(expected, call)

    def test_flags_that_a_run_drops(self):
        self.write("g.8o", ": main loop again")
        self.write("g.ch8", b"\x12\0")
        self.write("g.test.yaml", "source: g.8o\ntests: {t: {frames: 1}}")
        for expected, call in [
            ("'a.png' is dropped", "run g.8o --frames 1 --screenshot a.png --screenshot b.png"),
            ("--scale does nothing", "run g.8o --frames 1 --scale 2"),
            ("-D does nothing", "run g.ch8 --frames 1 -D A=1"),
            ("-D does nothing", "debug g.ch8 --batch -D A=1"),
            ("--option does nothing",
             "run src/m.asm --machine 6502 --frames 1 --option tickrate=9"),
            ("'1' is dropped", "debug g.8o --batch --seed 1 --seed 2"),
            ("'x' is dropped", "test --only x --only t"),
            ("--coverage does nothing", "test --list --coverage c.info"),
            ("'1' is dropped", "disassemble g.ch8 --org 1 --org 512"),
            ("", "run g.8o --frames 1 -D A=1 -D B=2 --keys 0:1 --keys 0:2 --print v0 --print v1"),
            ("", "run g.ch8 --frames 1 --platform schip --option tickrate=9"),
            ("", "debug g.8o --batch -ex step -ex help"),
        ]:
            self.assertSays(expected, call)

    def test_flags_and_keys_of_a_build(self):
        self.project("common: {title: T}\nvariants: {one: , two: }\n"
                     "targets:\n  g: {source: src/m.asm, output: g.bin}\n")
        self.assertSays("", "build g:one --variant one")
        self.assertSays("--variant does nothing", "build g:one --variant two")
        self.assertSays("--all-variants does nothing", "build g:one --all-variants")
        self.assertSays("-B does nothing", "build --list -B")
        self.project("targets:\n  g: {source: src/m.asm, output: g.bin, boot: Game}\n")
        self.assertSays("'boot' does nothing", "build")

    def test_media_that_adder_does_not_write(self):
        self.assertSays("a recording of a tape", "src/m.asm o.CSW")
        self.assertEqual(self.read("o.CSW"), b"\x60")
        self.assertSays("it will hold a DFS disc", "src/m.asm -do o.hfe")
        self.assertSays("", "src/m.asm o.rom")
        self.assertSays("like a picture", "g.8o o.png")
        self.assertSays("like a disc or a tape", "gen @range(0,1) -o o.ssd")
        self.assertSays("", "gen @range(0,1) -o o.ssd --as raw")
        self.write("g.ch8", b"\x12\0")
        self.assertSays("will hold Octo source", "disassemble g.ch8 g.asm")

    def test_text_that_the_bbc_micro_cannot_take(self):
        self.assertSays("14 bytes as UTF-8", "src/m.asm o.ssd -title " + "\u00e9" * 7, status=1)
        self.write("b.asm", 'PUTBASIC "b.bas", "B"')
        self.write("b.bas", b'10 PRINT "\x93a\x94":REM \x93a\x94\n')
        self.assertSays("", "b.asm o.ssd")
        self.write("b.bas", "10 CLS\n20 PRINT \u201cHi\u201d\n".encode("cp1252"))
        self.assertSays("b.bas:2: these are curly quotes", "b.asm o.ssd")
        self.assertSays("", "disk add o.ssd b.bas --basic --unicode --name C")
        self.assertIn('PRINT "Hi"', self.adder("disk", "cat", "o.ssd", "C", "--basic").out)

    def test_an_output_can_show_that_the_source_is_octo(self):
        self.write("game.txt", ": main v0 := 1")
        self.assertSays("", "game.txt game.ch8")
        self.assertEqual(self.read("game.ch8"), b"\x60\x01")
        self.assertSays("looks like Octo", "game.txt game.bin", status=1)
        self.assertSays("only from Octo source", "src/m.asm game.ch8", status=2)

    def test_paths_written_for_windows(self):
        self.assertSays("taking 'SRC\\M.ASM' as 'src/m.asm'", r"-i SRC\M.ASM -do src\o.ssd")
        self.assertTrue(self.exists("src/o.ssd"))
        self.write("a\\b.asm", "NOP")
        self.assertSays("", r"a\b.asm c\d")
        self.assertEqual(self.read("c\\d"), b"\xea")
        self.project("targets:\n  g:\n    source: src\\m.asm\n    output: out\\g.ssd\n")
        self.assertSays("for each backslash", "build")
        self.assertTrue(self.exists("out/g.ssd"))

    def test_a_file_found_in_another_case_is_looked_for_again(self):
        self.write("m.asm", 'INCBIN "Sub\\Data"')
        self.project("targets:\n  g: {source: m.asm, output: o.bin}\n")
        for path in "sub/data", "sub/DATA", "Sub/Data":
            self.write(path, path)
            self.assertEqual((self.build(), self.build()), (["g"], []))
            self.assertEqual(self.read("o.bin"), path.encode())

    def test_yaml_that_was_meant_otherwise(self):
        for expected, status, line in [
            ("as a list", 0, "output: g.ssd, g.uef"),
            ("as a list", 0, "output: g.ssd g.uef"),
            ("space after its '-'", 0, "output: -g.ssd"),
            ("variables are not filled in", 0, "listing: $HOME.lst"),
            ("home folder", 1, "listing: ~/g.lst"),
            ("control code", 1, 'output: "out\\new.ssd"'),
            ("write true or false", 0, "define: {DEBUG: no}"),
            ("is not a number", 0, "define: {SIZE: 2*8}"),
            ("starts a comment", 0, "output: g.ssd\n    title: GAME #2"),
            ("no shell", 0, "emulator: [cat, a, '>', b]"),
            ("", 0, "output: ['g.ssd, g.uef', my game v1.0 final.ssd]\n    title: GAME # two"),
            ("", 0, "define: {A: 'no', B: 1.2.3, C: &1900}"),
        ]:
            self.project(f"targets:\n  g:\n    source: src/m.asm\n    {line}\n")
            self.assertSays(expected, "build", status)
