"""Writing the organiser's part of the report."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournament.models import Tournament
from tournament.pictures.jpeg import Jpeg
from tournament.pictures.services import add_picture
from tournament.report import spots
from tournament.report.models import LONGEST_SUBJECT, LONGEST_TEXT, MOST_COMMENTARIES, Commentary, Photo
from tournament.services.writing import Author, Refused, Write, writing


@dataclass(frozen=True)
class Edit:
    """Only what its author changed, so that it undoes nothing that a colleague did meanwhile. Photos go by key."""

    # By field: the text that they began from, and theirs.
    texts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    new_photos: Sequence[Jpeg] = ()
    captions: Mapping[str, str] = field(default_factory=dict)
    removed: Collection[str] = ()
    moved_up: str = ""


@dataclass
class Unsaved:
    """The rest of an edit is saved: a browser cannot be made to send the same photos again."""

    # By field: what somebody else has written there since the author began.
    clashes: dict[str, str] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)


def edit_commentary(event: Tournament, by: Author, spot: str, subject: str, edit: Edit) -> Unsaved:
    with writing(event, by, "report_written", subject=subject) as write:
        commentary, unsaved = _commentary_at(write, spot), Unsaved()
        commentary.subject = subject[:LONGEST_SUBJECT]
        for name, (began_from, text) in edit.texts.items():
            if (stored := getattr(commentary, name)) in (began_from, text):
                setattr(commentary, name, text)
            else:
                unsaved.clashes[name] = stored
        commentary.save()
        _arrange_photos(commentary, edit)
        unsaved.refusals = _add_photos(write, commentary, edit.new_photos)
        if not (commentary.text or commentary.english or commentary.photos.exists()):
            commentary.delete()
    return unsaved


def move_commentary(event: Tournament, by: Author, spot: str, to: str, subject: str) -> None:
    """It goes after whatever is there."""
    with writing(event, by, "report_written", subject=subject) as write:
        moved = write.tournament.commentaries.filter(spot=spot).exclude(spot=to).first()
        if moved is None:
            raise Refused(_("That commentary has already been moved or removed."))
        if there := write.tournament.commentaries.filter(spot=to).first():
            _put_before(there, moved)
        moved.spot, moved.subject = to, subject[:LONGEST_SUBJECT]
        moved.save()


def forget_stage(write: Write, number: int) -> None:
    """Call when a stage is removed. What was written about it is kept, and must not pass to the next stage."""
    _move_spots(write, lambda spot: spots.without_stage(spot, number))


def make_room_for_stage(write: Write, number: int) -> None:
    """Call when a stage is put in before others. What was written about them moves up with them."""
    _move_spots(write, lambda spot: spots.with_stage(spot, number))


def _move_spots(write: Write, moved: Callable[[str], str]) -> None:
    changed = [(each, spot) for each in write.tournament.commentaries.all() if (spot := moved(each.spot)) != each.spot]
    # In two passes, since one may be moving to where another still is.
    for commentary, _spot in changed:
        Commentary.objects.filter(pk=commentary.pk).update(spot=spots.aside())
    for commentary, spot in changed:
        Commentary.objects.filter(pk=commentary.pk).update(spot=spot)


def _commentary_at(write: Write, spot: str) -> Commentary:
    commentaries = write.tournament.commentaries
    if found := commentaries.filter(spot=spot).first():
        return found
    if commentaries.count() >= MOST_COMMENTARIES:
        raise Refused(_("A report can have commentary on %d sections and matches.") % MOST_COMMENTARIES)
    return Commentary(tournament=write.tournament, spot=spot)


def _arrange_photos(commentary: Commentary, edit: Edit) -> None:
    photos: list[Photo] = []
    for photo in commentary.photos.select_related("picture").defer("picture__jpeg"):
        key = photo.picture.key
        photo.caption = edit.captions.get(key, photo.caption)
        if key in edit.removed:
            photo.picture.delete()
        else:
            photos.insert(-1 if key == edit.moved_up else len(photos), photo)
    _put_in_order(commentary, photos)


def _add_photos(write: Write, commentary: Commentary, jpegs: Sequence[Jpeg]) -> list[str]:
    """One that is there already is passed over, as when a form is sent again."""
    for added, jpeg in enumerate(jpegs):
        if not commentary.photos.filter(picture__jpeg=jpeg.content).exists():
            try:
                commentary.photos.create(picture=add_picture(write, jpeg), position=commentary.photos.count())
            except Refused as refusal:
                return [_("Photos not added: %(count)d. %(reason)s") % {"count": len(jpegs) - added, "reason": refusal}]
    return []


def _put_before(first: Commentary, second: Commentary) -> None:
    """Leaves only the second, which the caller saves."""
    if first.english or second.english:
        second.english = _joined(first.english or first.text, second.english or second.text)
    second.text = _joined(first.text, second.text)
    _put_in_order(second, [*first.photos.all(), *second.photos.all()])
    first.delete()


def _joined(first: str, second: str) -> str:
    text = "\n\n".join(filter(None, (first, second)))
    if len(text) > LONGEST_TEXT:
        raise Refused(_("Together the two texts would be longer than %d characters. Shorten one.") % LONGEST_TEXT)
    return text


def _put_in_order(commentary: Commentary, photos: Sequence[Photo]) -> None:
    for position, photo in enumerate(photos):
        photo.commentary, photo.position = commentary, position
    Photo.objects.bulk_update(photos, ["commentary", "position", "caption"])
