#d
   0:.  #ffffff
   r:r  #cc0000
   b:b  #0000cc
: rows
2r 1b
1r 1b
: columns
2r
1r
2b
: end
