"""What the import pages share: a file, how it is being read, and whether the organiser has seen the outcome."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from scoring.spreadsheets import Choices, Notice, Shape, Unreadable
from scoring.spreadsheets.sources import encoding_notices
from scoring.spreadsheets.survey import Survey, filled_columns
from scoring.spreadsheets.wording import describe
from scoring.wording import listed
from tournament.digests import fingerprint
from tournament.forms.reading import ReadingForm, column_letter, column_title
from tournament.forms.spreadsheets import SourceForm
from tournament.services.writing import Refused
from tournament.views.forms import posted

SAMPLE_ROWS = 6
SAMPLE_COLUMNS = 30


class HasNotices(Protocol):
    @property
    def notices(self) -> Sequence[Notice]: ...


Contents = TypeVar("Contents", bound=HasNotices)


class Upload(Generic[Contents]):
    def __init__(
        self, request: HttpRequest, shapes: Sequence[Shape], read: Callable[[bytes | str, Choices], Contents | None]
    ) -> None:
        self.request = request
        self.form = SourceForm(posted(request), request.FILES or None)
        self.reading: ReadingForm | None = None
        self.survey: Survey | None = None
        self.contents: Contents | None = None
        self.error = self.name = ""
        # Whatever else the organiser has chosen that changes what would be saved.
        self.answers: object = None
        if self.form.is_valid():
            self.source, self.name = self.form.cleaned_data["source"], self.form.cleaned_data["name"]
            self.form = self.form.carried()
            try:
                self._read(shapes, read)
            except Unreadable as error:
                self.error = describe(error)

    def _read(self, shapes: Sequence[Shape], read: Callable[[bytes | str, Choices], Contents | None]) -> None:
        self.reading = ReadingForm(self.choices, self.source, shapes)
        self.survey = self.reading.survey()
        if missing := self.survey.missing:
            shape = self.survey.header.shape
            if not shape.has_records:
                raise Unreadable("no_cross_table")
            self.error = _("Say which column holds: %s.") % listed([column_title(key, shape) for key in missing])
        elif self.reading.is_valid():
            self.contents = read(self.source, self.survey.choices)

    @property
    def choices(self) -> QueryDict | None:
        """Those made for one file say nothing about the next. A form with no preview can only mean its own file."""
        data = self.request.POST
        is_new = bool(self.request.FILES) or (isinstance(self.source, str) and bool(data.get("kept")))
        return None if is_new and "kept" in data else data

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.error = str(refusal)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.source, self.survey and self.survey.choices, self.answers)

    @property
    def is_confirmed(self) -> bool:
        """The button carries the fingerprint of its preview, so a change made since gets a preview of its own."""
        return self.contents is not None and self.request.POST.get("confirm") == self.fingerprint

    @cached_property
    def notices(self) -> list[str]:
        found = [
            *encoding_notices(self.source, self.reading.data.get("encoding") if self.reading else None),
            *((*self.survey.notices, *self.survey.doubts) if self.survey else ()),
            *(self.contents.notices if self.contents else ()),
        ]
        return list(dict.fromkeys(map(describe, found)))

    @property
    def questions_not_found(self) -> list[str]:
        """An outside form may word a question a little differently, and its answers would be left out unnoticed."""
        if not self.survey:
            return []
        columns = self.survey.header.shape.columns
        return [column.title for column in columns if column.title and column.key not in self.survey.columns]

    @property
    def sample(self) -> dict[str, Any] | None:
        """The file's first rows, as a spreadsheet would show them."""
        if not self.survey:
            return None
        grid = self.survey.header.grid
        positions = filled_columns(grid)[:SAMPLE_COLUMNS]
        uses = {position: column_title(key, self.survey.header.shape) for key, position in self.survey.columns.items()}
        return {
            "columns": [(column_letter(position), uses.get(position, "")) for position in positions],
            "rows": [
                (number, [cells[position] if position < len(cells) else "" for position in positions])
                for number, cells in islice(grid.rows.items(), SAMPLE_ROWS)
            ],
        }
