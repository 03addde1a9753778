# A pitch of 109 plays one pattern in a frame, and 61 plays half of one.
syntax: octo
options: {tickrate: 10000}
code: |
  :include "adder/sample.8o"
  : main
  : fast sample-play sound sound-end 109 ;
  : slow sample-play sound sound-end 61 ;
  :org 0x80F0
  : sound @range(0, 32)
  : sound-end

tests:
  the buzzer is left alone until something is played:
    {set: {buzzer: 9}, call: sample-tick, expect: {buzzer: 9, v0: 0}}
  a pattern in each frame:
    - call: fast
    - {call: sample-tick, expect: {word sample-cursor: 0x80F0, pitch: 109, buzzer: 4}}
    - {call: sample-tick, expect: {word sample-cursor: 0x8100, buzzer: 4}}
    - {call: sample-tick, expect: {buzzer: 0, v0: 0}}
  a pattern in two frames:
    - call: slow
    - {call: sample-tick, expect: {word sample-cursor: 0x80F0, pitch: 61}}
    - {call: sample-tick, expect: {word sample-cursor: 0x80F0}}
    - {call: sample-tick, expect: {word sample-cursor: 0x8100}}
    - {call: sample-stop, expect: {buzzer: 0}}
    - {call: sample-tick, expect: {buzzer: 0}}
