"""This module spoils a scene as a lens, a sensor, compression and imperfect flattening would."""

from random import Random

import cv2
import numpy as np

from .canvas import SIDE, Canvas

PATCH = SIDE // 2
LEAST_DIGIT_PIXELS = 6
LEAST_VISIBLE = 3  # A digit is visible if its box has a standard deviation of so many levels.
IGNORED = -1  # The network is not scored on places of this class.


def photographed(random: Random, canvas: Canvas, height: float) -> tuple[np.ndarray, np.ndarray]:
    """Return a canvas as a spoilt patch of the final size, together with its digits' labels.

    `height` is the height of the digits on the canvas.
    """
    pixels, labels = canvas.pixels, np.array(canvas.labels, np.float32).reshape(-1, 6)
    is_photo = random.random() < 0.6
    if is_photo:
        pixels, labels = _skewed(random, pixels, labels)
        if random.random() < 0.25:
            pixels = _shaken(random, pixels, height)
        if random.random() < 0.2:  # The other side of the page shows through.
            share = random.uniform(0.02, 0.09)
            pixels = cv2.addWeighted(pixels, 1 - share, cv2.blur(pixels[::-1], (5, 5)), share, 0)
    digit_pixels = LEAST_DIGIT_PIXELS * 5 ** random.random() ** 0.8
    side = min(SIDE, round(SIDE * digit_pixels / height))
    pixels = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
    if random.random() < (0.8 if is_photo else 0.2):
        most = 0.125 * digit_pixels - 0.3
        pixels = cv2.GaussianBlur(pixels, (0, 0), random.triangular(0.3, most, 0.3))
    contrast, grain = random.uniform(0.35, 1), random.triangular(0, 9, 1)
    _hide_the_invisible(labels, pixels, LEAST_VISIBLE + is_photo * (grain / 2 + 1 / contrast))
    if is_photo:
        pixels = _lit(random, pixels, contrast, grain)
    if random.random() < (0.8 if is_photo else 0.25):
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(30 if digit_pixels > 10 else 65, 95)]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    method = cv2.INTER_AREA if side > PATCH else random.choice((cv2.INTER_LINEAR, cv2.INTER_CUBIC))
    labels[:, :4] *= PATCH / SIDE
    return cv2.resize(pixels, (PATCH, PATCH), interpolation=method), labels


def _skewed(
    random: Random, pixels: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    linear = np.array([[1, random.gauss(0, 0.04)], [random.gauss(0, 0.035), 1]])
    centre = np.full(2, SIDE / 2)
    shift = centre - linear @ centre
    labels[:, :2] = labels[:, :2] @ linear.T + shift
    matrix = np.column_stack([linear, shift])
    return cv2.warpAffine(pixels, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE), labels


def _shaken(random: Random, pixels: np.ndarray, height: float) -> np.ndarray:
    """Blur the pixels in one random direction, as a shaking camera does."""
    reach, angle = height * random.uniform(0.04, 0.15), random.uniform(0, np.pi)
    middle = np.full(2, int(reach) + 1)
    way = np.round(reach * np.array([np.cos(angle), np.sin(angle)])).astype(int)
    kernel = np.zeros(2 * middle + 1, np.float32)
    cv2.line(kernel, (middle - way).tolist(), (middle + way).tolist(), 1)
    return cv2.filter2D(pixels, -1, kernel / kernel.sum())


def _hide_the_invisible(labels: np.ndarray, pixels: np.ndarray, least_spread: float) -> None:
    """Relabel each digit that is too faint to see as IGNORED, in place.

    A network that is scored on digits that it cannot see learns to find them in blank paper.
    """
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    for label in labels:
        x, y, height, _ = label[:4] * len(pixels) / SIDE
        box = cv2.getRectSubPix(grey, (round(0.6 * height) + 1, round(height)), (x - 0.5, y - 0.5))
        if box.std() < least_spread:
            label[4] = IGNORED


def _lit(random: Random, pixels: np.ndarray, contrast: float, grain: float) -> np.ndarray:
    """Add uneven light, haze, a screen's moiré, grain and a phone's sharpening to the pixels."""
    side = len(pixels)
    generator = np.random.default_rng(random.getrandbits(32))
    light = cv2.resize(generator.uniform(0.7, 1, (3, 3)).astype(np.float32), (side, side))
    levels = (pixels * contrast + random.uniform(0, 255 * (1 - contrast))) * light[..., None]
    if random.random() < 0.15:
        y, x = np.mgrid[:side, :side]
        waves = x * random.uniform(-2, 2) + y * random.uniform(-2, 2)
        phases = generator.uniform(0, 3, 3)
        levels *= 1 + random.uniform(0.01, 0.07) * np.sin(waves[..., None] + phases)
    noise = generator.standard_normal((side, side, random.choice((1, 3))), np.float32)
    levels = (levels + noise * contrast * grain).astype(np.float32)
    if random.random() < 0.3:
        levels += random.uniform(0.3, 1.2) * (levels - cv2.GaussianBlur(levels, (0, 0), 1.5))
    return levels.clip(0, 255).astype(np.uint8)
