version: 1
source: a.asm
define: {A: 1, B: true}
setup: {load: A, stub: {oscli: {X: 1}}}
tests:
  adds:
    - {set: {A: 2, word score: &10 + 1, C: true}, call: add, expect: {score: [19, 0]}, cycles: [1, 20]}
    - {input: "a\r", keys: [-99], call: echo, output: ["a"], calls: {osasci: [{A: "a"}]}}
  spins: {call: spin, until: add, limit: 50}
  differs: {expect: {byte add: '@list(1, 2)', register x: 3}}
