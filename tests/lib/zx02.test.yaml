code: |
  zx02_zp = &40
  ORG &1900
  INCLUDE "adder/zx02.6502"
  MACRO CASE bytes
    ZX02_UNPACK packed, &30F0 : RTS
  .packed
    EQUB @zx02(bytes)
  ENDMACRO
  long_run = @range(5, 1000, step=0)
  far_match = @list(@range(0, 256), long_run, @range(0, 256), 1, @range(1, 255))
  prose = @file("../../LICENSE")
  .one_byte CASE @list(42)
  .after_one_byte
  .run CASE long_run
  .literals CASE @range(0, 256)
  .far CASE far_match
  .text CASE prose

setup:
  set: {&30EF: '@range(&EE, 3000, step=0)', &40: '@range(&EE, 9, step=0)'}
tests:
  one byte:
    call: one_byte
    expect: {&30EF: [&EE, 42, &EE], word &40: [after_one_byte, &30F1]}
  a run longer than the longest match:
    {call: run, expect: {&30EF: [&EE, long_run, &EE], word zx02_target: '&30F0 + 1000'}}
  the longest run of literals:
    {call: literals, expect: {&30EF: [&EE, '@range(0, 256)', &EE]}}
  distant matches and a repeated distance:
    {call: far, expect: {&30EF: [&EE, far_match, &EE]}}
  text:
    {call: text, expect: {&30EF: [&EE, prose, &EE], S: &FF}}
