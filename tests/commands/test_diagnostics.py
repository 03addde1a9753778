"""The full text of each kind of diagnostic.

In tests/diagnostics/, `=== title` starts a case's source; `--- NAME` starts another file,
`--- flags ...` gives flags, and `--- says` starts all that adder must print.
"""

import json
import os
import pty
import re
import subprocess

from harness import ADDER, ROOT, CommandTest


def cases(path, main):
    for case in re.split(r"^=== ", path.read_text(), flags=re.M)[1:]:
        title, *lines = case.splitlines(keepends=True)
        sections, flags, name = {}, [], main
        for line in lines:
            if line.startswith("--- flags "):
                flags = line.split()[2:]
            elif line.startswith("--- "):
                name = line[4:].strip()
            else:
                sections[name] = sections.get(name, "") + line
        yield title.strip(), flags, sections


class Diagnostics(CommandTest):
    def check_all(self, name, main):
        found = list(cases(ROOT / "tests" / "diagnostics" / name, main))
        self.assertGreater(len(found), 0)
        for index, (title, flags, sections) in enumerate(found):
            with self.subTest(title):
                expected = sections.pop("says")
                for path, text in sections.items():
                    self.write(f"{name}{index}/{path}", text)
                fails = re.search(r': error: |"severity":"error"', expected) is not None
                done = self.adder(main, "out.bin", *flags, cwd=f"{name}{index}", status=int(fails))
                self.assertEqual(done.err, expected)

    def test_beebasm(self):
        self.check_all("beebasm.txt", "game.6502")

    def test_octo(self):
        self.check_all("octo.txt", "game.8o")

    def test_beebasm_form_of_call_leaves_out_the_column(self):
        self.write("a.6502", "\nLDA #256")
        self.assertRegex(self.adder("-i", "a.6502", status=1).err, r"^a\.6502:2: error: ")

    def test_errors_stop_at_the_cap(self):
        self.write("a.6502", "LDA #256\n" * 80)
        said = self.adder("a.6502", "--diagnostics=json", status=1).err
        messages = [json.loads(line) for line in said.splitlines()]
        self.assertEqual([each["line"] for each in messages[:-1]], list(range(1, 51)))
        self.assertIn("only the first 50", messages[-1]["message"])

    def test_json_gives_a_code_and_a_fix_that_mends_the_source(self):
        for name, source, code in [
            ("a.6502", ".start JMP strat : SAVE \"A\", 0, 3", "undefined"),
            ("a.6502", "EQBU 1 : SAVE \"A\", 0, 1", "undefined"),
            ("a.6502", "EQUB SQRR(4) : SAVE \"A\", 0, 1", "syntax"),
            ("a.6502", "EQUB @rnage(0, 4) : SAVE \"A\", 0, 1", "undefined"),
            ("a.6502", "EQUB @range(0, 4, stpe=2) : SAVE \"A\", 0, 1", "generator"),
            ("a.6502", 'INCLUDE "adder/pagse" : NOP : SAVE "A", 0, 1', "file"),
            ("a.8o", ":alias speed v1 : main sped += 1", "undefined"),
            ("a.8o", ": main claer", "undefined"),
        ]:
            with self.subTest(source):
                self.write(name, source)
                said = self.adder(name, "--diagnostics=json", "-o", "a.bin", status=1).err
                error = json.loads(said.splitlines()[0])
                self.assertEqual(error["code"], code)
                fix = error["fix"]
                start = fix["column"] - 1
                end = start + fix["length"]
                self.write(name, source[:start] + fix["replacement"] + source[end:])
                self.adder(name, "-o", "a.bin")

    def on_terminal(self, **environment):
        ours, theirs = pty.openpty()
        subprocess.run(
            [ADDER, "a.6502"],
            cwd=self.folder,
            stdout=theirs,
            stderr=theirs,
            env={"TERM": "xterm", **environment},
            check=False,
        )
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as terminal:
            return terminal.read(4096)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.write("a.6502", "LDA #256")
        self.assertIn(b"\x1b[1;31merror", self.on_terminal())
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))

    def test_source_text_cannot_control_the_terminal(self):
        self.write("a.6502", 'PRINT CHR$(27) + "[2J"\nERROR "\x1b[31m\x9b" \\ \x07')
        shown = self.on_terminal(NO_COLOR="1").decode()
        self.assertIn("␛[2J", shown)
        self.assertNotRegex(shown, "[\x1b\x07\x9b]")
