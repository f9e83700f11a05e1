"""This module writes a drawing as SVG."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from satgram.model.palette import WHITE
from satgram.render.output.font import missing_from_font, text_width
from satgram.render.output.shapes import Drawing, Face, Primitive, Rect, Stroke, Text

FONTS = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"


def to_svg(page: Drawing, title: str) -> bytes:
    """Return the bytes of an SVG file that shows a drawing."""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg_element(page, title)}\n'.encode()


def svg_element(page: Drawing, title: str) -> str:
    """Return the markup of an `svg` element that shows a drawing on white."""
    root = _tag(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=page.width,
        height=page.height,
        viewBox=f"0 0 {_number(page.width)} {_number(page.height)}",
        font_family=FONTS,
        stroke_linecap="square",
        stroke_linejoin="round",
    )
    SubElement(root, "title").text = title
    root.extend(map(_element, [Rect(0, 0, page.width, page.height, WHITE), *page.shapes]))
    indent(root, "")
    return tostring(root, encoding="unicode")


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _tag(name: str, **attributes: float | str | None) -> Element:
    """Return an XML element with those attributes that are not None, spelt with hyphens."""
    element = Element(name)
    for key, value in attributes.items():
        if value is not None:
            element.set(key.replace("_", "-"), value if isinstance(value, str) else _number(value))
    return element


def _element(shape: Primitive) -> Element:
    match shape:
        case Rect(x, y, width, height, fill):
            return _tag("rect", x=x, y=y, width=width, height=height, fill=fill)
        case Stroke(x1, y1, x2, y2, weight, colour):
            return _tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_width=weight, stroke=colour)
        case Face(corners, fill, outline, weight):
            points = " ".join(f"{_number(x)},{_number(y)}" for x, y in corners)
            stroke = outline or fill
            return _tag("polygon", points=points, fill=fill, stroke=stroke, stroke_width=weight)
        case Text():
            return _text(shape)


def _text(shape: Text) -> Element:
    x, y, text, size, colour, bold, centred, _ = shape
    # The viewer may fall back on a wider font, which must still fit.
    measured = len(text) > 1 and not missing_from_font(text)
    element = _tag(
        "text",
        x=x,
        y=y,
        font_size=size,
        fill=colour,
        font_weight=600 if bold else None,
        text_anchor="middle" if centred else None,
        textLength=text_width(text, size, bold) if measured else None,
        lengthAdjust="spacingAndGlyphs" if measured else None,
    )
    element.text = text
    return element
