targets:
  dungeon:
    source: dungeon.8o
    output: [out/dungeon.ch8, out/dungeon.html]
    title: Dungeon
    controls: {W: Up, A: Left, S: Down, D: Right, E: Fight / play}
    instructions: >
      Slay the troll. Walk into a monster to see what the fight would cost; any key but Fight backs off.
    options:
      tickrate: 500
      backgroundColor: "#14121E"
      fillColor: "#5B5F85"
      fillColor2: "#E0533D"
      blendColor: "#FFE9A8"
