code: |
  INCLUDE "adder/strings.6502"
  ORG &20E0
  .write WRITE_STRING table : RTS
  .table STRING_TABLE @each(s, "Go", "", STRING$(253, "x"), @if(s == "", s, @list(17, 0, @slice(s, 0, LEN(s)))))
  .single STRING_TABLE @each(s, "one", s)

tests:
  a string with VDU codes: {set: {X: 0}, call: write, output: [17, 0, "Go"]}
  an empty one: {set: {X: 1}, call: write, output: []}
  the longest: {set: {X: 2}, call: write, output: [17, 0, '@fill(253, 120)']}
  the table as a routine: {set: {X: 0}, call: single, expect: {A: 3, Z: 0, word strings_zp: single + 17}}
