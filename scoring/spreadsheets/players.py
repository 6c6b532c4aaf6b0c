"""Players from a file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.spreadsheets.columns import Column, Shape, plain_heading
from scoring.spreadsheets.doubts import lookalikes
from scoring.spreadsheets.grid import GUESS, Choices
from scoring.spreadsheets.limits import MAX_NAME_LENGTH, MAX_ROWS
from scoring.spreadsheets.numbering import without_numbers
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.result_columns import GROUP, PLAYER
from scoring.spreadsheets.sheet import read_sheet

# First, because a list that has handles beside real names wants the handles in public.
HANDLE = ("handle", "nickname", "ハンドルネーム", "ハンドル", "HN", "ニックネーム", "エントリー名")
# Not 備考 or "remarks": a note is public, and those often hold what is not.
NOTE = ("favourite character", "favorite character", "推し", "推しキャラ", "好きなキャラ", "ひとこと")

_HANDLES = frozenset(map(plain_heading, HANDLE))
# A form words its question freely: ハンドルネーム（公開されます）, "Your nickname".
_ASKS_FOR_A_HANDLE = re.compile(
    "ハンドル|ニックネーム|エントリー(名|ネーム)|ペンネーム|表示名|handle(?![rd])|nickname|(display|screen)name"
    "|(?<![a-z])hn(?![a-z])"
)
_ASKS_FOR_A_NAME = re.compile("(q?[0-9]+)?(プレ[イー]ヤー(名|ネーム)|選手名|参加者名|お?名前|氏名|playername|yourname)")
_ASKS_SOMETHING_ELSE = re.compile("ふりがな|フリガナ|よみ|読み|ヨミ|カナ|かな|由来|同意|twitter|discord|^x|一覧|名簿")


@dataclass(frozen=True)
class _NameColumn(Column):
    """Every column that may be the public name. A real name is among them only if none asks for a handle."""

    def positions_in(self, plain: Sequence[str]) -> list[int]:
        known = [at for at, heading in enumerate(plain) if heading in self.headings]
        # Alone in its row, a sentence about names is a title.
        worded = [at for at, heading in enumerate(plain) if self._is_open(heading)] if sum(map(bool, plain)) > 1 else []
        handles = {at for at in known if plain[at] in _HANDLES} | {
            at for at in worded if _ASKS_FOR_A_HANDLE.search(plain[at])
        }
        return sorted(handles or {*known, *(at for at in worded if _ASKS_FOR_A_NAME.match(plain[at]))})

    def _is_open(self, heading: str) -> bool:
        return heading not in self.ceded and not _ASKS_SOMETHING_ELSE.search(heading)


PLAYER_LIST = Shape(
    (
        _NameColumn("handle", (*HANDLE, *PLAYER, "player name", "参加者名", "お名前")),
        Column("note", NOTE, required=False),
        GROUP,
        Column("seed", ("シード", "シード順", "シード順位"), required=False),
    )
)


def with_questions(labels: Mapping[str, str]) -> Shape:
    """A player list with a column for each question, by its key.

    A question's own wording wins over any of ours, so a private "Name" is never guessed to be the public one.
    """
    ceded = frozenset(map(plain_heading, labels.values()))
    asked = (Column(key, (label,), required=False, title=label) for key, label in labels.items())
    return Shape((*(replace(column, ceded=ceded) for column in PLAYER_LIST.columns), *asked))


@dataclass(frozen=True)
class Lengths:
    name: int = MAX_NAME_LENGTH
    note: int = MAX_NAME_LENGTH
    group: int = MAX_NAME_LENGTH
    answer: int = MAX_NAME_LENGTH


@dataclass(frozen=True)
class Listed:
    row: int
    name: str
    note: str
    group: str
    seed: int | None
    answers: tuple[tuple[str, str], ...] = ()  # Each question's key and cell, unless that is blank.


@dataclass(frozen=True)
class PlayerList:
    players: tuple[Listed, ...]  # Seeds first, then the others in the file's order.
    notices: tuple[Notice, ...]


def read_players(
    source: bytes | str, most: Lengths, choices: Choices = GUESS, shape: Shape = PLAYER_LIST
) -> PlayerList:
    sheet = read_sheet(source, [shape], choices)
    records = [record for record in sheet.records if not all(map(record.is_blank, record.cells))]
    grouped = any(not record.is_blank("group") for record in records)
    players = [_listed(record, most, grouped, shape) for record in records]
    if not players:
        raise Unreadable("no_rows")
    # Under a heading they are names, however they look.
    names = None if sheet.headings else without_numbers([player.name for player in players])
    is_numbered = names is not None and len(names) == len(players)
    if names and is_numbered:
        players = [replace(player, name=name) for player, name in zip(players, names, strict=True)]
    _refuse_repeats(players)
    notices = (
        *sheet.notices,
        *([Notice("numbered_list", {})] if is_numbered else []),
        *(Notice("no_name", {"row": each.row}) for each in sheet.records if all(map(each.is_blank, each.cells))),
        *lookalikes((player.name, player.row) for player in players),
        *lookalikes((player.group, player.row) for player in players),
    )
    return PlayerList(tuple(sorted(players, key=lambda player: player.seed or MAX_ROWS + 1)), notices)


def _listed(record: Record, most: Lengths, grouped: bool, shape: Shape) -> Listed:
    answered = [column.key for column in shape.columns if column.title and not record.is_blank(column.key)]
    return Listed(
        row=record.row,
        name=record.name("handle", most=most.name),
        note="" if record.is_blank("note") else record.name("note", most=most.note),
        group=record.name("group", most=most.group) if grouped else "",
        seed=None if record.is_blank("seed") else record.whole_number("seed", least=1, most=MAX_ROWS),
        answers=tuple((key, record.prose(key, most=most.answer)) for key in answered),
    )


def _refuse_repeats(players: list[Listed]) -> None:
    first_rows: dict[str, int] = {}
    for player in players:
        if first_rows.setdefault(player.name, player.row) != player.row:
            raise Unreadable("repeated_name", row=player.row, text=player.name, first_row=first_rows[player.name])
