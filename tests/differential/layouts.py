"""Random layouts that depend on themselves, and a model that solves each by brute force.

A program is a list of blocks, each with an origin and some items. Label i stands before item i of
the whole program, and each block has one more at its end. The model tries every size for every
item, and keeps the combinations in which each item then asks for the size that it was given.

usage: layouts.py ADDER [COUNT [FIRST_SEED]]
"""

import itertools
import math
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TABLE = 0x200  # each program starts with the values of all its labels
ALIGNMENT = 4
REACH = 9  # of a short branch; small, so that short programs feel it
MOST_SKIPPED = 24
MOST_COMBINATIONS = 2500

# An expression is a number, ("label", index), or (operator, left, right).
OPERATORS = {
    "+": ("+", "+", lambda a, b: a + b),
    "-": ("-", "-", lambda a, b: a - b),
    "*": ("*", "*", lambda a, b: a * b),
    "&": ("AND", "&", lambda a, b: a & b),
    "<": ("<", "<", lambda a, b: a < b),
    ">": (">", ">", lambda a, b: a > b),
    "=": ("=", "==", lambda a, b: a == b),
}


def worth(expression, labels):
    if isinstance(expression, int):
        return expression
    if expression[0] == "label":
        return labels[expression[1]]
    operator, left, right = expression
    return OPERATORS[operator][2](worth(left, labels), worth(right, labels))


def spelt(expression, octo):
    if isinstance(expression, int):
        return str(expression)
    if expression[0] == "label":
        return f"l{expression[1]}"
    operator, left, right = expression
    return f"( {spelt(left, octo)} {OPERATORS[operator][octo]} {spelt(right, octo)} )"


def distance(first, last):
    return ("-", ("label", last), ("label", first))


def packed(data):
    """What @rle(min=2) makes of up to 127 bytes."""
    out, header = [], None
    for byte, run in itertools.groupby(data):
        count = len(list(run))
        if count > 1:
            out, header = out + [count], None
        else:
            header = len(out) if header is None else header
            out[header:header + 1] = [out[header] + 1 if header < len(out) else 0x81]
        out.append(byte)
    return bytes(out + [0])


class Program:
    def __init__(self, rng):
        self.rng = rng
        self.blocks = []  # the first label of each, and the last
        for _ in range(rng.choice([1, 1, 2, 3, 4])):
            first = self.blocks[-1][1] + 1 if self.blocks else 0
            self.blocks.append((first, first + rng.randint(1, 5)))
        self.label_count = self.blocks[-1][1] + 1
        self.only_packs = rng.random() < 0.15
        self.items = {}
        for first, last in self.blocks:
            self.items |= {index: self.new_item() for index in range(first, last)}
        if self.only_packs or rng.random() < 0.2:
            self.add_packed_item()
        self.origins = [self.new_origin(number) for number in range(len(self.blocks))]

    def some_label(self):
        return ("label", self.rng.randrange(self.label_count))

    def some_distance(self):
        first, last = self.rng.choice(self.blocks)
        return distance(*sorted(self.rng.sample(range(first, last + 1), 2)))

    def new_item(self):
        rng = self.rng
        kinds = ["bytes", "bytes", "low", "low"]
        kind = rng.choice(kinds if self.only_packs else kinds + ["align", "skip", "if", "branch"])
        if kind == "bytes":
            return (kind, [rng.choice([0, 2, 5, 0xFC]) for _ in range(rng.randint(1, 6))])
        if kind == "low":
            return (kind, [("&", self.some_label(), rng.choice([3, 7, 255])) for _ in range(3)])
        if kind == "skip":
            size, number = self.some_distance(), rng.randint(0, 16)
            forms = [size, ("-", number, size), ("-", size, number), ("&", size, 3),
                     ("-", ("*", 2, size), number), ("&", ("-", number, self.some_label()), 7)]
            return (kind, rng.choice(forms))
        if kind == "if":
            tests = [(rng.choice("<>="), self.some_distance(), rng.randint(1, 12)),
                     ("&", self.some_label(), rng.choice([1, 2, 4]))]
            return (kind, rng.choice(tests), *rng.sample(range(6), 2))
        return (kind, self.some_label())

    def add_packed_item(self):
        place = self.rng.choice(sorted(self.items))
        ranges = [
            (start, end)
            for first, last in self.blocks
            for start, end in itertools.combinations(range(first, last + 1), 2)
            if not start <= place < end
        ]
        if ranges:
            self.items[place] = ("packed", *self.rng.choice(ranges))

    def new_origin(self, number):
        """A top, and a distance below it."""
        first, last = self.blocks[number]
        top = 0x400 + 0x200 * number + self.rng.randrange(8)
        form = self.rng.choice(["fixed", "end", "middle", "stacked", "stacked"])
        if form == "stacked" and number + 1 < len(self.blocks):
            return (("label", last + 1), distance(first, last))
        anchor = self.rng.randint(first, last) if form == "middle" else last
        return (top, 0 if form == "fixed" else distance(first, anchor))

    # ---- The model

    def possible_sizes(self, item):
        return {
            "bytes": lambda: [len(item[1])],
            "low": lambda: [len(item[1])],
            "align": lambda: range(ALIGNMENT),
            "skip": lambda: range(item[1][2] + 1 if item[1][0] == "&" else MOST_SKIPPED + 1),
            "if": lambda: item[2:],
            "branch": lambda: [2, 5],
            "packed": lambda: range(1, MOST_SKIPPED + 1),
        }[item[0]]()

    def combinations(self):
        return math.prod(len(self.possible_sizes(item)) for item in self.items.values())

    def labels_for(self, sizes):
        labels = [0] * self.label_count
        for (first, last), (top, below) in reversed(list(zip(self.blocks, self.origins))):
            labels[first:last + 1] = itertools.accumulate(
                (sizes[index] for index in range(first, last)), initial=0)
            origin = worth(top, labels) - worth(below, labels)
            labels[first:last + 1] = [origin + offset for offset in labels[first:last + 1]]
        return labels

    def bytes_of(self, index, labels):
        """None if it asks for a size that nothing can have."""
        kind, *parts = self.items[index]
        here = labels[index]
        if kind in ("bytes", "low"):
            return bytes(worth(part, labels) for part in parts[0])
        if kind == "align":
            return bytes(-here % ALIGNMENT)
        if kind == "skip":
            count = worth(parts[0], labels)
            return bytes(count) if count >= 0 else None
        if kind == "if":
            return b"\7" * parts[1] if worth(parts[0], labels) else b"\6" * parts[2]
        if kind == "branch":
            return b"\1" * (2 if -REACH < worth(parts[0], labels) - here < REACH else 5)
        source = [self.bytes_of(inner, labels) for inner in range(*parts)]
        return None if None in source else packed(b"".join(source))

    def is_stable(self, labels, may_pad=False):
        sizes = {index: labels[index + 1] - labels[index] for index in self.items}
        for index, item in self.items.items():
            made = self.bytes_of(index, labels)
            pads = may_pad and item[0] == "packed"
            if made is None or len(made) > sizes[index] or (len(made) < sizes[index] and not pads):
                return False
        return self.labels_for(sizes) == labels

    def count_layouts(self):
        """Stops at two."""
        choices = itertools.product(*map(self.possible_sizes, self.items.values()))
        stable = (self.is_stable(self.labels_for(dict(zip(self.items, c)))) for c in choices)
        return len(list(itertools.islice(filter(None, stable), 2)))

    # ---- The two syntaxes

    def beebasm_item(self, kind, *parts):
        if kind in ("bytes", "low"):
            return "EQUB " + ", ".join(spelt(part, False) for part in parts[0])
        if kind == "align":
            return f"ALIGN {ALIGNMENT}"
        if kind == "skip":
            return f"SKIP {spelt(parts[0], False)}"
        if kind == "if":
            taken, other = (f'EQUS STRING$({size}, CHR$({code}))'
                            for size, code in zip(parts[1:], (7, 6)))
            return f"IF {spelt(parts[0], False)} : {taken} : ELSE : {other} : ENDIF"
        if kind == "branch":
            return f"hop {spelt(parts[0], False)}"
        return f"EQUB @rle(@bytes(l{parts[0]}, l{parts[1]}), min=2)"

    def octo_item(self, kind, *parts):
        if kind in ("bytes", "low"):
            return " ".join(f":byte {{ {spelt(part, True)} }}" for part in parts[0])
        if kind == "align":
            return f":org {{ ( HERE + {ALIGNMENT - 1} ) & -{ALIGNMENT} }}"
        if kind == "skip":
            return f"@fill({{ {spelt(parts[0], True)} }})"
        if kind == "if":
            arms = f"{'7 ' * parts[1]}@else {'6 ' * parts[2]}"
            return f"@if({{ {spelt(parts[0], True)} }}) {arms}@end"
        if kind == "branch":
            return f"hop {spelt(parts[0], True)}"
        return f"@rle(@bytes(l{parts[0]}, l{parts[1]}), min=2)"

    def source(self, octo):
        names = [f"l{index}" for index in range(self.label_count)]
        if octo:
            lines = [": main", *(f":byte {{ {name} }} :byte {{ {name} >> 8 }}" for name in names),
                     f":macro hop T {{ 1 1 @if({{ {REACH} <= abs T - HERE - 2 }}) 1 1 1 @end }}"]
        else:
            lines = [f"ORG {TABLE}", "EQUW " + ", ".join(names),
                     f"MACRO hop t : IF ABS(t - P%) >= {REACH} : EQUB 1, 1, 1 : ENDIF",
                     "EQUB 1, 1 : ENDMACRO"]
        for (first, last), origin in zip(self.blocks, self.origins):
            address = spelt(("-", *origin), octo)
            lines.append(f":org {{ {address} }}" if octo else f"ORG {address}")
            for index in range(first, last + 1):
                lines.append(f": l{index}" if octo else f".l{index}")
                if index < last:
                    lines[-1] += " " + (self.octo_item if octo else self.beebasm_item)(
                        *self.items[index])
        return "\n".join(lines) + "\n"

    def fault_in(self, output):
        """What is wrong with the bytes that adder made, or None."""
        labels = [output[2 * i] | output[2 * i + 1] << 8 for i in range(self.label_count)]
        if not self.is_stable(labels, may_pad=True):
            return f"the layout {labels} is not stable"
        for index in self.items:
            size = labels[index + 1] - labels[index]
            found = output[labels[index] - TABLE:][:size].ljust(size, b"\0")
            if found != self.bytes_of(index, labels).ljust(size, b"\0"):
                return f"the bytes after l{index} are {found.hex()}"
        return None


def check(adder, folder, seed):
    """Gives what happened, and the program if that is a fault."""
    rng = random.Random(seed)
    program, layouts = None, 0
    # To refuse a program takes a whole search, so only a few of those with no layout are kept.
    while program is None or (layouts == 0 and not program.only_packs and rng.random() > 0.02):
        program = Program(rng)
        while program.combinations() > MOST_COMBINATIONS:
            program = Program(rng)
        layouts = program.count_layouts()
    octo = seed % 2 == 1
    source = folder / ("layout.8o" if octo else "layout.6502")
    source.write_text(program.source(octo))
    done = subprocess.run([adder, source, folder / "out.bin"], capture_output=True, text=True,
                          check=False)
    outcome = ["none", "one", "several"][layouts] + (": refused" if done.returncode else ": taken")
    if done.returncode == 0:
        fault = program.fault_in((folder / "out.bin").read_bytes())
    else:
        # With several layouts, nothing may pick among them, or the one found may hit the table.
        reasons = [["error:"], [], ["any value would do", "overwrites"]][layouts]
        is_right = any(reason in done.stderr for reason in reasons) and not program.only_packs
        fault = None if is_right and done.returncode == 1 else done.stderr or "it crashed"
    return outcome, fault and f"seed {seed}: {fault}\n{program.source(octo)}"


def run(adder, seeds):
    with tempfile.TemporaryDirectory() as folder:
        results = [check(adder, Path(folder), seed) for seed in seeds]
    return Counter(outcome for outcome, _ in results), [fault for _, fault in results if fault]


if __name__ == "__main__":
    count, first_seed = (*map(int, sys.argv[2:]), *(20000, 0)[len(sys.argv) - 2:])
    outcomes, faults = run(sys.argv[1], range(first_seed, first_seed + count))
    print(*faults[:10], dict(outcomes), f"{len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
