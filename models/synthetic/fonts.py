"""Fonts from Debian and Fontsource, split into those for training and those kept back for measuring."""

from __future__ import annotations

import json
import logging
import re
import shlex
import subprocess
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

PINNED: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
WEB_FOLDER = Path(__file__).parents[2] / "build" / "fonts"
GROUP_WEIGHTS = {"common": 32, "varied": 38, "web": 30}
TERMINAL = re.compile(r"Mono|Code|Courier|Hack|3270|Px|vt323|press-start|Inconsolata", re.I)

# Symbol fonts, inverted or outlined faces, and weights too thin for any game.
UNUSABLE = re.compile(r"Weather|D050000L|Symbols|OCRB[XE]|unifur|Thin|Hairline|Math|-2y|Initials|DSEG.*Light", re.I)
SLANTED = re.compile(r"ital|obli|Ita\.|It\.", re.I)

CAP_HEIGHT = 40  # glyphs are drawn once at this size, then scaled
BASELINE, GLYPH_ROWS, OVERHANG = 58, 76, 16

logging.getLogger("fontTools").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Font:
    path: str

    @property
    def name(self) -> str:
        """All choices go by this, so that they do not depend on where the font is installed."""
        return Path(self.path).name

    def has(self, character: str) -> bool:
        return ord(character) in characters_of(self.path)

    def glyph(self, character: str) -> tuple[np.ndarray, float]:
        """Coverage, starting OVERHANG left of the pen, and the advance. Like a browser, borrows what it lacks."""
        return _glyph(self.path, character)


def check_fonts() -> None:
    """Stop, with the command that mends it, unless every package is installed at its pinned version."""
    pins = {name: version for group in PINNED.values() for name, version in group.items()}
    if wrong := [name for name, version in pins.items() if _installed_version(name) != version]:
        debian = [f"{name}={version}" for name, version in pins.items() if name[0] != "@"]
        web = [f"{name}@{version}" for name, version in pins.items() if name[0] == "@"]
        raise SystemExit(
            f"{len(wrong)} font packages, such as {wrong[0]}, are missing or of another version. Run:\n"
            f"{shlex.join(['apt-get', 'install', '-y', '--no-install-recommends', 'wamerican', *debian])}"
            f" && {shlex.join(['npm', 'install', '--prefix', str(WEB_FOLDER), *web])}"
        )


def _installed_version(name: str) -> str | None:
    if name[0] != "@":
        return subprocess.run(["dpkg-query", "-W", "-f=${Version}", name], capture_output=True, text=True).stdout
    manifest = WEB_FOLDER / "node_modules" / name / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


@cache
def _package_fonts(name: str) -> list[Font]:
    if name[0] == "@":
        paths = list(map(str, WEB_FOLDER.glob(f"node_modules/{name}/files/*-latin-[4-9]00-normal.woff")))
    else:
        listing = subprocess.run(["dpkg", "-L", name], capture_output=True, text=True, check=True).stdout
        paths = [path for path in listing.splitlines() if path.endswith((".ttf", ".otf", ".ttc"))]
    return [font for font in map(Font, sorted(paths)) if not UNUSABLE.search(font.name)]


def fonts_in(*groups: str) -> list[Font]:
    return [font for group in groups for name in PINNED[group] for font in _package_fonts(name)]


def pick_font(rng: Random, held_out: bool = False, terminal: bool = False) -> Font:
    while True:
        group = "held-out" if held_out else rng.choices(list(GROUP_WEIGHTS), list(GROUP_WEIGHTS.values()))[0]
        font = rng.choice(_package_fonts(rng.choice(list(PINNED[group]))))
        is_wanted = (not SLANTED.search(font.name) or rng.random() < 0.2) and (
            not terminal or TERMINAL.search(font.name)
        )
        if is_wanted and font.has("2"):
            return font


@cache
def characters_of(path: str) -> frozenset[int]:
    return frozenset(TTFont(path, fontNumber=0, lazy=True).getBestCmap() or ())


@cache
def _sized(path: str) -> ImageFont.FreeTypeFont:
    """The face at the size where its 8 is CAP_HEIGHT tall; icon fonts have none, and fill most of the em."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    is_icons = Font(path) in fonts_in("icons")
    size = CAP_HEIGHT * 100 / (85 if is_icons else bottom - top)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(path: str, character: str) -> tuple[np.ndarray, float]:
    if not Font(path).has(character):
        spares = [font for font in fonts_in("fallback", "icons") if font.has(character)]
        return spares[len(Font(path).name) % len(spares)].glyph(character)
    face = _sized(path)
    advance = face.getlength(character)
    image = Image.new("L", (round(advance) + 2 * OVERHANG, GLYPH_ROWS))
    ImageDraw.Draw(image).text((OVERHANG, BASELINE), character, 255, face, anchor="ls")
    return np.asarray(image), advance
