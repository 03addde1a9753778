version: 1
targets:
  game:
    source: src/main.8o
    output: [out/game.ch8, out/game.html]
    platform: chip8
    title: Frog
    controls: {W: Up, A: Left, S: Down, D: Right}
    instructions: Catch the flies.
    define: {HOP_FRAMES: 8}
    options: {tickrate: 30, backgroundColor: "#14324B", fillColor: "#8FE36B"}
