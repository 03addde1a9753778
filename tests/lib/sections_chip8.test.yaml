syntax: octo
code: |
  :include "adder/sections.8o"
  :include "adder/rle.8o"
  @def pattern(size) { 1 + ( 7 * @range(0, size) ) % 255 }
  :macro case NAME SIZE ORIGIN { @section(NAME, org=ORIGIN) @pattern(SIZE) @end }
  case "short" 3 0x801
  case "blocks" 16 0x8F9
  case "long" 1003 0x8FE
  keep-off-section "short" 0x804 0x900 "nothing"
  : main
  : short copy-section "short" short-stored ;
  : blocks copy-section "blocks" blocks-stored ;
  : long-copy copy-section "long" long-stored ;
  : unpack unpack-section "long" packed ;
  :org 0x80F0
  : short-stored @bytes("short")
  : blocks-stored @bytes("blocks")
  : long-stored @bytes("long")
  : packed @rle(@bytes("long"))

tests:
  fewer bytes than a block, keeping the registers:
    set: {v0: 1, v7: 2, v8: 3, vD: 4, vE: 5, vF: 6}
    call: short
    expect: {0x800: [0, 1, 8, 15, 0], v0: 1, v7: 2, v8: 3, vD: 4, vE: 5, vF: 6}
  whole blocks: {call: blocks, expect: {0x8F8: [0, '@pattern(16)', 0]}}
  across pages: {call: long-copy, expect: {0x8FD: [0, '@pattern(1003)', 0]}, cycles: 3300}
  unpacked: {call: unpack, expect: {0x8FD: [0, '@pattern(1003)', 0]}}
