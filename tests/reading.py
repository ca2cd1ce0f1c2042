from django.utils.html import strip_tags


def words(answer):
    """A page's text as it reads, with one space between any two parts."""
    return " ".join(strip_tags(answer.text.replace("<", " <")).split())
