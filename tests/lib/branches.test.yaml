# Each routine returns at once unless its branch is taken. The cycles tell the two sizes apart:
# with the final RTS, a taken branch makes 9 if it is short and 11 if it is long.
code: |
  INCLUDE "adder/branches.6502"
  ORG &2000
  .near RTS
  .near_eq JEQ near : RTS
  .far_eq  JEQ far : RTS
  .near_ne JNE near : RTS
  .far_ne  JNE far : RTS
  .near_cc JCC near : RTS
  .far_cc  JCC far : RTS
  .near_cs JCS near : RTS
  .far_cs  JCS far : RTS
  .near_mi JMI near : RTS
  .far_mi  JMI far : RTS
  .near_pl JPL near : RTS
  .far_pl  JPL far : RTS
  .near_vc JVC near : RTS
  .far_vc  JVC far : RTS
  .near_vs JVS near : RTS
  .far_vs  JVS far : RTS
  ORG &3000
  .far RTS

  ORG &4000
  .last_forward JEQ P% + 129
  .too_far_forward JEQ P% + 130
  .last_back JEQ P% - 126
  .too_far_back JEQ P% - 127

tests:
  JEQ:
    - {set: {Z: 1}, call: near_eq, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_eq, calls: {far: 1}, cycles: [11, 11], expect: {Z: 1}}
    - {set: {Z: 0}, call: near_eq, calls: {near: 0}}
    - {call: far_eq, calls: {far: 0}, expect: {Z: 0}}
  JNE:
    - {set: {Z: 0}, call: near_ne, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_ne, calls: {far: 1}, cycles: [11, 11], expect: {Z: 0}}
    - {set: {Z: 1}, call: near_ne, calls: {near: 0}}
    - {call: far_ne, calls: {far: 0}, expect: {Z: 1}}
  JCC:
    - {set: {C: 0}, call: near_cc, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_cc, calls: {far: 1}, cycles: [11, 11], expect: {C: 0}}
    - {set: {C: 1}, call: near_cc, calls: {near: 0}}
    - {call: far_cc, calls: {far: 0}, expect: {C: 1}}
  JCS:
    - {set: {C: 1}, call: near_cs, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_cs, calls: {far: 1}, cycles: [11, 11], expect: {C: 1}}
    - {set: {C: 0}, call: near_cs, calls: {near: 0}}
    - {call: far_cs, calls: {far: 0}, expect: {C: 0}}
  JMI:
    - {set: {N: 1}, call: near_mi, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_mi, calls: {far: 1}, cycles: [11, 11], expect: {N: 1}}
    - {set: {N: 0}, call: near_mi, calls: {near: 0}}
    - {call: far_mi, calls: {far: 0}, expect: {N: 0}}
  JPL:
    - {set: {N: 0}, call: near_pl, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_pl, calls: {far: 1}, cycles: [11, 11], expect: {N: 0}}
    - {set: {N: 1}, call: near_pl, calls: {near: 0}}
    - {call: far_pl, calls: {far: 0}, expect: {N: 1}}
  JVC:
    - {set: {V: 0}, call: near_vc, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_vc, calls: {far: 1}, cycles: [11, 11], expect: {V: 0}}
    - {set: {V: 1}, call: near_vc, calls: {near: 0}}
    - {call: far_vc, calls: {far: 0}, expect: {V: 1}}
  JVS:
    - {set: {V: 1}, call: near_vs, calls: {near: 1}, cycles: [9, 9]}
    - {call: far_vs, calls: {far: 1}, cycles: [11, 11], expect: {V: 1}}
    - {set: {V: 0}, call: near_vs, calls: {near: 0}}
    - {call: far_vs, calls: {far: 0}, expect: {V: 0}}
  the ends of a branch's reach:
    expect:
      last_forward: [&F0, 127]
      too_far_forward: [&D0, 3, &4C, &84, &40]
      last_back: [&F0, -128]
      too_far_back: [&D0, 3, &4C, &8A, &3F]
