: rows
3 1

3
2 1
: columns
1 1
1 1
1 1
2
1 1
: end
