"""Seeded programs for the benchmark."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    """How one 6502 assembler spells the few things that the generated program uses."""

    comment: str
    hex_prefix: str
    label: str
    origin: str
    data: str
    ending: str = ""


BEEBASM = Dialect("\\", "&", ".{}", "ORG {}", "EQUB", 'SAVE "out.bin", &1100, P%')
DIALECTS = {
    "64tass": Dialect(";", "$", "{}", "* = {}", ".byte"),
    "acme": Dialect(";", "$", "{}", "* = {}", "!byte"),
    "xa": Dialect(";", "$", "{}", "* = {}", ".byt"),
    "ca65": Dialect(";", "$", "{}:", ".org {}", ".byte"),
}
WORDS = (
    "the a of ship counter pixel row we into next store fetch and then loop byte screen address "
    "which is set flag so return from subroutine pointer high low value table"
).split()


def documented_6502(dialect: Dialect, routines: int = 800) -> str:
    """A disassembly's shape: 1.5 MB, mostly comment."""
    rng = random.Random(1)

    def remark() -> str:
        return f"{dialect.comment} {' '.join(rng.choices(WORDS, k=rng.randint(6, 13)))}"

    def instruction(routine: int) -> str:
        other = rng.randrange(routines)
        return rng.choice(
            [
                f"lda var{other % 200}",
                f"sta var{other % 200}",
                f"adc #{other % 256}",
                f"lda table{other},x",
                f"jsr routine{other}",
                f"bne done{routine}",
                "inx",
                "clc",
                f"lda (var{other % 200}),y",
                f"cmp #{dialect.hex_prefix}{other % 256:02X}",
            ]
        )

    lines = [f"var{index} = {index}" for index in range(200)]
    lines.append(" " + dialect.origin.format(dialect.hex_prefix + "1100"))
    for routine in range(routines):
        lines += [remark() for _ in range(19)]
        lines += ["", dialect.label.format(f"routine{routine}"), ""]
        for _ in range(10):
            lines += [f" {instruction(routine):<22} {remark()}", ""]
        lines += [dialect.label.format(f"done{routine}"), " rts"]
        lines.append(dialect.label.format(f"table{routine}"))
        lines.append(f" {dialect.data} {', '.join(str(rng.randrange(256)) for _ in range(4))}")
    return "\n".join([*lines, dialect.ending, ""])


def overlays(count: int) -> str:
    """That program several times over, each copy in its own scope and over the last."""
    return f"{{\nCLEAR &1100, &FFFF\n{documented_6502(BEEBASM)}}}\n" * count


def nested_loops(rows: int = 245) -> str:
    """200 trips for each row, each with a macro call, an IF and a SIN."""
    return f"""
MACRO sample x, y
    IF (x + y) MOD 3 = 0
        EQUB 128 + 127 * SIN(x * y / 100)
    ELSE
        EQUB (x EOR y) AND 255
    ENDIF
ENDMACRO
FOR row, 0, {rows - 1}
    IF row MOD 245 = 0 : CLEAR &1100, &FFFF : ORG &1100 : ENDIF
    FOR column, 0, 199
        sample column, row
    NEXT
NEXT
SAVE "out.bin", &1100, P%
"""


def long_branches(count: int = 1000) -> str:
    """Each branch spans about as many of the others as decides whether it is in reach."""
    rng = random.Random(2)
    lines = ['INCLUDE "adder/branches.6502"', "ORG &1100"]
    for index in range(count):
        target = min(max(index + rng.choice([-1, 1]) * rng.randint(15, 35), 0), count - 1)
        lines.append(f".step{index} INX : CMP #1 : JNE step{target}")
    return "\n".join([*lines, 'SAVE "out.bin", &1100, P%', ""])


def octo_game() -> str:
    """300 KB: code that fills the first 4 KB, then data."""
    rng = random.Random(3)
    lines = [":macro draw X Y PICTURE { i := long PICTURE sprite X Y 0 }", ": main"]
    lines += [f":const SPEED{index} {index}" for index in range(100)]
    for index in range(100):
        lines += [
            f": routine{index}  # {' '.join(rng.choices(WORDS, k=8))}",
            f"\tv0 := SPEED{rng.randrange(100)}",
            f"\tloop draw v0 v1 picture{rng.randrange(1700)} v0 += 1 if v0 != 9 then again",
            f"\tif v2 > v3 begin routine{rng.randrange(100)} else v2 := 0 end ;",
        ]
    for index in range(1700):
        lines.append(f": picture{index}")
        lines += [" ".join(f"0x{rng.randrange(256):02X}" for _ in range(16)) for _ in range(2)]
    return "\n".join([*lines, ""])


def symbols(count: int) -> str:
    """A chain of names, each defined from the next."""
    lines = [f"name{index} = name{index + 1} + 1" for index in range(count)]
    return "\n".join([*lines, f"name{count} = 0", "ORG 0 : EQUD name0", 'SAVE "out.bin", 0, 4', ""])


def one_line(items: int) -> str:
    return f'ORG 0\nEQUB {", ".join(str(n % 256) for n in range(items))}\nSAVE "out.bin", 0, P%\n'


def run_length_encoder(size: int) -> str:
    """So many bytes, in short runs, packed by recursive functions. Only the sum is kept."""
    return f"""
@def run(d, i, n) = @if(i + n < @len(d), @if(@at(d, i + n) == @at(d, i), @run(d, i, n + 1), n), n)
@def from(d, i) = @if(i == @len(d), 0, @piece(d, i, @run(d, i, 1)))
@def piece(d, i, n) = @list(n, @at(d, i), @from(d, i + n))
places = @range(0, {size})
data = INT(places / 4 + SIN(places / 3)) * 37 AND 255
ORG 0 : EQUD @sum(@from(data, 0))
SAVE "out.bin", 0, 4
"""


def sections(count: int) -> str:
    """Each ends where the next starts, and is stored in the main image."""
    lines = ["ORG &100"]
    for i in range(count):
        top = f'@origin("s{i + 1}")' if i + 1 < count else "&F000"
        lines += [f'@section("s{i}", org={top} - @size("s{i}"))', f".l{i} JMP l{i}", "@end",
                  f'EQUB @bytes("s{i}")']
    return "\n".join([*lines, 'SAVE "out.bin", &100, P%\n'])


def reservations(count: int) -> str:
    lines = ['@pool("ram", &8000, &FFFF)', "ORG &100"]
    lines += [f'v{i} = @reserve("ram", 1, align={1 + i % 2}) : LDA v{i}' for i in range(count)]
    return "\n".join([*lines, 'SAVE "out.bin", &100, P%\n'])


def bank(number: int) -> str:
    """16 KB: three quarters code, and the rest tables."""
    chance = random.Random(number)
    lines = [f'@section("bank{number}", org=&8000, limit=&C000)']
    for routine in range(256):
        lines.append(f".b{number}_{routine}")
        for _ in range(4):
            place, count = chance.randrange(0x70, 0x90), chance.randrange(8)
            lines += [f"LDA {place} : {chance.choice(['ADC', 'AND', 'CMP'])} #{count}",
                      f"STA &{0x900 + chance.randrange(4) * 64:X},X : "
                      f"JSR b{number}_{chance.randrange(routine + 1)} : INX : INY"]
    for _ in range(256):
        lines.append("EQUB " + ", ".join(str(chance.choice([0, 0, 3, 15, 255])) for _ in range(16)))
    return "\n".join([*lines, "@end", f'@save("BANK{number}", @zx02(@bytes("bank{number}")))\n'])


def screens() -> dict[str, bytes]:
    """20 KB each, to be packed."""
    chance = random.Random(1)
    tiles = [bytes(chance.choices(b"\0\0\x0f\xf0\xff\x33\xcc\x11", k=32)) for _ in range(12)]
    shades = (
        (x // 8 % 80 + x // 640 * 3 + chance.randrange(4)) // 9 % 16 * 4 + x % 2
        for x in range(20480)
    )
    return {"tiles": b"".join(chance.choices(tiles, k=640)), "shading": bytes(shades)}
