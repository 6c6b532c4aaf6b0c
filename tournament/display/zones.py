"""A time zone as people say it."""

from django.utils.translation import gettext as _


def zone_name(key: str) -> str:
    if key in ("Asia/Tokyo", "Japan"):
        return _("Japan time")
    _region, slash, city = key.rpartition("/")
    return _("%s time") % city.replace("_", " ") if slash and not key.startswith("Etc/") else key
