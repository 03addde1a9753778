"""Times unseen runs of the game that `adder init bbc` makes, beside jsbeeb with nothing added."""

import os
import resource
import statistics
import subprocess
from pathlib import Path

FRAMES = 1000
ROUNDS = 3
HEADER = ["| Run | CPU a frame | Speed beside bare jsbeeb |", "| --- | --- | --- |"]
RUNS: dict[str, list[str]] = {"`adder run --frames`": [], "with `--profile`": ["--profile", "-"]}

# Boots the disc, presses SPACE, and runs for so many more frames.
BARE = """
const [folder, frames] = process.argv.slice(1);
const names = ["src/fake6502", "src/fdc", "src/models", "src/utils", "src/video"];
Promise.all(names.map((name) => import(`${folder}/${name}.js`))).then(async (modules) => {
    const jsbeeb = Object.assign({}, ...modules);
    jsbeeb.setNodeBasePath(folder);
    const video = new jsbeeb.Video(false, new Uint32Array(1024 * 625), () => {});
    const cpu = jsbeeb.fake6502(jsbeeb.findModel("B-DFS1.2"), { video });
    await cpu.initialise();
    const disc = new Uint8Array(require("fs").readFileSync("out/game.ssd"));
    cpu.fdc.loadDisc(0, jsbeeb.discFor(cpu.fdc, "game.ssd", disc));
    for (const [key, cycles] of [["SHIFT", 2e6], ["SPACE", 8e6]]) {
        cpu.sysvia.keyDownRaw(jsbeeb.BBC[key]);
        cpu.execute(cycles);
        cpu.sysvia.keyUpRaw(jsbeeb.BBC[key]);
    }
    for (let frame = 0; frame < frames; frame++) cpu.execute(40000);
});
"""


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cost_of_a_frame(command: list[str], folder: Path) -> float:
    """The difference between a long run and a short one leaves out starting up."""
    short, long = (cpu_seconds([*command, str(frames)], folder) for frames in (100, 100 + FRAMES))
    return (long - short) / FRAMES


def run(adder: Path, scratch: Path) -> list[str]:
    folder = scratch / "emulated"
    subprocess.run([adder, "init", "bbc", folder], stdout=subprocess.DEVNULL, check=True)
    subprocess.run([adder, "build"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    ready = subprocess.run([adder, "setup", "bbc"], capture_output=True, text=True, check=True)
    jsbeeb = ready.stdout.strip().removeprefix("jsbeeb is ready in ")
    unseen = [os.fspath(adder), "run", "--keys", "20:space"]
    commands = [["node", "-e", BARE, jsbeeb]]
    commands += [[*unseen, *flags, "--frames"] for flags in RUNS.values()]
    # They take turns, since even CPU time varies with the machine's load.
    rounds = [[cost_of_a_frame(command, folder) for command in commands] for _ in range(ROUNDS)]
    bare, *costs = (statistics.median(each[i] for each in rounds) for i in range(len(commands)))
    rows = [f"| jsbeeb alone | {1000 * bare:.1f} ms | |"]
    for title, cost in zip(RUNS, costs):
        rows.append(f"| {title} | {1000 * cost:.1f} ms | {bare / cost:.0%} |")
    return rows
