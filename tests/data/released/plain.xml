<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>The "Café" &amp; &lt;co&gt;</title>
<author>The satgram authors</author>
<copyright>MIT</copyright>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="rows">
<line><count>3</count><count>1</count></line>
<line></line>
<line><count>3</count></line>
<line><count>2</count><count>1</count></line>
</clues>
<clues type="columns">
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>2</count></line>
<line><count>1</count><count>1</count></line>
</clues>
<solution type="goal"><image>
|XXX.X|
|.....|
|..XXX|
|XX.X.|
</image></solution>
</puzzle>
</puzzleset>
