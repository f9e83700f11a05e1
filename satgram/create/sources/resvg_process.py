"""This program draws one SVG with resvg. Its arguments are ARGUMENTS.json IMAGE.png SECONDS.

resvg holds Python's lock for as long as it draws, which a few filters stretch to minutes. Only a
process can be stopped then. This file imports nothing of satgram, so that it starts quickly.
"""

import faulthandler
import json
import sys
from pathlib import Path

from resvg_py import svg_to_bytes

if __name__ == "__main__":
    arguments, image, seconds = sys.argv[1:]
    # This ends the process in time, even if its parent has been killed.
    faulthandler.dump_traceback_later(float(seconds), exit=True)
    try:
        Path(image).write_bytes(svg_to_bytes(**json.loads(Path(arguments).read_bytes())))
    except BaseException as error:  # A panic in resvg is not an Exception.
        sys.exit(str(error))
