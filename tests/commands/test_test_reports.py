"""What an editor asks of `adder test`: a list of tests, one by name, and results as JSON."""

import json

from harness import CommandTest

TESTS = """code: |
  .one LDA #1 : RTS
tests:
  is one:
    call: one
    expect: {A: 1}
  is one too many:
    call: one
    expect: {A: 0}
"""


class TestReports(CommandTest):
    def objects(self, *flags, status=0):
        self.write("a.test.yaml", TESTS)
        out = self.adder("test", "--json", *flags, status=status).out
        return [json.loads(line) for line in out.splitlines()]

    def test_a_list_runs_nothing(self):
        self.assertEqual(
            self.objects("--list", "--only", "many"),
            [{"file": "a.test.yaml", "name": "is one too many", "line": 7}],
        )
        listed = self.adder("test", "--list").out
        self.assertEqual(listed, "a.test.yaml: is one\na.test.yaml: is one too many\n")

    def test_results(self):
        passed, failed = self.objects(status=1)
        self.assertEqual((passed["passed"], failed["passed"]), (True, False))
        self.assertRegex(failed["report"], r"^a.test.yaml:9:\d+: error: A: expected 0")

    def test_a_name_must_match_whole(self):
        self.assertEqual([each["line"] for each in self.objects("--named", "is one")], [4])
        self.assertIn("no test is named", self.adder("test", "--named", "is", status=1).err)
