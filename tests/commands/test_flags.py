"""Every command reads its flags in the same way."""

import re

from harness import CommandTest

# A command, a flag of it that takes a value, and a switch.
COMMANDS = [
    ([], "--platform", "--strict"),
    (["build"], "--variant", "--list"),
    (["clean"], "-C", "--dry-run"),
    (["disk", "new"], "--title", "--force"),
    (["gen"], "--label", None),
    (["init"], None, None),
    (["run"], "--frames", "--paused"),
    (["run"], "--platform", "--strict"),
    (["test"], "--only", "-v"),
]


class Flags(CommandTest):
    def refuses(self, arguments, message):
        self.assertIn(message, self.adder(*arguments, status=2).err)

    def test_help_is_given_even_after_a_mistake(self):
        for command, _, _ in COMMANDS:
            for asking in [["-h"], ["--help"], ["--nonsense", "--help"]]:
                with self.subTest(command=command, asking=asking):
                    out = self.adder(*command, *asking).out
                    self.assertTrue(out.startswith(" ".join(["usage: adder", *command])), out)
                    for row in re.findall(r"^  -.*", out, re.MULTILINE):
                        self.assertRegex(row, r"^  \S+( \S+)*  +\S")

    def test_mistakes_are_refused_in_the_same_words(self):
        for command, valued, switch in COMMANDS:
            with self.subTest(command=command):
                self.refuses([*command, "--nonsense=1"], "there is no option '--nonsense'\n")
                if valued:
                    self.refuses([*command, valued], f"{valued} must be followed by ")
                if switch:
                    self.refuses([*command, switch + "=1"], f"{switch} takes no value")
                for flag in [valued, switch]:
                    if flag and flag.startswith("--"):
                        self.refuses([*command, flag[1:]], f"did you mean '{flag}'?")

    def test_a_value_may_be_joined_on(self):
        self.write("a.6502", "PRINT N\n")
        for flag in [["-D", "N=1_0"], ["-DN=&A"], ["-D=N=%1010"]]:
            self.assertEqual(self.adder("a.6502", *flag).out.strip(), "10")
        for flag in [["--label", "here"], ["--label=here"]]:
            self.assertIn(".here", self.adder("gen", "@list(1)", *flag).out)

    def test_a_number_has_one_prefix(self):
        self.refuses(["a.6502", "-D", "N=&0x10"], "is not a number")

    def test_two_dashes_end_the_flags(self):
        self.write("-h.test.yaml", "code: |\n  ORG &2000\n  .go RTS\ntests:\n  t: {call: go}\n")
        self.assertIn("1 passed", self.adder("test", "--", "-h.test.yaml").out)
        self.assertEqual(self.adder("gen", "--", "-(2)").out, "-2\n")
