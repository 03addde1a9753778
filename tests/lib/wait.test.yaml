# tests/commands/test_library_wait.py tries many more. Each count includes 6 for the RTS.
code: |
  INCLUDE "adder/wait.6502"
  ORG &2000
  .eight WAIT_WITHOUT_LOOP 8 : RTS
  .line WAIT_CYCLES 128 : RTS
  .frame WAIT_CYCLES 39936 : RTS

tests:
  without a loop: {set: {A: 1, X: 2, Y: 3}, call: eight, expect: {A: 1, X: 2, Y: 3}, cycles: [14, 14]}
  a scan line: {set: {A: 1, Y: 3}, call: line, expect: {A: 1, Y: 3}, cycles: [134, 134]}
  a frame: {set: {A: 1}, call: frame, expect: {A: 1}, cycles: [39942, 39942]}
