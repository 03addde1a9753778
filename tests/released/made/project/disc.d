out/disc.img out/disc.ssd out/disc.uef out/disc.labels out/disc.lst out/disc.map out/disc-source.json out/disc.json out/disc.lbl: \
  constants.txt \
  main.6502 \
  ../bbc/include/system.6502 \
  out/data.bin

constants.txt:

main.6502:

../bbc/include/system.6502:

out/data.bin:
