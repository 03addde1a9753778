code: |
  INCLUDE "adder/tables.6502"
  ORG &2000
  .lows LOW_BYTES places
  .highs HIGH_BYTES places
  .dispatch JUMP_TABLE places
  places = @list(north, south, page_start)
  ORG &3123
  .north LDY #1 : RTS
  ORG &45FF
  .south LDY #2 : RTS
  ORG &5000
  .page_start LDY #3 : RTS

tests:
  LOW_BYTES and HIGH_BYTES:
    expect: {lows: [&23, &FF, &00], highs: [&31, &45, &50], byte lows + 3: &31}
  JUMP_TABLE:
    - {set: {X: 0}, call: dispatch, expect: {Y: 1, X: 0, S: &FF}}
    - {set: {X: 1}, call: dispatch, expect: {Y: 2, X: 1}}
    - {set: {X: 2}, call: dispatch, expect: {Y: 3, X: 2}}
