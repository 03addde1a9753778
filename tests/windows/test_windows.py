"""What only Windows has, and that both programs make the same files. `run` sets the scene."""

import os
import pty
import select
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

from harness import ADDER, ROOT
from lsp_harness import ServerTest
from project_harness import ProjectTest, saving

BUILD = Path(os.environ["WINDOWS_BUILD"])
WINE = os.environ["WINE"]
NATIVE = str(ROOT / "build/adder")
CHECK = "if errorlevel 1 exit /b 1"
GAME = saving("Game", "RTS")


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and ".adder" not in path.parts}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class SameBytes(ProjectTest):
    def both(self, *arguments):
        """What each program prints."""
        environment = {**os.environ, "SOURCE_DATE_EPOCH": "1735516800"}
        return [subprocess.run([program, *arguments], cwd=self.folder, env=environment,
                               capture_output=True, check=True).stdout.splitlines()
                for program in (NATIVE, ADDER)]

    def test_every_sample(self):
        made = []
        for name, program in ("native", NATIVE), ("windows", ADDER):
            shutil.copytree(ROOT / "samples", self.folder / name,
                            ignore=shutil.ignore_patterns("out", ".adder"))
            for project in (self.folder / name).glob("*/adder.yaml"):
                subprocess.run([program, "build", "--all-variants"], cwd=project.parent,
                               capture_output=True, check=True)
            made.append(files_in(self.folder / name))
        self.assertTrue(any(name.endswith(".ssd") for name in made[0]))
        self.assertEqual([name for name in {*made[0], *made[1]}
                          if made[0].get(name) != made[1].get(name)], [])

    def test_arithmetic_and_its_printing(self):
        self.write("m.6502", """
            FOR i, 0, 1023
                a = i * PI / 256
                PRINT INT(SIN(a) * 32767), INT(COS(a) * 128 + 128), STR$(SIN(a)), TAN(a), RND(1000)
                PRINT INT(2 ^ (i / 12) / 2 ^ INT(i / 12) * 65536), 1.5 ^ -i
                PRINT INT(ATN(i / 64) * 65536), INT(ASN(i / 1024) * 65536), INT(ACS(i / 1024) * 999)
                PRINT LN(i + 1), EXP(i / 100), RND(1), STR$(1 / (i + 1) ^ 3), VAL(STR$(i / 7))
            NEXT
            FOR i, 0, 15 : PRINT INT(LOG(10 ^ i)), INT(LN(2 ^ i) / LN(2)), 3 ^ i, -i * 1E10 : NEXT
            PRINT SIN(1E22), INT(2 * SIN(PI / 6)), INT(2 * COS(PI / 3)), INT(1000 ^ (1 / 3))
            PRINT TIME$, TIME$("%F %T %D %R %e %c|%x %X %r %j %U %W %V %G %u %C %y %-d %^a %h %%")
        """)
        self.assertEqual(*self.both("m.6502"))

    def test_standard_streams_carry_any_bytes(self):
        self.write("m.6502", "FOR i, 0, 255 : EQUB i : NEXT")
        self.assertEqual(self.adder("m.6502", "-").stdout, bytes(range(256)))


class Paths(ProjectTest):
    def test_every_way_of_writing_one(self):
        deep = "/".join(["\u0416\u6f22 é\U0001F40D" * 8] * 8)
        self.write(f"{deep}/m.asm", 'INCBIN "data\\b.bin"')
        self.write(f"{deep}/data/b.bin", "b")
        full = windows_path(self.folder / deep)
        shared = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server")
        shared.mkdir(parents=True, exist_ok=True)
        (shared / self.folder.name).symlink_to(self.folder)
        self.addCleanup((shared / self.folder.name).unlink)
        network = "\\".join(["\\\\server", self.folder.name, *deep.split("/")])
        for i, folder in enumerate([deep, deep.replace("/", "\\"), full, full.replace("\\", "/"),
                                    "\\\\?\\" + full, full[2:], network]):
            with self.subTest(folder[:20]):
                done = self.adder(f"{folder}\\m.asm", f"{folder}\\{i}.bin")
                self.assertEqual((done.err, self.read(f"{deep}/{i}.bin")), ("", b"b"))
        self.write(f"{deep}/adder.yaml", "targets: {g: {source: m.asm, output: out\\a\\g.bin}}")
        self.assertEqual((self.build("-C", network), self.build("-C", full)), (["g"], []))
        self.assertEqual(self.read(f"{deep}/out/a/g.bin"), b"b")

    def test_names_that_differ_in_case_are_one_file(self):
        self.write("game", GAME)
        self.assertIn("own inputs", self.adder("game", "GAME", status=1).err)
        self.assertIn("same file", self.adder("game", "é.ssd", "--map", "É.SSD", status=1).err)
        self.project("targets: {a: {source: game, output: o}, b: {source: game, output: O}}")
        self.assertIn("both write", self.adder("build", status=1).err)
        self.assertEqual(sorted(os.listdir(self.folder)), ["adder.yaml", "game"])
        self.project("targets: {a: {source: game, output: out/}}")
        for name in "Game", "GAME":
            self.write("game", saving(name, "RTS"))
            self.build()
        self.assertIn(b"\x60", files_in(self.folder / "out").values())

    def test_names_from_a_disc_that_windows_cannot_have(self):
        self.write("m.asm", "EQUB 7\n" + "".join(
            f'SAVE "{name}", 0, 1\n' for name in ["CON", "A:B", "..", "nul.x", "C:/x", "a\\b"]))
        self.adder("m.asm", "t.uef")
        self.adder("disk", "extract", "t.uef", "out")
        self.assertEqual(list(files_in(self.folder / "out").values()).count(b"\7"), 6)
        self.adder("m.asm", "o.bin:hidden", status=1)

    def test_a_disc_that_an_emulator_holds(self):
        self.write("m.asm", GAME)
        self.write("g.ssd", "old")
        with subprocess.Popen([WINE, BUILD / "helper.exe", "hold", "g.ssd"], cwd=self.folder,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as emulator:
            emulator.stdout.readline()
            self.assertIn("has it open", self.adder("m.asm", "g.uef", "g.ssd", status=1).err)
        self.assertEqual(files_in(self.folder), {"m.asm": GAME.encode(), "g.ssd": b"old"})
        self.adder("m.asm", "g.ssd")


class Steps(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "helper.exe", self.folder)

    def shown(self, program, arguments):
        listed = ", ".join("'" + each.replace("'", "''") + "'" for each in program + arguments)
        self.project(f"targets: {{s: {{run: [{listed}], stdout: shown}}}}")
        self.build()
        return self.read("shown").decode().split("\0")[:-1]

    def test_arguments_arrive_as_they_were_written(self):
        arguments = ["", "a b", 'a"b', "a\\", "a b\\", 'a\\"b', "*.exe", "%PATH%", "\u6f22\té"]
        self.assertEqual(self.shown(["helper", "show"], arguments), arguments)

    def test_a_bat_file_cannot_be_made_to_run_its_arguments(self):
        self.write("my tools/pass.bat", "@helper.exe show %*\r\n")
        arguments = ["plain", "", "a b\\", "a&echo>made", "x|echo>made", "(a)^b;c=d,e", "!OS!",
                     '"&echo>made&"', 'a"&echo>made']
        self.assertEqual(self.shown(["my tools/pass"], arguments), arguments)
        self.assertFalse(self.exists("made"))
        for argument in "a\\necho>made", "%OS%":
            self.project(f'targets: {{s: {{run: [my tools/pass.bat, "{argument}"]}}}}')
            self.assertIn("cannot safely", self.adder("build", status=1).err)

    def test_steps_and_targets_in_parallel(self):
        self.write("m.asm", 'INCBIN "s0" : INCBIN "s5"')
        self.project("targets:\n  g: {source: m.asm, output: g.bin}\n" + "".join(
            f"  s{i}: {{run: [helper.exe, show, {i}], inputs: helper.exe, stdout: s{i}}}\n"
            for i in range(6)))
        self.assertEqual((self.build("-j4")[-1], self.build()), ("g", []))
        self.assertEqual(self.read("g.bin"), b"0\x005\0")
        self.project("targets: {s: {run: [cmd, /c, exit, 3]}}")
        self.assertIn("status 3", self.adder("build", status=1).err)

    def test_a_step_ends_with_adder_and_its_output_is_put_back(self):
        self.write("slow.bat", "@echo half>o\r\n@helper.exe linger alive\r\n")
        self.project("targets: {s: {run: [slow.bat], outputs: o}}")
        for number in signal.SIGINT, signal.SIGKILL:
            self.write("o", "old")
            build = self.start("build")
            self.until(lambda: self.exists("alive"))
            build.send_signal(number)
            build.wait()
            self.until(lambda: not self.exists("alive"))
            if number == signal.SIGINT:
                self.assertEqual(self.read("o"), b"old")

    def test_watching(self):
        self.write("m.asm", "EQUB 1")
        self.project("targets: {g: {source: m.asm, output: g.bin}}")
        self.start("build", "--watch")
        self.until(lambda: b"Watching" in self.read("log"))
        self.write("m.asm", "EQUB 2")
        self.until(lambda: self.read("g.bin") == b"\2")


class Console(ProjectTest):
    def open(self, *arguments):
        self.terminal, theirs = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        process = subprocess.Popen(["setsid", "--ctty", "--wait", ADDER, *arguments],
                                   cwd=self.folder, stdin=theirs, stdout=theirs, stderr=theirs)
        self.addCleanup(self.kill, process)
        self.addCleanup(os.close, theirs)
        self.seen = b""
        return process

    def sees(self, text):
        while select.select([self.terminal], [], [], 0)[0]:
            self.seen += os.read(self.terminal, 65536)
        return text.encode() in self.seen.replace(b"\r\r\n", b"")  # Wine wraps anywhere

    def test_a_game_takes_keys(self):
        self.write("g.8o", ": main v3 := key :breakpoint pressed loop again")
        game = self.open("run", "g.8o", "--record", "keys.txt")
        self.until(lambda: self.sees("quits"))
        os.write(self.terminal, b"w")
        self.until(lambda: self.sees("Paused"))
        os.write(self.terminal, b"\033")
        self.until(lambda: self.sees("") and game.poll() is not None)
        self.assertRegex(self.read("keys.txt"), rb"(?m)^\d+\W+5")


class Editors(ServerTest):
    def test_a_uri_comes_back_as_it_was_sent(self):
        self.write("é b/part.6502", ".target RTS")
        self.write("é b/m.6502", 'INCLUDE "PART.6502"\nJMP target')
        client = self.start()
        usual = client.uri
        client.uri = lambda name: usual(name).replace("///Z:", "///z%3A")
        client.open("é b/part.6502")
        self.assertEqual(client.open("é b/m.6502"), [])
        found = self.ask("definition", "JMP ‸target", "é b/m.6502")
        self.assertEqual([each["uri"] for each in found], [client.uri("é b/part.6502")])


class Package(ProjectTest):
    def test_from_a_bat_file_in_an_awkward_folder(self):
        home = self.folder / "Programmes & jeux d'été"
        with zipfile.ZipFile(next(BUILD.glob("adder-*.zip"))) as package:
            package.extractall(home)
        unpacked = next(home.iterdir())
        for name in "README.md", "LICENSE", "docs/projects.md", "licences/libpng.txt":
            self.assertTrue((unpacked / name).exists(), name)
        (unpacked / "first.test.yaml").write_text(
            "code: '.two LDA #2 : RTS'\ntests: {gives two: {call: two, expect: {A: 2}}}\n")
        (unpacked / "go.bat").write_text("".join(f"{line}\r\n{CHECK}\r\n" for line in [
            '"%~dp0adder" init chip8 game', "cd game", '"%~dp0adder" build',
            '"%~dp0adder" test ..\\first.test.yaml',
            '"%~dp0adder" run --frames 30 --screenshot screen.png']))
        done = subprocess.run([WINE, "cmd", "/c", "go.bat"], cwd=unpacked, capture_output=True,
                              stdin=subprocess.DEVNULL, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn(b"1 passed", done.stdout)
        self.assertLessEqual({"out/game.ch8", "screen.png"}, set(files_in(unpacked / "game")))
