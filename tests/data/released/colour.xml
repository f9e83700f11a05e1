<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="ink1">
<title>The "Café" &amp; &lt;co&gt;</title>
<author>The satgram authors</author>
<copyright>MIT</copyright>
<color name="white" char=".">ffffff</color>
<color name="ink1" char="r">cc0000</color>
<color name="ink2" char="b">0000cc</color>
<clues type="rows">
<line><count>2</count><count color="ink2">1</count></line>
<line><count>1</count><count color="ink2">1</count></line>
</clues>
<clues type="columns">
<line><count>2</count></line>
<line><count>1</count></line>
<line><count color="ink2">2</count></line>
</clues>
<solution type="goal"><image>
|rrb|
|r.b|
</image></solution>
</puzzle>
</puzzleset>
