version: 1
targets:
  game:
    source: src/main.8o
    output: [out/game.ch8, out/game.html]
    platform: xochip
    title: Frog
    controls: {W: Up, A: Left, S: Down, D: Right}
    instructions: Catch the flies.
    define:
      SPEED: 1
      COLOURS: 2B6CA3 6BD14B FFF6D6 14202B  # the picture's, in the order of the options below
    options:
      tickrate: 200
      backgroundColor: "#2B6CA3"
      fillColor: "#6BD14B"
      fillColor2: "#FFF6D6"
      blendColor: "#14202B"
