targets:
  motobug:
    source: motobug.8o
    output: [out/motobug.ch8, out/motobug.html]
    title: Motobug
    controls: {A: Left, D: Right, E: Jump / play}
    instructions: Collect every ring. The spring in the pit reaches higher than a jump.
    options:
      tickrate: 1000
      backgroundColor: "#2A4A8C"
      fillColor: "#3FB950"
      fillColor2: "#7A4A24"
      blendColor: "#FFE14D"
      buzzColor: "#FFE14D"
