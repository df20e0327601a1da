"""Other ways to group the digits: a narrow box wraps a number, or lets it touch its neighbour. The chooser decides."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from score2048._record.observation import Box
from score2048._vision.engines.alphabet import HIDDEN
from score2048._vision.shown_score.tokens import Label, Number
from score2048._vision.shown_score.vocabulary import Meaning

MAX_SIZE_RATIO = 1.5  # between two lines of one number, as the finder boxes them
# In text heights.
MAX_LEADING = 2.6  # from the top of one line to the top of the next
MAX_OVERHANG = 0.8  # of the lower line, beyond either end of the upper
MAX_SKEW = 0.25  # between a label and its half of a run of digits; a cut one digit further moves the middle by 0.4


def regrouped(tokens: list[Label | Number]) -> Iterator[Number]:
    numbers = [token for token in tokens if isinstance(token, Number)]
    for upper, lower in permutations(numbers, 2):
        if _may_continue(upper, lower) and (wrapped := replace(upper, rest=lower)).shown:
            yield wrapped
    labels = [token for token in tokens if isinstance(token, Label) and token.meaning is not Meaning.UNKNOWN]
    for number in numbers:
        heads = sorted(label.box for label in labels if _is_stacked(label.box, number.box))
        if len(heads) == 2 and (cut := _cut(number, *heads)):
            seam = number.line.text[cut]  # a mark lies against both halves, and a space belongs to neither
            yield replace(number, end=cut + (seam == HIDDEN), whole=number)
            yield replace(number, start=cut + (seam == " "), whole=number)


def _may_continue(first: Number, second: Number) -> bool:
    upper, lower = first.box, second.box
    start = upper.x if second.start else first.line.box.x  # digits that begin a line may stand under a label
    overhang = max(start - lower.x, lower.x + lower.width - upper.x - upper.width)
    is_alike = max(upper.height, lower.height) < MAX_SIZE_RATIO * min(upper.height, lower.height)
    return is_alike and 1 < (lower.y - upper.y) / upper.height < MAX_LEADING and overhang < MAX_OVERHANG * upper.height


def _is_stacked(label: Box, number: Box) -> bool:
    overlaps = label.x < number.x + number.width and number.x < label.x + label.width
    return overlaps and 0.5 < abs(number.y - label.y) / number.height < MAX_LEADING


def _cut(number: Number, first: Box, second: Box) -> int | None:
    """At the one gap between the digits, or else where each half lines up with its label. The board has no say."""
    start = number.start + number.text.index(number.digits)
    end = start + len(number.digits)
    gaps = [at for at in range(start, end) if number.line.text[at] in (" ", HIDDEN)]
    if len(gaps) == 1:
        return gaps[0]
    places = [each.x for each in number.line.characters]

    def skew(at: int) -> float:
        pitch = (places[end - 1] - places[start]) / (end - start - 1)
        left, seam, right = places[start] - pitch / 2, (places[at - 1] + places[at]) / 2, places[end - 1] + pitch / 2
        return min(
            abs(first.x + side * first.width - left - side * (seam - left))
            + abs(second.x + side * second.width - seam - side * (right - seam))
            for side in (0, 0.5, 1)  # flush left, centred or flush right
        )

    cuts = (at for at in range(start + 1, end) if skew(at) / 2 < MAX_SKEW * number.box.height)
    return min(cuts, key=skew, default=None)
