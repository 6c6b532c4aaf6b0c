"""What the import pages share: a file, how it is being read, and whether the organiser has seen the outcome."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.spreadsheets import Choices, Notice, Shape, Unreadable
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
        self, request: HttpRequest, shapes: Sequence[Shape], read: Callable[[bytes | str, Choices], Contents]
    ) -> None:
        self.request = request
        self.form = SourceForm(posted(request), request.FILES or None)
        self.reading: ReadingForm | None = None
        self.survey: Survey | None = None
        self.contents: Contents | None = None
        self.error = ""
        if self.form.is_valid():
            self.source, self.name = self.form.cleaned_data["source"], self.form.cleaned_data["name"]
            self.form = self.form.carried()
            try:
                self._read(shapes, read)
            except Unreadable as error:
                self.error = describe(error)

    def _read(self, shapes: Sequence[Shape], read: Callable[[bytes | str, Choices], Contents]) -> None:
        # Choices made for one file say nothing about the next.
        earlier = None if self.request.FILES or self._is_pasted_over_a_file() else self.request.POST
        self.reading = ReadingForm(earlier, self.source, shapes)
        self.survey = self.reading.survey()
        if missing := self.survey.missing:
            self.error = _("Say which column holds: %s.") % listed([column_title(key) for key in missing])
        elif self.reading.is_valid():
            self.contents = read(self.source, self.survey.choices)

    def _is_pasted_over_a_file(self) -> bool:
        return isinstance(self.source, str) and bool(self.request.POST.get("kept"))

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.error = str(refusal)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.source, self.survey and self.survey.choices)

    @property
    def is_confirmed(self) -> bool:
        """The button carries the fingerprint of its preview, so a change made since gets a preview of its own."""
        return self.contents is not None and self.request.POST.get("confirm") == self.fingerprint

    @property
    def notices(self) -> list[str]:
        found: Iterable[HasNotices | None] = (self.survey, self.contents)
        return list(dict.fromkeys(describe(notice) for each in found if each for notice in each.notices))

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
