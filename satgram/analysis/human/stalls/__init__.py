"""Steps for when no single line gives more, a file a technique. `finder.py` tries them in turn."""
