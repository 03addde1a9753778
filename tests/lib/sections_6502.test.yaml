code: |
  @pool("zp", &20, &40)
  INCLUDE "adder/sections.6502"
  ORG &1000
  INCLUDE "adder/zx02.6502"
  @def pattern(size) = (@range(0, size) * 7 + @range(0, size) DIV 256) MOD 255 + 1

  \ A section of that size, stored at that distance from where it runs.
  MACRO CASE name, size, origin, distance
    COPY_SECTION name, origin + distance
    RTS
    @section(name, org=origin) : EQUB @pattern(size) : @end
    back = P%
    ORG origin + distance : EQUB @bytes(name) : ORG back
  ENDMACRO
  .empty CASE "empty", 0, &2000, 9
  .short_down CASE "short down", 200, &2100, 3
  .short_up CASE "short up", 200, &2300, -3
  .page_down CASE "page down", 256, &2510, 1
  .page_up CASE "page up", 256, &2810, -1
  .long_down CASE "long down", 700, &2A10, 5
  .long_up CASE "long up", 700, &3010, -5
  .pages_down CASE "pages down", 512, &3410, 255
  .pages_up CASE "pages up", 512, &3910, -255
  .zero_page CASE "zero page", 100, &C0, &4000
  KEEP_OFF_SECTION "zero page", &124, &200, "nothing"

  .unpack UNPACK_SECTION "packed", packed : RTS
  .packed EQUB @zx02(@bytes("packed"))
  @section("packed", org=&5001) : EQUB @pattern(600) : @end

tests:
  nothing: {call: empty, expect: {&2000: 0}, cycles: 6}
  under a page, down: {call: short_down, expect: {&20FF: [0, '@pattern(200)'], &21C8: '@at(@pattern(200), 197)'}}
  under a page, up: {call: short_up, expect: {&22FF: [15, '@pattern(200)', 0]}}
  one page, down: {call: page_down, expect: {&250F: [0, '@pattern(256)']}}
  one page, up: {call: page_up, expect: {&280F: [1, '@pattern(256)', 0]}}
  pages and more, down: {call: long_down, expect: {&2A0F: [0, '@pattern(700)'], &2CCC: '@at(@pattern(700), 695)'}}
  pages and more, up: {call: long_up, expect: {&300F: [29, '@pattern(700)', 0]}}
  whole pages, down: {call: pages_down, expect: {&340F: [0, '@pattern(512)'], &3610: '@at(@pattern(512), 257)'}}
  whole pages, up: {call: pages_up, expect: {&3910: ['@pattern(512)', 0]}}
  out of zero page into the next: {call: zero_page, expect: {&BF: [0, '@pattern(100)', 0]}}
  unpacked: {call: unpack, expect: {&5000: [0, '@pattern(600)', 0]}}
