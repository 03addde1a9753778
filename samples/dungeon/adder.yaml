targets:
  dungeon:
    source: dungeon.8o
    output: [out/dungeon.ch8, out/dungeon.html]
    options:
      tickrate: 500
      backgroundColor: "#14121E"
      fillColor: "#5B5F85"
      fillColor2: "#E0533D"
      blendColor: "#FFE9A8"
