# A recorded solution for every level, with one letter a tick: U, R, D and L walk, X cuts and a
# full stop waits. Each must win on its last move.
version: 1
target: claptraps
code: |
  INCLUDE "tests/harness.6502"
limit: 100000000
tests:
  level 1-1:
    load: MEADOW
    set:
      level_number: 0
      moves:
        - "RRRRRRRDDDLLLDDLLLLDDDDRRRURRRRRRDRRUDRRUUURXRRLLLLLLDDLLLUUULLLUURRRXRRUUURRRRL"
        - "LLDDDLLLLLLDDRRRDDDRRRD"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 103}
  level 1-2:
    load: MEADOW
    set:
      level_number: 1
      moves:
        - "RRRRDDDDUUUULLLDDLDRRRRRRRUURRLDRRRRRUURRRRDDLRRDDDDDDDLLULLDRUUURRDLULDRRRDDLDL"
        - "UULUURRDLLDLLUURDRDLLLLLLDLLDULLDLLLLLUDRRRU"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 124}
  level 1-3:
    load: MEADOW
    set:
      level_number: 2
      moves:
        - "RR....URRRRD..RDDL...LLULD.RDDUURRRRR...RRDRU..ULUR.DDDRRURUUULLD.LDRDDRRUUL..UL"
        - "LD...DDLDR.URRRUULUDRRDRRUURURRRDDDDDLLDDDDDLULLLL..ULLD..L..DLLU.RUUUDLD..LLLLL"
        - "L"
    call: replay_level
    expect: {outcome: WON, word caught: 7, word ticks_played: 161}
  level 1-4:
    load: MEADOW
    set:
      level_number: 3
      moves:
        - "DDDURRRRURLDUDDRRUDRRUUDULRDRRURURRRRDDLRDRXRRDXDDDDDDLLULLLLLLDR...URUULRRDRRRD"
        - "DDLLU..URUL..LULLRD..U.LDDDR..URRD.URRDDLL.RUULLDLLLDLULLLLLDLLLUUL"
    call: replay_level
    expect: {outcome: WON, word caught: 7, word ticks_played: 147}
  level 1-5:
    load: MEADOW
    set:
      level_number: 4
      moves:
        - "RDDDDLLLLLLLLLXLLDXDDLLRRUURRRRUUUULLXLLLLRRRRRRDDDDRRRRRRDDDDDDLLLUUULD.RDL..UL"
        - "LD..RDDL.UUULLDDLDDRRUU.DLLUURR..RDRU...UURUL.DLLLDDLLLXLDDUURRRRRRURRRDRRRUUUUU"
        - "UUURRRRRRUURDRURDDRDDLULLULURURRDDUULLDDDRRDRULLLUURURDDRRLLULLDDRRDRULURRRRUURR"
        - "DDDULLLLLDLLLULLLDDLLLDLDDDDRRRRRRRRRURDLLLLDR..URRRRDDLURULLULLDDRULURDRRDDLU.R"
        - "UULLULDRRRDL.ULLDLDRRU..DRRRRRRUUUDDDLLUUUULRDDDDRRRD"
    call: replay_level
    expect: {outcome: WON, word caught: 11, word ticks_played: 373}
  level 2-1:
    load: WOOD
    set:
      level_number: 0
      moves:
        - "DRDRDDDLRRRRRRRRRRRRURRDL.UURRXRUURR.DULLDDDRDRDDDDLDLLLLLLLLL.LL.LL.ULLL"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 73}
  level 2-2:
    load: WOOD
    set:
      level_number: 1
      moves:
        - "DLLLLLULR.LL..LUURR.LR..LU.URRRDDD.L.DDR.RRUURRRRXRRURRURXRUR.....RRDDDDURRDL..."
        - "LLLR..UULLLD.L....LLLLUULL..........RDDDDDDDRRRDRRRRDR.RURRRLDLLLLULLLLLL"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 153}
  level 2-3:
    load: WOOD
    set:
      level_number: 2
      moves:
        - "DRDURRURRURDDDLDURUUURRRRUL.RRRDDDLRD.RDDLLUR.....RRRRDRU.DRRUULL.RDDLLULDDLRDRR"
        - "DDDDDLLLLLLXLLLLLLLLDLDDDDDURRRRRRURRDRRDRDRDDLLURRDRULURURDDLDRURDLDRRRRRRRRRUU"
        - "LUULRRD"
    call: replay_level
    expect: {outcome: WON, word caught: 10, word ticks_played: 167}
  level 2-4:
    load: WOOD
    set:
      level_number: 3
      moves:
        - "DR.............DDUURRRRRRRRRRRRURRRX....LLLDDDRRRRRRRUUUDDDRDDRDDDDLULUUULLLLLLL"
        - "DDRRRR..R.LLLLLLLLLLL.DDDD.UUUU.LLLLLL.UU.DDDD.R.LL.X.L.UU.R"
    call: replay_level
    expect: {outcome: WON, word caught: 7, word ticks_played: 140}
  level 2-5:
    load: WOOD
    set:
      level_number: 4
      moves:
        - "UURDDDLDDDDDDLULRRRRRDDRRUURRRUXUULLDR....RRDDDDRRUL.DLU...UURUL...LULLD...DDRDD"
        - "LLUR.DRU.LUR...RRDLU.URRD..RDDL.ULLLLLDLLUULLUUULUUUURRRRRURRRRURRRDDDDRRRRDDDRU"
        - ".LUR.LUURRDD..DRDL.RDDLULURRUULLD.RRRRURDDLDRURDLDRR.RRUURRRRRDDLDDDDDDRDDUULLL."
        - "DD"
    call: replay_level
    expect: {outcome: WON, word caught: 8, word ticks_played: 242}
  level 3-1:
    load: MILL
    set:
      level_number: 0
      moves:
        - "RDRDULUR..RDRRRUURDDRRDRUULURRDRDDLRUULLDLDDRUULURRRRDRRRRRRDDUURRUUDDDDDDLLDRDD"
        - "LLDURRULLLLLLLUUDDLLDDUULLLUUDDLLLDDUULLLUUDDL"
    call: replay_level
    expect: {outcome: WON, word caught: 10, word ticks_played: 126}
  level 3-2:
    load: MILL
    set:
      level_number: 1
      moves:
        - "DDDLDDUUURR...............................RRRDDRRRRRRRRRRRRRRRRRRUUULUDRDDDLDDDR"
        - "DDDLDLLLLLUL..........ULULLLUDRRDDXURRRUL.....DDLLLLLLLLDULUUUDDDLLDLUULLUUDDRRU"
    call: replay_level
    expect: {outcome: WON, word caught: 10, word ticks_played: 160}
  level 3-3:
    load: MILL
    set:
      level_number: 2
      moves:
        - "LLLLLLLL.DDDDDDDD.RRRRRRRRRRRRRRRRR.UUUUUUUU..LLLLL..RRR.DDDDDDDD.LLLLLLL.DDD.L."
        - ".....U.LL.D.LLLL.U.DD.L.U.RRRR.U.RRRRRR.D......U.RR.D.RRRR.U.DD.R.U.LLLL.D.LLLL"
    call: replay_level
    expect: {outcome: WON, word caught: 8, word ticks_played: 159}
  level 3-4:
    load: MILL
    set:
      level_number: 3
      moves:
        - "RRDDURRRRRRRUURRD.ULLDDRR.LDDRRUU..DL.DLU.RUUULLDDR..RDRU.LUR..DDRRURRRRRDDUUURR"
        - "UDRDDDLDDDLLDDLLLLDDLU..URUL..DDL.DLU.RUL......U.RUL......DDLLD.URRDDLL....RRRRR"
        - "DDRRURRURDDLLLLLLLLLLLLLLLLLUUULULU"
    call: replay_level
    expect: {outcome: WON, word caught: 7, word ticks_played: 195}
  level 3-5:
    load: MILL
    set:
      level_number: 4
      moves:
        - "LLLLLULLL.DLU.DDDLU.LUR..LUURR.DDDRU.LUUR...RDL.DLU.DLLUURR...RURRD.LDLDDRRURUU."
        - "DL...LLDLU.RUL..DDDULLUUDRRUULRRRRRDDRRRRRRRRRDRRRRRDRULURRLDDRRUURUURUL.DDLDDDL"
        - "U.RUL...DLLLU.RURRRUDRRURDDLDRRRRDUULUUUDDDRDDDDDDLLULLLUDDRDDLURRRRRRRDDLU.LUUR"
        - "URDDULLDDRRDRULLLUR.DRU..ULUR.DDRRDRUURRRDRRRRRRRRRR.DDDDD.RR.LLLLLLLLLLL.U.D.LL"
        - "LLLL.D.LL.UU.D.LLLLLLL.U.D.RRRRR.D.U.RRRRRRRRRRRRRRRRR.D"
    call: replay_level
    expect: {outcome: WON, word caught: 16, word ticks_played: 376}
  level 4-1:
    load: GARDEN
    set:
      level_number: 0
      moves:
        - "DDRRLLUURRRRRRUDLLLLUDRRDDLUDRRUDRRRXRRRDDRRUU"
    call: replay_level
    expect: {outcome: WON, word caught: 5, word ticks_played: 46}
  level 4-2:
    load: GARDEN
    set:
      level_number: 1
      moves:
        - "RDRRRRUDRRDDULUDRRDRRRLLLDLDULUDRDDDDDLLLRRDDD"
    call: replay_level
    expect: {outcome: WON, word caught: 5, word ticks_played: 46}
  level 4-3:
    load: GARDEN
    set:
      level_number: 2
      moves:
        - "RDDURRRRUDRRRRRRRUUDRRDDUURRUDLLLLUDLLDDDDRRRRDURRRRUURRXRRRRUDRDD"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 66}
  level 4-4:
    load: GARDEN
    set:
      level_number: 3
      moves:
        - "RDDUUDDDDUURRRRRDRRRRURDRRRUDDDUULLLDDDDDRRLLLLRRDD"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 51}
  level 4-5:
    load: GARDEN
    set:
      level_number: 4
      moves:
        - "RRRRRXRRRRRUDRRRRXRRRRDDUURUUDRDRRUUDDDLDURRRDLLDDDLLRRDDDDDRDRRLLL"
    call: replay_level
    expect: {outcome: WON, word caught: 6, word ticks_played: 67}
