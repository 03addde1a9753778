code: |
  INCLUDE "adder/sideways.6502"
  ORG &1900
  KEEP_OUT_OF_BANKS : NOP
  .find_three FIND_SIDEWAYS_RAM table, 3 : RTS
  .find_all FIND_SIDEWAYS_RAM table, 16 : RTS
  .page PAGE_IN table : RTS
  .far CALL_IN_BANK table, &8000 : RTS
  .far_five CALL_IN_BANK #5, &8000 : RTS
  .table SKIP 17

setup:
  - {set: {bank: 14}}
  - {set: {&8007: 20, &8014: [0, "(C)"], &BFFF: 99}}
  - {set: {bank: 2, &F4: 2}}

tests:
  passes over a ROM image, and leaves it whole:
    - {call: find_three, expect: {table: [15, 13, 12, 0], C: 0, Y: 3, bank: 2, &F4: 2}}
    - {set: {bank: 14}, expect: {&BFFF: 99}}
  says when there are too few:
    {call: find_all, expect: {table + 12: [2, 1, 0, 0], C: 1, Y: 15, bank: 2}}
  pages in:
    {set: {table: 7}, call: page, expect: {bank: 7, &F4: 7}}
  calls and comes back:
    - {set: {bank: 5}}
    - {set: {&8000: [&A4, &F4, &E8, &38, &60]}}    # LDY &F4 : INX : SEC : RTS
    - {set: {bank: 2, table: 5, X: 8}, call: far, expect: {X: 9, Y: 5, C: 1, bank: 2, &F4: 2}}
    - {set: {table: 0, Y: 0}, call: far_five, expect: {Y: 5, bank: 2}}
