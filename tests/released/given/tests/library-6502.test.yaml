source: ../bbc/library.6502
tests:
  rle:
    - {call: with_rle, expect: {&4000: sample, word &70: [matches, &403C]}}
    - {set: {word rle_source: runs, word rle_target: &5000}, call: rle_unpack, expect: {&5000: sample}}
  zx02:
    - {call: with_zx02, expect: {&4000: sample}}
    - {set: {word zx02_source: matches, word zx02_target: &5000}, call: zx02_unpack}
    - expect: {&5000: sample, word zx02_target: &503C, word &70: [0, 0, 0, 0]}
  fields:
    - {call: open_fields, expect: {word &7C: fields}}
    - {set: {X: 3}, call: fields_read, expect: {A: 5}}
    - {set: {word fields_source: fields + 1}, call: fields_start}
    - {set: {X: 3}, call: fields_read_msb, expect: {A: 4}}
  branches:
    - {call: branch, expect: {Y: 1}}
    - {set: {V: 1}, call: branch, expect: {Y: 2}}
  tables:
    set: {X: 1}
    call: choose
    expect: {Y: 2, halves: [LO(near), LO(far), HI(near), HI(far)]}
