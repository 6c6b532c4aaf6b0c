"""A new event as a request describes it."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, StrictBool, StrictInt

from games.registry import GAMES
from tournament.models import Stage
from tournament.models.events import LONGEST_CLUB, MOST_PLAYERS
from tournament.models.online import LONGEST_BANK, LONGEST_INCREMENT, LONGEST_ROUND, LONGEST_WAIT
from tournament.models.stages import MOST_ROUNDS
from tournament.services.events import EventPlan
from tournament.services.players import Entrant
from tournament.services.stages import MOST_STAGES
from tournament.views.api.bodies import Body, OneLine

Points = Annotated[Decimal, Field(ge=-999, le=999, decimal_places=1)]
Clubs = Annotated[dict[OneLine, Annotated[OneLine, Field(max_length=LONGEST_CLUB)]], Field(max_length=MOST_PLAYERS)]
_YEAR_2000, _YEAR_2200 = (datetime(year, 1, 1, tzinfo=UTC) for year in (2000, 2200))


class NewStage(Body):
    format: Stage.Kind
    name: OneLine = Field("", max_length=60)
    consolation: StrictBool = Field(
        False, description="For those who did not go through from the stage before. Those who did go to the next."
    )
    groups: StrictInt = Field(1, ge=1, le=MOST_PLAYERS)
    advance: StrictInt = Field(1, ge=1, le=MOST_PLAYERS, description="From each group.")
    wildcards: StrictInt = Field(0, ge=0, le=MOST_PLAYERS, description="Best runners-up who also go through.")
    rounds: StrictInt | None = Field(
        None, ge=1, le=MOST_ROUNDS, description="For Swiss and tables. 4 by default, but 1 for a final table."
    )
    seats: StrictInt = Field(3, ge=2, le=6, description="For tables.")
    legs: StrictInt = Field(1, ge=1, le=2, description="How often each pair meets in a league.")
    third_place: StrictBool = False
    places: StrictInt = Field(0, ge=0, le=MOST_PLAYERS, description="A bracket plays for every place down to this one.")
    final_reset: StrictBool = Field(False, description="In double elimination, if the unbeaten player loses the final.")
    points: list[Points] = Field(
        [Decimal(3), Decimal(1), Decimal(0)], min_length=3, max_length=3, description="For a win, a draw and a loss."
    )
    bye_score: Literal["margin", "average"] = Field("margin", description="What a Swiss bye adds to the scores.")
    bye_margin: StrictInt = Field(0, ge=0, le=999, description="What a Swiss bye is won by, unless it is the average.")
    sit_out_points: Points | None = Field(None, description="For missing a Swiss round. Without it, nobody can ask to.")
    club_rounds: StrictInt = Field(2, ge=1, le=MOST_ROUNDS, description="Swiss rounds that keep clubmates apart.")
    tiebreaks: list[str] = Field(["difference"], max_length=10)
    rules: dict[str, Any] = Field({}, description="House rules that differ from the event's.")
    online: StrictBool = Field(False, description="Its matches are played on the site. The rest apply only then.")
    bank_minutes: StrictInt | None = Field(None, ge=1, le=LONGEST_BANK, description="Each player's time. 5 by default.")
    increment_seconds: StrictInt | None = Field(None, ge=1, le=LONGEST_INCREMENT, description="15 by default.")
    on_timeout: Literal["move", "forfeit", "desk"] = Field("move", description="What running out of time costs.")
    days_per_round: StrictInt = Field(0, ge=0, le=LONGEST_ROUND, description="With 0, a round is played at once.")
    no_show_minutes: StrictInt | None = Field(None, ge=1, le=LONGEST_WAIT, description="10 by default.")
    opens_at: AwareDatetime | None = Field(None, gt=_YEAR_2000, lt=_YEAR_2200, description="Nothing is dealt before.")

    def as_fields(self, is_final: bool) -> dict[str, Any]:
        fields = self.model_dump(exclude={"groups", "points", "format", "consolation"}, exclude_none=True)
        if is_final and self.format == Stage.Kind.TABLES:
            fields.setdefault("rounds", 1)
        points = zip(("win_points", "draw_points", "loss_points"), self.points, strict=True)
        return (
            fields
            | dict(points)
            | {"format": self.format.value, "group_count": self.groups, "is_consolation": self.consolation}
        )


class NewEvent(Body):
    slug: str = Field("", pattern=r"^[-a-zA-Z0-9_]*$", max_length=60, description="From the name by default.")
    name: OneLine = Field(min_length=1, max_length=100)
    game: Literal[*GAMES]  # type: ignore[valid-type]
    game_name: OneLine = Field("", max_length=60, description="What the game `other` is called in this event.")
    players: list[OneLine] = Field(min_length=2, max_length=MOST_PLAYERS, description="Names, best seed first.")
    clubs: Clubs = Field({}, description="By a player's name. Those who share one are kept apart.")
    stages: list[NewStage] = Field(min_length=1, max_length=MOST_STAGES)
    rules: dict[str, Any] = Field({}, description="House rules for every stage.")
    public: StrictBool = Field(True, description="Otherwise only its organisers can read it.")

    def plan(self) -> EventPlan:
        finals = [number == len(self.stages) > 1 for number in range(1, len(self.stages) + 1)]
        return EventPlan(
            name=self.name,
            game=self.game,
            players=[Entrant(name) for name in self.players],
            stages=[stage.as_fields(is_final) for stage, is_final in zip(self.stages, finals, strict=True)],
            rules=self.rules,
            clubs=self.clubs,
            settings={"slug": self.slug, "is_public": self.public, "game_name": self.game_name},
        )
