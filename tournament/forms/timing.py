"""The hall's hours, the timetable, and the desk's small forms."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.fields import PointsField, WholeNumberField
from tournament.display.zones import zone_name
from tournament.models import Match, Player, Tournament
from tournament.models.timing import LONGEST_HAND, LONGEST_MATCH, MOST_MINUTES, MOST_TABLES, SHORTEST_HAND
from tournament.planning.fixes import Fix, Kind
from tournament.planning.scheduler import Round

# A closing time before the start is after midnight, or else a slip such as 3:30 for 15:30.
LONGEST_NIGHT = timedelta(hours=12)
YEARS = range(2000, 2100)
MOST_CHOICES = 300


def time_field(label: Any, required: bool = False) -> forms.TimeField:
    return forms.TimeField(label=label, required=required, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def minutes_field(label: Any, least: int = 0, **more: Any) -> WholeNumberField:
    return WholeNumberField(label=label, min_value=least, max_value=MOST_MINUTES, **more)


class HoursForm(forms.Form):
    """All optional, since it is also part of making an event."""

    day = forms.DateField(label=_("Day"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    starts = time_field(_("Starts at"))
    closes = time_field(_("Hall closes at"))
    tables = WholeNumberField(label=_("Number of tables"), required=False, min_value=1, max_value=MOST_TABLES)

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        if day and day.year not in YEARS:
            raise forms.ValidationError(gettext("Give a year from %d to %d.") % (YEARS[0], YEARS[-1]))
        return day

    def clean(self) -> None:
        day, starts, closes = (self.cleaned_data.get(name) for name in ("day", "starts", "closes"))
        if self.errors:
            return
        if starts is not None and day is None:
            self.add_error("day", _("Give the day as well."))
        if closes is not None and starts is None:
            self.add_error("starts", _("Give the starting time as well."))
        elif starts is not None and closes is not None and closes <= starts and _until(starts, closes) > LONGEST_NIGHT:
            self.add_error("closes", _("The hall must close after the start. Use the 24-hour clock."))


class HallForm(HoursForm):
    is_rolling = forms.TypedChoiceField(
        label=_("When does a match start?"),
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
        choices=[
            (False, _("Round by round: each waits for its slowest match")),
            (True, _("As soon as its players and a table are free")),
        ],
    )
    briefing = minutes_field(_("Briefing (min)"))
    changeover = minutes_field(_("Between matches (min)"))
    minutes_per_hand = PointsField(
        label=_("Minutes a hand (an assumption)"),
        min_value=Decimal(str(SHORTEST_HAND)),
        max_value=LONGEST_HAND,
        decimal_places=2,
        help_text=_("Nobody has timed this for your players. On the day, the forecast learns it from the entries."),
    )


class WholeMatchHallForm(HallForm):
    """For a game with no hands."""

    minutes_per_hand = PointsField(
        label=_("Minutes a match (an assumption)"),
        min_value=Decimal(str(SHORTEST_HAND)),
        max_value=LONGEST_MATCH,
        decimal_places=2,
        help_text=_("Give your own guess for this game. On the day, the forecast learns it from the results."),
    )


class TimetableForm(forms.Form):
    """Each round's length, and the break after it."""

    def __init__(self, data: QueryDict | None, names: Mapping[Round, str], initial: Mapping[Round, tuple[int, int]]):
        super().__init__(data)
        self.names = names
        for each, name in names.items():
            minutes, pause = initial[each]
            self._add("minutes", each, gettext("%s: minutes") % name, least=1, initial=minutes)
            self._add("break", each, gettext("%s: break after") % name, required=False, initial=pause or None)

    def _add(self, kind: str, key: Round, label: str, **more: Any) -> None:
        field = self.fields[_name(kind, key)] = minutes_field(label, **more)
        field.widget.attrs |= {"class": "form-control", "aria-label": label}

    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(name, self[_name("minutes", key)], self[_name("break", key)]) for key, name in self.names.items()]

    def periods(self, publish: bool) -> dict[Round, tuple[int | None, int]]:
        data = self.cleaned_data
        return {
            key: (data[_name("minutes", key)] if publish else None, data[_name("break", key)] or 0)
            for key in self.names
        }


class LateStartForm(forms.Form):
    minutes = minutes_field(_("Minutes late"))


class MinutesForm(forms.Form):
    minutes = minutes_field(_("Minutes"), least=1)


class StartClockForm(MinutesForm):
    """It says which round the page was drawn for."""

    stage = forms.IntegerField(required=False, widget=forms.HiddenInput)
    round = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def saw(self) -> Round | None:
        stage, number = self.cleaned_data["stage"], self.cleaned_data["round"]
        return (stage, number) if stage and number else None


class PressForm(forms.Form):
    """Which clock a button was drawn for."""

    clock = forms.IntegerField(required=False)


class FixForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(kind.value, kind.value) for kind in Kind], coerce=Kind)
    amount = forms.IntegerField()
    stage = forms.IntegerField()
    version = forms.IntegerField()

    def fix(self) -> Fix:
        return Fix(self.cleaned_data["kind"], self.cleaned_data["amount"], self.cleaned_data["stage"])


class MoveForm(forms.Form):
    def __init__(self, data: QueryDict | None, event: Tournament, tables: int, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        playable = Match.objects.of(event).to_play().for_display()
        field = self.fields["match"] = forms.ModelChoiceField(playable, label=_("Which match?"))
        seated = playable.filter(sitting__table__isnull=False)
        listed = [*seated, *playable.filter(sitting__table=None)[:MOST_CHOICES]]
        field.widget.choices = [(match.pk, f"{match} ({match.label})") for match in listed]
        self.fields["table"] = WholeNumberField(label=_("To which table?"), min_value=1, max_value=tables)

    def agreed_to(self) -> list[int]:
        """The matches that the organiser has ticked as not begun."""
        ticked = self.data.getlist("displace") if isinstance(self.data, QueryDict) else []
        return [int(key) for key in ticked if key.isdecimal() and len(key) < 19]

    def ask_about(self, matches: Sequence[Match]) -> None:
        self.fields["displace"] = forms.MultipleChoiceField(
            label=_("If they have not begun, tick them to send them back to the queue."),
            choices=[(match.pk, str(match)) for match in matches],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )


class AwayForm(forms.Form):
    until = time_field(_("Back at"), required=True)

    def __init__(self, data: QueryDict | None, event: Tournament) -> None:
        super().__init__(data)
        self.zone = event.zone
        present = event.players.filter(status=Player.Status.ACTIVE)
        self.fields["player"] = forms.ModelChoiceField(present, label=_("Who is away?"))
        self.fields["until"].help_text = zone_name(event.time_zone)
        self.order_fields(["player"])

    def clean_until(self) -> datetime:
        now = timezone.now().astimezone(self.zone).replace(second=0, microsecond=0)
        wait = _until(now.time(), self.cleaned_data["until"])
        if wait > LONGEST_NIGHT:
            raise forms.ValidationError(gettext("Give a time that is still to come. It is %s now.") % f"{now:%H:%M}")
        return now + wait


def _until(start: time, end: time) -> timedelta:
    """To the next time that the clock shows `end`."""
    day = timedelta(days=1)
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % day or day


def _name(kind: str, key: Round) -> str:
    return f"{kind}_{key[0]}_{key[1]}"
