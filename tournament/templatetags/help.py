from django import template
from django.template import Context
from django.urls import Resolver404, resolve

from tournament.help.topics import address_for

register = template.Library()


@register.simple_tag(takes_context=True)
def help_for_this_page(context: Context) -> str | None:
    if request := context.get("request"):
        return address_for(request.resolver_match.view_name) if request.resolver_match else None
    # A public page is rendered from its path, with no request.
    try:
        return address_for(resolve(context.get("path") or "").view_name)
    except Resolver404:
        return None
