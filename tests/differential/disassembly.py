"""Checks the disassembler on real programs, which you name.

usage: disassembly.py ADDER [--beebasm PROGRAM] [--octo PROGRAM] FILE...

Each ROM, and each file of each disc or tape, must assemble back to the same bytes: in adder, and in
the original tools if they are given. Each source is assembled and its result disassembled, with and
without its symbols, to count how many of its instructions are found and how many are made up.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

IMAGES = {".ssd", ".dsd", ".adf", ".adl", ".uef"}
SOURCES = {".8o", ".6502", ".asm"}
INSTRUCTION = re.compile(r"^    \S.*? [#\\] ([0-9A-F]{3,4})(?::.*)?$|^      .*# (\w+)$", re.M)


def run(*command, cwd):
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, capture_output=True, check=False).returncode == 0


class Checker:
    def __init__(self, options, folder):
        self.options, self.folder, self.counts = options, folder, Counter()

    def adder(self, *arguments, cwd=None):
        return run(self.options.adder, *arguments, cwd=cwd or self.folder)

    def disassemble(self, path, *flags):
        source = self.folder / ("out.8o" if path.suffix == ".ch8" else "out.6502")
        source.unlink(missing_ok=True)
        return source if self.adder("disassemble", path, source, *flags) else None

    def round_trip(self, path, *flags):
        source = self.disassemble(path, *flags)
        back = self.folder / "back.ch8"
        tools = {"adder": [self.options.adder, source, "back.bin"]}
        if source and source.suffix == ".8o" and self.options.octo:
            tools["octo"] = [self.options.octo, source, back]
        elif source and source.suffix != ".8o" and self.options.beebasm:
            nameless = self.folder / "nameless.6502"
            nameless.write_text(re.sub(r'(?m)^SAVE ".*", ', "SAVE ", source.read_text()))
            tools["beebasm"] = [self.options.beebasm, "-i", nameless, "-o", back]
        for tool, command in tools.items():
            made = self.folder / command[-1]
            made.unlink(missing_ok=True)
            ran = source and run(*command, cwd=self.folder)
            same = ran and made.read_bytes() == path.read_bytes()
            self.counts[f"{tool}: {'same' if same else 'DIFFERENT'}"] += 1
            if not same:
                print(f"{tool} differs on {path}")
        return source

    def check_image(self, path):
        with tempfile.TemporaryDirectory() as files:
            self.counts["images"] += self.adder("disk", "extract", path, files)
            for sidecar in sorted(Path(files).rglob("*.inf")):
                file = sidecar.with_suffix("")
                if file.is_file() and 0 < file.stat().st_size <= 0x10000:
                    self.round_trip(file)

    def score(self, kind, program, instructions):
        for name, flags in [(kind, []), (f"{kind} with symbols", ["-s", "symbols.json"])]:
            source = self.round_trip(program, *flags)
            found = {int(a or b, 16) for a, b in INSTRUCTION.findall(source.read_text())}
            self.counts[f"{name}: true"] += len(instructions)
            self.counts[f"{name}: found"] += len(found & instructions)
            self.counts[f"{name}: made up"] += len(found - instructions)
            if self.options.verbose:
                print(name, *map(len, [instructions, found & instructions, found - instructions]))
        self.counts[f"{kind}: programs"] += 1

    def check_source(self, path):
        with tempfile.TemporaryDirectory() as files:
            is_octo = path.suffix == ".8o"
            arguments = [path, f"{files}/{'game.ch8' * is_octo}", "--symbols",
                         self.folder / "symbols.json", "--source-map", self.folder / "map.json"]
            if not any(self.adder(*arguments, cwd=folder) for folder in list(path.parents)[:2]):
                print(f"cannot assemble {path}")
                return
            ranges = json.loads((self.folder / "map.json").read_text())["ranges"]
            code = {entry["address"] for entry in ranges if entry["kind"] == "code"}
            if self.options.verbose:
                print(path)
            if is_octo:
                self.score("CHIP-8", Path(files, "game.ch8"), code - {0x200})
                return
            # The file that holds most of the code where it was assembled.
            saved = []
            for sidecar in Path(files).glob("*.inf"):
                fields = sidecar.read_text().split()
                if sidecar.with_suffix("").is_file():
                    load, length = int(fields[1], 16) & 0xFFFF, int(fields[3], 16)
                    saved.append(({at for at in code if load <= at < load + length}, sidecar))
            instructions, sidecar = max(saved, key=lambda pair: len(pair[0]))
            self.score("6502", sidecar.with_suffix(""), instructions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adder", type=lambda name: Path(name).resolve())
    parser.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--beebasm")
    parser.add_argument("--octo", help="c-octo's octo-cli")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        checker = Checker(options, Path(folder))
        for path in options.files:
            check = checker.check_image if path.suffix in IMAGES else checker.round_trip
            (checker.check_source if path.suffix in SOURCES else check)(path)
    for name, count in sorted(checker.counts.items()):
        print(f"{name} {count}")
    return any("DIFFERENT" in name for name in checker.counts)


if __name__ == "__main__":
    sys.exit(main())
