code: |
  fields_zp = &20
  ORG &1900
  INCLUDE "adder/fields.6502"
  ORG &2000
  .open_mixed FIELDS_START mixed : RTS
  MACRO READ_ALL source, bits, count, reader
    FIELDS_START source
    LDY #0
  .next
    LDX #bits : JSR reader : STA &4000,Y
    INY : CPY #count : BNE next
    RTS
  ENDMACRO
  numbers = @range(0, 128)
  .read_lsb READ_ALL sevens_lsb, 7, 128, fields_read : .sevens_lsb EQUB @pack(7, numbers)
  .read_msb READ_ALL sevens_msb, 7, 128, fields_read_msb
  .sevens_msb EQUB @pack(7, numbers, order="msb")
  ORG &30FF
  .mixed EQUB %10110100, %11000011, %00000110

tests:
  low bits first, across a byte and a page:
    - {call: open_mixed, set: {Y: 77}}
    - {set: {X: 2}, call: fields_read, expect: {A: 0, Z: 1}}
    - {set: {X: 3}, call: fields_read, expect: {A: '%101', Z: 0}}
    - {set: {X: 8}, call: fields_read, expect: {A: '%00011101', N: 0}}
    - {set: {X: 1}, call: fields_read, expect: {A: 0}}
    - {set: {X: 5}, call: fields_read, expect: {A: '%11011', Y: 77, word &20: mixed + 3}}
  high bits first:
    - {call: open_mixed, set: {Y: 77}}
    - {set: {X: 3}, call: fields_read_msb, expect: {A: '%101'}}
    - {set: {X: 8}, call: fields_read_msb, expect: {A: '%10100110', N: 1}}
    - {set: {X: 3}, call: fields_read_msb, expect: {A: 0, Z: 1, Y: 77}}
  starting again drops the unread bits:
    - call: open_mixed
    - {set: {X: 3}, call: fields_read}
    - {set: {word fields_source: mixed + 1}, call: fields_start}
    - {set: {X: 8}, call: fields_read, expect: {A: '%11000011', N: 1}}
    - {set: {X: 1}, call: fields_read}
    - call: open_mixed
    - {set: {X: 8}, call: fields_read, expect: {A: '%10110100'}}
  reads what @pack makes:
    {call: read_lsb, expect: {&4000: numbers}}
  reads what @pack makes with order msb:
    {call: read_msb, expect: {&4000: numbers}}
