from django.shortcuts import get_object_or_404

from tournament.display.pages import PublicFile
from tournament.models import Tournament
from tournament.views.caching import public_file


# A picture never changes, but it may be removed, or its event made a draft.
@public_file(max_age=600)
def picture(event: Tournament, key: str) -> PublicFile:
    found = get_object_or_404(event.pictures.defer(None), key=key)
    return PublicFile(bytes(found.jpeg), "image/jpeg")
