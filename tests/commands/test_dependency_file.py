"""-MF, read by Make and Ninja themselves."""

import os
import subprocess

from harness import ADDER, CommandTest

LONG_AGO = 1000000000


class DependencyFile(CommandTest):
    def tool(self, *command):
        outside_make = {name: value for name, value in os.environ.items() if "MAKE" not in name}
        return subprocess.run(command, cwd=self.folder, env=outside_make, capture_output=True,
                              text=True, check=False)

    def include(self, names):
        self.write("g.6502", "".join(f'EQUB @file("{name}")\n' for name in names) + "RTS\n")
        for name in names:
            self.write(name, "x")

    def follow(self, names, build, is_current):
        self.include(names)
        for name in [*names, "g.6502"]:
            os.utime(self.folder / name, (LONG_AGO, LONG_AGO))
        build()
        self.assertTrue(is_current())
        later = (self.folder / "g.bin").stat().st_mtime + 100
        for name in names:
            os.utime(self.folder / name, (later, later))
            self.assertFalse(is_current(), name)
            os.utime(self.folder / name, (LONG_AGO, LONG_AGO))
        for name in names:
            (self.folder / name).unlink()
        self.include([])
        build()
        self.assertEqual(self.read("g.bin"), b"\x60")

    def test_make_takes_any_name(self):
        self.write("Makefile", f"g.bin: g.6502\n\t'{ADDER}' $< $@ -MF g.d\n-include g.d\n")
        marks = " !#$%&'()*+,:;<=>?@[]^`{|}~"
        names = [form.format(chr(0x100 + n), mark) for n, mark in enumerate(marks)
                 for form in ["{0}{1}a", "{1}{0}", "b{0}{1}"]]
        self.follow([*names, "e[1]"],
                    lambda: self.assertEqual(self.tool("make", "-r").stderr, ""),
                    lambda: self.tool("make", "-rq").returncode == 0)

    def ninja(self, flags, outputs, names):
        self.write("build.ninja", f"rule adder\n  command = '{ADDER}' $in g.bin {flags} -MF g.d\n"
                                  f"  depfile = g.d\nbuild {outputs}: adder g.6502\n")
        self.follow(names, lambda: self.assertEqual(self.tool("ninja").returncode, 0),
                    lambda: "no work to do" in self.tool("ninja", "-n").stdout)

    def test_ninja_takes_reports_that_it_was_not_told_of(self):
        self.ninja("-s g.sym --listing g.lst --map g.map -labels g.labels", "g.bin",
                   ["a b", "c#d", "e$f", "g:h", "i=j", "50%", "k[1]", "l(m)"])

    def test_the_targets_can_be_named(self):
        self.ninja("other.bin -s g.sym -MT g.sym -MT g.bin", "g.sym g.bin", ["a"])
