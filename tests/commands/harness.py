"""Runs the built program in a scratch folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ADDER = str(Path(os.environ.get("ADDER", ROOT / "build" / "adder")).resolve())


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def adder(self, *arguments, status=0, cwd=".", env=None):
        """Runs adder and checks its exit status. The result's `out` and `err` are text."""
        done = subprocess.run(
            [ADDER, *map(str, arguments)],
            cwd=self.folder / cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
            check=False,
        )
        done.out = done.stdout.decode(errors="replace")
        done.err = done.stderr.decode(errors="replace")
        self.assertNotRegex(done.err, "Sanitizer|runtime error:")
        self.assertEqual(done.returncode, status, done.out[-2000:] + done.err[-4000:])
        return done
