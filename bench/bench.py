"""Times adder beside the peers on PATH, and prints Markdown tables."""

import argparse
import json
import shlex
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import debugger
import editor
import emulator
import project
import workloads

ROUNDS = 21
PEER_COMMANDS = {
    "64tass": "64tass -q -b -o out.bin source.s",
    "acme": "acme -f plain -o out.bin source.s",
    "xa": "xa -M -o out.bin source.s",
    "ca65": "cl65 -t none --start-addr 0x1100 -Wl -D__STACKSIZE__=0 -o out.bin source.s",
}


@dataclass(frozen=True)
class Run:
    """A command, the folder that it runs in, and a pattern for the files that it writes."""

    command: str
    folder: Path
    outputs: str = "out.bin"

    def results(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.glob(self.outputs)}


def time_once(run: Run) -> tuple[list[float], dict[str, bytes]]:
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(
            [
                "hyperfine",
                "-N",
                "--style=none",
                "--warmup=1",
                "--runs=3",
                f"--prepare=sh -c {shlex.quote('rm -f ' + run.outputs)}",
                f"--export-json={report.name}",
                run.command,
            ],
            cwd=run.folder,
            check=True,
            stderr=subprocess.DEVNULL,
        )
        return json.load(report)["results"][0]["times"], run.results()


def time_in_turns(*runs: Run, same_output: bool = True) -> list[list[float]]:
    """Milliseconds, for each run and each round. Short turns let a change in load hit them all."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(ROUNDS):
        turns = [time_once(run) for run in runs]
        for run, samples, (more, results) in zip(runs, times, turns):
            samples.append(1000 * statistics.median(more))
            if not results or (same_output and results != turns[0][1]):
                raise SystemExit(f"'{run.command}' did not give the expected bytes")
    return times


def medians(*runs: Run, same_output: bool = True) -> list[float]:
    return [statistics.median(each) for each in time_in_turns(*runs, same_output=same_output)]


def peak_megabytes(run: Run) -> float:
    """Through GNU time: a child of this script would inherit its peak."""
    done = subprocess.run(
        ["time", "-f", "%M", *shlex.split(run.command)],
        cwd=run.folder,
        check=True,
        text=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    return int(done.stderr.split()[-1]) / 1024


class Bench:
    def __init__(self, adder: Path, scratch: Path) -> None:
        self.adder = shlex.quote(str(adder))
        self.scratch = scratch

    def folder_with(self, name: str, source: str) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        (folder / name).write_text(source)
        return folder

    def ours(self, source: str) -> Run:
        return Run(f"{self.adder} -i source.6502", self.folder_with("source.6502", source))

    def compare(self, work: str, ours: Run, peer: str, theirs: Run) -> None:
        if shutil.which(shlex.split(theirs.command)[0]):
            times = time_in_turns(ours, theirs)
            mine, other = (statistics.median(each) for each in times)
            ratio = statistics.median(slow / fast for fast, slow in zip(*times))
            print(
                f"| {work} | {mine:.1f} | {peer} | {other:.1f} | {ratio:.1f} | "
                f"{peak_megabytes(ours):.1f} |",
                flush=True,
            )

    def against_beebasm(self, work: str, flags: str, folder: Path, outputs: str) -> None:
        self.compare(
            work,
            Run(f"{self.adder} {flags}", folder, outputs),
            "BeebAsm",
            Run(f"beebasm {flags}", folder, outputs),
        )

    def against_octo(self, work: str, source: str) -> None:
        folder = self.folder_with("game.8o", source)
        self.compare(
            work,
            Run(f"{self.adder} game.8o out.bin", folder),
            "octo-cli",
            Run("octo-cli game.8o out.bin", folder),
        )

    def compression(self, own_files: list[Path]) -> None:
        """The reference takes seconds, so it runs once. Its bytes differ, but are never fewer."""
        print("\n| `@zx02` on 20 KB | ms | Bytes | dmsc/zx02, ms | Bytes | Ratio |")
        print("| --- " * 6 + "|")
        inputs = workloads.screens() | {path.stem: path.read_bytes() for path in own_files}
        for work, data in inputs.items() if shutil.which("zx02") else []:
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            (folder / "in.bin").write_bytes(data)
            call = shlex.quote('@zx02(@file("in.bin"))')
            (mine,) = medians(Run(f"{self.adder} gen {call} -o out.bin", folder))
            start = perf_counter()
            subprocess.run(["zx02", "in.bin", "peer"], cwd=folder, check=True, capture_output=True)
            other = 1000 * (perf_counter() - start)
            size, other_size = ((folder / name).stat().st_size for name in ("out.bin", "peer"))
            if size > other_size:
                raise SystemExit(f"@zx02 packs the {work} to {size} bytes, not {other_size}")
            cells = f"{mine:.1f} | {size} | {other:.0f} | {other_size} | {other / mine:.0f}"
            print(f"| {work} | {cells} |", flush=True)

    def peers(self, own_6502: list[list[str]], own_octo: list[Path]) -> None:
        print("| Work | adder, ms | Peer | ms | Ratio | adder, MB |\n" + "| --- " * 6 + "|")
        documented = self.ours(workloads.documented_6502(workloads.BEEBASM))
        cases = [("generated, 1.5 MB", "source.6502", documented.folder, "out.bin")]
        for folder, source, outputs in own_6502:
            copy = Path(tempfile.mkdtemp(dir=self.scratch))
            shutil.copytree(folder, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
            cases.append((Path(source).stem, source, copy, outputs))
        for work, source, place, outputs in cases:
            self.against_beebasm(work, f"-i {source}", place, outputs)
            self.against_beebasm(f"{work}, `-v`", f"-i {source} -v", place, outputs)
        for peer, command in PEER_COMMANDS.items():
            place = self.folder_with(
                "source.s", workloads.documented_6502(workloads.DIALECTS[peer])
            )
            self.compare("generated, 1.5 MB", documented, peer, Run(command, place))
        loops = self.ours(workloads.nested_loops())
        self.against_beebasm("49,000 loop trips", "-i source.6502", loops.folder, "out.bin")
        self.against_octo("generated Octo, 300 KB", workloads.octo_game())
        for path in own_octo:
            self.against_octo(path.stem, path.read_text("utf-8-sig"))

    def growth(self) -> None:
        print("\n| Work | ms | MB | Ten times as much: ms | MB |\n" + "| --- " * 5 + "|")
        cases: dict[str, Callable[[int], str]] = {
            "1.5 MB of lines": workloads.overlays,
            "10,000 chained names": lambda n: workloads.symbols(10000 * n),
            "49,000 macro calls": lambda n: workloads.nested_loops(245 * n),
            "4,500 items on a line": lambda n: workloads.one_line(4500 * n),
            "20 KB packed by a `@def`": lambda n: workloads.run_length_encoder(20480 * n),
            "100 sections": lambda n: workloads.sections(100 * n),
            "1,000 reservations": lambda n: workloads.reservations(1000 * n),
            "100 long branches": lambda n: workloads.long_branches(100 * n),
        }
        for work, make in cases.items():
            runs = self.ours(make(1)), self.ours(make(10))
            cells = [
                f"{time:.1f} | {peak_megabytes(run):.1f}"
                for time, run in zip(medians(*runs, same_output=False), runs)
            ]
            print(f"| {work} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adder", type=Path)
    parser.add_argument(
        "--beebasm-source",
        nargs=3,
        action="append",
        default=[],
        metavar=("FOLDER", "SOURCE", "OUTPUTS"),
        help="also time this program; OUTPUTS is a pattern for what it saves",
    )
    parser.add_argument("--octo-source", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--zx02-input", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument(
        "--only", choices=["peers", "zx02", "growth", "project", "editor", "debugger", "emulator"]
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Linux caches a file fresh from the linker in small pieces, and starts it 0.2 ms later.
        adder = Path(shutil.copy(options.adder, scratch))
        bench = Bench(adder, Path(scratch))
        if options.only in (None, "peers"):
            bench.peers(options.beebasm_source, options.octo_source)
        if options.only in (None, "zx02"):
            bench.compression(options.zx02_input)
        if options.only in (None, "growth"):
            bench.growth()
        if options.only in (None, "project"):
            print("", *project.HEADER, *project.run(adder, Path(scratch)), sep="\n")
        if options.only in (None, "editor"):
            print("", *editor.HEADER, *editor.run(adder, Path(scratch)), sep="\n")
        if options.only in (None, "emulator"):
            rows = emulator.run(adder, Path(scratch))
            print("", *emulator.HEADER, *rows, sep="\n")
        if options.only in (None, "debugger"):
            print("", *debugger.run(adder, Path(scratch)), sep="\n")


if __name__ == "__main__":
    main()
