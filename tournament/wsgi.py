import os

from django.core.wsgi import get_wsgi_application

from tournament.hosting.bodies import whole_bodies
from tournament.middleware import LARGEST_UPLOAD
from tournament.rechecking import Rechecker
from tournament.shortcut import Shortcut

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")
# `serve` runs this, and takes the bodies itself.
rechecker = Rechecker(get_wsgi_application())
site = Shortcut(rechecker)
application = whole_bodies(site, largest=LARGEST_UPLOAD)
