"""Fonts from Debian and Fontsource, split into those for training and those kept back for measuring."""

from __future__ import annotations

import logging
import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

# Package names without "fonts-". The first kind is what most apps use, so it is drawn more often.
COMMON = "clear-sans roboto-unhinted open-sans inter liberation2 dejavu-core urw-base35 league-spartan lato"
VARIED = """3270 adf-gillius allerta atarismall averia-sans-gwf b612 bebas-neue beteckna bwht cantarell cherrybomb
    comfortaa comic-neue courier-prime crosextra-caladea crosextra-carlito dejavu-extra dosis dotgothic16 dseg
    ebgaramond engadget eurofurence fantasque-sans firacode freefont-ttf gemunu-libre hack humor-sans jetbrains-mono
    junction jura kaushanscript league-mono leckerli-one lemonada lobster monofur mplus nanum noto-cjk ocr-b opendin
    paratype pc play quicksand roboto-slab rocknroll sjfonts sora staypuft ubuntu-title vollkorn woowa-bm
    yanone-kaffeesatz"""
HELD_OUT = """adf-universalis cabin go inconsolata karla manrope national-park oxygen routed-gothic sil-andika tuffy
    yusei-magic"""
# Web fonts that games favour and Debian lacks, as npm packages without "@fontsource/".
WEB = """anton audiowide baloo-2 bangers caveat chakra-petch exo-2 fredoka gelasio indie-flower lilita-one luckiest-guy
    michroma montserrat nunito orbitron oswald oxanium pacifico patrick-hand permanent-marker pixelify-sans poppins
    press-start-2p rajdhani raleway righteous rubik russo-one share-tech-mono silkscreen source-sans-3 ubuntu vt323"""
WEB_FOLDER = Path(__file__).parents[2] / "build" / "fonts"
FALLBACK = "noto-cjk wqy-microhei dejavu-core"
ICONS = "font-awesome material-design-icons-iconfont"

# Symbol fonts, inverted or outlined faces, and weights too thin for any game.
UNUSABLE = re.compile(r"Weather|D050000L|Symbols|OCRB[XE]|unifur|Thin|Hairline|Math|-2y|Initials|DSEG.*Light", re.I)
SLANTED = re.compile(r"ital|obli|Ita\.|It\.", re.I)

CAP_HEIGHT = 40  # glyphs are drawn once at this size, then scaled
BASELINE, GLYPH_ROWS, OVERHANG = 58, 76, 16

logging.getLogger("fontTools").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Font:
    path: str

    def has(self, character: str) -> bool:
        return ord(character) in characters_of(self.path)

    def glyph(self, character: str) -> tuple[np.ndarray, float]:
        """Coverage, starting OVERHANG left of the pen, and the advance. Like a browser, borrows what it lacks."""
        return _glyph(self.path, character)


def install_command() -> str:
    names = sorted({f"fonts-{name}" for name in f"{COMMON} {VARIED} {HELD_OUT} {FALLBACK} {ICONS}".split()})
    web = " ".join(f"@fontsource/{name}" for name in WEB.split())
    return (
        f"apt-get install -y --no-install-recommends wamerican {' '.join(names)}"
        f" && npm install --prefix {shlex.quote(str(WEB_FOLDER))} {web}"
    )


@cache
def package_fonts(name: str) -> list[Font]:
    if name in WEB.split():
        paths = list(map(str, WEB_FOLDER.glob(f"node_modules/@fontsource/{name}/files/*-latin-[4-9]00-normal.woff")))
    else:
        listing = subprocess.run(["dpkg", "-L", f"fonts-{name}"], capture_output=True, text=True).stdout
        paths = [path for path in listing.splitlines() if path.endswith((".ttf", ".otf", ".ttc"))]
    if not paths:
        raise SystemExit(f"The font {name} is missing. Run: {install_command()}")
    return [Font(path) for path in sorted(paths) if not UNUSABLE.search(path)]


def pick_font(rng: Random, held_out: bool = False) -> Font:
    packages = HELD_OUT if held_out else rng.choices((COMMON, VARIED, WEB), (32, 38, 30))[0]
    while True:
        font = rng.choice(package_fonts(rng.choice(packages.split())))
        if font.has("2") and (not SLANTED.search(font.path) or rng.random() < 0.2):
            return font


@cache
def characters_of(path: str) -> frozenset[int]:
    return frozenset(TTFont(path, fontNumber=0, lazy=True).getBestCmap() or ())


@cache
def _sized(path: str) -> ImageFont.FreeTypeFont:
    """The face at the size where its 8 is CAP_HEIGHT tall; icon fonts have none, and fill most of the em."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    is_icons = any(Font(path) in package_fonts(name) for name in ICONS.split())
    size = CAP_HEIGHT * 100 / (85 if is_icons else bottom - top)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(path: str, character: str) -> tuple[np.ndarray, float]:
    if not Font(path).has(character):
        spares = [font for name in f"{FALLBACK} {ICONS}".split() for font in package_fonts(name) if font.has(character)]
        return spares[len(path) % len(spares)].glyph(character)
    face = _sized(path)
    advance = face.getlength(character)
    image = Image.new("L", (round(advance) + 2 * OVERHANG, GLYPH_ROWS))
    ImageDraw.Draw(image).text((OVERHANG, BASELINE), character, 255, face, anchor="ls")
    return np.asarray(image), advance
