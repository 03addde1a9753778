"""Times the language server, from the editor's side of the pipe."""

import random
import re
import shutil
import statistics
import time
from pathlib import Path

import workloads
from lsp_client import Client

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
EDITS = 60
HEADER = [
    "| Program | Edit to diagnostics, ms | First hover after it, ms | Later hovers, ms |",
    "| --- " * 4 + "|",
]
FADING = {"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}}


def measure(adder: Path, title: str, folder: Path, name: str) -> str:
    """Medians. Each edit adds a definition at the end of the file, or takes it away."""
    rng = random.Random(1)
    client = Client(str(adder), folder, capabilities=FADING)
    client.open(name)
    text = client.texts[name]
    words = [word.start() for word in re.finditer(r"^\s*\.?\w", text, flags=re.M)]
    extra = "\n:const newly_typed 1\n" if name.endswith(".8o") else "\nnewly_typed = 1\n"
    times: list[list[float]] = [[], [], []]
    for count in range(EDITS):
        end = len(client.texts[name])
        change = client.change(name, len(text), end, "" if count % 2 else extra)
        hovers = [client.place(name, rng.choice(words) + 1) for _ in range(2)]
        marks = [time.perf_counter()]
        client.notify("textDocument/didChange", change)
        faults = [each for each in client.wait_for_diagnostics(name) if each["severity"] == 1]
        marks.append(time.perf_counter())
        for hover in hovers:
            client.request("textDocument/hover", hover)
            marks.append(time.perf_counter())
        if faults:
            raise SystemExit(f"{name}: {faults[0]['message']}")
        for samples, start, stop in zip(times, marks, marks[1:]):
            samples.append(1000 * (stop - start))
    client.close()
    return f"| {title} | {' | '.join(f'{statistics.median(each):.1f}' for each in times)} |"


def run(adder: Path, scratch: Path) -> list[str]:
    folder = scratch / "editor"
    folder.mkdir()
    (folder / "source.6502").write_text(workloads.documented_6502(workloads.BEEBASM))
    rows = [measure(adder, "generated, 1.5 MB", folder, "source.6502")]
    for game, main in [("claptraps", "src/main.6502"), ("viper-maze", "src/main.8o")]:
        rows.append(measure(adder, game, shutil.copytree(SAMPLES / game, scratch / game), main))
    return rows
