"""Tells CP932 from Windows-1252, which often both decode, by what each looks like when mistaken for the other.

Oddness is the share of a text's runs of non-ASCII characters that look like such a mistake.
"""

import re
from collections.abc import Callable
from itertools import islice

RUN = re.compile(r"[^\x00-\x7f]+")
RUNS_SAMPLED = 1_000

UNASSIGNED_IN_CP932 = re.compile("[\x80\ue000-\uf8ff]")
HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]")
FIRST_ACCENTED_BYTE = 0xC0
FIRST_RARE_KANJI = b"\xe0"
# The first bytes of kana and common kanji, and half-width kana, as Windows-1252 shows them.
UNUSED_IN_NAMES = set("ƒ‚†‡ˆ‰‹›˜¤¦¨¬¯¸")
BESIDE_LETTERS = set("‘’“”„«»–—…¡¿\xa0")


def oddness_as_japanese(text: str) -> float:
    return _share(text, _is_misread_western)


def oddness_as_western(text: str) -> float:
    return _share(text, _is_misread_japanese)


def _share(text: str, is_odd: Callable[[str, str, str], bool]) -> float:
    verdicts = [
        is_odd(text[run.start() - 1 : run.start()], run[0], text[run.end() : run.end() + 1])
        for run in islice(RUN.finditer(text), RUNS_SAMPLED)
    ]
    return sum(verdicts) / max(len(verdicts), 1)


def _is_misread_western(before: str, run: str, after: str) -> bool:
    if UNASSIGNED_IN_CP932.search(run) or _is_jumbled_kana(run):
        return True
    # An accented letter becomes a rare kanji or a half-width kana inside a word: Renée reads as Ren馥.
    if all(character.encode("cp932")[0] >= FIRST_ACCENTED_BYTE for character in run):
        return before.isalpha() or after.isalpha() or len(run) > 3
    # A curly quote or an Š swallows the next letter: O’Brien reads as O達rien.
    return len(run) == 1 and after.islower()


def _is_jumbled_kana(run: str) -> bool:
    """EUC-JP, Korean and Chinese decode too, as half-width kana among commas and rare kanji."""
    return bool(HALF_WIDTH_KANA.search(run)) and any(
        character == "､" or character.encode("cp932") >= FIRST_RARE_KANJI for character in run
    )


def _is_misread_japanese(before: str, run: str, after: str) -> bool:
    if len(run) > 3 or not UNUSED_IN_NAMES.isdisjoint(run):
        return True
    if len(run) == 1:
        return run == "‘" and before.isalnum() and after.isalpha()  # A組 reads as A‘g.
    marks = [character for character in run if not character.isalpha()]
    return len(marks) == len(run) or not BESIDE_LETTERS.issuperset(marks)
