from django.shortcuts import get_object_or_404

from tournament.display.pages import PublicFile
from tournament.models import Tournament
from tournament.views.caching import public_file


# A picture never changes, but it may be removed, or its event made a draft.
@public_file(max_age=600)
def picture(event: Tournament, key: str) -> PublicFile:
    jpeg = get_object_or_404(event.pictures.values_list("jpeg", flat=True), key=key)
    return PublicFile(bytes(jpeg), "image/jpeg")
