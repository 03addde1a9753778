version: 1
targets:
  viper-maze:
    source: src/main.8o
    output: [out/viper-maze.ch8, out/viper-maze.html]
    platform: xochip
    title: Viper Maze
    options:
      tickrate: 1000
      backgroundColor: "#0E121F"
      fillColor: "#224752"
      fillColor2: "#4E9C7C"
      blendColor: "#FFD870"
      buzzColor: "#0E121F"
      quietColor: "#0E121F"
