import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """An inline SVG that takes its size from the CSS class `qr`. Black on white in either theme, for scanners."""
    svg = segno.make_qr(url, error="m").svg_inline(
        dark="#000", light="#fff", omitsize=True, svgclass="qr", lineclass=None
    )
    # The drawing holds nothing of the URL but its modules.
    drawing = mark_safe(svg.removeprefix("<svg "))
    return format_html('<svg role="img" aria-label="{}" shape-rendering="crispEdges" {}', _("QR code"), drawing)
