"""Michael Birken's Tetris Printer Algorithm (2013): its search, its tables and its two methods.

emission row  the picture row being printed
emitter       a J, T or L that lies three wide, leaves its stub in the emission row, and has its
              other three cells cleared; also a whole pattern of them and the pieces around them
pass          one such pattern, played: it adds squares to the emission row and leaves no more
matrix        the rows above the emission row that a pass fills, and so clears
platform      three nearly full rows that give the emission row a floor, until a key clears them
support       a square for a falling piece to land on
"""
