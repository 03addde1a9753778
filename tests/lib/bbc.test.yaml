# tests/e2e/library-bbc.test.mjs uses every name on the real ROMs.
code: |
  INCLUDE "adder/bbc.6502"
  ORG &2000
  .space_held LDA #OSBYTE_INKEY : LDX #KEY_SPACE AND 255 : LDY #255 : JMP OSBYTE
  .say LDA #'!' : JMP OSWRCH
tests:
  names a key: {keys: [space], call: space_held, expect: {X: 255}}
  names a call: {call: say, output: "!"}
