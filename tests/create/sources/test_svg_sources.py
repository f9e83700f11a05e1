import io
from base64 import b64encode

import pytest
from PIL import Image

from satgram import OutOfTimeError, SatgramError, make

CORNER = ["###", "#..", "#.."]
SHAPE = '<path d="M0 0h9v3h-6v6h-3z"/>'
NESTED = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def svg(content, declarations="", namespace="http://www.w3.org/2000/svg"):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" '
        f'[{declarations}]>\n<svg xmlns="{namespace}" viewBox="0 0 9 9">{content}</svg>'
    ).encode()


def rows_of(data):
    return make(data, size=3).puzzle.goal.rows()


def test_illustrators_entities():
    declarations = '\n\t<!ENTITY ns_svg "http://www.w3.org/2000/svg">' + "".join(
        f"""\n\t<!ENTITY st{n} "fill:#000000;font-family:'Myriad';">""" for n in range(400)
    )
    content = f'<desc>&copy; &lt;&amp;</desc><g fill="none"><g style="&st7;">{SHAPE}</g></g>'
    assert rows_of(svg(content, declarations, "&ns_svg;")) == CORNER


@pytest.mark.slow
def test_an_embedded_image_of_eleven_megabytes():
    image = Image.new("RGB", (1680, 1680), "black")
    image.paste("white", (560, 560, 1680, 1680))
    image.save(file := io.BytesIO(), "PNG", compress_level=0)
    address = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    assert len(address) > 11_000_000
    data = svg(f'<image width="9" height="9" href="{address}"/>')
    assert make(data, size=3, threshold=128).puzzle.goal.rows() == CORNER


@pytest.mark.parametrize(
    ("content", "declarations", "cause"),
    [
        ("<desc>&e9;</desc>", NESTED, "more than entities of plain text"),
        ("&a;", '<!ENTITY a SYSTEM "shape.xml">', "more than entities of plain text"),
        ("", '<!ENTITY % a SYSTEM "shape.xml">%a;', "more than entities of plain text"),
        (f"<desc>{'&a;' * 10_000}</desc>", f'<!ENTITY a "{"a" * 10_000}">', "over the limit"),
        ("<g>" * 5000 + "</g>" * 5000, "", "XML|cannot be drawn"),
        ("<path", "", "not valid XML"),
    ],
    ids=["nested", "external", "parameter", "repeated", "deep", "torn"],
)
def test_what_is_refused_has_a_remedy(tmp_path, monkeypatch, content, declarations, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shape.xml").write_text(SHAPE)
    with pytest.raises(SatgramError, match=f"({cause}).*save it as a PNG"):
        make(svg(content, declarations))


def test_resvgs_own_refusal_is_passed_on():
    with pytest.raises(SatgramError, match=r"cannot be drawn: .*size"):
        make(b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>')


def test_the_time_limit_ends_a_drawing_that_would_take_hours():
    slow = '<filter id="f"><feMorphology radius="4"/></filter>'
    slow += '<rect width="9" height="9" filter="url(#f)"/>' * 100
    with pytest.raises(OutOfTimeError):
        make(svg(slow), timeout=0.2)
