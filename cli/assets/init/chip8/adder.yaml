version: 1
targets:
  game:
    source: src/main.8o
    output: [out/game.ch8, out/game.html]
    platform: chip8
    title: Frog
    define: {HOP_FRAMES: 8}
    options: {tickrate: 30, backgroundColor: "#14324B", fillColor: "#8FE36B"}
