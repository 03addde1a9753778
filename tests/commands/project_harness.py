"""What the tests of projects share."""

import os
import re
import signal
import subprocess
import sys
import time

from generating import GREY, png
from harness import ADDER, CommandTest


def picture(*pixels):
    """A one-row greyscale PNG."""
    return png([[(pixel,) for pixel in pixels]], GREY)


def saving(name, body):
    """A BeebAsm program that saves what `body` makes."""
    return f'ORG &2000\n.start\n{body}\nSAVE "{name}", start, P%\n'


class ProjectTest(CommandTest):
    def project(self, text):
        self.write("adder.yaml", text.replace("PYTHON", f"'{sys.executable}'"))

    def build(self, *arguments, **options):
        """Runs `adder build`, and gives the targets that it made, in order."""
        self.last = self.adder("build", *arguments, **options)
        return re.findall(r"(?m)^(\S+) (?:.* )? [\d.]+ m?s$", self.last.out)

    def exists(self, name):
        return (self.folder / name).exists()

    def start(self, *arguments, log="log"):
        """Starts adder in a process group of its own, with all that it prints going to `log`."""
        with open(self.folder / log, "wb") as file:
            process = subprocess.Popen([ADDER, *arguments], cwd=self.folder, stdout=file,
                                       stderr=file, stdin=subprocess.DEVNULL,
                                       start_new_session=True)
        self.addCleanup(self.kill, process)
        return process

    def kill(self, process, number=signal.SIGKILL):
        if process.poll() is None:
            os.killpg(process.pid, number)
        process.wait()

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.01)

    def write_later(self, name, contents, than):
        """Writes a file so that Make, which goes by times, sees it as newer than another."""
        old = (self.folder / than).stat().st_mtime_ns if self.exists(than) else 0
        self.until(lambda: self.write(name, contents).stat().st_mtime_ns > old)
