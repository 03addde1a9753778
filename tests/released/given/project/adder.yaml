# Every key.
version: 1
default: [disc, "rom:slow", saves]
common:
  warnings-are-errors: false
variants:
  plain: {}
  loud: {}
targets:
  data:
    run: [python3, steps.py, make, data.txt, out/data.bin]
    inputs: [steps.py, data.txt]
    outputs: out/data.bin
  disc:
    source: [constants.txt, main.6502]
    output: [out/$(target).ssd, out/disc.uef]
    disc: out/disc.img
    syntax: beebasm
    include: ../bbc/include
    define: {START: &1900, CHEAT: true, NAME: Frog}
    strings: {WORD: "12"}
    strict: false
    warn-unused: true
    diagnostics: text
    listing: out/disc.lst
    map: out/disc.map
    symbols: [out/disc.json, out/disc.lbl]
    source-map: out/disc-source.json
    depfile: out/disc.d
    boot: Main
    title: PROJECT
    opt: 3
    cycle: 7
    tracks: 40
    save-name: Main
    labels: out/disc.labels
    verbose: false
    quiet: true
    visual-c: true
    dump-labels: true
    dump-all-labels: true
    spaced-mnemonics: true
    needs: data
    emulator: [python3, steps.py, show, $(output)]
  mark:
    run: [python3, steps.py, mark, out/disc.img]
    edits: out/disc.img
    needs: [disc]
  more:
    source: saves.6502
    output: out/more.ssd
    disc-template: out/disc.ssd
  saves:
    source: saves.6502
  rom:
    source: ../chip8/small.8o
    output: out/rom-$(variant).ch8
    options-file: ../chip8/options.json
    octopus2: true
    variants:
      slow: {platform: chip8, options: {tickrate: 7, fillColor: "#FFCC00"}}
      fast: {platform: xochip}
