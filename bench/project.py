"""Times `adder build`: with nothing to do, and on a game with packed banks."""

import json
import math
import random
import shlex
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import workloads

HEADER = ["| Work | Median | For each picture |", "| --- | --- | --- |"]
PICTURES_IN_A_TARGET = 10
SIDE = 64


def png(width: int, depth: int, rows: list[bytes]) -> bytes:
    """In shades of grey."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    header = struct.pack(">IIBBBBB", width, len(rows), depth, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


def picture(chance: random.Random) -> bytes:
    """A square of black and white noise."""
    return png(SIDE, 1, [chance.randbytes(SIDE // 8) for _ in range(SIDE)])


def make_project(folder: Path, pictures: int) -> None:
    """The targets grow in number with the pictures, as a real project's would."""
    chance = random.Random(pictures)
    folder.mkdir(parents=True, exist_ok=True)
    project = "targets:\n"
    for first in range(0, pictures, PICTURES_IN_A_TARGET):
        source = "ORG &1900\n.start\n"
        for number in range(first, first + PICTURES_IN_A_TARGET):
            (folder / f"{number}.png").write_bytes(picture(chance))
            source += f'EQUB @bbc(@image("{number}.png"), mode=4)\n'
        (folder / f"{first}.6502").write_text(source + 'SAVE "Art", start, P%\n')
        project += f"  art{first}: {{source: {first}.6502, output: out/{first}.ssd}}\n"
    (folder / "adder.yaml").write_text(project)


def idle_seconds(adder: Path, folder: Path) -> float:
    build = [str(adder.resolve()), "build"]
    subprocess.run(build, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    time.sleep(0.1)  # files younger than this are read again, whatever their times say
    said = subprocess.run(build, cwd=folder, check=True, capture_output=True, text=True).stdout
    if not all(line.endswith("up to date") for line in said.splitlines()):
        raise RuntimeError(f"the second build had work to do:\n{said}")
    return median_seconds(adder, folder, "--warmup=10", "--runs=200")


def median_seconds(adder: Path, folder: Path, *options: str) -> float:
    subprocess.run(["hyperfine", "--shell=none", "--style=none", *options,
                    "--export-json=times.json", shlex.join([str(adder.resolve()), "build"])],
                   cwd=folder, check=True, capture_output=True)
    return float(json.loads((folder / "times.json").read_text())["results"][0]["median"])


def packed_rows(adder: Path, folder: Path) -> list[str]:
    folder.mkdir()
    hills = [bytes(int(128 + 60 * math.sin(x / 23) + 60 * math.cos((x + y) / 31))
                   for x in range(320)) for y in range(256)]
    (folder / "screen.png").write_bytes(png(320, 8, hills))
    (folder / "banks.6502").write_text("".join(map(workloads.bank, range(4))))
    (folder / "main.6502").write_text(
        'INCLUDE "banks.6502"\n'
        '@save("SCREEN", @zx02(@bbc(@image("screen.png", palette="000000 555555 AAAAAA FFFFFF",'
        ' dither="ordered"), mode=1)))\nORG &1900\nSAVE "GAME", &1900, &1A00\n')
    (folder / "adder.yaml").write_text("targets:\n  game: {source: main.6502, output: game.ssd}\n")
    preparations = {"from nothing": "rm -rf .adder game.ssd",
                    "after an edit of one line": "sh -c 'echo NOP >> main.6502'"}
    return [
        f"| four packed 16 KB banks and a packed 20 KB screen, {work} "
        f"| {median_seconds(adder, folder, '--runs=20', f'--prepare={command}') * 1e3:.1f} ms | |"
        for work, command in preparations.items()
    ]


def run(adder: Path, folder: Path) -> list[str]:
    """Makes the projects under `folder`, and gives the rows of a table headed by HEADER."""
    rows = []
    for pictures in (50, 500):
        project = folder / f"project-{pictures}"
        make_project(project, pictures)
        seconds = idle_seconds(adder, project)
        rows.append(f"| `adder build` with nothing to do, {pictures} pictures "
                    f"| {seconds * 1e3:.2f} ms | {seconds * 1e6 / pictures:.1f} µs |")
    return rows + packed_rows(adder, folder / "packed")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: project.py PATH-OF-ADDER")
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(HEADER + run(Path(sys.argv[1]), Path(scratch))))
