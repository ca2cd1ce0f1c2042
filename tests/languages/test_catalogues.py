"""Every marked string is in every catalogue, with the same values."""

import re
import shutil
import subprocess
import sys

import polib
import pytest

from solitaire_site.catalogues import SOURCES
from tests.servers import ROOT, program

FILES = sorted(SOURCES.glob("*/LC_MESSAGES/*.po"))
every_catalogue = pytest.mark.parametrize("file", FILES, ids=lambda f: f"{f.parts[-3]}-{f.stem}")


def keys(file):
    return {(each.msgctxt, each.msgid, each.msgid_plural) for each in polib.pofile(str(file))}


def values(text):
    """All that a translation must keep."""
    return set(re.findall(r'%\(\w+\)[sd]|</?\w[^>]*>|"', text))


@pytest.mark.slow
def test_the_catalogues_have_exactly_the_strings_of_the_source(tmp_path):
    program("xgettext")
    leave_out = shutil.ignore_patterns("__pycache__", "locale")
    for folder in "games", "solitaire_site", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=leave_out)
    for domain in "django", "djangojs":
        command = [sys.executable, "-m", "solitaire_site", "makemessages", "-l", "nl", "-d", domain]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len(FILES) >= 10
    for file in FILES:
        [fresh] = tmp_path.glob(f"solitaire_site/locale/nl/*/{file.name}")
        assert keys(file) ^ keys(fresh) == set(), f"Run `make messages`: {file} is out of date."


def test_no_script_marks_a_string_where_gettext_does_not_look():
    """As inside a template literal."""
    marked = re.compile(r'\b(?:_|ngettext)\(\s*"([^"\\]+)"\s*[,)]')
    found = {text for js in ROOT.glob("games/**/*.js") for text in marked.findall(js.read_text())}
    assert found
    assert found - {text for _, text, _ in keys(SOURCES / "de/LC_MESSAGES/djangojs.po")} == set()


@every_catalogue
def test_every_string_is_translated(file):
    assert [each.msgid for each in polib.pofile(str(file)) if not each.translated()] == []


@every_catalogue
def test_every_translation_has_the_values_and_markup_of_its_english(file):
    for each in polib.pofile(str(file)):
        *first, last = [*each.msgstr_plural.values()] or [each.msgstr]
        assert values(last) == values(each.msgid_plural or each.msgid), last
        for form in first:  # "One" may be spelt out.
            assert values(form) <= values(each.msgid + each.msgid_plural), form


def test_no_line_of_french_can_begin_with_punctuation():
    entries = [each for file in SOURCES.glob("fr/*/*.po") for each in polib.pofile(str(file))]
    texts = [text for each in entries for text in (each.msgstr, *each.msgstr_plural.values())]
    assert [text for text in texts if re.search(r" [:;!?»]|« ", text)] == []
