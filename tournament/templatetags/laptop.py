from django import template
from django.conf import settings
from django.http import HttpRequest

from tournament.hosting.launching import admits

register = template.Library()


@register.simple_tag
def is_launched() -> bool:
    return bool(settings.LAUNCH_KEY)


@register.filter
def is_at_the_laptop(request: HttpRequest | None) -> bool:
    """A public page is rendered with no request."""
    return isinstance(request, HttpRequest) and admits(request.META)
