"""Tables, text maps, strings, BASIC and music."""

import math

from generating import GeneratorTest, bits_to_bytes


class Tables(GeneratorTest):
    def test_a_column_however_it_was_saved(self):
        for data in [
            'name,health\nbat,3\n"rat, ""giant""",12\n',
            '\ufeffMonsters;\r\n;\r\n Name ;HEALTH \r\nbat;3,0\r\n\r\nrat, giant;"12"\r\n;\r\n',
            "Health\n\nname\thealth\rbat\t&3\rrat\t0xC".encode("utf-16"),
            'sep=|\nname|health\n"two\nlines"|3\ncaf\xe9|12'.encode("latin-1"),
            'size,health\n5" disc, 3\n3" disc,12,\n',
            "health\n3\n12\n",
        ]:
            with self.subTest(data):
                self.write("a.csv", data)
                self.gives('@csv("a.csv", column="health")', [3, 12])

    def test_a_grid_however_it_was_saved(self):
        for data in ["1,2\n-3,4\n", "Level one;;\n\nx;y;\n1;2;\n-3;4;\n;;\n", "1,2,\r\n-3,4"]:
            self.write("a.csv", data)
            self.gives_grid('@csv("a.csv")', [[1, 2], [-3, 4]])

    def test_empty_cells(self):
        self.write("a.csv", "1,,3\n4\n")
        self.refuses('@csv("a.csv")', "a.csv, line 1, column 2", "empty")
        self.gives_grid('@csv("a.csv", empty=9)', "193 499")

    def test_blank_rows_and_columns_of_a_level(self):
        self.write("a.csv", ",,,\r\n,,1,\r\n,,,\r\n2,2,2,\r\n,,,\r\n\r\n")
        self.warns('@csv("a.csv", empty=0)', "line 1: a blank row", 'blanks="keep"')
        self.gives_grid('@csv("a.csv", empty=0, blanks="keep")', "0000 0010 0000 2220 0000")
        self.gives_grid('@csv("a.csv", empty=0, blanks="skip")', "001 222")
        self.write("a.csv", "1,,\n,2,\n")
        self.warns('@csv("a.csv", empty=0)', "a blank column")

    def test_an_empty_cell_in_a_table_of_one_column(self):
        for blank in ('""', ""):
            self.write("a.csv", f"sep=;\nhp\n3\n{blank}\n5\n")
            for call in ('@csv("a.csv")', '@csv("a.csv", column="hp")',
                         '@text(@cell("a.csv", "hp", 1))'):
                self.warns(call, "line 4: a blank row")
            self.gives('@csv("a.csv", column="hp", empty=0, blanks="keep")', [3, 0, 5])
            self.gives('@text(@cell("a.csv", "hp", 2, blanks="keep"))', b"5")
            self.refuses('@csv("a.csv", blanks="keep")', "line 4, column 1", "empty")

    def test_a_faulty_first_row_is_not_lost(self):
        for data, line in [("speed\n1O\n20\n", 2), ("\u22121,\u22122\n1,2\n", 1), ("l2\n3\n", 1),
                           ("a,b\nlow,high\n1,2\n", 2), ("TRUE,FALSE\n1,2\n", 1)]:
            self.write("a.csv", data)
            self.warns('@csv("a.csv")', f"line {line}:", f"headings={line}")
        self.write("a.csv", "a,b\n#DIV/0!,#N/A\n1,2\n")
        self.refuses('@csv("a.csv")', "line 2, column 1", "'#DIV/0!' is not a number")
        self.write("a.csv", "Level,7\n\n1st,2nd\n3,4\n")
        self.gives_grid('@csv("a.csv", headings=2)', "34")

    def test_a_row_of_units(self):
        self.write("a.csv", "name,speed\n-,m/s\nbat,3\n")
        self.warns('@text(@cell("a.csv", "name", 0))', "line 2", "headings=2")
        self.gives('@text(@cell("a.csv", "name", 0, headings=2))', b"bat")
        self.gives('@csv("a.csv", column="speed", headings=2)', [3])

    def test_cells_in_a_loop_read_the_table_once(self):
        # Read anew for each cell, this table would pass the generators' work limit.
        self.write("a.csv", "name,hp\n" + "".join(f"n{n},1\n" for n in range(20000)))
        self.write("a.6502", 'FOR n, 0, 19999 : ASSERT @cell("a.csv", "name", n) = "n" + STR$(n)'
                   " : NEXT : NOP")
        self.adder("a.6502", "a.bin")

    def test_faults_name_their_cell(self):
        for data, parts in [
            ('name,health\n"a\nb",1\nrat,l2\n', ["line 4, column 2", "'l2' is not a number"]),
            ('name,health\nrat,"1,200"\n', ["'1,200' is not a number"]),
            ('name,health\n"rat,1\n', ["line 2, column 1", "never closed"]),
            ("name,helth\nrat,1\n", ["did you mean 'helth'"]),
            ("name,health\nrat,1,200\n", ["line 2, column 3", "more cells"]),
            ("name;health\nrat;1.200\n", ["thousands"]),
            ("health,Health\n1,2\n", ["a second column"]),
            ("name,health\nbat,1\n\nrat,256\n", ["a.csv, line 4, column 2", "256 does not fit"]),
            ("PK\3\4", ["export it as CSV"]),
        ]:
            self.write("a.csv", data)
            self.refuses('@csv("a.csv", column="health")', *parts)

    def test_totals_get_a_warning(self):
        self.write("a.csv", "name,health\nbat,3\nTotal,3\n")
        self.assertIn("line 3: the row of totals",
                      self.adder("gen", '@csv("a.csv", column="health")').err)

    def test_text_of_a_cell(self):
        self.write("a.csv", 'name,price\nbat,1\n"a ""rat""",\xa32\n')
        self.gives('@text(@cell("a.csv", "name", 1))', b'a "rat"')
        self.gives('@text(@cell("a.csv", "price", 1))', b"`2")
        self.refuses('@cell("a.csv", "name", 2)', "from 0 to 1")


class TextMaps(GeneratorTest):
    def test_however_it_was_saved(self):
        text = "#\xe9#\n\n #\n"
        for data in [text, "\ufeff" + text.replace("\n", "\r\n") + "\r\n", text.encode("latin-1"),
                     text.replace("\n", "\r").encode("utf-16"), text.rstrip()]:
            self.write("a.txt", data)
            self.gives_grid('@textmap("a.txt", legend=" #\xe9")', "121 000 010")

    def test_spaces_at_the_ends_of_lines(self):
        self.write("a.txt", "###\n# #  \n##\n  \n")
        self.warns('@textmap("a.txt", legend=" #")', "5 by 4, not 3 by 3")
        self.gives_grid('@textmap("a.txt", legend=" #", trim=1)', "111 101 110")
        self.gives_grid('@textmap("a.txt", legend=" #", trim=0)', "11100 10100 11000 00000")
        self.warns('@textmap("a.txt", legend="# ", trim=1)', "line 3", "fill=1")
        self.gives_grid('@textmap("a.txt", legend="# ", trim=1, fill=1)', "000 010 001")
        self.write("a.txt", "#. \t\n.#\n \n")
        self.gives_grid('@textmap("a.txt", legend=".#")', "10 01")

    def test_faults(self):
        self.write("a.txt", "##\n\xe9\t#\n")
        self.refuses('@textmap("a.txt", legend="#\xe9")', "a.txt, line 2, column 2", "U+0009")
        self.write("a.txt", "##\n\xe9.#\n")
        self.refuses('@pack(1, @textmap("a.txt", legend="#.\xe9"))', "a.txt, line 2, column 1")
        self.refuses('@textmap("a.txt")', "needs legend=")
        self.write("a.txt", "\n\n")
        self.refuses('@textmap("a.txt", legend="#")', "is empty")


class Strings(GeneratorTest):
    def test_padding(self):
        self.gives('@text("HI", width=5)', b"HI   ")
        self.gives('@text("HI", width=5, align="centre")', b" HI  ")
        self.gives('@text("HI", width=3, align="right", base=32)', [0, 40, 41])
        self.refuses('@text("HELLO", width=4)', "5 characters")
        self.refuses('@text("A!", base=48)', "'!', character 2")

    def test_last_character(self):
        self.gives('@text("HI", last=128)', [72, 201])
        self.refuses('@text(CHR$(200) + "I", last=128)', "already has the bit")
        self.refuses('@text("", last=128)', "empty")

    def test_alphabet(self):
        self.gives('@text("CAB", alphabet=" ABC", width=4)', [3, 1, 2, 0])
        self.refuses('@text("CAD", alphabet="ABC")', "'D', character 3")

    def test_a_character_that_does_not_fit_is_named(self):
        self.refuses('@text("Bob\u2019s", width=9, align="right")', "U+2019", "character 4")
        self.refuses('@add("\xa3b", 158)', "'b', character 2")

    def test_slow_calls_in_an_endless_loop_meet_a_limit(self):
        self.write("a.6502", 'a$ = STRING$(60000, "x")\n'
                   "FOR n, 0, 1E12 : x = @text(a$, alphabet=a$, base=-n) : NEXT")
        error = self.adder("a.6502", status=1).err
        self.assertEqual(error.count("generators' work limit"), 1, error)

    def test_pound_sign(self):
        self.gives('@list("\xa31", CHR$(163))', [0x60, 0x31, 163])


class Basic(GeneratorTest):
    def test_values_are_written_in(self):
        self.write("a.bas", '10 CALL @GO:@%=@GO2\n20 DATA @ROW,"@NAME"\n')
        first, second = b" \xD6 &FFFF1900:@%=2.5", b' \xDC 1,-2,"Ann"'
        program = b"".join(bytes([13, 0, number, len(line) + 4]) + line
                           for number, line in [(10, first), (20, second)])
        self.gives('@basic("a.bas", GO=4294908160, GO2=2.5, ROW=@list(1, -2), NAME="Ann")',
                   program + b"\r\xFF")

    def test_faults(self):
        self.write("a.bas", b'10 PRINT "\x81\x82";@LONG\n20 END\n15 END\n')
        self.refuses('@basic("a.bas", LONG=1234567890)', "a.bas, line 3")
        self.refuses('@basic("a.bas", LNOG=1)', "does not mention @LNOG")


class Music(GeneratorTest):
    def test_names_and_lengths(self):
        self.gives_grid('@tune("C4 e:2 | F#3:1/2 Bb:1.5 R", "440Hz # end", chip="midi", beat=4)',
                        [[60, 4], [64, 8], [54, 2], [58, 6], [0, 4], [69, 4], [0, 0]])

    def test_rounding_does_not_add_up(self):
        lengths = self.numbers(f'@column(@tune("{"C:1/3 " * 9}", chip="midi", beat=10, end=0), 1)')
        self.assertEqual((sum(lengths), set(lengths)), (30, {3, 4}))

    def test_bbc_pitches(self):
        self.gives('@column(@tune("C4 A4 C5 R", chip="bbc", rest=255, end=0), 0)',
                   [52, 88, 100, 255])
        self.gives('@tune("C3", chip="bbc", transpose=12, end=0)', [52, 1])
        self.refuses('@tune("A2", chip="bbc")', "'A2' is too low")
        self.refuses('@tune("B2", chip="bbc")', "stands for a rest")

    def test_xo_pitches_sound_within_half_a_step(self):
        for period in (8, 16, 32):
            pitches = self.numbers(f'@tune("A4 A5 E5", chip="xo", period={period})')[::2]
            for pitch, hertz in zip(pitches, [440, 880, 659.255]):
                heard = 4000 * 2 ** ((pitch - 64) / 48) / period
                self.assertLessEqual(abs(48 * math.log2(heard / hertz)), 0.5)

    def test_patterns(self):
        self.gives('@patterns(250, "R", 2000)', [0xFF, 0] * 8 + [0] * 16 + [0xAA] * 16)
        wave = "".join("1" if sample * 440 % 4000 < 2000 else "0" for sample in range(128))
        self.gives('@patterns("A4")', bits_to_bytes(wave))
        self.refuses('@patterns("C8")', "too high")

    def test_faults(self):
        self.write("tune.txt", "\ufeff# verse\r\nC D H4\r\n")
        self.refuses('@tune(@file("tune.txt"), chip="xo")', "tune.txt, line 2, column 5", "'H4'")
        self.refuses('@tune("C:0", chip="xo")', "length above 0")
        self.refuses('@tune("C:300", chip="xo")', "1 to 255")
        self.refuses('@tune("# nothing", chip="xo")', "no notes")
        self.refuses('@tune("C")', "needs chip=")
