version: 1
source: [../bbc/game.6502]
syntax: beebasm
include: [../bbc/include, ..]
define: {LIVES: 5}
strings: {GREETING: Hi}
limit: 100000
setup:
  load: Game
  set: {word score: 250}
tests:
  places, stubs and calls:
    set: {A: 10, register x: 1, Y: 2, C: true, D: 0}
    stub: {beep: {Y: 9}}
    call: add_score
    calls: {beep: [{A: 4}], add_score: 1}
    expect: {word score: 260, byte score + 1: 1, Y: 9, Z: false, N: 0}
    cycles: [10, 40]
  the operating system:
    - {call: start, output: [72, "i"], limit: 1000, cycles: 1000}
    - {input: "x", call: echo, output: "x"}
    - {keys: [-99], call: space_held, expect: {X: 255}}
  a loop that never returns:
    - {stub: [beep], call: forever, until: forever + 2, expect: {score: 251}}
