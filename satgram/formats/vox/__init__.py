"""This package reads MagicaVoxel's .vox models, from which `make` creates 3D puzzles.

`chunks.py` divides a file into chunks, and `scene.py` works out where each model stands.
`format.py` assembles the models into the array of cubes that `voxels.py` defines.
"""
