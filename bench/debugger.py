"""Times the debugger's steps back on the BBC Micro: debugger.py PATH/TO/adder [FRAMES]

It needs `adder setup bbc`. The program is the one that `adder init bbc` makes.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 21


class Debugger:
    def __init__(self, adder: str, folder: Path) -> None:
        self.process = subprocess.Popen([adder, "debug"], cwd=folder, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.obey("")

    def obey(self, command: str) -> tuple[float, str]:
        """Gives the seconds that the command took, and what it printed."""
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write(f"{command}\necho done\n")
        self.process.stdin.flush()
        printed = ""
        for line in self.process.stdout:
            if line == "done\n":
                return time.perf_counter() - start, printed
            printed += line
        raise SystemExit("the debugger has gone")

    def close(self) -> None:
        self.process.communicate("quit\n")


def main() -> None:
    adder = str(Path(sys.argv[1]).resolve())
    frames = int(sys.argv[2]) if len(sys.argv) > 2 else 500
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "game"
        subprocess.run([adder, "init", "bbc", str(folder)], check=True, stdout=subprocess.DEVNULL)
        debugger = Debugger(adder, folder)
        forward, _ = debugger.obey(f"next-frame {frames}")
        print(f"{frames} frames forward: {forward:.1f} s")
        print(debugger.obey("info time")[1].splitlines()[-1])
        print("\n| Step back | Median, ms | Worst, ms |\n| --- | --- | --- |")
        for name, before, command in [
            ("an instruction, after running some frames", "next-frame 7", "reverse-stepi"),
            ("another instruction", "", "reverse-stepi"),
            ("a line, after running some frames", "next-frame 7", "reverse-next"),
            ("another line", "", "reverse-next"),
        ]:
            times = []
            for _ in range(REPEATS):
                debugger.obey(before)
                times.append(1000 * debugger.obey(command)[0])
            print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")
        back, printed = debugger.obey("reverse-continue")
        assert "no further" in printed
        print(f"\nRunning back to the start: {back:.1f} s")
        debugger.close()


if __name__ == "__main__":
    main()
