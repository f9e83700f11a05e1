"""This package draws pictures by which a person can check a scan.

`overlay` draws what was read on the flattened image, and `crops` cuts out each clue.
"""
