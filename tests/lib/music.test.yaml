# tests/unit/test_sound_players.c checks what the chip is sent, frame by frame.
code: |
  ORG &1900
  INCLUDE "adder/sn76489.6502"
  INCLUDE "adder/music.6502"
  .play MUSIC_PLAY theme : RTS
  .play_once MUSIC_PLAY_ONCE theme : RTS
  .zap MUSIC_EFFECT 3, hiss : RTS
  .theme EQUW note, note, note, hiss
  .note EQUB @tune("A4", chip="sn76489")
  .hiss EQUB @tune("N5", chip="sn76489", envelope=2)

tests:
  a write keeps X, Y and the interrupt flag:
    set: {A: &9F, X: 1, Y: 2, I: 0}
    call: sn76489_write
    expect: {X: 1, Y: 2, I: 0, &FE4F: &9F}
  the chip is left alone until something is played:
    {call: music_tick, calls: {sn76489_write: 0}}
  a tune that plays once:
    - call: play_once
    - {call: music_tick, calls: {sn76489_write: 11}, cycles: 2200}
    - {call: music_is_playing, expect: {Z: 0}}
    - call: music_tick
    - {call: music_is_playing, expect: {Z: 1}}
  an effect outlasts a stop:
    - call: play
    - call: music_tick
    - call: zap
    - call: music_stop
    - call: music_tick
      calls: {sn76489_write: [{A: &E5}, {A: &F1}, {A: &DF}, {A: &BF}, {A: &9F}]}
