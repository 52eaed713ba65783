"""The order in which a reader expects levels. The first is a regression's reference level."""

import re
import unicodedata
from collections.abc import Sequence

_MONTHS = (
    "jan january 일월|feb february 이월|mar march 삼월|apr april 사월|may 오월|jun june 유월|jul july 칠월"
    "|aug august 팔월|sep sept september 구월|oct october 시월|nov november 십일월|dec december 십이월"
)
_WEEKDAYS = (
    "mo mon monday 월 월요일|tu tue tues tuesday 화 화요일|we wed wednesday 수 수요일"
    "|th thu thur thurs thursday 목 목요일|fr fri friday 금 금요일|sa sat saturday 토 토요일|su sun sunday 일 일요일"
)
_CALENDARS = [
    {name: place for place, names in enumerate(cycle.split("|")) for name in names.split()}
    for cycle in (_MONTHS, _WEEKDAYS, "q1|q2|q3|q4")
]

# A hyphen is a minus only at the start of a word. A comma groups thousands where three digits follow it.
_TOKEN = re.compile(
    r"(?P<whole>(?:(?<![\w%])-(?<!\d -))?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+))(?:[.,](?P<fraction>\d+))?"
    r"(?P<power>e[-+]?\d+)?|(?P<word>[^\W\d_]+)"
)
_BELOW = re.compile(r"[<≤]|\b(under|below|up to|(less|fewer|younger)( than)?)\b|미만|이하")
_ABOVE = re.compile(r"[>≥]|\b(over|above|at least|(more|greater|older)( than)?)\b|초과|이상")
_INTERVAL = re.compile(r"[(\[]([^,]+),([^,]+)[)\]]")

Token = tuple[bool, float, str]


def natural_order(levels: Sequence[str]) -> tuple[int, ...]:
    """Positions in `levels`: by the calendar if most name a month, weekday or quarter, else by words and numbers."""
    texts = [unicodedata.normalize("NFKC", level).casefold().replace("−", "-") for level in levels]
    places: list[list[float] | None] = [None] * len(texts)
    for calendar in _CALENDARS:
        found = [_place_in(calendar, text) for text in texts]
        if 2 * sum(place is not None for place in found) > len(texts):
            places = found
            break
    words = [_tokens(_without_accents(text)) for text in texts]
    keys = [(place is None, place or [], tokens) for place, tokens in zip(places, words, strict=True)]
    return tuple(sorted(range(len(levels)), key=lambda k: (keys[k], levels[k])))


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def _place_in(calendar: dict[str, int], text: str) -> list[float] | None:
    """The year, if there is one, and then the place within the cycle."""
    place = next((calendar[w] for w in re.findall(r"q\d|[^\W\d_]+", text) if w in calendar), None)
    year = re.search(r"\d{4}|(?<=[a-z]{3}[-'’])\d\d$", text)
    return None if place is None else [int(year[0]) if year else 0, place]


def _tokens(text: str) -> list[Token]:
    """Numbers by their size, before words. "<25" comes before any range from 25, and ">35" after any."""
    if interval := _INTERVAL.fullmatch(text):
        text = f"{interval[1]} to {interval[2]}".replace("-inf", "-1e999").replace("inf", "1e999")
    side = 0
    if sum(not token["word"] for token in _TOKEN.finditer(text)) == 1:
        side = -1 if _BELOW.search(text) else int(bool(_ABOVE.search(text)))
        text = _ABOVE.sub(" ", _BELOW.sub(" ", text))
    tokens: list[Token] = []
    for token in _TOKEN.finditer(text):
        if token["word"]:
            tokens.append((True, 0, token["word"]))
        else:
            digits = f"{token['whole'].replace(',', '')}.{token['fraction'] or 0}{token['power'] or ''}"
            tokens += [(False, float(digits), ""), (False, side, "")]
    return tokens
