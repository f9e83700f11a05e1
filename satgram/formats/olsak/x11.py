"""This module knows X11's colour names, which are mostly the web's, and its numbered shades."""

import re

from satgram.formats.common.inks import rgb_of
from satgram.formats.common.numbered import result_or_error
from satgram.model.palette import channels

_UNLIKE_THE_WEB = {
    **{"gray": "#bebebe", "grey": "#bebebe", "green": "#00ff00", "maroon": "#b03060"},
    **{"purple": "#a020f0", "navyblue": "#000080", "violetred": "#d02090"},
    **{"lightgoldenrod": "#eedd82", "lightslateblue": "#8470ff"},
}
# Shade 1 is a colour at full brightness. In these it also has another hue.
_FIRST_SHADES = {
    **{"coral": "#ff7256", "darkorange": "#ff7f00", "lightskyblue": "#b0e2ff", "tan": "#ffa54f"},
    **{"maroon": "#ff34b3", "purple": "#9b30ff", "skyblue": "#87ceff", "turquoise": "#00f5ff"},
}
_BRIGHTNESS = {"1": 255, "2": 238, "3": 205, "4": 139}


def x11_rgb(value: str) -> str | None:
    """Return #rrggbb for hex digits or a name such as gray50 or DarkOrange2, or None if unknown."""
    name = value.lower()
    if grey := re.fullmatch(r"gr[ae]y(\d\d?|100)", name):
        return "#" + 3 * f"{int(int(grey[1]) * 2.55 + 0.5):02x}"
    rgb = _UNLIKE_THE_WEB.get(name) or result_or_error(None, rgb_of, name)
    if isinstance(rgb, str):
        return rgb
    shade = re.fullmatch("([a-z]+)([1-4])", name)
    if not shade or not (base := _FIRST_SHADES.get(shade[1]) or x11_rgb(shade[1])):
        return None
    brightest = max(*channels(base), 1)
    return "#" + bytes(level * _BRIGHTNESS[shade[2]] // brightest for level in channels(base)).hex()
