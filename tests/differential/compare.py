#!/usr/bin/env python3
"""Compares adder with a peer on seeded random programs that the peer accepts.

With --record, it also notes a digest of what the peer made of each. The test suite replays the
digests in this folder, and so needs no peer.
"""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import beeb_programs
import octo_programs

# Starting Node for each program would take most of the time, so one process serves them all.
OCTO_SERVER = """
const { Compiler } = require(process.argv[1]);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const compiler = new Compiler(JSON.parse(line));
  try { compiler.go(); console.log(JSON.stringify(compiler.rom)); } catch { console.log("null"); }
});
"""


def run(command, output, folder):
    """The output file and the text printed, or None if the program was refused."""
    (folder / output).unlink(missing_ok=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=60, check=False)
    return ((folder / output).read_bytes(), done.stdout) if done.returncode == 0 else None


def digest(result):
    return hashlib.sha256(b"\0".join(result)).hexdigest()[:16]


def as_beebasm(program):
    def assemble(source, folder):
        (folder / "case.6502").write_text(source)
        # Once BeebAsm has listed a SKIP, it prints every later number in hexadecimal.
        listing = "-q" if "SKIP " in source else "-v"
        command = [program, "-i", "case.6502", "-do", "case.ssd", "-dd", listing]
        return run(command, "case.ssd", folder)

    return assemble


def as_octo_cli(program):
    def assemble(source, folder):
        (folder / "case.8o").write_text(source)
        return run([program, "case.8o", "case.ch8"], "case.ch8", folder)

    return assemble


def as_octo_library(compiler):
    server = subprocess.Popen(
        ["node", "-e", OCTO_SERVER, compiler],
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )

    def assemble(source, _folder):
        print(json.dumps(source), file=server.stdin, flush=True)
        rom = json.loads(server.stdout.readline())
        return None if rom is None else (bytes(rom), b"")

    return assemble


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syntax", choices=["beebasm", "octo"])
    parser.add_argument("adder", type=lambda path: str(Path(path).resolve()))
    parser.add_argument(
        "peer",
        type=lambda path: str(Path(path).resolve()),
        help="beebasm, or Octo's js/compiler.js",
    )
    parser.add_argument("--count", type=int, default=20000, help="accepted programs to compare")
    parser.add_argument("--seed", type=int, default=1, help="the first program's")
    parser.add_argument("--record", type=argparse.FileType("w"), help="where to put the digests")
    options = parser.parse_args()
    if options.syntax == "beebasm":
        write, ours, theirs = (
            beeb_programs.program,
            as_beebasm(options.adder),
            as_beebasm(options.peer),
        )
    else:
        write, ours, theirs = (
            octo_programs.program,
            as_octo_cli(options.adder),
            as_octo_library(options.peer),
        )

    seed, accepted, different = options.seed, 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        while accepted < options.count:
            source = write(seed)
            expected = theirs(source, Path(scratch))
            accepted += expected is not None
            if expected is not None and options.record:
                print(seed, digest(expected), file=options.record)
            if expected is not None and ours(source, Path(scratch)) != expected:
                different += 1
                print(f"seed {seed} differs", flush=True)
            seed += 1
            if accepted == 0 and seed - options.seed > 1000:
                sys.exit("the peer accepts nothing")
    print(f"{seed - options.seed} programs, {accepted} accepted by the peer, {different} different")
    sys.exit(different > 0)


if __name__ == "__main__":
    main()
