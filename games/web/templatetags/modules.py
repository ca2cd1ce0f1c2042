import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template import Library
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = Library()

_IMPORT = re.compile(r'^(?:import |export |\} )(?:.*from )?"(\.[^"]+)";$', re.MULTILINE)


@register.simple_tag
@cache
def preload(module: str) -> SafeString:
    """Names all that a module imports, or a browser would find them level by level."""
    names = [module]
    for name in names:
        for path in _IMPORT.findall(Path(str(finders.find(name))).read_text(encoding="utf-8")):
            if (imported := posixpath.normpath(f"{name}/../{path}")) not in names:
                names.append(imported)
    return format_html_join("", '<link rel="modulepreload" href="{}">', zip(map(static, names)))
