version: 1
targets:
  game:
    source: src/main.6502
    output: out/game.ssd
    title: FROG
    boot: Game
    define: {HOP_FRAMES: 6}
    # `adder run` plays in a browser, and shows each edit as you save it. To use another emulator:
    # emulator: [b-em, -autoboot, $(output)]
