"""Times the debugger on the BBC Micro, with the game that `adder init bbc` makes."""

import statistics
import subprocess
import time
from pathlib import Path

FRAMES = 400
REPEATS = 11
STEPS = [
    ("Back an instruction, after running", "next-frame 7", "reverse-stepi"),
    ("Back another", "", "reverse-stepi"),
    ("Back a line, after running", "next-frame 7", "reverse-next"),
    ("Back another", "", "reverse-next"),
]


class Debugger:
    def __init__(self, adder: Path, folder: Path) -> None:
        self.process = subprocess.Popen([adder, "debug"], cwd=folder, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def family(self) -> list[Path]:
        """Linux's folders for adder and its emulator; none on another system."""
        own = Path(f"/proc/{self.process.pid}")
        children = " ".join(each.read_text() for each in own.glob("task/*/children")).split()
        return [own, *(Path("/proc", child) for child in children)]

    def cpu_seconds(self) -> float:
        threads = (thread for each in self.family() for thread in each.glob("task/*/schedstat"))
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self) -> float:
        sizes = (size for each in self.family() for size in each.glob("statm"))
        return sum(int(size.read_text().split()[1]) for size in sizes) * 4096 / 1e6

    def obey(self, command: str) -> tuple[float, float]:
        """Gives the milliseconds that the command took, by the clock and of CPU."""
        assert self.process.stdin and self.process.stdout
        cpu, start = self.cpu_seconds(), time.perf_counter()
        self.process.stdin.write(f"{command}\necho done\n")
        self.process.stdin.flush()
        if "done\n" not in self.process.stdout:
            raise EOFError
        return 1000 * (time.perf_counter() - start), 1000 * (self.cpu_seconds() - cpu)


def row(title: str, times: list[tuple[float, float]]) -> str:
    clock, cpu = (statistics.median(column) for column in zip(*times))
    return f"| {title} | {clock:.0f} | {cpu:.0f} |"


def run(adder: Path, scratch: Path) -> list[str]:
    folder = scratch / "debugged"
    subprocess.run([adder, "init", "bbc", folder], check=True, stdout=subprocess.DEVNULL)
    debugger = Debugger(adder, folder)
    try:
        debugger.obey("next-frame 5")
    except (EOFError, BrokenPipeError):
        return ["The debugger is not timed: it needs `adder setup bbc`."]
    before = debugger.megabytes()
    rows = [row(f"Forward {FRAMES} frames", [debugger.obey(f"next-frame {FRAMES}")])]
    grown = debugger.megabytes() - before
    for title, first, step in STEPS:
        rows.append(row(title, [(debugger.obey(first), debugger.obey(step))[1]
                                for _ in range(REPEATS)]))
    rows.append(row("Back to the start", [debugger.obey("reverse-continue")]))
    debugger.process.communicate("quit\n")
    return ["| Debugger | ms | CPU, ms |", "| --- | --- | --- |", *rows, "",
            f"With all its snapshots, it has grown by {grown:.0f} MB."]
