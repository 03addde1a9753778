code: |
  ORG &1900
  INCLUDE "adder/rle.6502"
  zeros = @range(0, 300, step=0)
  sample = @list(zeros, @range(0, 256), 7, 7, 7, zeros, 9)
  .unpack_sample RLE_UNPACK packed, &30F0 : RTS
  ORG &20FE
  .packed EQUB @rle(sample)
  .packed_end

tests:
  runs and literals, with both pointers crossing a page:
    set:
      &40FD: [3, 9, &82, 1, 2, 1, 0, 0]
      &50FE: [&EE, &EE, &EE, &EE, &EE, &EE, &EE]
      word rle_source: &40FD
      word rle_target: &50FE
    call: rle_unpack
    expect:
      &50FE: [9, 9, 9, 1, 2, 0, &EE]
      word rle_source: &4105
      word rle_target: &5104
  an empty stream writes nothing:
    set: {word &70: [&4000, &5000], &5000: &EE}
    call: rle_unpack
    expect: {&5000: &EE, word &70: [&4001, &5000]}
  unpacks what @rle makes:
    set: {&30EF: '@list(&EE, @replace(sample, 0, 1), &EE)'}
    call: unpack_sample
    expect: {&30EF: [&EE, sample, &EE], word rle_source: packed_end}
