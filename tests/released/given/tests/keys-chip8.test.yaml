source: ../chip8/game.8o
code: |
  :org 0x900
  : dot i := hex v0 sprite v0 v0 2 ;
define: {SPEED: 1}
platform: xochip
options: {tickrate: 100}
options-file: ../chip8/options.json
octopus2: true
tests:
  keys and frames:
    - {keys: [9], frames: 1}
    - expect: {spare: 0, v1: MIDDLE, hires: 0, plane: 1, delay: 0, buzzer: 0, pitch: 64}
  input:
    {input: [7], call: wait, expect: {v0: 7}}
  the screen:
    call: dot
    at: [0, 0]
    screen: |
      ####.
      #.?#.
