targets:
  motobug:
    source: motobug.8o
    output: [out/motobug.ch8, out/motobug.html]
    options:
      tickrate: 500
      backgroundColor: "#2A4A8C"
      fillColor: "#3FB950"
      fillColor2: "#7A4A24"
      blendColor: "#FFE14D"
