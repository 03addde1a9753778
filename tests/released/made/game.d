out/reports.ssd out/game.lst out/game.map out/game-source.json: \
  bbc/game.6502 \
  bbc/include/system.6502 \
  art/notes.txt \
  art/letters.bas \
  bbc/../art/loader.bas

bbc/game.6502:

bbc/include/system.6502:

art/notes.txt:

art/letters.bas:

bbc/../art/loader.bas:
