syntax: octo
code: |
  :include "adder/pointers.8o"
  : main
  : halves pointer-halves v5 v2 far ;
  : point point-at v3 v4 ;
  : fetch load-pointer v3 v4 table v0 ;
  : follow point-at-entry v3 v4 table v0 ;
  :org 0x12FA
  : table :pointer @list(halves, far, 0xFFFF)
  : table-end
  same-page table table-end
  :org 0xABCD
  : far 0

tests:
  pointer-halves:
    {call: halves, expect: {v5: 0xAB, v2: 0xCD}}
  point-at:
    - {set: {v3: 0x87, v4: 0x65}, call: point, expect: {i: 0x8765}}
    - {set: {v3: 0, v4: 1}, call: point, expect: {i: 1}}
  load-pointer:
    - {set: {v0: 1}, call: fetch, expect: {v3: 0xAB, v4: 0xCD, v0: 1}}
    - {set: {v0: 200, word table + 400: 0x1357}, call: fetch, expect: {v3: 0x13, v4: 0x57}}
  point-at-entry:
    - {set: {v0: 0}, call: follow, expect: {i: 0x200}}
    - {set: {v0: 2}, call: follow, expect: {i: 0xFFFF}}
