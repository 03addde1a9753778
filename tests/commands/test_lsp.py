"""The language server: the protocol, finding programs, and diagnostics."""

import json
import os

from lsp_harness import FADING, ServerTest, covered, edited, frame

PROJECT = """version: 1
targets:
  prepare:
    run: [touch, ran]
    outputs: [ran]
  game:
    source: src/main.asm
    output: out/game.ssd
    define: {LIVES: 3}
    variants:
      easy: {define: {SPEED: 1}}
      hard: {define: {SPEED: 999}}
"""
MAIN = 'ORG &1900\n.start\nINCLUDE "src/part.asm"\nSAVE "GAME", start, P%\n'
PART = "LDA #LIVES\nLDX #SPEED\nJMP start\n"


class Diagnostics(ServerTest):
    def test_an_error_comes_with_its_notes_and_its_fix_mends_it(self):
        text = 'ORG &1900\r\n.start\r\nPRINT "\U0001F40D£" : JMP strat\r\n'
        (error,) = self.serve("a.asm", text)
        self.assertEqual((error["severity"], error["code"]), (1, "undefined"))
        self.assertEqual(error["range"]["start"], {"line": 2, "character": 18})
        self.assertIn("did you mean 'start'", error["message"])
        related = [note["location"] for note in error["relatedInformation"]]
        self.assertEqual(self.places(related), ["a.asm:2:1"])
        (action,) = self.ask("codeAction", range=error["range"], context={"diagnostics": [error]})
        mended = edited(text, action["edit"]["changes"][self.client.uri("a.asm")])
        self.assertEqual(mended, text.replace("strat", "start"))
        self.assertEqual(self.client.edit("a.asm", "strat", "start"), [])
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_fault_in_the_library_is_shown_at_its_call(self):
        text = 'INCLUDE "adder/pages"\nSAME_PAGE "a", 1\n'
        errors = self.serve("a.asm", text)
        self.assertEqual({covered(text, e["range"]) for e in errors}, {'SAME_PAGE "a", 1'})

    def test_arms_not_taken_are_faded(self):
        for name, text in [
            ("a.asm", "IF 0\n  BRK\nELIF 1\n  NOP\nENDIF\nFOR i,0,1 : IF i : NOP : ENDIF : NEXT\n"),
            ("b.8o", ": main\n:if DEBUG\n  BRK\n:else\n  clear\n:end\n"),
            ("c.8o", ": main\n@if(1) clear @else BRK @end : BRK ;\n"),
        ]:
            with self.subTest(name):
                (hint,) = self.serve(name, text, capabilities=FADING)
                self.assertEqual((hint["severity"], hint["tags"]), (4, [1]))
                self.assertEqual(covered(text, hint["range"]), "BRK")


class Programs(ServerTest):
    def project(self):
        self.write("adder.yaml", PROJECT)
        self.write("src/main.asm", MAIN)
        self.write("src/part.asm", PART)

    def test_an_included_file_gets_its_targets_defines_and_variant(self):
        self.project()
        self.assertEqual(self.serve("src/part.asm", None), [])
        settings = {"settings": {"adder": {"variant": "hard"}}}
        self.client.notify("workspace/didChangeConfiguration", settings)
        (error,) = self.client.wait_for_diagnostics("src/part.asm")
        self.assertIn("999", error["message"])
        self.assertEqual(sorted(os.listdir(self.folder)), ["adder.yaml", "src"])

    def test_a_file_that_only_a_tests_code_includes_is_part_of_its_target(self):
        self.project()
        self.write("tests/again.asm", ".again JMP start\n")
        self.serve("src/main.asm", None)
        test = 'target: game\ncode: |\n  INCLUDE "tests/again.asm"\n  JMP start\ntests: {}\n'
        test = test.replace("\n", "\r\n")
        self.write("tests/a.test.yaml", test)
        self.assertEqual(self.client.open("tests/again.asm"), [])
        found = self.ask("definition", "JMP ‸start", name="tests/again.asm")
        self.assertEqual(self.places(found), ["src/main.asm:2:2"])
        changes = self.ask("rename", ".‸start", newName="go")["changes"]
        self.assertEqual(len(changes), 4)
        renamed = edited(test, changes[self.client.uri("tests/a.test.yaml")])
        self.assertEqual(renamed, test.replace("start", "go"))

    def test_an_unsaved_edit_breaks_another_file_until_it_is_closed(self):
        self.project()
        self.serve("src/main.asm", None)
        self.client.open("src/part.asm")
        self.client.edit("src/main.asm", ".start", "begin = 1")
        self.ask("hover")
        self.assertEqual(len(self.client.diagnostics[self.client.uri("src/part.asm")]), 1)
        closed = {"textDocument": {"uri": self.client.uri("src/main.asm")}}
        self.client.notify("textDocument/didClose", closed)
        self.assertEqual(self.client.wait_for_diagnostics("src/part.asm"), [])

    def test_a_broken_project_file_is_reported_and_its_last_good_state_kept(self):
        self.project()
        self.serve("src/part.asm", None)
        self.write("adder.yaml", PROJECT.replace("source:", "sorce:"))
        errors = self.client.wait_for_diagnostics("adder.yaml")
        self.assertIn("sorce", errors[0]["message"])
        self.assertIn("&03", self.ask("hover", "LI‸VES")["contents"]["value"])

    def test_without_a_project_the_includes_lead_to_the_program(self):
        self.write("src/top.asm", 'LIVES = 3 : SPEED = 1\nINCLUDE "src/main.asm"\n')
        self.write("src/main.asm", MAIN)
        self.write("src/part.asm", PART)
        self.write("other/main.asm", "NOP\n")
        self.assertEqual(self.serve("src/part.asm", None), [])
        self.assertEqual(self.places(self.ask("definition", "LI‸VES")), ["src/top.asm:1:1"])

    def test_a_file_joins_the_program_that_comes_to_include_it(self):
        self.assertEqual(len(self.serve("part.asm", "JMP start\n")), 1)
        self.client.open("main.asm", ".start NOP\n")
        self.client.edit("main.asm", "NOP", 'INCLUDE "part.asm"')
        self.assertEqual(self.places(self.ask("definition", "JMP ‸start")), ["main.asm:1:2"])
        self.assertEqual(self.client.diagnostics[self.client.uri("part.asm")], [])

    def test_a_changed_file_is_noticed_without_being_announced(self):
        self.write("level.csv", "1,2\n")
        self.assertEqual(self.serve("a.asm", 'EQUB @csv("level.csv")\n'), [])
        for _ in range(3):  # by now the generator's result is being used again
            self.assertEqual(self.client.edit("a.asm", "EQUB", " EQUB"), [])
        self.write("level.csv", "1,2000\n")
        (error,) = self.client.wait_for_diagnostics("a.asm")
        self.assertIn("2000", error["message"])

    def test_odd_paths_and_text_that_was_never_saved(self):
        self.write("my game £/b.asm", ".there RTS\n")
        self.assertEqual(self.serve("my game £/a.asm", '\ufeffJMP there\nINCLUDE "b.asm"\n'), [])
        self.assertEqual(self.places(self.ask("definition", "JMP ‸there")), ["my game £/b.asm:1:2"])
        item = {
            "uri": "untitled:Untitled-1",
            "languageId": "octo",
            "version": 1,
            "text": ": main x",
        }
        self.client.notify("textDocument/didOpen", {"textDocument": item})
        self.ask("hover")
        self.assertIn("'x' is not defined", self.client.diagnostics[item["uri"]][0]["message"])


class Protocol(ServerTest):
    def test_bad_messages_get_errors_and_the_server_goes_on(self):
        self.serve("a.asm", "NOP\n")
        hover = {"id": 1, "method": "textDocument/hover"}
        document = {"textDocument": {"uri": self.client.uri("a.asm")}}
        for sent, code in [
            (frame(b'{"id": 1,'), -32700),
            (frame(b"[" * 100000), -32700),
            (frame(b" " * (64 * 2**20 + 1)), -32700),
            (b"Content-Length: many\r\n\r\n", -32700),
            ({"id": 1}, -32600),
            ({"id": {}, "method": "shutdown"}, -32600),
            ({"id": 1, "method": "initialize"}, -32600),
            ({"id": "x", "method": "textDocument/nothing"}, -32601),
            (hover, -32602),
            ({**hover, "params": {**document, "position": {"line": -1, "character": 0}}}, -32602),
        ]:
            self.client.send_bytes(
                sent if isinstance(sent, bytes) else frame(json.dumps(sent).encode())
            )
            self.assertEqual(self.client.receive()["error"]["code"], code)
        self.assertIn("Do nothing", self.ask("hover")["contents"]["value"])

    def test_a_newer_edit_cuts_runaway_source_short(self):
        self.serve("a.asm", "FOR i, 1, 2 : x = i+i+i+i+i+i+i+i+i+i+i+i+i+i+i+i : NEXT\n")
        text = self.client.texts["a.asm"]
        at = text.index("2")
        messages = [
            {
                "method": "textDocument/didChange",
                "params": self.client.change("a.asm", at, at + 1, "1E9"),
            },
            {"id": "old", "method": "textDocument/hover", "params": self.client.place("a.asm", 0)},
            {
                "method": "textDocument/didChange",
                "params": self.client.change("a.asm", at, at + 3, "2"),
            },
        ]
        self.client.send_bytes(b"".join(frame(json.dumps(each).encode()) for each in messages))
        self.assertEqual(self.client.receive()["error"]["code"], -32801)
        self.assertEqual(self.client.wait_for_diagnostics("a.asm"), [])

    def test_endless_recursion_is_an_error(self):
        (error,) = self.serve("a.asm", "MACRO m : m : ENDMACRO\nm\n")
        self.assertEqual(error["code"], "limit")
        self.assertEqual(self.places(self.ask("definition", "\n‸m")), ["a.asm:1:7"])

    def test_a_cancelled_request_is_not_worked_on(self):
        self.serve("a.asm", "NOP\n")
        messages = [
            {"id": 70, "method": "textDocument/hover", "params": self.client.place("a.asm", 0)},
            {"method": "$/cancelRequest", "params": {"id": 70}},
        ]
        self.client.send_bytes(b"".join(frame(json.dumps(each).encode()) for each in messages))
        self.assertEqual(self.client.receive()["error"]["code"], -32800)
