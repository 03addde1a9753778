# Each rule, on a map just big enough to show it. A / ends a row; harness.6502 has the letters.
version: 1
target: claptraps
code: |
  INCLUDE "tests/harness.6502"
tests:
  walls, rocks and the edge of the map are solid:
    set: {scene: " # /%@+/ o /", moves: "URDL"}
    call: play_scene
    expect: {picture: " # /%@+/ o /"}
  Dave cannot leave a map that has no border:
    set: {scene: "@/", moves: "URDL"}
    call: play_scene
    expect: {picture: "@/"}
  Dave flattens grass:
    set: {scene: "@../", moves: "RRL"}
    call: play_scene
    expect: {picture: " @ /"}
  a bush is solid:
    set: {scene: "@* /", moves: "RR"}
    call: play_scene
    expect: {picture: "@* /"}
  Dave cuts only the bush that he faces:
    set: {scene: "*@*/", moves: "RX."}
    call: play_scene
    expect: {picture: "*@ /"}
  a frog leaps away and is caught:
    set: {scene: "@ f   /", moves: "RRR"}
    call: play_scene
    expect: {picture: "   @  /", word caught: 1}
  a still frog stays put until something is next to it:
    set: {scene: "@ f /", moves: "...."}
    call: play_scene
    expect: {picture: "@ f /"}
  a frog goes round the end of the wall on its left:
    set: {scene: "   #@/ #F##/   ##/", moves: "....."}
    call: play_scene
    expect: {picture: "F  #@/ # ##/   ##/"}
  a frog with no wall goes straight on:
    set: {scene: "   #@/   ##/ F ##/   ##/", moves: "..."}
    call: play_scene
    expect: {picture: " F #@/   ##/   ##/   ##/"}
  a smiley slides until it is blocked:
    set: {scene: "@S   ./", moves: "R...."}
    call: play_scene
    expect: {picture: " @  S./"}
  a smiley kills frogs of both colours:
    set: {scene: "@Sfr #/", moves: "R..."}
    call: play_scene
    expect: {picture: " @  S#/", word possible: 0}
  a smiley lets the frog out of a box:
    set: {scene: "@S B/", moves: "R."}
    call: play_scene
    expect: {picture: " @SF/", word possible: 1}
  Dave cannot break a box:
    set: {scene: "@B /", moves: "RR"}
    call: play_scene
    expect: {picture: "@B /"}
  a key opens a lock, and both go:
    set: {scene: "@k L /", moves: "RRRR"}
    call: play_scene
    expect: {picture: "    @/"}
  a lock is solid without a key:
    set: {scene: "@L /", moves: "RR"}
    call: play_scene
    expect: {picture: "@L /"}
  two keys are too heavy to push:
    set: {scene: "@kk /", moves: "R"}
    call: play_scene
    expect: {picture: "@kk /"}
  the chopper is pushed while frogs are wanted:
    set: {scene: "@H /", moves: "R", scene_target: 1}
    call: play_scene
    expect: {picture: " @H/", outcome: PLAYING}
  the chopper is the way out once the target is met:
    set: {scene: "@fH /", moves: "RR", scene_target: 1}
    call: play_scene
    expect: {picture: "  H /", outcome: WON}
  gates stay shut until every switch is on:
    set: {scene: "@0=/0##/", moves: "RR"}
    call: play_scene
    expect: {picture: " @=/0##/"}
  gates open when every switch is on:
    set: {scene: "@0= /1###/", moves: "RRR"}
    call: play_scene
    expect: {picture: " 1=@/1###/"}
  a switch is turned off by the next thing to move onto it:
    set: {scene: "@0 /", moves: "RRLL"}
    call: play_scene
    expect: {picture: "@0 /"}
  gates stay shut where there is no switch:
    set: {scene: "@= /", moves: "RR"}
    call: play_scene
    expect: {picture: "@= /"}
  a smiley works a switch as it passes:
    set: {scene: "@S 0 /", moves: "R..."}
    call: play_scene
    expect: {picture: " @ 1S/"}
  a frog works a switch:
    set: {scene: " #@/0##/F##/", moves: "..."}
    call: play_scene
    expect: {picture: "F#@/1##/ ##/"}
  an apple falls:
    set: {scene: "a@/ #/ #/", moves: "..."}
    call: play_scene
    expect: {picture: " @/ #/a#/"}
  an apple rolls off another, to the left if it can:
    set: {scene: " a @/ a #/", moves: "..."}
    call: play_scene
    expect: {picture: "   @/aa #/"}
  an apple rolls to the right if it must:
    set: {scene: "#a @/#a #/", moves: "..."}
    call: play_scene
    expect: {picture: "#  @/#aa#/"}
  an apple does not roll off a wall:
    set: {scene: " a @/ # #/", moves: "..."}
    call: play_scene
    expect: {picture: " a @/ # #/"}
  Dave can hold an apple up:
    set: {scene: "a /.@/", moves: "L..."}
    call: play_scene
    expect: {picture: "a /@ /", outcome: PLAYING}
  a falling apple kills Dave:
    set: {scene: "a/ /@/", moves: ".."}
    call: play_scene
    expect: {outcome: DEAD}
  a falling apple kills a frog:
    set: {scene: "a@/ #/f#/", moves: "..."}
    call: play_scene
    expect: {picture: " @/ #/a#/", word possible: 0}
  an apple cannot be hurried over a hole:
    set: {scene: "@a  /## #/", moves: "RR."}
    call: play_scene
    expect: {picture: " @  /##a#/"}
  an apple cannot be pushed up:
    set: {scene: " /a/@/", moves: "U"}
    call: play_scene
    expect: {picture: " /a/@/"}
  a transporter moves Dave:
    set: {scene: "@T#  /", moves: "R", transporters: [1, 0, 3, 0]}
    call: play_scene
    expect: {picture: " T#@ /"}
  a smiley keeps sliding beyond a transporter:
    set: {scene: "@S T#   /", moves: "R....", transporters: [3, 0, 5, 0]}
    call: play_scene
    expect: {picture: " @ T#  S/"}
  a transporter with a blocked destination is solid:
    set: {scene: "@T#o/", moves: "R", transporters: [1, 0, 3, 0]}
    call: play_scene
    expect: {picture: "@T#o/"}
  walking into a red frog is deadly:
    set: {scene: "@r/", moves: "R"}
    call: play_scene
    expect: {outcome: DEAD}
  a red frog that sees Dave charges:
    set: {scene: "@    r/", moves: "............"}
    call: play_scene
    expect: {outcome: DEAD}
  a red frog cannot see six cells:
    set: {scene: "@     r/", moves: "............"}
    call: play_scene
    expect: {picture: "@     r/"}
  a red frog cannot see through grass:
    set: {scene: "@ . r/", moves: "......"}
    call: play_scene
    expect: {picture: "@ . r/"}
  a red frog stops to eat an apple:
    set: {scene: "@    R/##a###/", moves: ".............."}
    call: play_scene
    expect: {picture: "@ E   /## ###/", outcome: PLAYING}
  turrets fire four ways until blocked:
    set: {scene: "@# ##/##^##/ <#> /##v##/## ##/", moves: "."}
    call: play_scene
    expect: {picture: "@#!##/##^##/~<#>~/##v##/##!##/"}
  beams cross:
    set: {scene: "##v#/>   /@# #/", moves: "."}
    call: play_scene
    expect: {picture: "##v#/>~x~/@#!#/"}
  a beam kills Dave:
    set: {scene: ">  /#@#/", moves: "U"}
    call: play_scene
    expect: {outcome: DEAD}
  a key shields Dave from a beam:
    set: {scene: ">   /#k #/#@ #/", moves: "URUU"}
    call: play_scene
    expect: {picture: ">k@ /#  #/#  #/", outcome: PLAYING}
  a beam kills a frog:
    set: {scene: "> f /@###/", moves: "."}
    call: play_scene
    expect: {picture: ">~~~/@###/", word possible: 0}
  a laser kills Dave:
    set: {scene: "@|/", moves: "R"}
    call: play_scene
    expect: {outcome: DEAD}
  a laser kills a frog:
    set: {scene: "-#@/F##/", moves: ".."}
    call: play_scene
    expect: {picture: "-#@/ ##/", word possible: 0}
  a smiley passes through a laser:
    set: {scene: "@S| /", moves: "R.."}
    call: play_scene
    expect: {picture: " @|S/"}
  a laser in front of a turret can be blocked:
    set: {scene: ">---/#k##/#@##/", moves: "U"}
    call: play_scene
    expect: {picture: ">k  /#@##/# ##/"}
