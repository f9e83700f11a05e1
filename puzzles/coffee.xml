<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="ink1">
<title>Coffee</title>
<author>Rachel Michetti (photograph)</author>
<copyright>CC0-1.0</copyright>
<color name="white" char=".">e2ba96</color>
<color name="ink1" char="a">c57946</color>
<color name="ink2" char="b">a2411f</color>
<color name="ink3" char="c">3e130a</color>
<clues type="rows">
<line><count color="ink3">7</count><count color="ink2">6</count><count>15</count></line>
<line><count color="ink3">6</count><count color="ink2">5</count><count>1</count><count color="ink2">1</count><count>9</count></line>
<line><count color="ink3">4</count><count color="ink2">5</count><count>1</count><count>10</count></line>
<line><count color="ink3">3</count><count color="ink2">2</count><count>1</count><count color="ink2">3</count><count>4</count><count>9</count></line>
<line><count color="ink3">1</count><count color="ink2">3</count><count>1</count><count color="ink2">3</count><count>1</count><count>7</count><count>8</count></line>
<line><count color="ink2">1</count><count>1</count><count color="ink2">6</count><count>1</count><count>1</count><count color="ink2">6</count><count>1</count><count>8</count></line>
<line><count color="ink2">9</count><count>1</count><count color="ink2">1</count><count>5</count><count color="ink2">1</count><count>1</count><count>9</count></line>
<line><count color="ink2">3</count><count>1</count><count color="ink2">5</count><count>9</count><count color="ink2">2</count><count>8</count></line>
<line><count color="ink2">1</count><count>3</count><count color="ink2">6</count><count>6</count><count>1</count><count color="ink2">3</count><count>7</count></line>
<line><count>4</count><count color="ink2">7</count><count>1</count><count color="ink2">6</count><count>1</count><count color="ink2">1</count><count>4</count></line>
<line><count>4</count><count color="ink2">7</count><count color="ink3">2</count><count color="ink2">3</count><count color="ink3">2</count><count color="ink2">6</count><count>1</count><count color="ink2">4</count><count>1</count></line>
<line><count>5</count><count color="ink2">4</count><count color="ink3">10</count><count color="ink2">5</count><count>1</count><count color="ink2">5</count></line>
<line><count>3</count><count color="ink2">5</count><count color="ink3">3</count><count color="ink2">1</count><count color="ink3">4</count><count color="ink2">2</count><count color="ink3">2</count><count color="ink2">10</count></line>
<line><count>3</count><count color="ink2">5</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">5</count><count color="ink2">1</count><count color="ink3">1</count><count color="ink2">9</count><count>1</count></line>
<line><count>4</count><count color="ink3">1</count><count color="ink2">3</count><count color="ink3">2</count><count color="ink2">1</count><count color="ink3">5</count><count color="ink2">1</count><count>1</count><count color="ink2">1</count><count color="ink3">1</count><count color="ink2">10</count></line>
<line><count>4</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">9</count><count>1</count><count color="ink3">2</count><count color="ink2">10</count></line>
<line><count>3</count><count color="ink2">1</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">10</count><count color="ink2">3</count><count color="ink3">1</count><count color="ink2">7</count></line>
<line><count>2</count><count color="ink3">3</count><count color="ink2">2</count><count color="ink3">8</count><count color="ink2">3</count><count color="ink3">2</count><count color="ink2">7</count></line>
<line><count>1</count><count>1</count><count color="ink3">6</count><count color="ink2">1</count><count color="ink3">2</count><count color="ink2">4</count><count color="ink3">3</count><count color="ink2">2</count><count>1</count><count color="ink2">5</count></line>
<line><count>1</count><count>1</count><count color="ink3">15</count><count color="ink2">1</count><count>1</count><count color="ink2">2</count><count>1</count><count color="ink2">3</count></line>
</clues>
<clues type="columns">
<line><count color="ink3">5</count><count color="ink2">4</count><count>11</count></line>
<line><count color="ink3">4</count><count color="ink2">1</count><count>1</count><count color="ink2">2</count><count>10</count></line>
<line><count color="ink3">4</count><count color="ink2">4</count><count>9</count></line>
<line><count color="ink3">3</count><count color="ink2">4</count><count>5</count><count color="ink2">2</count><count>2</count></line>
<line><count color="ink3">2</count><count color="ink2">2</count><count>1</count><count color="ink2">6</count><count>1</count><count color="ink2">2</count><count color="ink3">2</count><count color="ink2">1</count></line>
<line><count color="ink3">2</count><count color="ink2">1</count><count>1</count><count color="ink2">11</count><count color="ink3">3</count><count>1</count></line>
<line><count color="ink3">1</count><count color="ink2">15</count><count color="ink3">3</count><count>1</count></line>
<line><count color="ink2">17</count><count color="ink3">3</count></line>
<line><count color="ink2">4</count><count>2</count><count color="ink2">6</count><count color="ink3">4</count><count color="ink2">2</count><count color="ink3">2</count></line>
<line><count color="ink2">2</count><count>1</count><count color="ink2">3</count><count color="ink3">6</count><count color="ink2">1</count><count color="ink3">2</count></line>
<line><count color="ink2">2</count><count>4</count><count color="ink2">2</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">5</count></line>
<line><count color="ink2">1</count><count>2</count><count color="ink2">2</count><count>1</count><count>1</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">6</count></line>
<line><count color="ink2">1</count><count>2</count><count color="ink2">1</count><count>3</count><count color="ink3">8</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>1</count><count>2</count><count color="ink2">1</count><count>3</count><count color="ink2">1</count><count color="ink3">9</count></line>
<line><count>1</count><count>2</count><count color="ink2">1</count><count>3</count><count color="ink2">1</count><count color="ink3">9</count></line>
<line><count>1</count><count>1</count><count color="ink2">1</count><count>3</count><count color="ink2">1</count><count color="ink3">7</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>1</count><count>1</count><count color="ink2">1</count><count>3</count><count color="ink3">2</count><count color="ink2">1</count><count color="ink3">1</count><count color="ink2">1</count><count color="ink3">3</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>2</count><count>1</count><count color="ink2">1</count><count>2</count><count color="ink3">2</count><count color="ink2">1</count><count>2</count><count color="ink3">2</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>1</count><count color="ink2">1</count><count>2</count><count color="ink2">2</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">2</count><count color="ink2">2</count><count color="ink3">1</count></line>
<line><count>3</count><count>1</count><count color="ink2">3</count><count color="ink3">4</count><count color="ink2">2</count><count color="ink3">2</count></line>
<line><count>4</count><count>1</count><count color="ink2">11</count><count color="ink3">2</count></line>
<line><count>7</count><count color="ink2">10</count><count color="ink3">3</count></line>
<line><count>8</count><count color="ink2">8</count><count color="ink3">2</count><count color="ink2">2</count></line>
<line><count>9</count><count color="ink2">10</count><count>1</count></line>
<line><count>12</count><count color="ink2">6</count><count>1</count><count color="ink2">1</count></line>
<line><count>9</count><count color="ink2">11</count></line>
<line><count>10</count><count color="ink2">9</count><count>1</count></line>
<line><count>10</count><count color="ink2">10</count></line>
<line><count>8</count><count color="ink2">10</count></line>
<line><count>4</count><count color="ink2">2</count><count>1</count><count color="ink2">6</count></line>
</clues>
<solution type="goal"><image>
|cccccccbbbbbbaaaaaaaaaaaaaaa..|
|ccccccbbbbb......abaaaaaaaaa..|
|ccccbbbbba.........aaaaaaaaaa.|
|cccbbabbb..aaaa.....aaaaaaaaa.|
|cbbbabbba.aaaaaaa....aaaaaaaa.|
|babbbbbba.abbbbbba...aaaaaaaa.|
|bbbbbbbbb.abaaaaaba.aaaaaaaaa.|
|bbbabbbbb.aaaaaaaaa.bbaaaaaaaa|
|baaabbbbbb..aaaaaa.abbbaaaaaaa|
|aaaabbbbbbba......bbbbbbabaaaa|
|aaaabbbbbbbccbbbccbbbbbbabbbba|
|aaaaabbbbccccccccccbbbbbabbbbb|
|aaabbbbbcccbccccbbccbbbbbbbbbb|
|aaabbbbbccbbccccc.bcbbbbbbbbba|
|aaaacbbbccbcccccbabcbbbbbbbbbb|
|aaaaccbbcccccccccaccbbbbbbbbbb|
|aaa.bccbbccccccccccbbbcbbbbbbb|
|aa...cccbbccccccccbbbccbbbbbbb|
|a....accccccbccbbbbcccbbabbbbb|
|a.....acccccccccccccccbabbabbb|
</image></solution>
</puzzle>
</puzzleset>
