from django.template import Library

from games.progress.services import news_of

register = Library()
register.simple_tag(news_of)
