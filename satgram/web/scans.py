"""This module scans an image for the page, and adds each clue's crop to check it against."""

import io
from base64 import b64encode
from dataclasses import replace
from typing import TYPE_CHECKING

from satgram.formats.json.native import to_json
from satgram.jobs.records import Record
from satgram.scanning.scan import scan

if TYPE_CHECKING:
    from PIL.Image import Image


# A scan gets only this share of the time, since a doubtful reading must still reach the page.
SHARE_FOR_SCANNING = 0.7


def scanned(data: bytes, name: str, seconds: float) -> Record:
    """Return the puzzle that is scanned from an image, with its doubts, marks and crops."""
    found = scan(data, timeout=SHARE_FOR_SCANNING * seconds)
    review = {
        "reading": found.reading,
        "message": found.message,
        "doubts": list(map(vars, found.doubts)),
        "marks": found.marks.rows(),
        "crops": [list(map(_address_of, crops)) for crops in found.clue_crops()],
    }
    return {
        "name": name,
        "puzzle": to_json(replace(found.puzzle, marks=found.marks)),
        "scan": review,
    }


def _address_of(image: "Image") -> str:
    """Return an image as the data URL of a JPEG."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
