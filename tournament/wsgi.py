import os

from django.core.wsgi import get_wsgi_application

from tournament.shortcut import Shortcut

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")
application = Shortcut(get_wsgi_application())
