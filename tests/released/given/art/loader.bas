MODE 7
*LOAD Game
CALL @start
