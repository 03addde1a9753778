version: 1
targets:
  claptraps:
    source: src/main.6502
    output: [out/claptraps.ssd, out/claptraps.uef]
    title: CLAPTRAPS
    chain: CLAP
