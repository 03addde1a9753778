"""What `cmake --install` puts in place, used from there; and dependency files."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import ADDER, ROOT
from project_harness import ProjectTest, saving

COMMANDS = re.findall(r'\{"(\w+)", command_', (ROOT / "cli/main.c").read_text())


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def flags_by_command():
    actions = re.findall(r"(?m)^  ([a-z]+)", output_of(ADDER, "disk", "--help"))
    found = {}
    for command in ["", *COMMANDS, *(f"disk {action}" for action in actions)]:
        rows = re.findall(r"(?m)^  ((?:-\S+ )+)", output_of(ADDER, *command.split(), "--help"))
        found[command] = set(" ".join(rows).replace(",", "").split())
    return found


class Installed(ProjectTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        output_of("cmake", "--install", Path(ADDER).parent, "--prefix", f"{scratch.name}/first")
        cls.prefix = Path(scratch.name, "first").rename(Path(scratch.name, "moved here"))
        cls.env = {**os.environ, "HOME": scratch.name,
                   "PATH": f"{cls.prefix}/bin:{os.environ['PATH']}"}
        cls.flags = flags_by_command()

    def use(self, *command):
        return output_of(*command, cwd=self.folder, env=self.env)

    def test_the_program_needs_nothing_beside_it(self):
        for machine, output in (("bbc", "ssd"), ("xochip", "html")):
            self.use("adder", "init", machine, machine)
            self.use("adder", "build", "-C", machine)
            self.assertTrue(self.exists(f"{machine}/out/game.{output}"))

    def test_the_man_page_names_every_flag(self):
        page = (self.prefix / "share/man/man1/adder.1").read_text().replace("\\-", "-")
        sections = dict(re.findall(r"(?s)\.SS adder ?([^\n]*)\n(.*?)(?=\n\.S[SH] )", page))
        self.assertIn("--explain", self.flags["build"])
        for command, flags in self.flags.items():
            words = set(re.sub(r"\\f.|\\&|,", " ", sections[command]).split())
            self.assertLessEqual(flags, words, command)

    def check_completion(self, complete):
        self.project("targets: {game: {source: a.asm, variants: {xo: , vip: }}}")
        for command, flags in self.flags.items():
            self.assertLessEqual(flags, complete(f"adder {command} -"), command)
        self.assertLessEqual(set(COMMANDS), complete("adder "))
        self.assertLessEqual({"bbc", "chip8", "xochip"}, complete("adder init "))
        self.assertEqual({"game", "game:xo", "game:vip"}, complete("adder build "))
        self.assertEqual({"xo", "vip"}, complete("adder build --variant "))

    def test_bash_completion(self):
        script = shlex.quote(f"{self.prefix}/share/bash-completion/completions/adder")
        self.check_completion(lambda line: set(self.use(
            "bash", "-c", f'. {script}; COMP_LINE=$0 COMP_POINT=${{#0}} _adder; '
                          'echo "${COMPREPLY[@]}"', line).split()))

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish_completion(self):
        script = shlex.quote(f"{self.prefix}/share/fish/vendor_completions.d/adder.fish")
        self.check_completion(lambda line: set(re.findall(r"(?m)^\S+", self.use(
            "fish", "--no-config", "-c", f"source {script}; complete -C '{line}'"))))

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_completion(self):
        # Real completion needs a terminal, so its three ways of offering words only print them.
        driver = """
            compadd() { if [[ $1 == -a ]]; then print -l -- ${(P)2}; else print -l -- ${@:#--}; fi }
            _describe() { print -l -- ${${(P)2}%%:*} }
            _files() { }
            fpath=($2); autoload _adder
            words=(${=1}); [[ $1 == *' ' ]] && words+=('')
            CURRENT=$#words PREFIX=$words[-1]; _adder"""
        self.check_completion(lambda line: set(self.use(
            "zsh", "-fc", driver, "zsh", line, self.prefix / "share/zsh/site-functions").split()))

    def test_the_cmake_package(self):
        self.write("my game/CMakeLists.txt", """
cmake_minimum_required(VERSION 3.20)
project(game NONE)
find_package(adder 0.1 REQUIRED)
adder_add_target(game SOURCE main.6502 OUTPUTS out/game.ssd out/game.uef DEFINES N=65
                 STRINGS "WHO=a frog" INCLUDE_DIRECTORIES lib OPTIONS -title POND)
""")
        self.write("my game/main.6502",
                   saving("Game", 'EQUS N, WHO\nINCLUDE "part.6502"\nINCBIN "a word"'))
        self.write("my game/lib/part.6502", 'EQUS " says "')
        for generator, program in (("Unix Makefiles", "make"), ("Ninja", "ninja")):
            if not shutil.which(program):
                continue
            self.use("cmake", "-S", "my game", "-B", program, "-G", generator)
            for word in (b"hello", b"croak"):
                self.write_later("my game/a word", word, than=f"{program}/out/game.ssd")
                self.assertIn("Assembling game", self.use("cmake", "--build", program))
                self.assertIn(b"Aa frog says " + word, self.read(f"{program}/out/game.ssd"))
                self.assertNotIn("Assembling", self.use("cmake", "--build", program))
        self.assertTrue(self.read("make/out/game.ssd").startswith(b"POND"))


class DependencyFile(ProjectTest):
    def test_make_follows_it(self):
        self.write("Makefile",
                   f"game.ch8: game.8o\n\t'{ADDER}' $< $@ -MF game.d\n-include game.d\n")
        self.write("game.8o", ': main @file("a $#:.bin")')
        for byte in (b"1", b"2"):
            self.write_later("a $#:.bin", byte, than="game.ch8")
            output_of("make", cwd=self.folder)
            self.assertEqual(self.read("game.ch8"), byte)
            output_of("make", "--question", cwd=self.folder)
        (self.folder / "a $#:.bin").unlink()
        self.write("game.8o", ": main 51")
        output_of("make", cwd=self.folder)
        self.assertEqual(self.read("game.d"), b"game.ch8: \\\n  game.8o\n\ngame.8o:\n")


class Editors(unittest.TestCase):
    def patterns(self, language):
        kate = ElementTree.parse(ROOT / f"editors/kate/{language}.xml")
        grammar = json.loads((ROOT / f"editors/vscode/{language}.tmLanguage.json").read_text())
        textmate = [rule.get("match") or rule.get("begin")
                    for context in grammar["repository"].values() for rule in context["patterns"]]
        patterns = [rule.get("String") for rule in kate.iter("RegExpr")]
        self.assertEqual(patterns, [pattern for pattern in textmate if pattern])
        return patterns

    def test_both_editors_know_every_mnemonic(self):
        table = (ROOT / "backends/mos6502/opcodes.h").read_text()
        rule = next(pattern for pattern in self.patterns("beebasm") if "LDA" in pattern)
        mnemonics = re.findall(r"X\(([A-Z]{3})\)", table)
        self.assertGreater(len(mnemonics), 56)
        for mnemonic in mnemonics:
            self.assertRegex(mnemonic.lower(), rule)

    def test_both_editors_know_functions_and_blocks(self):
        for language in ("beebasm", "octo"):
            rules = [pattern for pattern in self.patterns(language) if "@[" not in pattern]
            for word in ("@def f(", "@for(", "@if(", "@elif(", "@each(", "@else", "@end"):
                found = [re.match(rule, word) for rule in rules if re.search("@[(e]", rule)]
                self.assertTrue(any(found), f"{language} {word}")

    def test_both_editors_know_generator_calls(self):
        for language in ("beebasm", "octo"):
            rules = [pattern for pattern in self.patterns(language) if "@[" in pattern]
            self.assertRegex('EQUB @image("a.png")', rules[0])
