"""Sections and pools at size, and scratch variables under a model of the processor.

tests/cases/*-sections.txt have the rules one by one.
"""

import os
import random

from harness import CommandTest

ORIGIN, PORT, IRQ_VECTOR = 0x2000, 0xFE00, 0x2003


def routine(rng, number, callees, may_run_on):
    """Fills its variable, does other things, and sends the variable to the port."""
    size = rng.randint(1, 3) if callees else 2
    lines = [f".r{number} {{", f't = @reserve("zp", {size}, shared=SHARED)']
    lines += [f"LDA #{rng.randrange(256)} : STA t + {i}" for i in range(size)]
    for step in range(rng.randint(0, 3) if callees else 0):
        callee = f"r{rng.choice(callees)}"
        lines.append(rng.choice([
            f"JSR {callee}",
            f"JSR {callee}",
            f"JSR {callee}",
            f"CALL_KEEPING {callee}, {rng.randrange(256)}",
            f"LDA t : BMI over{step} : JSR {callee} : .over{step}",
            f"JMP out{number}_{step} : .^back{number}_{step}",
            rng.choice([
                f"LDA #LO({callee}) : STA vector : LDA #HI({callee}) : STA vector + 1 : JSR go",
                f"LDA to{step} : STA vector : LDA to{step} + 1 : STA vector + 1 : JSR go"
                f" : JMP P% + 5 : .to{step} EQUW {callee}",
            ]),
        ]))
    outside = [f".out{line.split('back')[1]} JSR r{rng.choice(callees)} : JMP {line.split('^')[1]}"
               for line in lines if "^" in line]
    lines += [f"LDA t + {i} : STA {PORT}" for i in range(size)]
    endings = ["RTS", "RTS", f"JMP r{rng.choice(callees)}", "" if may_run_on else "RTS"] \
        if callees else ["RTS"]
    return [*lines, rng.choice(endings), "}"], outside


def random_program(rng):
    count = rng.randint(6, 16)
    # The last two are called by the main program alone, so there is always something to share.
    own = [count, count + 1]
    main = [f"JSR r{number}" for number in [*own, 0, *rng.sample(range(count), 2)]]
    lines = [f"ORG {ORIGIN}", '@pool("zp", 2, &20, &30, &100)', "vector = 0",
             "JMP main", "EQUW handler", ".main", *main, "BRK", ".go JMP (vector)",
             '.handler { s = @reserve("zp", 1, shared=SHARED)',
             "PHA : LDA vector : PHA : LDA vector + 1 : PHA : LDA #77 : STA s",
             f"JSR r{count - 1} : LDA s : STA {PORT}",
             "PLA : STA vector + 1 : PLA : STA vector : PLA : RTI }",
             'MACRO CALL_KEEPING target, value : k = @reserve("zp", 1, shared=SHARED)',
             f"LDA #value : STA k : JSR target : LDA k : STA {PORT} : ENDMACRO"]
    outside = []
    for number in range(count + 2):
        callees = list(range(number + 1, count))[:5]
        inner, outer = routine(rng, number, callees, number + 1 < count)
        lines, outside = lines + inner, outside + outer
    return "\n".join(lines + outside)


def execute(code, interrupts):
    """Gives what went to the port, and the zero page that was written."""
    memory = bytearray(0x10000)
    memory[ORIGIN:ORIGIN + len(code)] = code
    pc, a, negative, in_handler, stack, sent, written = ORIGIN, 0, False, False, [], [], set()

    def word(at):
        return memory[at] | memory[at + 1] << 8

    for step in range(20000):
        if step in interrupts and not in_handler:
            stack.append((pc, negative))
            pc, in_handler = word(IRQ_VECTOR), True
        opcode, byte, address = memory[pc], memory[pc + 1], word(pc + 1)
        pc += {0xA9: 2, 0xA5: 2, 0x85: 2, 0x30: 2, 0x48: 1, 0x68: 1}.get(opcode, 3)
        if opcode in (0xA9, 0xA5, 0xAD, 0x68):
            a = stack.pop() if opcode == 0x68 else {0xA9: byte, 0xA5: memory[byte]}.get(
                opcode, memory[address])
            negative = a > 127
        elif opcode == 0x85:
            memory[byte] = a
            written.add(byte)
        elif opcode == 0x8D:
            sent.append(a)
        elif opcode in (0x48, 0x20):
            stack.append(a if opcode == 0x48 else pc)
            pc = pc if opcode == 0x48 else address
        elif opcode in (0x4C, 0x6C, 0x60):
            pc = stack.pop() if opcode == 0x60 else address if opcode == 0x4C else word(address)
        elif opcode == 0x30:
            pc += byte if negative else 0
        elif opcode == 0x40:
            (pc, negative), in_handler = stack.pop(), False
        else:
            assert opcode == 0, f"the model has no opcode {opcode:02X}"
            break
    return sent, written


class Scratch(CommandTest):
    def test_sharing_changes_no_result_and_uses_less_zero_page(self):
        for seed in range(int(os.environ.get("PROGRAMS", 100))):
            rng = random.Random(seed)
            source = random_program(rng)
            interrupts = set(rng.sample(range(300), 8))
            self.write("a.6502", source)
            runs = []
            for shared in (0, 1):
                self.assertEqual(self.adder("a.6502", "a.bin", "-D", f"SHARED={shared}").err, "")
                runs.append(execute(self.read("a.bin"), interrupts))
            self.assertEqual(runs[0][0], runs[1][0], source)
            self.assertLess(len(runs[1][1]), len(runs[0][1]), source)


class Size(CommandTest):
    def test_a_thousand_stacked_sections_and_ten_thousand_reservations(self):
        lines = ['@pool("ram", &8000, &FFFF)', "ORG &100"]
        for i in range(1000):
            top = f'@origin("s{i + 1}")' if i < 999 else "&7000"
            lines += [f'@section("s{i}", org={top} - @size("s{i}"))', f".l{i} EQUW l{i}", "@end",
                      f'EQUB @bytes("s{i}")']
        lines += [f'EQUW @reserve("ram", 1, align={1 + i % 2})' for i in range(10000)]
        self.write("a.6502", "\n".join(lines))
        self.adder("a.6502", "a.bin")
        free = list(range(0x8000, 0xB000))
        places = []
        for i in range(10000):
            places.append(next(place for place in free if place % (1 + i % 2) == 0))
            free.remove(places[-1])
        words = [*range(0x7000 - 2000, 0x7000, 2), *places]
        self.assertEqual(self.read("a.bin"), b"".join(w.to_bytes(2, "little") for w in words))
