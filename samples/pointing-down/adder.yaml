targets:
  bbc:
    source: pointing-down.6502
    output: out/pointing-down.ssd
    title: POINTING
    boot: Down
  chip8:
    source: pointing-down.8o
    output: [out/pointing-down.ch8, out/pointing-down.html]
    title: Pointing down
    platform: chip8
