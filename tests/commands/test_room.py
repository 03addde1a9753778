"""What is free, on the build line and in the map, and the map of a program that does not fit."""

from harness import CommandTest

CODE = ": main i := long far loop again\n"  # 6 bytes


def zeros(count):
    return f"@range(0, {count}, step=0)"


class Room(CommandTest):
    def build(self, source, keys=""):
        """The build line and the map's first line."""
        self.write("g.8o", source)
        self.write("adder.yaml", f"targets:\n g: {{source: g.8o, output: g.ch8, map: g.map{keys}}}")
        line = self.adder("build").out
        self.assertEqual(line.split("  ")[:-1], self.adder("build").out.split("  ")[:-1])
        return line, self.read("g.map").decode().splitlines()[0]

    def test_the_build_line_and_the_map_agree(self):
        for keys, free in [
            ("", 3232 - 2),
            (", platform: schip", 3583 - 2),
            (", options: {maxSize: 3216}", 3216 - 2),
            (", platform: chip8, options: {maxSize: 3584}", 3232 - 2),
        ]:
            with self.subTest(keys):
                line, summary = self.build(": main loop again", keys)
                self.assertIn(f"(2 bytes, {free} free)", line)
                self.assertIn(f"2 bytes used, {free} free below", summary)

    def test_the_room_for_code_below_0x1000(self):
        for source, used, room in [
            (CODE + ": far 1 2", 8, 0x1000 - 0x208),
            (CODE + "1 2 :org 0x2000 : far 1", 9, 0x1000 - 0x208),
            (CODE + f": far {zeros(5000)}", 5006, 0x1000 - 0x206),
            (CODE + f": far {zeros(5000)} clear", 5008, 0x1000 - 0x206),
            (CODE + f"i := near 1 2 3 : near : far {zeros(5000)}", 5011, 0x1000 - 0x20C),
        ]:
            with self.subTest(source):
                line, summary = self.build(source)
                self.assertIn(f"{65024 - used} free, {room} for code below 0x1000)", line)
                self.assertIn(f"{65024 - used} free below", summary)
                self.assertIn(f"; {room} free for code below 0x1000", summary)

    def test_passing_max_size_is_a_warning(self):
        self.write("g.8o", f": main {zeros(3220)}")
        done = self.adder("g.8o", "g.ch8", "--option", "maxSize=3216", "--map", "g.map")
        self.assertIn("warning: the program is 4 bytes over its maxSize", done.err)
        self.assertIn("4 too many", self.read("g.map").decode())

    def test_a_program_that_does_not_fit_gets_its_map_and_nothing_else(self):
        for name, source, flags, expected in [
            ("a.asm", "ORG &1900 : GUARD &1910 : .small RTS : .big SKIP 100", [],
             "85 too many to fit below &1910, a guard"),
            ("b.asm", "ORG &1900 : .big SKIP 100 : ASSERT P% < &1910", [], "100 bytes used"),
            ("c.asm", "ORG &1900 : .big SKIP 100 : ORG &1950 : RTS", [], "as an overlay"),
            ("d.8o", f": main : big {zeros(3240)}", ["--platform", "chip8"], "8 too many"),
            ("e.8o", f": main far loop again : big {zeros(4000)} : far ;", [],
             f"{0x204 + 4000 + 2 - 0x1000} too many for code below 0x1000"),
        ]:
            with self.subTest(name):
                self.write(name, source)
                self.adder(name, "out.bin", "--map", "out.map", "-s", "out.csv", *flags, status=1)
                self.assertIn(expected, self.read("out.map").decode())
                self.assertIn(" big\n", self.read("out.map").decode())
                self.assertEqual([path.name for path in self.folder.glob("out.*")], ["out.map"])

    def test_so_does_a_full_disc_in_a_build(self):
        saves = "".join(f'SAVE "F{n}", 0, &8000\n' for n in range(7))
        self.write("a.asm", "ORG 0 : .big SKIP &8000\n" + saves)
        self.write("adder.yaml", "targets: {a: {source: a.asm, output: a.ssd, map: out/a.map}}")
        self.adder("build", status=1)
        self.assertIn("F6", self.read("out/a.map").decode())

    def test_any_other_error_keeps_the_old_map(self):
        self.write("out.map", "old")
        for source in ["GUARD 1 : JMP nowhere", "LDA #256"]:
            self.write("a.asm", source)
            self.adder("a.asm", "out.bin", "--map", "out.map", status=1)
            self.assertEqual(self.read("out.map"), b"old")
