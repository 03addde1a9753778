"""Times `adder build` with nothing to do, on projects of 50 and of 500 pictures."""

import json
import random
import shlex
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

HEADER = ["| Work | Median | For each picture |", "| --- | --- | --- |"]
PICTURES_IN_A_TARGET = 10
SIDE = 64


def picture(chance: random.Random) -> bytes:
    """A square PNG of black and white noise."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + chance.randbytes(SIDE // 8) for _ in range(SIDE))
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 1, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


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
    subprocess.run(["hyperfine", "--shell=none", "--warmup=10", "--runs=200", "--style=none",
                    "--export-json=times.json", shlex.join(build)],
                   cwd=folder, check=True, capture_output=True)
    return float(json.loads((folder / "times.json").read_text())["results"][0]["median"])


def run(adder: Path, folder: Path) -> list[str]:
    """Makes the projects under `folder`, and gives the rows of a table headed by HEADER."""
    rows = []
    for pictures in (50, 500):
        project = folder / f"project-{pictures}"
        make_project(project, pictures)
        seconds = idle_seconds(adder, project)
        rows.append(f"| `adder build` with nothing to do, {pictures} pictures "
                    f"| {seconds * 1e3:.2f} ms | {seconds * 1e6 / pictures:.1f} µs |")
    return rows


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: project.py PATH-OF-ADDER")
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(HEADER + run(Path(sys.argv[1]), Path(scratch))))
