version: 1
targets:
  game:
    source: src/main.6502
    output: out/game.ssd
    title: FROG
    boot: Game
    define: {HOP_FRAMES: 6}
    # Name your emulator, and `adder build --watch --emulator` shows each edit as you save it.
    # emulator: [b-em, -autoboot, $(output)]
