syntax: octo
code: |
  :include "adder/rle.8o"
  :const sample @list(@range(1, 300, step=0), @range(0, 256), 7, 7, 7, 9)
  : main rle-unpack-to packed 0x90F0 ;
  :org 0x80FE
  : packed @rle(sample)
  : packed-end

tests:
  runs and literals, with both pointers crossing a page:
    set:
      0x40FD: [3, 9, 0x82, 1, 2, 1, 0, 0]
      0x50FE: [0xEE, 0xEE, 0xEE, 0xEE, 0xEE, 0xEE, 0xEE]
      v0: 0x40
      v1: 0xFD
      v2: 0x50
      v3: 0xFE
      v7: 77
    call: rle-unpack
    expect: {0x50FE: [9, 9, 9, 1, 2, 0, 0xEE], v0: 0x41, v1: 5, v2: 0x51, v3: 4, v7: 77}
  unpacks what @rle makes:
    call: main
    expect: {0x90EF: [0, sample, 0], v0: packed-end >> 8, v1: packed-end & 0xFF}
