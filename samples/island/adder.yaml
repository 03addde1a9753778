targets:
  island:
    source: island.6502
    output: out/island.ssd
    title: ISLAND
    boot: Island
