code: |
  INCLUDE "adder/rom.6502"
  ORG &8000
  ROM_HEADER "Odd Jobs", "2.5", "Me", @list(@rom_command("say", say), @rom_command("SAYS", says), @rom_command("X", ex))
  .say LDA #1 : BNE note
  .says LDA #2 : BNE note
  .ex LDA #3
  .note STA &70 : STY &71 : LDX #99 : LDY #99 : RTS

setup: {set: {word &F2: '&700', &F4: 6, A: 4, X: 6, Y: 1}}

tests:
  the header:
    expect: {&8000: [0, 0, 0, &4C], &8006: [&82, 21, 2, "Odd Jobs", 0, "2.5", 0, "(C)Me", 0]}
  a command with arguments:
    {set: {&700: "*sAy  it\r"}, call: '&8003', expect: {&70: [1, 6], A: 0, X: 6, Y: 1}}
  one whose name starts with another's:
    {set: {&700: "*SAYS\r"}, call: '&8003', expect: {&70: [2, 5], A: 0}}
  the last, with a number straight after it:
    {set: {&700: "*X1\r"}, call: '&8003', expect: {&70: [3, 2], A: 0}}
  one cut short:
    {set: {&700: "*S. a\r"}, call: '&8003', expect: {&70: [1, 4], A: 0}}
  one cut short at its last letter:
    {set: {&700: "*SA.a\r"}, call: '&8003', expect: {&70: [1, 4], A: 0}}
  a longer word is passed on:
    {set: {&700: "*SAYSO\r"}, call: '&8003', expect: {&70: 0, A: 4, X: 6, Y: 1}}
  a shorter word is passed on:
    {set: {&700: "*SA\r"}, call: '&8003', expect: {&70: 0, A: 4, X: 6, Y: 1}}
  the title is not a command:
    {set: {&700: "*ODD\r"}, call: '&8003', expect: {A: 4}}
  other calls are passed on:
    {set: {A: 1, Y: 14}, call: '&8003', expect: {A: 1, X: 6, Y: 14}, output: []}
  help:
    {set: {A: 9, &700: " \r"}, call: '&8003', expect: {A: 9, X: 6, Y: 1}, output: "\n\rOdd Jobs 2.5\n\r"}
  help on the title:
    set: {A: 9, &700: " odd\r"}
    call: '&8003'
    expect: {A: 9, X: 6, Y: 1}
    output: "\n\rOdd Jobs 2.5\n\r  SAY\n\r  SAYS\n\r  X\n\r"
  help on something else:
    {set: {A: 9, &700: " DFS\r"}, call: '&8003', expect: {A: 9, Y: 1}, output: []}
