from django import template
from django.db.models import QuerySet

from tournament.models.series import Series

register = template.Library()


@register.simple_tag
def public_series() -> QuerySet[Series]:
    return Series.objects.filter(events__is_public=True).distinct()[:100]
