"""JSON files, lines of text, and tables of offsets."""

import json

from generating import GeneratorTest

GAME = {"title": "\xa3 Hunt", "a.b": True, "boss": None, "levels": [
    {"name": "Pond", "hp": 3, "map": [[1, 2], [3, 4]], "foes": [1]},
    {"name": "Bog", "hp": 300, "map": [[5, 6], [7, 8]], "foes": [], "bonus": 2}]}


class Json(GeneratorTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", json.dumps(GAME))

    def test_each_kind_of_value(self):
        for query, expected in [
            ("title", b"` Hunt"), ("levels[1].name", b"Bog"), ("['a.b']", [1]),
            ("levels.length", [2]), ("levels[0].map[1]", [3, 4]), ("levels[*].hp", [3, 300]),
            ("levels[*].map", range(1, 9)), ("levels[1].foes", []),
        ]:
            self.gives(f'@list(@json("a.json", "{query}"))', expected)
        self.gives_grid('@json("a.json", "levels[1].map")', "56 78")
        self.gives('@offsets(@json("a.json", "levels[*].name"))', [0, 4])
        self.gives('@json("a.json", "levels[*].bonus", empty=9)', [9, 2])

    def test_however_it_was_saved(self):
        for data in ("\ufeff[1,\r\n2.0]", "[1, 2e0]".encode("utf-16")):
            self.write("b.json", data)
            self.gives('@json("b.json", "")', [1, 2])

    def test_numbers_in_quotes(self):
        self.write("b.json", '{"a": ["3", "12"], "b": [1, "n/a"]}')
        self.warns('@json("b.json", "a")', "a[0] is the string '3'")
        self.gives('@json("b.json", "a", strings="numbers")', [3, 12])
        self.gives('@json("b.json", "a", strings="text")', b"312")
        self.warns('@json("b.json", "b")', "both strings and numbers")
        self.refuses('@json("b.json", "b", strings="numbers")', "b[1] is 'n/a'")

    def test_faults_name_the_place(self):
        for query, part in [
            ("levels[2]", "levels has no item '2'; it has 2"), ("levels[0]", "such as 'name'"),
            ("levels[0].nam", "did you mean 'name'"), ("boss", "boss is null"),
            ("levels[*].bonus", "levels[0] has no member 'bonus'"), ("title[0]", "is a string"),
            ("levels[*].hp", 'item 1 of "levels[*].hp": 300 does not fit'),
        ]:
            self.refuses(f'@json("a.json", "{query}")', "a.json", part)
        for text, part in [('{"a": 1,\n"a": 2}', "line 2"), ('{"a": [1,', "not valid JSON")]:
            self.write("b.json", text)
            self.refuses('@json("b.json", "a")', part)

    def test_a_loop_reads_the_file_once(self):
        self.write("b.json", json.dumps(list(range(20000))))
        self.write("a.6502", 'FOR n, 0, 19999 : ASSERT @json("b.json", "[" + STR$(n) + "]") = n'
                   " : NEXT : NOP")
        self.adder("a.6502", "a.bin")


class Lines(GeneratorTest):
    def test_however_it_was_saved(self):
        text = "One\n\n \xa32\n"
        for data in (text, "\ufeffOne  \r\n\r\n \xa32\r\n \r\n", text.encode("utf-16"), text[:-1]):
            self.write("a.txt", data)
            self.gives('@lines("a.txt", end=13)', b"One\r\r `2\r")
            self.gives('@offsets(@lines("a.txt"), base=10)', [10, 13, 13])

    def test_one_line(self):
        self.write("a.txt", "One \nTw\u014d\n")
        self.gives('@text(@lines("a.txt", line=0, trim=0))', b"One ")
        self.gives('@tile(@lines("a.txt", end=@list(13, 10)), 0)', b"One\r\n")
        self.refuses('@lines("a.txt", line=2)', "from 0 to 1")
        self.refuses('@lines("a.txt")', "a.txt, line 2, column 3")


class Offsets(GeneratorTest):
    def test_several_values(self):
        self.gives('@offsets("abc", @list(1, 2), "", 7, base=100)', [100, 103, 105, 105])

    def test_values_with_tiles_among_others(self):
        values = '"abc", @tiles(@grid(4, @range(0, 4)), 2, 1)'
        self.warns(f"@offsets({values})", "each=1")
        self.gives(f"@offsets({values}, each=0)", [3, 5])
        self.gives(f"@offsets({values}, each=1)", [0, 3])
