<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="ink1">
<title>Toadstool</title>
<author>The satgram authors</author>
<copyright>MIT</copyright>
<color name="white" char=".">ffffff</color>
<color name="ink1" char="r">d62828</color>
<color name="ink2" char="b">c9a26b</color>
<color name="ink3" char="g">2a9d3f</color>
<clues type="rows">
<line><count>4</count></line>
<line><count>8</count></line>
<line><count>2</count><count>6</count></line>
<line><count>3</count><count>3</count><count>2</count></line>
<line><count>8</count><count>2</count></line>
<line><count>5</count><count>6</count></line>
<line><count>11</count></line>
<line><count color="ink2">4</count></line>
<line><count color="ink2">4</count></line>
<line><count color="ink3">1</count><count color="ink2">4</count><count color="ink3">1</count></line>
<line><count color="ink3">2</count><count color="ink2">6</count><count color="ink3">2</count></line>
<line><count color="ink3">12</count></line>
</clues>
<clues type="columns">
<line><count>3</count><count color="ink3">3</count></line>
<line><count>5</count><count color="ink3">2</count></line>
<line><count>6</count><count color="ink3">1</count></line>
<line><count>1</count><count>3</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>2</count><count>3</count><count color="ink2">4</count><count color="ink3">1</count></line>
<line><count>5</count><count>1</count><count color="ink2">4</count><count color="ink3">1</count></line>
<line><count>7</count><count color="ink2">4</count><count color="ink3">1</count></line>
<line><count>7</count><count color="ink2">4</count><count color="ink3">1</count></line>
<line><count>2</count><count>2</count><count color="ink2">1</count><count color="ink3">1</count></line>
<line><count>2</count><count>2</count><count color="ink3">1</count></line>
<line><count>5</count><count color="ink3">3</count></line>
<line><count>4</count><count color="ink3">2</count></line>
</clues>
<solution type="goal"><image>
|....rrrr....|
|..rrrrrrrr..|
|.rr..rrrrrr.|
|rrr..rrr..rr|
|rrrrrrrr..rr|
|rrrrr.rrrrrr|
|.rrrrrrrrrrr|
|....bbbb....|
|....bbbb....|
|g...bbbb..g.|
|gg.bbbbbb.gg|
|gggggggggggg|
</image></solution>
</puzzle>
</puzzleset>
