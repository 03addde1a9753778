"""The command line of the assembler. Listings and dumps are as BeebAsm 1.11 prints them."""

from harness import CommandTest

LISTED = """ORG &1900
.start
MACRO wait n : LDX #n
.again DEX : BNE again
ENDMACRO
{ wait 2 }
EQUS "snake", 1 : EQUW start
PRINT "at", ~P%, 1/4, FILELINE$
SAVE "Code", start, P%
"""
LISTING = """.start
Macro wait:
     1900   A2 02      LDX #&02
.again
     1902   CA         DEX
     1903   D0 FD      BNE &1902
End macro wait
     1905   73 6E 61 ...
     190A   01
     190B   00 19
at&190D 0.25 a.6502:8
Saving file 'Code'
[{'.start':6400L,'.start.again':6402L}]
"""


class Assemble(CommandTest):
    def test_the_listing_and_the_dumps(self):
        self.write("a.6502", LISTED)
        self.assertEqual(self.adder("-i", "a.6502", "-v", "-dd").out, LISTING)
        self.adder("-i", "a.6502", "-d", "-labels", "labels.txt")
        self.assertEqual(self.read("labels.txt"), b"[{'start':6400L}]\n")
        self.assertEqual(len(self.read("Code")), 13)

    def test_the_source_can_ask_for_a_listing(self):
        self.write("a.6502", "NOP\n{ VERBOSE = 1 : RTS }")
        self.assertEqual(self.adder("a.6502", "out.bin").out, "     0001   60         RTS\n")
        self.assertEqual(self.adder("a.6502", "out.bin", "-v", "-q").out, "")
        self.assertIn("NOP", self.adder("a.6502", "out.bin", "-q", "-v").out)

    def test_definitions(self):
        self.write("a.6502", "b =? 9 : EQUB a, b, c, d, s$")
        flags = ["-D", "a", "-D", "b=&10", "-Dc=0x1_1", "-D", "d=%11", "-S", "s$=hi"]
        self.assertEqual(self.adder("a.6502", "-", *flags).stdout, b"\xff\x10\x11\x03hi")
        self.write("a.8o", ": main\n:if A\n:byte A :byte B\n:end\n:unless C\n7\n:end")
        self.assertEqual(self.adder("a.8o", "-DA", "-DB=5", "-DC=0").stdout, b"\x01\x05\x07")

    def test_a_fixed_clock(self):
        self.write("a.6502", 'PRINT TIME$, " ", TIME$("%Y")')
        done = self.adder("a.6502", env={"SOURCE_DATE_EPOCH": "86400"})
        self.assertEqual(done.out, "Fri,02 Jan 1970.00:00:00 1970\n")

    def test_a_macro_may_stand_in_for_a_65c02_instruction(self):
        self.write("a.6502", "MACRO PHX\nTXA : PHA\nENDMACRO\nPHX\nCPU 1\nPHX")
        self.assertEqual(self.adder("a.6502", "-", "-w").stdout, b"\x8a\x48\xda")

    def test_a_save_with_no_name(self):
        self.write("a.6502", "NOP : SAVE 0, 1")
        self.adder("-i", "a.6502", "-o", "named")
        self.assertEqual(self.read("named"), b"\xea")
        self.assertIn("no file name", self.adder("-i", "a.6502", status=1).err)

    def test_a_gap_that_only_a_later_copy_fills_is_no_placeholder(self):
        self.write("a.6502", "NOP : COPYBLOCK 0, 3, 8 : COPYBLOCK 0, 1, 2")
        self.assertEqual(self.adder("a.6502", "out.bin").err, "")

    def test_a_program_that_goes_nowhere_is_warned_about(self):
        self.write("a.6502", "")
        self.assertIn("warning: the program makes no bytes", self.adder("a.6502", "out.bin").err)
        self.write("a.6502", "NOP")
        self.assertIn("warning: the program has no SAVE", self.adder("a.6502", "a.ssd").err)

    def test_the_syntax_can_be_named(self):
        self.write("a.txt", ": main clear")
        self.assertEqual(self.adder("a.txt", "--syntax", "octo").stdout, b"\x00\xe0")

    def test_a_cartridge_unpacks_and_a_rom_is_a_source(self):
        self.write("a.ch8", b"\x00\xe0\x12\x00")
        self.adder("a.ch8", "a.gif")
        self.adder("a.gif", "b.8o")
        self.assertEqual(self.adder("b.8o").stdout, b"\x00\xe0\x12\x00")

    def test_wrong_calls(self):
        self.write("a.6502", "NOP")
        for arguments, reason in [
            ([], "no source"),
            (["a.6502", "--stritc"], "did you mean '--strict'"),
            (["a.6502", "-opt", "4"], "from 0 to 3"),
            (["a.6502", "-do"], "must be followed"),
            (["a.6502", "a.ch8"], "only from Octo"),
            (["a.8o", "a.ssd"], "only from BeebAsm"),
            (["a.6502", "-D", "x=y"], "not a number"),
            (["a.6502", "-D", "1x"], "cannot be a name"),
        ]:
            self.assertIn(reason, self.adder(*arguments, status=2).err)
        self.assertIn("cannot read 'absent.8o'", self.adder("absent.8o", status=1).err)
        self.assertRegex(self.adder("--version").out, r"^adder \d+\.\d+\.\d+\n$")
