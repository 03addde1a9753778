"""Everything in tests/released still works. Its README says what is promised."""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ADDER, ROOT, CommandTest

RELEASED = ROOT / "tests" / "released"
LARGEST_PLAIN_FILE = 16384
FOR_PEOPLE = {".lst", ".map", ".svg", ".html", ".png"}
CHECKED_BY_ASSEMBLING = {".gif", ".8o"}
# For each file that the release got wrong, a function from what it wrote to what is right.
CORRECTED = {
    # b-em drops the character before the '='.
    "game.sym": lambda old: old.replace(b"=", b" = "),
    # Ninja refuses reports as targets.
    "game.d": lambda old: re.sub(rb" out/game[^ :]+", b"", old),
    "disc.d": lambda old: re.sub(rb" out/disc.labels[^:]+", b"", old),
}
# Where ZX02 streams lie. Of two equally short ways to pack one, another may be chosen.
PACKED = {"generators.bin": (2473, 2873)}


def unpack_zx02(file, at, end):
    """What the streams between two offsets hold."""
    def byte():
        nonlocal at
        at += 1
        return file[at - 1]

    def bit():
        if not bits:
            bits.extend(int(digit) for digit in f"{byte():08b}")
        return bits.pop(0)

    def count():
        value = 1
        while bit():
            value = 2 * value + bit()
        return value

    out = bytearray()
    while at < end:
        bits, offset, kind = [], 1, "literals"
        while kind != "new" or (high := count()) < 256:
            if kind == "new":
                low = byte()
                offset = (high - 1) * 128 + low // 2 + 1
                bits.insert(0, low % 2)
            for _ in range(count() % 256 + 1 if kind == "new" else count()):
                out.append(byte() if kind == "literals" else out[-offset])
            kind = "new" if bit() else "repeat" if kind == "literals" else "literals"
    return bytes(out)


def files_below(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def run_commands(folder):
    """Returns what went wrong, if anything did."""
    for line in (RELEASED / "commands.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        words = shlex.split(line)
        status = int(words[0] == "!")
        stream, kept = words[-2:] if words[-2:-1] in ([">"], ["2>"]) else (None, None)
        done = subprocess.run(
            [ADDER, *words[status:-2 if stream else None]], cwd=folder, stdin=subprocess.DEVNULL,
            env={**os.environ, "SOURCE_DATE_EPOCH": "1000000000"}, capture_output=True, timeout=300,
        )
        if done.returncode != status or b"Sanitizer" in done.stderr:
            return f"adder {line}\n{(done.stdout + done.stderr).decode(errors='replace')}"
        if stream:
            (folder / kept).write_bytes(done.stdout if stream == ">" else done.stderr)
    shutil.copytree(folder / "project/out", folder / "out/project")
    shutil.copy(folder / "project/SAVED", folder / "out/project")
    shutil.copy(folder / "project/.adder/state", folder / "out/project")
    return None


def record():
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(RELEASED / "given", Path(scratch, "given"))
        (folder / "out").mkdir()
        (folder / "stored").symlink_to("out")
        if failure := run_commands(folder):
            sys.exit(failure)
        shutil.rmtree(RELEASED / "made", ignore_errors=True)
        for name in files_below(folder / "out"):
            contents = (folder / "out" / name).read_bytes()
            path = RELEASED / "made" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if name.suffix in FOR_PEOPLE:
                path.write_bytes(b"")
            elif len(contents) > LARGEST_PLAIN_FILE:
                Path(f"{path}.gz").write_bytes(gzip.compress(contents, mtime=0))
            else:
                path.write_bytes(contents)


class Released(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED / "given", self.folder, dirs_exist_ok=True)
        for name in files_below(RELEASED / "made"):
            contents = (RELEASED / "made" / name).read_bytes()
            if name.suffix == ".gz":
                name, contents = name.with_suffix(""), gzip.decompress(contents)
            self.write("stored" / name, contents)

    def assert_only_gains_fields(self, old, new, where):
        if isinstance(old, dict):
            for key in old:
                self.assertIn(key, new, where)
                if key not in ("message", "notes"):
                    self.assert_only_gains_fields(old[key], new[key], f"{where}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), where)
            for index, pair in enumerate(zip(old, new)):
                self.assert_only_gains_fields(*pair, f"{where}[{index}]")
        else:
            self.assertEqual((type(old), old), (type(new), new), where)

    def compare(self, name):
        old, new = self.read("stored" / name), self.read("out" / name)
        if name.suffix in FOR_PEOPLE | CHECKED_BY_ASSEMBLING or name.name == "state":
            self.assertTrue(new)
        elif name.suffix == ".json":
            self.assert_only_gains_fields(json.loads(old), json.loads(new), name.name)
        elif name.suffix == ".jsonl":
            old, new = ([json.loads(line) for line in text.splitlines()] for text in (old, new))
            self.assert_only_gains_fields(old, new, name.name)
        elif name.name in PACKED:
            start, end = PACKED[name.name]
            self.assertEqual(*(file[:start] + unpack_zx02(file, start, end) + file[end:]
                               for file in (old, new)))
        elif name.name in CORRECTED:
            self.assertEqual(CORRECTED[name.name](old), new)
        else:
            self.assertEqual(old, new)

    def test_every_command_gives_what_it_gave(self):
        (self.folder / "out").mkdir()
        if failure := run_commands(self.folder):
            self.fail(failure)
        names = files_below(self.folder / "stored")
        self.assertGreater(len(names), 90)
        for name in names:
            with self.subTest(str(name)):
                self.compare(name)

    def test_the_build_state_is_understood(self):
        # Only the state knows that a target with no `output` made SAVED.
        self.write("project/SAVED", self.read("stored/project/SAVED"))
        self.assertNotIn("SAVED", self.adder("clean", "-n", cwd="project").out)
        self.write("project/.adder/state", self.read("stored/project/state"))
        self.assertIn("SAVED", self.adder("clean", "-n", cwd="project").out)
        built = self.adder("build", "--explain", cwd="project")
        self.assertNotIn("damaged", built.out + built.err)


if __name__ == "__main__" and sys.argv[1:] == ["record"]:
    record()
