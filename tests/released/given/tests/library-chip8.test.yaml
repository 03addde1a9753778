source: ../chip8/library.8o
tests:
  rle:
    - {call: main, expect: {0x3000: sample}}
    - {set: {v0: runs >> 8, v1: runs & 0xFF, v2: 0x40, v3: 0}, call: rle-unpack, expect: {0x4000: sample}}
  pointers:
    - {call: halves, expect: {i: second}}
    - {set: {v6: 0}, call: entry, expect: {i: first, v4: 0x20, v5: 4}}
  tune:
    - call: play
    - {call: tune-tick, expect: {pitch: 64}}
    - call: effect
    - {call: tune-tick, expect: {pitch: 200}}
    - call: tune-stop
    - call: play-once
