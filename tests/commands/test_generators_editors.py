"""Maps from Tiled and from Motobug Studio."""

import base64
import gzip
import json
import struct
import zlib

from generating import GeneratorTest, drawn

CELLS = [1, 0, 300, 4, 5, 6]
ROWS = [CELLS[:3], CELLS[3:]]
PACKED = struct.pack("<6I", *CELLS)
STORED = {"": PACKED, "zlib": zlib.compress(PACKED), "gzip": gzip.compress(PACKED)}


def tmx(body, attributes=""):
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n'
            f'<map tilewidth="8" tileheight="16" {attributes}>\n{body}</map>')


def layer(data, name="Ground"):
    return f'<layer name="{name}" width="3" height="2">\n{data}</layer>'


def csv_layer(cells, name="Ground"):
    return layer(f'<data encoding="csv">\n{",".join(map(str, cells))}\n</data>', name)


def tmj(*layers):
    return json.dumps({"type": "map", "tilewidth": 8, "tileheight": 16, "layers": layers})


def json_layer(**members):
    return {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, **members}


class TiledLayers(GeneratorTest):
    def test_every_way_to_store_a_layer(self):
        tiles = "".join(f'<tile gid="{cell}"/>' if cell else "<tile/>" for cell in CELLS)
        maps = [tmx(csv_layer(CELLS)), tmx(csv_layer(CELLS)).encode("utf-16"),
                tmx(layer(f"<data>{tiles}</data>")), tmx(f"<group>{csv_layer(CELLS)}</group>"),
                "\ufeff" + tmj(json_layer(data=CELLS)),
                tmj({"type": "group", "layers": [json_layer(data=CELLS)]})]
        for compression, data in STORED.items():
            text = base64.b64encode(data).decode()
            tag = f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'
            maps.append(tmx(layer(tag)))
            maps.append(tmj(json_layer(data=text, encoding="base64", compression=compression)))
        for data in maps:
            with self.subTest(data):
                self.write("map", data)
                self.gives_grid('@tiled("map")', ROWS)

    def test_choosing_a_layer(self):
        self.write("a.tmx", tmx(csv_layer([0] * 6, "Sky") + csv_layer(CELLS)))
        self.gives('@tiled("a.tmx", layer="ground")', CELLS)
        self.refuses('@tiled("a.tmx")', "several tile layers")
        self.refuses('@tiled("a.tmx", layer="Sea")', "it has 'Sky', 'Ground'")
        self.refuses('@tiled("a.tmx", layer="Ground")', "a.tmx, cell x=2, y=0", "300 does not fit")

    def test_flips(self):
        self.write("a.tmx", tmx(csv_layer([1, 0x80000002, 0x40000003, 0x20000004, 0xE0000005, 0])))
        self.gives('@tiled("a.tmx", flips=0)', [1, 2, 3, 4, 5, 0])
        self.gives('@tiled("a.tmx", flips=1)', [0, 1, 2, 4, 7, 0])
        self.assertIn("x=1, y=0: the tile is flipped", self.adder("gen", '@tiled("a.tmx")').err)

    def test_faults(self):
        bomb = base64.b64encode(zlib.compress(bytes(10 ** 6))).decode()
        for data, parts in [
            (tmx(csv_layer(CELLS[:5])), ["map, line 5", "should have 6 tiles, and has 5"]),
            (tmx(csv_layer([1, 2, 3, 4, "x", 6])), ["'x', at x=1, y=1"]),
            (tmx(csv_layer(CELLS), 'infinite="1"'), ["turn Infinite off"]),
            (tmx(layer('<data encoding="base64" compression="zstd">AA</data>')), ["'zstd'"]),
            (tmx(layer('<data encoding="base64">A*</data>')), ["base64 is damaged"]),
            (tmj(json_layer(data=bomb, encoding="base64", compression="zlib")), ["too long"]),
            (tmx("<layer>"), ["line 4", "not valid XML"]),
            ('{\n"layers": [,]}', ["line 2", "not valid JSON"]),
            ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', ["DOCTYPE"]),
            ("<a>" * 200, ["nested 100 deep"]),
            ('{"layers": [' + "{}," * 2 ** 20 + "{}]}", ["limit of 1048576 objects"]),
            ('{"layers": [' + "0," * 2 ** 23 + "0]}", ["limit of 8388608 values"]),
            ("<tileset/>", ["not a Tiled map"]),
        ]:
            self.write("map", data)
            self.refuses('@tiled("map")', *parts)


class TiledObjects(GeneratorTest):
    def setUp(self):
        super().setUp()
        self.write("maps/a.tmx", tmx("""
            <tileset><tile><objectgroup><object x="99" y="99"/></objectgroup></tile></tileset>
            <objectgroup name="Foes" offsetx="8">
              <object id="1" type="bat" x="8" y="15.9"><properties>
                <property name="speed" type="int" value="2"/></properties></object>
              <object id="2" template="rat.tx" x="16" y="48"/>
            </objectgroup>
            <objectgroup name="Marks">
              <object id="3" name="start" class="door" x="1" y="300"/>
            </objectgroup>"""))
        self.write("maps/rat.tx", """<template><object type="rat" gid="2147483655" height="16">
            <properties><property name="speed" type="bool" value="true"/></properties>
            </object></template>""")
        self.write("maps/a.tmj", tmj(
            {"type": "objectgroup", "name": "Foes", "offsetx": 8, "objects": [
                {"id": 1, "type": "bat", "x": 8, "y": 15.9,
                 "properties": [{"name": "speed", "value": 2}]},
                {"id": 2, "template": "rat.tj", "x": 16, "y": 48}]},
            {"type": "objectgroup", "name": "Marks", "objects": [
                {"id": 3, "name": "start", "type": "door", "x": 1, "y": 300}]}))
        self.write("maps/rat.tj", json.dumps({"type": "template", "object": {
            "type": "rat", "gid": 2147483655, "height": 16,
            "properties": [{"name": "speed", "value": True}]}}))

    def test_both_formats(self):
        for path in ("maps/a.tmx", "maps/a.tmj"):
            call = f'@tiled_objects("{path}"'
            self.gives_grid(call + ")", [[16, 16], [24, 32], [1, 300]])
            self.gives_grid(call + ', layer="Foes", fields="col row tile speed")', "2102 3271")
            self.gives_grid(call + ', type="door|rat", fields="id type speed", empty=9)', "211 309")
            self.gives(call + ', name="start")', [1, 300])
            self.gives(f'@height({call}, type="troll"))', [0])
            self.refuses(call + ', fields="speed")', path, "no property 'speed'")
            self.refuses(call + ")", f"{path}, object 3, field 2", "300 does not fit")


class TiledTilesets(GeneratorTest):
    """The expected values are those of Tiled's export with templates and properties resolved."""

    def setUp(self):
        super().setUp()
        self.write("sets/walls.tsx", '<tileset tilewidth="8" tileheight="8" tilecount="4"/>')
        self.write("sets/foes.tsx", """<tileset tilewidth="8" tileheight="16" tilecount="2"
            objectalignment="center"><tile id="1" type="bat"><image width="20" height="10"/>
            <properties><property name="hp" value="3"/><property name="HP" value="4"/>
            <property name="speed" value="5"/></properties></tile></tileset>""")
        self.write("sets/foes.tsj", json.dumps({
            "type": "tileset", "tilewidth": 8, "tileheight": 16, "objectalignment": "center",
            "tiles": [{"id": 1, "class": "bat", "imagewidth": 20, "imageheight": 10, "properties": [
                {"name": name, "value": n} for name, n in [("hp", 3), ("HP", 4), ("speed", 5)]]}]}))

    def objects(self, objects, tilesets=("walls.tsx", "foes.tsx"), attributes=""):
        named = "".join(f'<tileset firstgid="{1 + 4 * n}" source="../sets/{name}"/>'
                        for n, name in enumerate(tilesets))
        self.write("maps/a.tmx", tmx(f"{named}<objectgroup>{objects}</objectgroup>", attributes))

    def row(self, fields, expected, options='type="rat|bat"'):
        self.gives(f'@tiled_objects("maps/a.tmx", {options}, fields="{fields}")', expected)

    def test_an_object_takes_from_its_tile(self):
        for name in ("foes.tsx", "foes.tsj"):
            self.objects('<object gid="6" x="50" y="50"/>', ("walls.tsx", name))
            self.row("x y width height type hp HP tile", [40, 45, 20, 10, 1, 3, 4, 6])

    def test_every_alignment(self):
        names = "topleft top topright left center right bottomleft bottom bottomright".split()
        for n, name in enumerate(names):
            self.write("a.tmj", json.dumps({
                "tilesets": [{"firstgid": 1, "objectalignment": name}],
                "layers": [{"type": "objectgroup", "objects": [
                    {"gid": 1, "x": 50, "y": 50, "width": 8, "height": 20}]}]}))
            self.gives('@tiled_objects("a.tmj")', [50 - 4 * (n % 3), 50 - 10 * (n // 3)])
        self.objects('<object type="rat" gid="1" x="50" y="50"/>',
                     attributes='orientation="isometric"')
        self.row("x y", [46, 42])

    def test_a_template_numbers_tiles_its_own_way(self):
        self.write("maps/kinds/bat.tx", """<template><tileset firstgid="1"
            source="../../sets/foes.tsx"/><object name="Bea" gid="2" width="4" height="6">
            <properties><property name="hp" value="9"/></properties></object></template>""")
        for tilesets in (["walls.tsx", "foes.tsx"], ["walls.tsx"]):
            self.objects('<object template="kinds/bat.tx" name="" x="50" y="50" width="30"/>',
                         tilesets)
            self.row("x y tile hp speed", [48, 47, 6, 9, 5], 'type="bat", name="Bea"')

    def test_defaults_of_a_class(self):
        self.objects('<object type="rat"/><object gid="6"/>')
        members = [{"name": "hp", "value": 7}]
        classes = [{"name": name, "type": "class", "members": members} for name in ("rat", "bat")]
        for text in (json.dumps({"propertyTypes": classes}), json.dumps(classes), """<objecttypes>
                <objecttype name="rat"><property name="hp" default="7"/></objecttype>
                </objecttypes>"""):
            self.write("classes", text)
            self.row("hp", [7, 3], 'classes="classes"')

    def test_a_missing_tileset_gets_a_warning(self):
        self.objects('<object gid="1"/>', ["lost.tsx"])
        self.warns('@tiled_objects("maps/a.tmx")', "lost.tsx")


ITEM_SET = """<itemset>
  <item><name>ring</name><parameters><pmr/><pmr/></parameters></item>
  <item><name>Big Spring</name><format>spring(x,y,src,power)</format><parameters>
    <pmr><name>x</name><type>position-x</type></pmr><pmr><name>y</name><type>position-y</type></pmr>
    <pmr><name>src</name><type>string-path</type></pmr><pmr><name>power</name><type>float</type></pmr>
  </parameters></item>
</itemset>"""
LEVEL = "levels/one/a.mblvl"


class Motobug(GeneratorTest):
    def setUp(self):
        super().setUp()
        self.write("a.mbitm", ITEM_SET)
        self.write("levels/one/a.mbtiles",
                   "s>res/a.png\r\nn>b.png\r\n#nw>b.png\r\nm>res/a.png||b.png\r\n")
        self.write("res/a.png", drawn("#."))
        self.write("levels/one/b.png", drawn(".#"))
        self.level("TILES:\n0 1 2\n3 -1 0\n", 'spring(64.0,"-32","a,\\"b.png",12)\nRing(5, 6)')

    def level(self, grid, items=""):
        self.write(LEVEL, f"NAME: A | B\nTILESET: a.mbtiles\n{grid}\nITEMS:\n{items}")

    def test_grid(self):
        self.gives_grid(f'@motobug("{LEVEL}")', [[0, 1, 2], [3, -1, 0]])
        self.level("TILEMAP:\n0,[1, 2],[3]\n-1\n")
        self.gives_grid(f'@motobug("{LEVEL}")', [[0, 1, 3], [-1, -1, -1]])
        self.gives(f'@motobug("{LEVEL}", layer=1)', [0, 2, -1, -1, -1, -1])
        self.refuses(f'@pack(1, @motobug("{LEVEL}"))', "line 4, column 10")

    def test_tiles(self):
        for path in (LEVEL, "levels/one/a.mbtiles"):
            self.gives(f'@motobug_flags("{path}")', [15, 0, 9, 16])
            self.gives_grid(f'@motobug_tiles("{path}")', "10 01 01 01")
        self.gives_grid(f'@motobug_tiles("{LEVEL}", masks=1, palette="bbc")', "70 07 07 70")

    def test_items(self):
        call = f'@motobug_items("{LEVEL}", "a.mbitm"'
        self.gives(call + ")", [1, 64, -32, 0, 12, 0, 5, 6])
        self.gives_grid(call + ', fields="power x", unit=16, empty=7)', [[1, 12, 4], [0, 7, 7]])
        self.gives('@motobug_counts("a.mbitm")', [2, 4])
        self.refuses(call + ', fields="power")', "line 9", "no argument 'power'")

    def test_several_item_sets_and_formats_of_every_kind(self):
        def item(form, *parameters):
            listed = "".join("<pmr><name>{}</name><type>{}</type></pmr>".format(*each.split(":"))
                             for each in parameters)
            return f"<item><format>{form}</format><parameters>{listed}</parameters></item>"

        xy = ("x:position-x", "y:position-y")
        self.write("b.mbitm", "<itemset>" + item("sign(text)", "text:string")
                   + item("bat(hp,y,x)", *xy, "hp:int") + item('pad(x,y,"a.png",1)', *xy)
                   + item('pad(x,y,"a.png",2)', *xy) + "</itemset>")
        self.level("", 'sign()\nsign(1.2.3)\nbat(16,32,64)\npad(8,16,"a.png",2)\nspring(8,8,,5)')
        call = f'@motobug_items("{LEVEL}", "a.mbitm", "b.mbitm", unit=8'
        self.gives(call + ")", [2, 0, 2, 0, 3, 16, 4, 8, 5, 1, 2, 0, 2, 1, 1, 1, 0, 5])
        self.gives_grid(call + ', fields="x y", empty=0)', "200 200 384 512 111")
        self.gives('@motobug_counts("a.mbitm", "b.mbitm")', [2, 4, 1, 3, 4, 4])
        self.level("", 'bat("3-",1,2)')
        self.refuses(call + ")", "line 5, column 5", "is not a number")

    def test_pictures_are_named_from_the_project(self):
        self.write("project.mbproj", "")
        self.write("b.png", drawn("#."))
        self.write("levels/b.mbtiles", "s>res\\a.png")
        self.gives('@tile(@motobug_tiles("levels/one/a.mbtiles"), 1)', [1, 0])
        self.write(LEVEL, "TILESET: ..\\b.mbtiles")
        self.gives(f'@motobug_tiles("{LEVEL}")', [1, 0])

    def test_faults_in_a_level(self):
        for grid, part in [("TILES:\n1,x", "line 4, column 3"), ("TILES:\n[1,2", "no ']'"),
                           ("", "no numbers")]:
            self.level(grid)
            self.refuses(f'@motobug("{LEVEL}")', part)
        for item, part in [("rung(1,2)", "did you mean 'ring'"), ("ring(1)", "2 arguments"),
                           ("ring(1,2,3)", "2 arguments"), ("ring(1,y)", "column 8"),
                           ("ring", "NAME(")]:
            self.level("", item)
            self.refuses(f'@motobug_items("{LEVEL}", "a.mbitm")', "line 5", part)

    def test_faults_in_a_tileset(self):
        self.write("c.png", drawn("#"))
        for text, call, part in [("#x>c.png", "flags", "'#x'"), ("c.png", "flags", "FLAGS>"),
                                 ("s>d.png", "tiles", "d.png"), ("s>res/a.png", "tiles", "2 by 1")]:
            self.write("a.mbtiles", "s>c.png\n" + text)
            self.refuses(f'@motobug_{call}("a.mbtiles")', "a.mbtiles, line 2", part)
