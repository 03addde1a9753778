code: |
  INCLUDE "adder/records.6502"
  ship = @list(@field("x", 1), @field("fuel", 2), @field("score", 3), @field("y", 1))
  fleet = @list(10, 300, 70000, -1,  40, -2, 5, 50)
  ORG &2000
  .get GET_FIELD &70, ship, "y" : RTS
  .put SET_FIELD &70, ship, "fuel" : RTS
  .ships EQUB @records(ship, fleet)
  .facts EQUB @record_size(ship), @offsets(@records(ship, fleet)), @field_values(ship, fleet, "x")

tests:
  the tables:
    expect: {ships: [10, 44, 1, 112, 17, 1, 255, 40, 254, 255, 5, 0, 0, 50], facts: [7, 0, 7, 10, 40]}
  reading and writing a field:
    - {set: {word &70: ships + 7}, call: get, expect: {A: 50, Y: 6}}
    - {call: put, expect: {ships + 7: [40, 50, 255]}}
