code: |
  INCLUDE "adder/words.6502"
  p = &70 : q = &3000
  ORG &2000
  .load_constant LOAD16 p, #&1234 : RTS
  .load_variable LOAD16 p, q : RTS
  .add_constant ADD16 p, #300 : RTS
  .add_negative ADD16 p, #-2 : RTS
  .add_variable ADD16 p, q : RTS
  .subtract_constant SUB16 p, #300 : RTS
  .subtract_variable SUB16 p, q : RTS
  .compare_constant COMPARE16 p, #1000 : RTS
  .compare_variable COMPARE16 p, q : RTS

setup: {set: {word q: 1000, X: 7, Y: 8}}

tests:
  loads:
    - {call: load_constant, expect: {word p: '&1234'}}
    - {call: load_variable, expect: {word p: 1000, X: 7, Y: 8}}
  adds:
    - {set: {word p: 250, C: 1}, call: add_constant, expect: {word p: 550, C: 0}}
    - {set: {word p: 65000, C: 1}, call: add_variable, expect: {word p: 464, C: 1}}
    - {set: {word p: 257}, call: add_negative, expect: {word p: 255}}
  subtracts:
    - {set: {word p: 550, C: 0}, call: subtract_constant, expect: {word p: 250, C: 1}}
    - {set: {word p: 999, C: 0}, call: subtract_variable, expect: {word p: 65535, C: 0}}
  compares:
    - {set: {word p: 1000}, call: compare_constant, expect: {Z: 1, C: 1}}
    - {set: {word p: 999}, call: compare_constant, expect: {Z: 0, C: 0}}
    - {set: {word p: 1024}, call: compare_constant, expect: {Z: 0, C: 1}}
    - {set: {word p: 1000}, call: compare_variable, expect: {Z: 1, C: 1}}
    - {set: {word p: 744}, call: compare_variable, expect: {Z: 0, C: 0}}
    - {set: {word p: 1001}, call: compare_variable, expect: {Z: 0, C: 1, word p: 1001}}
