"""What a change of format has no place for, kept in `Tournament.remembered` in case a later one has."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from games.errors import RuleError
from scoring.league import TIEBREAKS
from tournament.models import Group, Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.stages import MOST_ROUNDS
from tournament.models.timing import MOST_TABLES

# PostgreSQL cannot store a NUL.
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
_Points = Annotated[Decimal, Field(gt=-1000, lt=1000, decimal_places=1)]


class _FormatOptions(BaseModel, from_attributes=True):
    """These suit any number of players, but only the format that they were chosen for."""

    legs: Literal[1, 2]
    third_place: bool
    places: Annotated[int, Field(ge=0, le=MOST_PLAYERS)] = 0
    final_reset: bool
    tiebreaks: list[str]


class _Final(BaseModel, from_attributes=True):
    """These belong to the last stage, whatever its format."""

    name: Annotated[_Text, Field(max_length=60)] = ""
    rules: dict[str, Any] = {}
    win_points: _Points = Decimal(3)
    draw_points: _Points = Decimal(1)
    loss_points: _Points = Decimal(0)

    @model_validator(mode="after")
    def _points_are_in_order(self) -> Self:
        if not self.win_points >= self.draw_points >= self.loss_points or self.win_points == self.loss_points:
            raise ValueError("points out of order")
        return self


class AnnouncedStage(BaseModel):
    format: str
    group_count: Annotated[int, Field(ge=1, le=MOST_PLAYERS)]
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    lengths: dict[str, int]


class Announced(BaseModel):
    """What an organiser may cut to finish in time, as it was before the first cut of the day."""

    outline: str
    # Those of the house rules that say how long a match is.
    lengths: dict[str, int]
    stages: list[AnnouncedStage]
    tables: Annotated[int, Field(ge=1, le=MOST_TABLES)] | None
    is_rolling: bool


class Memory(BaseModel):
    announced: Announced | None = None
    # Both by format.
    first_options: dict[str, _FormatOptions] = {}
    final_options: dict[str, _FormatOptions] = {}
    final: _Final | None = None
    # Of the first stage's groups, by number.
    group_names: dict[int, Annotated[_Text, Field(min_length=1, max_length=40)]] = {}

    @classmethod
    def of(cls, event: Tournament) -> Self:
        """An imported archive may have put anything there. Then nothing is remembered."""
        try:
            memory = cls.model_validate(event.remembered)
            event.engine.read_rules(memory.final.rules if memory.final else {})
            if plan := memory.announced:
                for lengths in (plan.lengths, *(stage.lengths for stage in plan.stages)):
                    event.engine.read_rules(lengths)
        except (ValidationError, RuleError):
            return cls()
        options = [*memory.first_options.values(), *memory.final_options.values()]
        tiebreaks = {name for each in options for name in each.tiebreaks}
        return memory if tiebreaks <= {*TIEBREAKS, *event.engine.tallies} else cls()

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def save(self, event: Tournament) -> None:
        event.remembered = self.as_json()
        event.save(update_fields=["remembered"])

    def note_stages(self, stages: Sequence[Stage]) -> None:
        first, last = stages[0], stages[-1]
        self.first_options[first.format] = _FormatOptions.model_validate(first)
        if last is not first:
            self.final_options[last.format] = _FormatOptions.model_validate(last)
            self.final = _Final.model_validate(last)

    def note_groups(self, groups: Sequence[Group]) -> None:
        """A lone group goes by its stage's name, so it says nothing of what the first of several is called."""
        for group in groups if len(groups) > 1 else ():
            self.group_names.pop(group.number, None)
            if group.name and group.name != Group.letter(group.number):
                self.group_names[group.number] = group.name

    def settings_for(self, kind: str, *, is_final: bool) -> dict[str, Any]:
        """The fields that a stage of this format takes over."""
        options = self.first_options | self.final_options if is_final else self.final_options | self.first_options
        kept = [options.get(kind), self.final if is_final else None]
        return {name: value for each in kept if each for name, value in each}
