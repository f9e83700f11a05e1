"""A page as SVG."""

from html import escape

from satgram.model.palette import WHITE
from satgram.render.font import missing_from_font, text_width
from satgram.render.shapes import Box, Drawing, Face, Primitive, Rule, Text

FONTS = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"


def to_svg(page: Drawing, title: str) -> bytes:
    width, height = _number(page.width), _number(page.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}" '
        'stroke-linecap="square" stroke-linejoin="round">',
        f"<title>{escape(title)}</title>",
        _element(Box(0, 0, page.width, page.height, WHITE)),
        *map(_element, page.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _lengths(**lengths: float) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{_number(length)}"' for name, length in lengths.items()
    )


def _element(shape: Primitive) -> str:
    match shape:
        case Box(x, y, width, height, fill):
            return f'<rect {_lengths(x=x, y=y, width=width, height=height)} fill="{fill}"/>'
        case Rule(x1, y1, x2, y2, weight, colour):
            lengths = _lengths(x1=x1, y1=y1, x2=x2, y2=y2, stroke_width=weight)
            return f'<line {lengths} stroke="{colour}"/>'
        case Face(corners, fill, outline, weight):
            points = " ".join(f"{_number(x)},{_number(y)}" for x, y in corners)
            stroke = f'stroke="{outline}" {_lengths(stroke_width=weight)}'
            return f'<polygon points="{points}" fill="{fill}" {stroke}/>'
        case Text(x, y, text, size, colour, bold, centred):
            look = f'{_lengths(x=x, y=y, font_size=size)} fill="{colour}"'
            look += ' font-weight="600"' * bold + ' text-anchor="middle"' * centred
            if len(text) > 1 and not missing_from_font(text):
                # The viewer may fall back on a wider font, which must still fit.
                length = _lengths(textLength=text_width(text, size, bold))
                look += f' {length} lengthAdjust="spacingAndGlyphs"'
            return f"<text {look}>{escape(text)}</text>"
