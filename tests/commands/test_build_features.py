"""Steps that print, generator calls, axes of variants, and places on a disc."""

from project_harness import ProjectTest, saving

AXES = """
targets:
  rom:
    source: rom.6502
    output: out/$(system)/$(variant).rom
    strings: {DEVICE: $(device)}
    axes:
      system: {bbc: {define: {N: 1}}, master: {define: {N: 2}}}
      device: {u: , p: , t: {define: {N: 3}}}
    exclude: [[bbc, t]]
  part:
    gen: '@range(0, SIZE)'
    output: part.bin
    axes: {system: {bbc: {define: {SIZE: 1}}, master: {define: {SIZE: 2}}}}
"""


class Printing(ProjectTest):
    def step(self, script, keys="stdout: out/t.bin"):
        self.write("t.py", f"import sys\n{script}")
        self.project(f"targets:\n  game: {{source: g.6502, output: g.bin}}\n"
                     f"  t: {{run: [PYTHON, t.py], inputs: t.py, {keys}}}\n")

    def test_what_it_prints_becomes_a_file_that_others_wait_for(self):
        self.write("g.6502", 'INCBIN "out/t.bin"')
        self.step("sys.stdout.buffer.write(bytes(range(256))); sys.stderr.write('a note')")
        self.assertEqual((self.build(), self.last.err), (["t", "game"], "a note"))
        self.assertEqual((self.read("g.bin"), self.build()), (bytes(range(256)), []))
        self.step("print('half'); sys.exit(3)")
        self.build(status=1)
        self.assertEqual(self.read("out/t.bin"), bytes(range(256)))
        self.adder("clean")
        self.assertFalse(self.exists("out"))

    def test_it_may_not_replace_an_input(self):
        self.step("", "stdout: ./t.py")
        self.assertIn("would replace an input", self.adder("build", status=1).err)


class Generating(ProjectTest):
    def test_each_output_has_its_own_form_and_follows_the_inputs(self):
        self.write("data/a.bin", b"\1\2")
        self.project("common: {include: data, output: x.ssd, title: T}\ntargets:\n"
                     "  t: {gen: '@file(\"a.bin\")', output: [o/t.bin, t.inc, t.8o], label: t}\n")
        self.assertEqual((self.build(), self.build()), (["t"], []))
        self.write("data/a.bin", b"\3")
        self.assertEqual(self.build(), ["t"])
        self.assertEqual([self.read("o/t.bin"), self.read("t.inc"), self.read("t.8o")],
                         [b"\3", b".t\n    EQUB &03\n", b": t\n  0x03\n"])

    def test_mistakes_are_placed_in_the_project_file(self):
        for keys, expected in [("gen: '@rang(1)', output: o", "@range"),
                               ("gen: '@range(0, 1)'", "needs an 'output'"),
                               ("gen: '1', output: o, as: hex", "as takes equb"),
                               ("gen: '1', output: o, boot: A", "this target has 'gen'"),
                               ("source: a, label: b", "only for a target that has 'gen'")]:
            self.project(f"targets:\n  t: {{{keys}}}\n")
            self.assertRegex(self.adder("build", status=1).err, f"adder.yaml:2:.*{expected}")


class Axes(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("rom.6502", 'EQUS N, DEVICE : INCBIN "part.bin"')
        self.project(AXES)

    def roms(self, *arguments):
        return [name[4:] for name in self.build("-B", *arguments) if name.startswith("rom")]

    def test_every_combination_but_the_excluded(self):
        self.build("--all-variants")
        made = {path.relative_to(self.folder / "out").as_posix(): path.read_bytes()
                for path in self.folder.glob("out/*/*")}
        self.assertEqual(made, {
            "bbc/bbc-u.rom": b"\1u\0", "bbc/bbc-p.rom": b"\1p\0",
            "master/master-u.rom": b"\2u\0\1", "master/master-p.rom": b"\2p\0\1",
            "master/master-t.rom": b"\3t\0\1"})
        self.adder("clean", "rom:master")
        self.assertEqual((self.exists("out/bbc"), self.exists("out/master")), (True, False))

    def test_choosing(self):
        self.assertEqual(self.roms(), ["bbc,u"])
        self.assertEqual(self.roms("rom:p,master"), ["master,p"])
        self.assertEqual(self.roms("rom:t"), ["master,t"])
        self.assertEqual(self.roms("--variant", "p"), ["bbc,p"])
        self.assertEqual(self.roms("rom:p", "--all-variants"), ["bbc,p", "master,p"])
        for call in ["rom:bbc,t"], ["--variant", "bbc,t"], ["rom:bbc,master"]:
            self.assertIn("combines", self.adder("build", *call, status=2).err)
        self.assertIn("'master'?", self.adder("build", "rom:p,mastr", status=2).err)

    def test_mistakes(self):
        wide = ", ".join(f"a{i}: [b{i}, c{i}, d{i}]" for i in range(7))
        for keys, expected in [("axes: {a: [x, y], b: [x]}", "also a choice of a"),
                               ("axes: {target: [x]}", "rename this axis"),
                               ("axes: {a: []}", "needs some choices"),
                               ("axes: {a: [x, y], b: [z]}, exclude: [x,z]", "a combination"),
                               ("axes: {a: [x], b: [z]}, exclude: [[x, q]]", "no variant 'q'"),
                               ("axes: {a: [x], b: [z]}, exclude: 'x,z'", "every variant"),
                               (f"axes: {{{wide}}}", "1024 combinations")]:
            self.project(f"targets:\n  t: {{source: rom.6502, {keys}}}\n")
            self.assertIn(expected, self.adder("build", status=1).err)


class Places(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("m.6502", saving("A", "SKIP 300 : EQUS \"END\"") +
                   "".join(f'SAVE "{name}", P% - 3, P%\n' for name in "BCDE"))

    def test_files_start_where_they_are_asked_to(self):
        self.project("targets:\n  d:\n    source: m.6502\n    output: [d.ssd, d.adf, d.uef]\n"
                     "    place: {b: track, $.C: track 20, D: sector &40}\n")
        self.build()
        for image, starts in ("d.ssd", [10, 200, 64, 201]), ("d.adf", [16, 320, 64, 321]):
            self.assertEqual({self.read(image)[start * 256:][:3] for start in starts}, {b"END"})
            self.adder("disk", "check", image)

    def test_a_place_that_cannot_be(self):
        for place, status, expected in [("B=sector 3", 1, "'$.A' has 2 to 3"),
                                        ("B=track 80", 1, "1 more sector than"),
                                        ("Q=track", 1, "saves no file 'Q'"),
                                        ("B=3", 2, "is not 'track'")]:
            done = self.adder("m.6502", "d.ssd", "--place", place, status=status)
            self.assertIn(expected, done.err)
