"""adder in.8o out.8o: the result needs nothing beyond Octo, and gives the same bytes."""

from harness import CommandTest


class PlainOcto(CommandTest):
    def plain(self, source, rom):
        """The plain form's lines without comments, after checking that it assembles to `rom`."""
        self.write("in.8o", source)
        self.adder("in.8o", "out.8o")
        self.adder("--strict", "out.8o", "out.ch8")
        self.assertEqual(self.read("out.ch8"), bytes.fromhex(rom))
        lines = [line.split("#")[0].strip() for line in self.read("out.8o").decode().splitlines()]
        return [line for line in lines if line]

    def test_extensions_are_expanded(self):
        self.write("part.8o", ": draw i := dots ;\n")
        source = (': main v0 := LATER loop draw again\n:include "part.8o"\n'
                  ": dots @list(1, 2)\n:const LATER 7\n")
        self.assertEqual(self.plain(source, "6007 2206 1202 A20A 00EE 0102"), [
            ": main", "v0 := 7", ": at-202", "draw", "jump at-202",
            ": draw", "i := dots", "return", ": dots", "0x01 0x02"])
        self.assertRegex(self.read("out.8o").decode(), r"v0 := 7 +# v0 := LATER\n")

    def test_every_way_to_reach_main(self):
        self.assertEqual(self.plain(": f ; : main f", "1204 00EE 2202"),
                         [": f", "return", ": main", "f"])
        self.plain(":const main 0x202 clear", "1202 00E0")
        self.plain(":const main 0x200 clear", "1200 00E0")
        self.plain(":const main 0x800 clear", "1800 00E0")
        self.plain(": before : main clear jump before", "00E0 1202")
        self.plain("clear :next main v0 := 1", "1205 00E0 6001")
        self.plain(": main jump 0x204 :calc main { 0x300 }", "1204")

    def test_labels_inside_instructions(self):
        lines = self.plain(": main :next count v0 := 5 i := count", "6005 A201")
        self.assertEqual(lines, [": main", ":next count", "v0 := 5", "i := count"])
        lines = self.plain(": main i := long 0x1234 :org 0x202 : field :org 0x204 i := field",
                           "F000 1234 A202")
        self.assertEqual(lines, [": main", "0xF0 0x00", ": field", "0x12 0x34", "i := field"])

    def test_origins_in_any_order(self):
        source = (":org 0x208 : b 9 0 :org 0x204 : main i := long far :org 0x100 : low "
                  ":org 0xF000 : far")
        lines = self.plain(source, "1204 0000 F000 F000 0900")
        self.assertEqual(lines, [":org 0x100", ": low", ":org 0x204", ": main", "i := long far",
                                 ": b", "0x09 0x00", ":org 0xF000", ": far"])

    def test_names_that_a_compiler_would_misread(self):
        source = ': main :call inf : inf : _inf : constructor : "a b" : long : 1e2 ;'
        self.assertEqual(self.plain(source, "2202 00EE")[2:-1], [
            ": _inf-1", ": _inf", ": _constructor", ": _a_b", ": _long", ": _1e2"])
        self.assertIn(":call exit", self.plain(": main :call exit : exit ;", "2202 00EE"))

    def test_debugging_aids_are_kept(self):
        source = (':alias ship v4 :const buffer 0x400 : main :breakpoint "a \\"b\\"" clear '
                  ': score 0 :monitor score 1 :monitor ship "%i" :monitor buffer 8 '
                  ':monitor 0x500 2')
        self.assertEqual(self.plain(source, "00E0 00"), [
            ":alias ship v4", ": main", ':breakpoint "a \\"b\\""', "clear", ": score", "0x00",
            ":monitor score 1", ':monitor ship "%i"', ":const buffer 0x400", ":monitor buffer 8",
            ":monitor 0x500 2"])

    def test_every_instruction_is_written_as_one(self):
        statements = {
            "clear": "00E0", "return": "00EE", "scroll-down 3": "00C3", "scroll-up 4": "00D4",
            "scroll-right": "00FB", "scroll-left": "00FC", "exit": "00FD", "lores": "00FE",
            "hires": "00FF", "native 0x123": "0123", "jump 0x900": "1900", ":call 0x900": "2900",
            "if v1 != 2 then": "3102", "if v1 == 2 then": "4102", "if v1 != v2 then": "5120",
            "if v1 == v2 then": "9120", "if v1 key then": "E1A1", "if v1 -key then": "E19E",
            "save v1 - v2": "5122", "load v1 - v2": "5123", "va := 255": "6AFF", "va += 1": "7A01",
            "v1 := v2": "8120", "v1 |= v2": "8121", "v1 &= v2": "8122", "v1 ^= v2": "8123",
            "v1 += v2": "8124", "v1 -= v2": "8125", "v1 >>= v2": "8126", "v1 =- v2": "8127",
            "v1 <<= v2": "812E", "i := 0x900": "A900", "jump0 0x900": "B900",
            "v1 := random 7": "C107", "sprite v1 v2 15": "D12F", "i := long 0x9000": "F0009000",
            "plane 3": "F301", "audio": "F002", "v1 := delay": "F107", "v1 := key": "F10A",
            "delay := v1": "F115", "buzzer := v1": "F118", "i += v1": "F11E", "i := hex v1": "F129",
            "i := bighex v1": "F130", "bcd v1": "F133", "pitch := v1": "F13A", "save v1": "F155",
            "load v1": "F165", "saveflags v1": "F175", "loadflags v1": "F185",
        }
        lines = self.plain(": main\n" + "\n".join(statements), "".join(statements.values()))
        self.assertEqual(lines[1:], list(statements))
