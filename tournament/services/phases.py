"""What a label such as 決勝 or "semi-final" says about where in an event a match is, whatever its stages are called."""

import re
from collections.abc import Sequence

from scoring.spreadsheets.columns import plain_heading
from tournament.formats.fixtures import Part
from tournament.models import Match, Stage

_QUALIFYING = re.compile("予選|^group(stage)?$|^グループステージ|prelim|qualif")
_FINAL = re.compile("決勝[戦卓]?|優勝決定戦|(the|grand)?finals?|finaltable|(グランド)?ファイナル|gf")
_KNOCKOUT = re.compile(
    "決勝|位決定|^[三3]決$|準決|本戦|本選|セミファイナル|プレーオフ|^(ベスト|top|roundof|last)[0-9]+$|^[sq]f[0-9]*$"
    "|semi|quarter|(third|3rd)place|playoff|knockout|topcut|^finalstage"
)


def is_phase(label: str) -> bool:
    plain = plain_heading(label)
    return bool(_FINAL.fullmatch(plain) or _KNOCKOUT.search(plain) or _QUALIFYING.search(plain))


def may_be_in(label: str, match: Match, stages: Sequence[Stage], *, is_round: bool) -> bool:
    """A label that says nothing of the kind fits every match."""
    plain, stage = plain_heading(label), match.group.stage
    if _QUALIFYING.search(plain):
        return len(stages) == 1 or stage.number < stages[-1].number
    if not (is_final := bool(_FINAL.fullmatch(plain))) and not _KNOCKOUT.search(plain):
        return True
    if is_final and is_round and stage.format == Stage.Kind.DOUBLE_ELIMINATION:
        return match.part in (Part.GRAND_FINAL, Part.RESET)
    if len(stages) == 1:
        # The whole event may be somebody's finals, but no round of a league is the final.
        return not is_round or stage.format != Stage.Kind.LEAGUE
    return stage.number == stages[-1].number if is_final else stage.number > 1 or stage.shape.is_bracket
