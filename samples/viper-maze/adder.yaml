version: 1
targets:
  viper-maze:
    source: src/main.8o
    output: [out/viper-maze.ch8, out/viper-maze.html]
    platform: xochip
    title: Viper Maze
    instructions: >-
      Take every coin in the maze, and the door will open. Nothing moves until you step, push or wait;
      turning is free. A viper goes to where it last saw you.
    controls:
      W: Forward
      S: Back
      A: Turn left
      D: Turn right
      E: Wait, go on
      Q: Map
      Z: Undo
      R: Restart maze
      V: Music
      X: Keys
      C: Leave maze
    options:
      tickrate: 1000
      backgroundColor: "#0E121F"
      fillColor: "#224752"
      fillColor2: "#4E9C7C"
      blendColor: "#FFD870"
      buzzColor: "#0E121F"
      quietColor: "#0E121F"
