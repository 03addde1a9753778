"""Seeded random programs, checked without a peer. See tests/differential/ for the long runs."""

import sys

from harness import ADDER, ROOT, CommandTest

DIFFERENTIAL = ROOT / "tests" / "differential"
sys.path.insert(0, str(DIFFERENTIAL))

import beeb_programs  # noqa: E402
import compare  # noqa: E402
import octo_programs  # noqa: E402


def recorded(name):
    """Each seed whose program the peer accepted, with a digest of what the peer made."""
    lines = (DIFFERENTIAL / f"{name}.digests").read_text().splitlines()
    return [(int(seed), digest) for seed, digest in map(str.split, lines)]


class RandomPrograms(CommandTest):
    def replay(self, name, write, assemble):
        self.assertGreaterEqual(len(recorded(name)), 100)
        for seed, digest in recorded(name):
            result = assemble(write(seed), self.folder)
            self.assertEqual(result and compare.digest(result), digest, write(seed))

    def test_discs_listings_and_labels_are_those_of_beebasm(self):
        self.replay("beebasm", beeb_programs.program, compare.as_beebasm(ADDER))

    def test_roms_are_those_of_octo(self):
        self.replay("octo", octo_programs.program, compare.as_octo_cli(ADDER))

    def test_plain_octo_passes_strict_and_gives_the_same_rom(self):
        for seed, _ in recorded("octo")[:30]:
            self.write("a.8o", octo_programs.program(seed))
            self.adder("a.8o", "a.ch8")
            self.adder("a.8o", "plain.8o")
            self.adder("plain.8o", "plain.ch8", "--strict")
            self.assertEqual(self.read("plain.ch8"), self.read("a.ch8"), seed)
