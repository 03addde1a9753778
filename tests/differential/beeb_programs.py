"""Random BeebAsm programs, heavy on shadowing, macros and the zero-page boundary.

They stay clear of the BeebAsm bugs that docs/beebasm.md lists.
"""

import random

NAMES = ["a", "b", "c", "d%", "_e"]
LABELS = ["p", "q", "r", "s"]
# Defined once, at the top. Control flow uses only these, or BeebAsm's two passes could take
# different arms.
STEADY = ["k0", "k1", "k2"]
ORIGINS = [0, 0x70, 0xE0, 0xF4, 0xFA, 0xFD, 0x100, 0x1900, 0x1FF8]
NUMBERS = [0, 1, 2, 3, 5, 7, 8, 16, 100, 127, 128, 200, 254, 255, 256, 257]
OPERATORS = ["+", "+", "-", "*", " AND ", " OR ", " EOR ", "<<", ">>", "=", "<", ">=", "<>"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.macros = []
        self.loops = 0

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self):
        value = self.pick(*NUMBERS)
        return self.pick(f"{value}", f"{value}", f"&{value:X}", f"%{value:b}", f"{value}.5")

    def value(self, names, depth=0):
        roll = self.random.random()
        if roll < 0.55 or depth > 2:
            return self.pick(*names)
        if roll < 0.7:
            return self.pick(self.number(), self.number(), "P%", "*", "'A'", 'LEN("abc")')
        left, right = self.value(names, depth + 1), self.value(names, depth + 1)
        if roll < 0.8:
            return self.pick(
                f"LO({left})",
                f"HI({left})",
                f"INT({left}/3)",
                f"ABS({left})",
                f"[{left}] MOD 7",
                f"[{left}] DIV 3",
                f"INT(SIN({left})*9+9)",
            )
        operator = self.pick(*OPERATORS)
        if operator in ("<<", ">>"):
            return f"[[{left}]{operator}{self.pick(0, 1, 4, -1)}]"
        return f"ABS({left}{operator}{right})"

    def operand(self, names):
        value = self.value(names)
        # BeebAsm loses its place after an unknown name between [ ] or before a quote.
        return value.replace("[", "ABS(").replace("]", ")").replace("'A'", "65")

    def instruction(self, names):
        value = self.operand(names)
        return self.pick(
            f"LDA {value}",
            f"STA {value},X",
            f"ldx {value}, y",
            f"ADC {value},Y",
            f"INC {value}",
            f"LDA #LO({value})",
            f"CMP #HI({value})",
            f"JMP {value}",
            f"JSR {value}",
            f"LDA (LO({value})),Y",
            f"BNE {self.pick(*LABELS)}",
            "NOP",
            "ASL A",
            "rts",
        )

    def data(self, names):
        value = self.operand(names)
        return self.pick(
            f"EQUB LO({value})",
            f"EQUW {value} AND &FFFF, P%",
            f"EQUD {value}",
            'EQUS "a""b", 13',
            f"PRINT {value}, ~{value}",
            f"{self.pick('SKIP ', 'SKIPTO P%+')}{self.pick(*STEADY)}",
            f"ALIGN {self.pick(2, 4, 16)}",
            f"MAPCHAR 'a', {self.pick(*STEADY)}",
            "EQUB RND(200)",
        )

    def block(self, names, depth, taken):
        """`taken` holds the names that the enclosing scope already has."""
        lines = []
        for _ in range(self.random.randint(1, 9 - 2 * depth)):
            lines += self.statement(names, depth, taken)
        return lines

    def definition(self, names, taken):
        name = self.pick(*NAMES, *LABELS)
        if name in taken:
            return [f"{name} =? {self.number()}"] if name in NAMES and not taken[name] else []
        taken[name] = False
        if name in LABELS:
            return [f".{name}"]
        known = [each for each in names if each not in LABELS or self.random.random() < 0.2]
        return [f"{name} = {self.value(known)}"]

    def statement(self, names, depth, taken):
        roll = self.random.random() * (1 if depth < 3 else 0.7)
        if roll < 0.27:
            return [self.instruction(names)]
        if roll < 0.42:
            return [self.data(names)]
        if roll < 0.7:
            return self.definition(names, taken)
        if roll < 0.8:
            return ["{", *self.block(names, depth + 1, {}), "}"]
        if roll < 0.86:
            self.loops += 1
            variable = f"n{self.loops}"
            bounds = self.pick("0, 1", "1, k0", "2, 0, -1", "0, 1, 0.5", "3, 1")
            return [
                f"FOR {variable}, {bounds}",
                *self.block(names + [variable], depth + 1, {}),
                "NEXT",
            ]
        if roll < 0.92 or not self.macros:
            arms = [self.block(names, depth + 1, taken) for _ in range(3)]
            tests = [
                f"{self.pick(*STEADY)} {self.pick('=', '>', '<>')} {self.pick(0, 1, 2)}"
                for _ in range(2)
            ]
            return [
                f"IF {tests[0]}",
                *arms[0],
                f"ELIF {tests[1]}",
                *arms[1],
                "ELSE",
                *arms[2],
                "ENDIF",
            ]
        name, parameters = self.pick(*self.macros)
        # An unknown argument lets an outer name show through, so a parameter that hides one is
        # given only what is known.
        arguments = [self.operand(names if each.startswith("z") else STEADY) for each in parameters]
        return [f"{name} {', '.join(arguments)}"]

    def macro(self, index):
        parameters = self.random.sample(
            ["a", "b", f"z{index}", f"zz{index}"], self.random.randint(0, 3)
        )
        body = self.block(NAMES + LABELS + parameters * 2, 1, dict.fromkeys(parameters, True))
        self.macros.append((f"m{index}", parameters))
        return [f"MACRO m{index} {', '.join(parameters)}", *body, "ENDMACRO"]

    def program(self):
        origin = self.pick(*ORIGINS)
        lines = [f"{name} = {self.random.randint(0, 3)}" for name in STEADY]
        lines += [f"RANDOMIZE {self.random.randint(0, 9999)}", f"ORG {origin}"]
        taken = {name: False for name in NAMES if self.random.random() < 0.9}
        lines += [f"{name} = {self.number()}" for name in taken]
        for index in range(self.random.randint(0, 3)):
            lines += self.macro(index)
        lines += self.block(NAMES + LABELS, 0, taken)
        lines += [
            f".{name}" if name in LABELS else f"{name} = {self.number()}"
            for name in NAMES + LABELS
            if name not in taken
        ]
        return "\n".join([*lines, f'SAVE "CODE", {origin}, P%', ""])


def program(seed):
    return Writer(seed).program()
