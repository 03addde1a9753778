# A recorded solution for every level, with one letter a tick: U, R, D and L walk, X cuts and a
# full stop waits. Each must win on its last move.
version: 1
target: claptraps
code: |
  INCLUDE "tests/harness.6502"
limit: 100000000
tests:
  level 1-1:
    set:
      set_number: 0
      level_number: 0
      moves:
        - "RRRRRRRDDDLLLDDLLLLDDDDRRRURRRRRRDRRUDRRUUURXRRLLLLLLDDLLLUUULLLUURRRXRRUUURRRRL"
        - "LLDDDLLLLLLDDRRRDDDRRRD"
    call: replay_level
    expect: {outcome: WON, word score: 60, word ticks_played: 103}
  level 1-2:
    set:
      set_number: 0
      level_number: 1
      moves:
        - "RRRRDDDDUUUULLLDDLDRRRRRRRUURRLDRRRRRUURRRRDDLRRDDDDDDDLLULLDRUUURRDLULDRRRDDLDL"
        - "UULUURRDLLDLLUURDRDLLLLLLDLLDULLDLLLLLUDRRRU"
    call: replay_level
    expect: {outcome: WON, word score: 60, word ticks_played: 124}
  level 1-3:
    set:
      set_number: 0
      level_number: 2
      moves:
        - "RR....URRRRD..RDDL...LLULD.RDDUURRRRR...RRDRU..ULUR.DDDRRURUUULLD.LDRDDRRUUL..UL"
        - "LD...DDLDR.URRRUULUDRRDRRUURURRRDDDDDLLDDDDDLULLLL..ULLD..L..DLLU.RUUUDLD..LLLLL"
        - "L"
    call: replay_level
    expect: {outcome: WON, word score: 70, word ticks_played: 161}
  level 1-4:
    set:
      set_number: 0
      level_number: 3
      moves:
        - "DDDURRRRURLDUDDRRUDRRUUDULRDRRURURRRRDDLRDRXRRDXDDDDDDLLULLLLLLDR...URUULRRDRRRD"
        - "DDLLU..URUL..LULLRD..U.LDDDR..URRD.URRDDLL.RUULLDLLLDLULLLLLDLLLUUL"
    call: replay_level
    expect: {outcome: WON, word score: 70, word ticks_played: 147}
  level 1-5:
    set:
      set_number: 0
      level_number: 4
      moves:
        - "RDDDDLLLLLLLLLXLLDXDDLLRRUURRRRUUUULLXLLLLRRRRRRDDDDRRRRRRDDDDDDLLLUUULD.RDL..UL"
        - "LD..RDDL.UUULLDDLDDRRUU.DLLUURR..RDRU...UURUL.DLLLDDLLLXLDDUURRRRRRURRRDRRRUUUUU"
        - "UUURRRRRRUURDRURDDRDDLULLULURURRDDUULLDDDRRDRULLLUURURDDRRLLULLDDRRDRULURRRRUURR"
        - "DDDULLLLLDLLLULLLDDLLLDLDDDDRRRRRRRRRURDLLLLDR..URRRRDDLURULLULLDDRULURDRRDDLU.R"
        - "UULLULDRRRDL.ULLDLDRRU..DRRRRRRUUUDDDLLUUUULRDDDDRRRD"
    call: replay_level
    expect: {outcome: WON, word score: 110, word ticks_played: 373}
  level 2-1:
    set:
      set_number: 1
      level_number: 0
      moves:
        - "DRDRDDDLRRRRRRRRRRRRURRDL.UURRXRUURR.DULLDDDRDRDDDDLDLLLLLLLLL.LL.LL.ULLL"
    call: replay_level
    expect: {outcome: WON, word score: 60, word ticks_played: 73}
  level 2-2:
    set:
      set_number: 1
      level_number: 1
      moves:
        - "DLLLLLULR.LL..LUURR.LR..LU.URRRDDD.L.DDR.RRUURRRRXRRURRURXRUR.....RRDDDDURRDL..."
        - "LLLR..UULLLD.L....LLLLUULL..........RDDDDDDDRRRDRRRRDR.RURRRLDLLLLULLLLLL"
    call: replay_level
    expect: {outcome: WON, word score: 60, word ticks_played: 153}
  level 2-3:
    set:
      set_number: 1
      level_number: 2
      moves:
        - "DRDURRURRURDDDLDURUUURRRRUL.RRRDDDLRD.RDDLLUR.....RRRRDRU.DRRUULL.RDDLLULDDLRDRR"
        - "DDDDDLLLLLLXLLLLLLLLDLDDDDDURRRRRRURRDRRDRDRDDLLURRDRULURURDDLDRURDLDRRRRRRRRRUU"
        - "LUULRRD"
    call: replay_level
    expect: {outcome: WON, word score: 100, word ticks_played: 167}
  level 2-4:
    set:
      set_number: 1
      level_number: 3
      moves:
        - "DR.............DDUURRRRRRRRRRRRURRRX....LLLDDDRRRRRRRUUUDDDRDDRDDDDLULUUULLLLLLL"
        - "DDRRRR..R.LLLLLLLLLLL.DDDD.UUUU.LLLLLL.UU.DDDD.R.LL.X.L.UU.R"
    call: replay_level
    expect: {outcome: WON, word score: 70, word ticks_played: 140}
  level 2-5:
    set:
      set_number: 1
      level_number: 4
      moves:
        - "UURDDDLDDDDDDLULRRRRRDDRRUURRRUXUULLDR....RRDDDDRRUL.DLU...UURUL...LULLD...DDRDD"
        - "LLUR.DRU.LUR...RRDLU.URRD..RDDL.ULLLLLDLLUULLUUULUUUURRRRRURRRRURRRDDDDRRRRDDDRU"
        - ".LUR.LUURRDD..DRDL.RDDLULURRUULLD.RRRRURDDLDRURDLDRR.RRUURRRRRDDLDDDDDDRDDUULLL."
        - "DD"
    call: replay_level
    expect: {outcome: WON, word score: 80, word ticks_played: 242}
  level 3-1:
    set:
      set_number: 2
      level_number: 0
      moves:
        - "RDRDULUR..RDRRRUURDDRRDRUULURRDRDDLRUULLDLDDRUULURRRRDRRRRRRDDUURRUUDDDDDDLLDRDD"
        - "LLDURRULLLLLLLUUDDLLDDUULLLUUDDLLLDDUULLLUUDDL"
    call: replay_level
    expect: {outcome: WON, word score: 100, word ticks_played: 126}
  level 3-2:
    set:
      set_number: 2
      level_number: 1
      moves:
        - "DDDLDDUUURR...............................RRRDDRRRRRRRRRRRRRRRRRRUUULUDRDDDLDDDR"
        - "DDDLDLLLLLUL..........ULULLLUDRRDDXURRRUL.....DDLLLLLLLLDULUUUDDDLLDLUULLUUDDRRU"
    call: replay_level
    expect: {outcome: WON, word score: 100, word ticks_played: 160}
  level 3-3:
    set:
      set_number: 2
      level_number: 2
      moves:
        - "LLLLLLLL.DDDDDDDD.RRRRRRRRRRRRRRRRR.UUUUUUUU..LLLLL..RRR.DDDDDDDD.LLLLLLL.DDD.L."
        - ".....U.LL.D.LLLL.U.DD.L.U.RRRR.U.RRRRRR.D......U.RR.D.RRRR.U.DD.R.U.LLLL.D.LLLL"
    call: replay_level
    expect: {outcome: WON, word score: 80, word ticks_played: 159}
  level 3-4:
    set:
      set_number: 2
      level_number: 3
      moves:
        - "RRDDURRRRRRRUURRD.ULLDDRR.LDDRRUU..DL.DLU.RUUULLDDR..RDRU.LUR..DDRRURRRRRDDUUURR"
        - "UDRDDDLDDDLLDDLLLLDDLU..URUL..DDL.DLU.RUL......U.RUL......DDLLD.URRDDLL....RRRRR"
        - "DDRRURRURDDLLLLLLLLLLLLLLLLLUUULULU"
    call: replay_level
    expect: {outcome: WON, word score: 70, word ticks_played: 195}
  level 3-5:
    set:
      set_number: 2
      level_number: 4
      moves:
        - "LLLLLULLL.DLU.DDDLU.LUR..LUURR.DDDRU.LUUR...RDL.DLU.DLLUURR...RURRD.LDLDDRRURUU."
        - "DL...LLDLU.RUL..DDDULLUUDRRUULRRRRRDDRRRRRRRRRDRRRRRDRULURRLDDRRUURUURUL.DDLDDDL"
        - "U.RUL...DLLLU.RURRRUDRRURDDLDRRRRDUULUUUDDDRDDDDDDLLULLLUDDRDDLURRRRRRRDDLU.LUUR"
        - "URDDULLDDRRDRULLLUR.DRU..ULUR.DDRRDRUURRRDRRRRRRRRRR.DDDDD.RR.LLLLLLLLLLL.U.D.LL"
        - "LLLL.D.LL.UU.D.LLLLLLL.U.D.RRRRR.D.U.RRRRRRRRRRRRRRRRR.D"
    call: replay_level
    expect: {outcome: WON, word score: 160, word ticks_played: 376}
