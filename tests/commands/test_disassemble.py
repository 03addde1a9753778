"""adder disassemble. Each program is assembled, and must come back as it was written."""

import re

from harness import CommandTest

GAME = """
: ship 0x18 0x7E
: score 0
: draw i := ship sprite v0 v1 2 ;
: unused v7 := 7 ;
: table jump left jump right
: left v2 := 1 ;
: right v2 := 2 ;
: main
  draw
  if v0 == 3 then i := long far
  i := score save v0
  jump0 table
:org 0x1200
: far 0xF0 0xF0
"""

PROGRAM = """
ORG &1900
.start
    LDA #LO(event) : STA &220 : LDA #HI(event) : STA &221
    JSR print : EQUS "Hello there", 0
    LDA &FE4D
    LDA #1 : BNE dispatch
    EQUB &A9, &77
.dispatch
    LDA highs,X : PHA : LDA lows,X : PHA : RTS
.lows EQUB LO(north - 1), LO(south - 1)
.highs EQUB HI(north - 1), HI(south - 1)
.north INY : RTS
.south DEY : RTS
.event JMP &FFEE
.print PLA : PLA : RTS
.unused LDY #&55 : RTS
.character EQUB 23, 224, &81, &42, 0, 0, 0, 0, 0, &FF
SAVE "Game", start, P%, start, &FF1900
"""


class Disassemble(CommandTest):
    def lines(self, *arguments):
        """The lines of the source, without the comments that give addresses."""
        out = self.adder("disassemble", *arguments).out
        return [" ".join(re.sub(r" [#\\] [0-9A-F]{3,4}$", "", line).split())
                for line in out.splitlines()]

    def assert_holds(self, lines, *expected):
        for run in expected:
            self.assertIn(f"\n{run}\n".replace("|", "\n"), "\n".join(lines) + "\n")

    def binary(self, source, name="code.bin"):
        self.write("code.asm", source)
        self.adder("code.asm", name)
        return name

    def test_a_rom(self):
        self.write("game.8o", GAME)
        self.adder("game.8o", "game.ch8")
        self.assert_holds(
            self.lines("game.ch8"),
            ": sprite-202|0x18 # ...##...|0x7E # .######.", ": data-204|0x00",
            ": sub-205|i := sprite-202|sprite v0 v1 2|return|0x67 0x07 0x00 0xEE",
            ": main|sub-205|if v0 == 0x03 then|i := long data-1200|i := data-204",
            "v2 := 0x01", "v2 := 0x02", ":org 0x1200")
        self.adder("game.ch8", "again.8o")
        self.assertEqual(self.read("again.8o").decode(), self.adder("disassemble", "game.ch8").out)
        self.assertEqual(self.adder("again.8o", "--strict").stdout, self.read("game.ch8"))

    def test_a_file_on_a_disc(self):
        self.write("game.asm", PROGRAM)
        self.adder("game.asm", "game.ssd", "game.uef", "files/", "-boot", "Game")
        lines = self.lines("game.ssd")
        self.assert_holds(
            lines, "EVNTV = &0220", "LDA #LO(sub_1933)|STA EVNTV|LDA #HI(sub_1933)|STA EVNTV+1",
            'EQUS "Hello there"|EQUB &00|LDA SYSTEM_VIA_IFR', "BNE at_1922|EQUB &A9, &77",
            "EQUB LO(sub_192F-1)", "INY|RTS", "DEY|RTS", "JMP OSWRCH",
            "EQUB &A0, &55, &60, &17, &E0|EQUB &81 \\ #......#",
            'SAVE "Game", &1900, P%, &1900, &FF1900')
        for same in [["game.ssd:game"], ["game.uef", "--file", "Game"], ["files/Game"]]:
            self.assertEqual(self.lines(*same), lines)
        self.adder("disassemble", "game.ssd", "again.asm")
        self.adder("again.asm", "again.ssd", "-boot", "Game", "--strict")
        self.assertEqual(self.read("again.ssd"), self.read("game.ssd"))

    def test_entries_and_symbols_in_every_form(self):
        self.write("game.asm", PROGRAM)
        forms = ["s.sym", "s.lbl", "s.csv", "s.json", "s.labels"]
        self.adder("game.asm", "game.ssd", *[f"--symbols={name}" for name in forms])
        self.assertIn("LDY #&55", self.lines("game.ssd", "--entry", "0x1939"))
        for name in forms:
            with self.subTest(name):
                self.assert_holds(self.lines("game.ssd", "-s", name, "--entry", "unused"),
                                  "JSR print", "LDA highs,X", ".unused|LDY #&55")
        self.assertIn("LDY #&55", self.lines("game.ssd", "-s", "s.sym"))

    def test_symbols_that_a_spreadsheet_has_saved(self):
        self.write("p.bin", bytes.fromhex("4C0309 60"))
        for text in ('"type","name","value"\n"constant","done","2307"\n',
                     "Type; Name; Value\n;;\nconstant; done; 2307\nalias;x;1\n",
                     'type,name,value\nmonitor,v0,"x\ny, %i"\nconstant,done,2307\n',
                     "type\tname\tvalue\nconstant\tdone\t2307\n"):
            self.write("s.csv", text)
            self.assertIn("JMP done", self.lines("p.bin", "--org", "&900", "-s", "s.csv"))

    def test_a_symbol_is_never_dropped_in_silence(self):
        self.write("p.bin", bytes.fromhex("4C0309 60"))
        for expected, text in [
            ("line 2", "type,name,value\nlabel,done,2307\n"),
            ("line 2", "type,name,value\nconstant,,2307\n"),
            ("never closed", 'type,name,value\nmonitor,v0,"x\nconstant,done,2307\n'),
            ("symbol 1", '{"symbols": [{"name": "done", "value": 2307}]}'),
            ("symbol 1", '{"symbols": [{"name": "done", "kind": "label", "value": "2307"}]}'),
            ("limit", '{"symbols": [' + "{}," * (1 << 20) + "{}]}"),
        ]:
            self.write("s.txt", text)
            self.assertIn(expected, self.adder("disassemble", "p.bin", "--org", "&900",
                                               "-s", "s.txt", status=1).err)

    def test_what_beebasm_cannot_say_stays_as_bytes(self):
        self.write("odd.bin", bytes.fromhex("AD7000 B97000 F003 6CFF20 A770 07 70 60"))
        self.assert_holds(self.lines("odd.bin", "--org", "0x2000", "--cpu", "6502x"),
                          "EQUB &AD, &70, &00 \\ 2000: LDA &0070|LDA &0070,Y",
                          "EQUB &6C, &FF, &20 \\ 2008: JMP (&20FF)",
                          "EQUB &A7, &70 \\ 200B: LAX &70")

    def test_a_routine_passed_in_registers(self):
        name = self.binary("ORG &900 : LDX #LO(one) : LDY #HI(one) : JMP each : .one INY : RTS\n"
                           ".each STX &70 : STY &71 : JMP (&70)")
        self.assert_holds(self.lines(name, "--org", "&900"), "LDX #LO(sub_0907)", "INY|RTS")

    def test_the_65c02(self):
        name = self.binary("CPU 1 : ORG &900 : JMP (table,X) : .table EQUW one : .one PHX : RTS")
        self.assert_holds(self.lines(name, "--org", "&900", "--cpu", "65C02"),
                          "CPU 1", "EQUW sub_0905", "PHX")

    def test_a_sideways_rom_says_where_it_runs(self):
        name = self.binary('ORG &8000 : EQUB 0, 0, 0 : JMP service : EQUB &82, LO(notice), 1\n'
                           '.notice EQUS 0, "(C) Someone", 0 : .service TAX : RTS', "a.rom")
        self.assert_holds(self.lines(name), "ORG &8000", "EQUB &00, &00, &00", "TAX|RTS")

    def test_the_calls_of_a_moved_program_show_where_it_runs(self):
        routines = "".join(f".r{n} SKIP {n * n % 23} : RTS\n" for n in range(30))
        calls = "".join(f"JSR r{n}\n" for n in range(30))
        self.write("moved.asm", f'ORG &A60\n{calls}{routines}SAVE "M", &A60, P%, &3000, &3000')
        self.adder("moved.asm", "moved.ssd")
        self.assertIn("try --org 0xA60", self.adder("disassemble", "moved.ssd").err)
        self.assert_holds(self.lines("moved.ssd", "--org", "0xA60"), "ORG &0A60", "JSR sub_0ABA",
                          'SAVE "M", &0A60, P%, &3000, &3000')

    def test_wrong_use(self):
        self.write("two.asm", 'RTS : SAVE "A", 0, 1 : SAVE "B", 0, 1')
        self.adder("two.asm", "two.ssd")
        self.write("a.bin", b"\x60\x60")
        self.write("bad.sym", "a = 1\nb 2\n")
        for arguments, status, message in [
            ([], 2, "name one file"),
            (["a.bin", "--org", "0x10000"], 2, "not an address"),
            (["a.bin", "--cpu", "z80"], 2, "'z80' is not"),
            (["a.bin", "a.6502"], 1, "give --org"),
            (["a.bin", "--org", "0xFFFF"], 1, "pass the end of memory by 1 byte"),
            (["a.bin", "--org", "0", "--entry", "2"], 1, "the entry &2 is outside"),
            (["a.bin", "--entry", "go"], 1, "neither an address nor a name"),
            (["a.bin", "-s", "bad.sym"], 1, "in 'bad.sym', line 2"),
            (["a.bin", "a.bin", "--org", "0"], 1, "'a.bin' is named like a program"),
            (["two.ssd"], 1, "holds 2 files"),
            (["two.ssd:C"], 1, "there is no file 'C'"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.adder("disassemble", *arguments, status=status).err)

    def test_a_disassembly_is_replaced_until_it_is_edited(self):
        self.write("a.bin", b"\x60\x60")
        self.adder("disassemble", "a.bin", "a.6502", "--org", "0x900")
        self.adder("disassemble", "a.bin", "a.6502", "--org", "0xA00")
        edited = self.read("a.6502").replace(b"RTS", b"RTS \\ my note")
        self.write("a.6502", edited)
        self.adder("disassemble", "a.bin", "a.6502", "--org", "0xB00", status=1)
        self.assertEqual(self.read("a.6502"), edited)
