# A pitch of 64 plays a pattern at 4000 samples a second, and 48 more doubles that.
syntax: octo
options: {tickrate: 10000}
code: |
  :include "adder/tune.8o"
  : main
  : play :unpack long theme tune-play ;
  : play-once :unpack long theme tune-play-once ;
  : play-octave :unpack long octave tune-play-once ;
  : zap :unpack long effect tune-effect ;
  :org 0x80FD
  : theme 100 3  0 1  110 2  0 0
  : effect 200 2  0 0
  : octave @tune(250, 500, chip="xo", beat=2)

tests:
  silent until something is played:
    {set: {buzzer: 9}, call: tune-tick, expect: {buzzer: 0}}
  notes, the gaps between them, a rest and the repeat:
    - {set: {v5: 55}, call: play, expect: {i: tune-wave}}
    - {call: tune-tick, expect: {pitch: 100, buzzer: 4}}
    - {call: tune-tick, expect: {pitch: 100, buzzer: 4}}
    - {call: tune-tick, expect: {buzzer: 0}}
    - {call: tune-tick, expect: {buzzer: 0}}
    - {call: tune-tick, expect: {pitch: 110, buzzer: 4}}
    - {call: tune-tick, expect: {buzzer: 0}}
    - {call: tune-tick, expect: {pitch: 100, buzzer: 4, v5: 55}, cycles: 100}
  playing once, even after a tune that repeated:
    - call: play
    - {set: {v2: 0x80}, call: play-octave}
    - {call: tune-tick, expect: {pitch: 64, buzzer: 4}}
    - call: tune-tick
    - {call: tune-tick, expect: {pitch: 112, buzzer: 4}}
    - call: tune-tick
    - {call: tune-tick, expect: {buzzer: 0}}
    - {call: tune-tick, expect: {buzzer: 0}}
  the tune keeps time under an effect:
    - call: play-once
    - call: tune-tick
    - {set: {i: 0}, call: zap}
    - {call: tune-tick, expect: {pitch: 200, buzzer: 4}}
    - {call: tune-tick, expect: {pitch: 200, buzzer: 4}}
    - {call: tune-tick, expect: {buzzer: 0}}
    - {call: tune-tick, expect: {pitch: 110, buzzer: 4}}
  stopping leaves effects sounding:
    - call: play
    - call: tune-tick
    - {set: {v0: 0x80, v1: 0xFD}, call: tune-stop}
    - {call: tune-tick, expect: {buzzer: 0}}
    - call: zap
    - call: tune-stop
    - {call: tune-tick, expect: {pitch: 200, buzzer: 4}}
