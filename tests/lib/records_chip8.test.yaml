syntax: octo
code: |
  :include "adder/records.8o"
  :const ship @list(@field("x", 1), @field("fuel", 2), @field("score", 3), @field("y", 1))
  :const fleet @list(10, 300, 70000, -1,  40, -2, 5, 50)
  : main
  : near point-at-field ships ship "y" v3 ;
  : far point-at-field 0x8000 ship "fuel" v3 ;
  : ships @records(ship, fleet)
  : facts @record-size(ship) @offsets(@records(ship, fleet)) @field-values(ship, fleet, "x")

tests:
  the tables:
    expect: {ships: [10, 1, 44, 1, 17, 112, 255, 40, 255, 254, 0, 0, 5, 50], facts: [7, 0, 7, 10, 40]}
  pointing at a field:
    - {set: {v3: 1}, call: near, expect: {i: ships + 13}}
    - {set: {v3: 200}, call: far, expect: {i: 0x8579, v3: 200}}
