"""Two OCR engines behind one interface, and the choice between them."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING

from score2048._errors import EngineError
from score2048._vision.engines.model_folder import MODEL_NAME as MODEL_NAME

if TYPE_CHECKING:
    from score2048._vision.engines.engine import Engine

INSTALL_ADVICE = (
    "Tesseract is not on PATH. Install it (Debian or Ubuntu: apt install tesseract-ocr; macOS: brew install "
    "tesseract; Windows: winget install UB-Mannheim.TesseractOCR, and then add its folder to PATH), "
    "or use the built-in engine."
)


def engine_named(name: str) -> Engine:
    """The name "auto" stands for the built-in engine."""
    check_engine(name)
    if name == "tesseract":
        from score2048._vision.engines.tesseract import Tesseract

        return Tesseract()
    from score2048._vision.engines.builtin import Builtin

    return Builtin()


def check_engine(name: str) -> None:
    """Raise EngineError unless the engine can be used. Imports nothing heavy."""
    if name not in ("auto", "builtin", "tesseract"):
        raise EngineError(f"unknown OCR engine {name!r}: choose auto, builtin or tesseract")
    if name == "tesseract" and not shutil.which("tesseract"):
        raise EngineError(INSTALL_ADVICE)
