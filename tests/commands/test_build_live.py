"""Builds that are watched, killed, or run side by side."""

import os
import pty
import signal
import subprocess

from harness import ADDER
from project_harness import ProjectTest

SLOW_STEP = """
import os, time
with open("middle.bin", "wb", buffering=0) as out:
    out.write(open("first.ch8", "rb").read())
    open("started", "w").close()
    while os.path.exists("hold"):
        time.sleep(0.01)
    out.write(b"!")
"""


class Interrupted(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("slow.py", SLOW_STEP)
        self.write("first.8o", ": main 65")
        self.write("last.8o", ': main @file("middle.bin")')
        self.project("""
targets:
  first: {source: first.8o, output: first.ch8}
  middle: {run: [PYTHON, slow.py], inputs: first.ch8, outputs: middle.bin}
  last: {source: last.8o, output: last.ch8}
""")
        self.build()
        self.write("first.8o", ": main 66")
        self.write("hold", "")
        (self.folder / "started").unlink()

    def start_and_hold(self):
        process = self.start("build")
        self.until(lambda: self.exists("started"))
        return process

    def assertRecovers(self):
        self.assertEqual((self.read("first.ch8"), self.read("last.ch8")), (b"B", b"A!"))
        (self.folder / "hold").unlink()
        self.assertEqual(self.build()[-2:], ["middle", "last"])
        self.assertEqual(self.read("last.ch8"), b"B!")
        self.assertEqual(list(self.folder.rglob("*.tmp")), [])

    def test_killed_outright(self):
        self.kill(self.start_and_hold())
        self.assertRecovers()

    def test_an_interrupt_puts_the_steps_output_back(self):
        self.kill(self.start_and_hold(), signal.SIGTERM)
        self.until(lambda: self.read("middle.bin") == b"A!")
        self.assertRecovers()

    def test_two_builds_take_turns(self):
        first = self.start_and_hold()
        second = self.start("build", log="second")
        self.until(lambda: b"waiting for another build" in self.read("second"))
        (self.folder / "hold").unlink()
        self.assertEqual((first.wait(), second.wait()), (0, 0))
        self.assertEqual(self.read("second").count(b"up to date"), 3)

    def test_a_terminal_shows_progress(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = subprocess.Popen([ADDER, "build"], cwd=self.folder, stdout=theirs, stderr=theirs,
                                   env={**os.environ, "TERM": "xterm"}, start_new_session=True)
        self.addCleanup(self.kill, process)
        os.close(theirs)
        os.set_blocking(ours, False)
        shown = bytearray()
        with open(ours, "rb", buffering=0, closefd=False) as terminal:
            self.until(lambda: shown.extend(terminal.read() or b"") or b"[1/3] middle" in shown)


class Watching(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("game.8o", ': main :byte N @file("data")')
        self.write("data", "a")
        self.write("show.py", "import os, sys, time\n"
                              "print(os.getpid(), open(sys.argv[1]).read(), file=open('seen', 'a'),"
                              " flush=True)\ntime.sleep(float(sys.argv[2]))")
        self.set_project(48, 600)

    def set_project(self, number, seconds):
        self.project(f"targets:\n  game:\n    source: game.8o\n    output: game.ch8\n"
                     f"    define: {{N: {number}}}\n"
                     f"    emulator: [PYTHON, show.py, $(output), {seconds}]\n")

    def shown(self, contents):
        """Waits for the emulator to be started on these contents, and gives its process."""
        self.until(lambda: self.exists("seen") and self.read("seen").endswith(contents + b"\n"))
        return int(self.read("seen").split()[-2])

    def test_it_follows_edits_and_survives_errors(self):
        watcher = self.start("build", "--watch", "--emulator")
        first = self.shown(b"0a")
        self.write("data.new", "b").rename(self.folder / "data")
        self.shown(b"0b")
        self.assertRaises(ProcessLookupError, os.kill, first, 0)
        (self.folder / "data").unlink()
        self.until(lambda: b"FAILED" in self.read("log"))
        self.write("data", "c")
        self.shown(b"0c")
        self.project("targets: [")
        self.until(lambda: b"not YAML" in self.read("log"))
        self.set_project(49, 600)
        self.shown(b"1c")
        self.assertIsNone(watcher.poll())

    def test_a_program_after_one_build(self):
        self.set_project(48, 0)
        self.build("--emulator")
        self.shown(b"0a")
        self.build("--then", "echo", "--explain", "done")
        self.assertTrue(self.last.out.endswith("\n--explain done\n"))
        self.build("--then", "false", status=1)
        self.write("game.8o", "broken")
        self.build("--then", "echo", "done", status=1)
        self.assertNotIn("done", self.last.out)
