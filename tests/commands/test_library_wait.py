"""WAIT_CYCLES takes what it is asked to, in as few bytes as a separate search can find."""

import functools
import random

from harness import CommandTest

RTS_CYCLES = 6


@functools.lru_cache(maxsize=None)
def run_size(cycles):
    """The fewest bytes of NOP, BIT and PHP : PLP that take so many cycles."""
    if cycles <= 0:
        return 0 if cycles == 0 else 99
    return min(size + run_size(cycles - taken) for size, taken in [(1, 2), (2, 3), (2, 7)])


@functools.lru_cache(maxsize=None)
def shortest_waits():
    """From cycles to bytes, for everything of up to 12 bytes that crosses no page."""
    best = {cycles: run_size(cycles) for cycles in range(43)}

    def offer(cycles, size):
        for rest in range(25):
            if size + run_size(rest) < best.get(cycles + rest, 13):
                best[cycles + rest] = size + run_size(rest)

    for pad in [0, *range(2, 25)]:
        for x in range(1, 257):
            inner = x * (pad + 5) - 1
            offer(2 + inner, 5 + run_size(pad))
            for y in range(1, 257 if run_size(pad) <= 2 else 0):
                if y * inner < 9000:
                    offer(2 + y * (2 + inner + 5) - 1, 10 + run_size(pad))
                    wrapped = (y - 1) * (256 * (pad + 5) - 1)
                    offer(4 + inner + wrapped + 5 * y - 1, 10 + run_size(pad))
    return best


class Wait(CommandTest):
    def check(self, cases):
        """Each case is the cycles, the place within a page, and the bytes or None."""
        code, tests = ['INCLUDE "adder/wait.6502"'], []
        for index, (cycles, offset, size) in enumerate(cases):
            code.append(f"ORG {0x200 + 256 * index + offset}")
            code.append(f".w{index} WAIT_CYCLES {cycles} : .e{index} RTS")
            code.append(f"ASSERT e{index} - w{index} = {size}" if size is not None else "")
            kept = "A: 1" + ", X: 2" * (cycles <= 20) + ", Y: 3" * (cycles <= 1280)
            total = cycles + RTS_CYCLES
            tests.append(
                f"  t{index}: {{set: {{A: 1, X: 2, Y: 3}}, call: w{index}, expect: {{{kept}}}, "
                f"cycles: [{total}, {total}]}}"
            )
        self.write("a.asm", "\n".join(code))
        self.write("a.test.yaml", "\n".join(["source: a.asm", "tests:", *tests]))
        self.assertEqual(self.adder("test").out, f"{len(cases)} passed, 0 failed\n")

    def test_is_exact_and_shortest(self):
        rng = random.Random(1)
        counts = [0, *range(2, 70), 1280, 1281, 1282, 1283, *rng.sample(range(70, 3000), 50)]
        counts += rng.sample([n for n in range(3000, 8000) if n in shortest_waits()], 12)
        self.check([(cycles, 0, shortest_waits()[cycles]) for cycles in counts])

    def test_allows_for_page_boundaries(self):
        counts = [23, 100, 1279, 5003, 55451, 300000]
        self.check([(cycles, offset, None) for offset in range(244, 256) for cycles in counts])

    def test_refuses_what_cannot_be_done(self):
        for cycles in ["1", "-2", "2.5", "300001"]:
            self.write("a.asm", f'INCLUDE "adder/wait.6502"\nWAIT_CYCLES {cycles}')
            self.assertIn(f"300000 cycles, not {cycles}", self.adder("a.asm", status=1).err)
