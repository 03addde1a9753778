# tests/unit/test_sound_players.c plays whole files. This tune has one frame, of a 1 in each register.
code: |
  ORG &1900
  INCLUDE "adder/vgm.6502"
  .play VGM_PLAY tune : RTS
  .play_once VGM_PLAY_ONCE tune : RTS
  .tune EQUW @fill(9), 1, @fill(8, value=36), 1

tests:
  the chip is left alone until something is played:
    {call: vgm_tick, calls: {sn76489_write: 0}}
  playing once:
    - call: play_once
    - {call: vgm_tick, calls: {sn76489_write: 11}, expect: {vgm_playing: 1}}
    - {call: vgm_tick, calls: {sn76489_write: 4}, expect: {vgm_playing: 0}}
  repeating until it is stopped:
    - call: play
    - call: vgm_tick
    - {call: vgm_tick, calls: {sn76489_write: 11}}
    - {call: vgm_stop, calls: {sn76489_write: [{A: &FF}, {A: &DF}, {A: &BF}, {A: &9F}]}}
    - {call: vgm_tick, calls: {sn76489_write: 0}}
