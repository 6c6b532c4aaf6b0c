from django import template

from tournament.announcement.display import description, sharing

register = template.Library()
register.filter("description", description.description_html)
register.filter(sharing.long_day)
register.simple_tag(sharing.card_address)
register.filter("shared_summary", sharing.summary)
