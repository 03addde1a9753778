# What these macros refuse is checked by ../commands/test_library_routines.py.
code: |
  INCLUDE "adder/pages.6502"
  ORG &20FC
  KEEP_IN_PAGE fits, fits_end
  .fits EQUB 1, 2, 3, 4
  .fits_end
  SAME_PAGE fits, fits_end

  ORG &30FD
  KEEP_IN_PAGE moves, moves_end
  .moves EQUB 5, 6, 7, 8
  .moves_end
  SAME_PAGE moves, moves_end

  ORG &4000
  .read LDA moves,X : RTS
  SAME_PAGE read, read

tests:
  a block that ends with its page stays:
    expect: {&20FC: [1, 2, 3, 4]}
  a block one byte longer moves, and then costs no extra cycle:
    set: {X: 3}
    call: read
    expect: {&3100: [5, 6, 7, 8], A: 8}
    cycles: 10
