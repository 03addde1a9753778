syntax: octo
code: |
  :include "adder/strings.8o"
  : main
  : find point-at-string table v1 ;
  :org 0x80F6
  : table string-table @each(s, "GO", "", "STOP", s)

tests:
  the table:
    expect: {table: [0x80, 0xFF, 2, 0x81, 1, 0, 0x81, 1, 4, "GOSTOP"]}
  finding a string:
    - {set: {v1: 0}, call: find, expect: {i: 0x80FF, v2: 2}}
    - {set: {v1: 2}, call: find, expect: {i: 0x8101, v2: 4}}
