"""Random Octo programs, heavy on reused names, macros and the limits of each field.

They avoid the few places where adder follows c-octo rather than Octo.
"""

import random

LABELS = ["p", "q", "r", "min", "long-way"]
VARIABLES = ["x", "y", "q"]
ALIASES = ["ax", "ay", "unpack-hi", "unpack-lo"]
BYTES = [
    "0",
    "1",
    "15",
    "0x7F",
    "128",
    "255",
    "-1",
    "-128",
    "0b101",
    "+7",
    "010",
    "K",
    "OCTO_KEY_W",
]
BINARY = "+ - * / % & | ^ << >> min max < > <= >= == != pow".split()
UNARY = "- ~ ! abs sqrt sign ceil floor @".split()
TAKE_ADDRESS = ["jump", "jump0", "native", "i :=", "i := long", ":call", ":pointer", ""]
TAKE_REGISTER = ["bcd", "i +=", "i := hex", "i := bighex", "delay :=", "pitch :=", "saveflags"]
PREAMBLE = """:const K 9 :calc x { 3 } :calc y { 0x204 } :alias ax v3 :alias ay { 2 + 2 }
:stringmode text "abc" { :byte { VALUE + CALLS * INDEX } }
:stringmode text "é " { v0 := CHAR }"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.macros = []
        self.unplaced = self.random.sample(LABELS, len(LABELS))
        self.parameters = []

    def pick(self, *choices):
        return self.random.choice(choices)

    def register(self):
        return self.pick(f"v{self.random.randrange(16):x}", "VA", "vF", *ALIASES)

    def byte(self):
        return self.pick(*BYTES, *self.parameters * 4)

    def address(self):
        return self.pick(*LABELS, "main", "0xFFF", "0x200", "K")

    def calc(self, depth=0):
        roll = self.random.random()
        placed = [name for name in LABELS if name not in self.unplaced]
        terminal = self.pick(
            self.byte(), "x", "y", "HERE", "1.5", "PI", "ay", "0x203", "0x80000000", *placed
        )
        if depth > 3 or roll < 0.3:
            return terminal
        if roll < 0.4:
            return f"@ HERE - {self.random.randint(-2, 8)}"
        if roll < 0.55:
            return f"{self.pick(*UNARY)} {self.calc(depth + 1)}"
        if roll < 0.65:
            terminal = f"( {self.calc(depth + 1)} )"
        operator = self.pick(*BINARY)
        # Libraries round powers differently, so only exact ones are asked for.
        return (
            f"{self.byte()} pow 2"
            if operator == "pow"
            else f"{terminal} {operator} {self.calc(depth + 1)}"
        )

    def condition(self):
        test = self.pick("==", "!=", "<", ">", "<=", ">=", "key", "-key")
        right = "" if "key" in test else self.pick(self.register(), self.byte())
        return f"{self.register()} {test} {right}"

    def instruction(self):
        x, y, byte, address = self.register(), self.register(), self.byte(), self.address()
        return self.pick(
            f"{x} {self.pick(':=', '+=', '-=')} {self.pick(y, byte)}",
            f"{x} {self.pick('|=', '&=', '^=', '=-', '>>=', '<<=')} {y}",
            f"{x} := {self.pick('key', 'delay', 'random ' + byte)}",
            f"{self.pick(*TAKE_ADDRESS)} {address}",
            f":unpack {self.pick('0', '0xA', 'long')} {address}",
            f"{self.pick('save', 'load')} {x} {self.pick('', '- ' + y)}",
            f"{self.pick(*TAKE_REGISTER)} {x}",
            f"sprite {x} {y} {self.pick('0', '15', 'K')}",
            self.pick(
                ";", "clear", "exit", "hires", "audio", "plane 3", "scroll-up 4", "0x12 -3 0"
            ),
        )

    def block(self, depth):
        return "\n".join(
            self.statement(depth) for _ in range(self.random.randint(1, 12 - 3 * depth))
        )

    def statement(self, depth):
        roll = self.random.random() * (1 if depth < 3 else 0.8)
        if roll < 0.35:
            return self.instruction()
        if roll < 0.5:
            return f"{self.pick(':byte', ':byte', ':pointer', ':call')} {{ {self.calc()} }}"
        if roll < 0.58:
            return f":calc {self.pick('x', 'y')} {{ {self.calc()} }}"
        if roll < 0.6:
            return f":calc {self.pick(*VARIABLES)} {{ 0xFFF & {self.calc()} }}"
        if roll < 0.64:
            return f":alias {self.pick(*ALIASES)} " + self.pick(
                self.register(), f"{{ 15 & {self.calc()} }}"
            )
        if roll < 0.7 and self.unplaced and not self.parameters:
            return f"{self.pick(':', ':', ':next')} {self.unplaced.pop()} 0"
        if roll < 0.72:
            return self.pick(
                'text "cab é"',
                ":org { HERE + 3 }",
                f":org {{ HERE max {self.pick(0xEF0, 0x300)} }}",
            )
        if roll < 0.8 and self.macros:
            name, count = self.pick(*self.macros)
            return " ".join([name, *(self.byte() for _ in range(count))])
        if roll < 0.86:
            return f"if {self.condition()} then"
        if roll < 0.93:
            otherwise = f"else {self.block(depth + 1)}" if self.random.random() < 0.5 else ""
            return f"if {self.condition()} begin {self.block(depth + 1)} {otherwise} end"
        return (
            f"loop {self.block(depth + 1)} while {self.condition()} {self.block(depth + 1)} again"
        )

    def macro(self, index):
        names = self.random.sample(["K", "A", "B"], self.random.randint(0, 3))
        self.parameters = [*names, "CALLS"]
        body = self.block(2)
        self.parameters = []
        self.macros.append((f"m{index}", len(names)))
        return f":macro m{index} {' '.join(names)} {{ {body} }}"

    def program(self):
        parts = [PREAMBLE, *(self.macro(index) for index in range(self.random.randint(0, 3)))]
        if self.random.random() < 0.5:
            parts.append(self.block(1))
        parts += [": main", self.block(0), *(f": {name}" for name in self.unplaced), "return\n"]
        return "\n".join(parts)


def program(seed):
    return Writer(seed).program()
