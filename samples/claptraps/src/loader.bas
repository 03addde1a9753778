10 REM ClapTraps loader, for disc or tape
20 MODE 7
30 VDU 23,1,0;0;0;0;
40 FOR Y%=4 TO 5:PRINT TAB(11,Y%)CHR$141 CHR$130"C l a p"CHR$131"T r a p s":NEXT
50 PRINT TAB(5,8)CHR$134"The frogs are out again, and"
60 PRINT TAB(5,9)CHR$134"only Dave can bring them in."
70 PRINT TAB(14,13)CHR$135"Loading..."
80 VDU 28,8,20,31,16
90 *RUN GAME
