"""This package serves the studio, in which puzzles are played, designed and solved in a browser.

`app` defines the routes, and hands each request to one of the `operations` in a worker process.
`guard` first decides who may ask, `network` finds the address to share, and `fields` checks what a
request holds. `shelf` lists the opened files and the puzzles of `gallery.jsonl`, `offers` lists the
new puzzles that can be made, and `scans` prepares a scanned image for review. `offline` packs the
Play screen into one HTML file that needs no server.

The page itself lies in `static/`, and needs no build step. It starts at `app.js`, or offline at
`offline.js`. `play/`, `design/` and `solve/` are its three screens, which share the controls in
`ui/`. `board/` draws flat puzzles and `cubes/` draws 3D ones. `model/` mirrors Python's puzzles,
and `storage/` keeps all work as documents.
"""
