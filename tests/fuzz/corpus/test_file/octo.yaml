source: a.8o
options: {tickrate: 7}
tests:
  draws:
    set: {x: 1, hires: 0}
    call: add
    at: [1, 1]
    screen: |
      #.
      ?2
  waits:
    - {input: [3], keys: 4, call: echo, expect: {v1: 3, word dot: 0x80A2}}
    - {stub: add, frames: 2, until: spin, calls: {add: 1}}
