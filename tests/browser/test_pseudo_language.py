"""Every page in a made-up language, 40% longer than English, that has no plain Latin letter."""

import re
import shutil
import sys
from pathlib import Path
from string import ascii_letters

import django
import polib
import pytest

from solitaire_site.catalogues import SOURCES
from tests import make
from tests.browser import tour
from tests.browser.english import latin_words_on
from tests.browser.test_every_page import FAULTS, SETTLED, Walker
from tests.coach.cases import SOLUTION, running
from tests.servers import ROOT

CODE = "io"  # Django must know the code, and has no formats for this one.
ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺḿñóṕɋŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹḾÑÓṔɊŔŠŤÚṼŴẊÝŽ")
DJANGOS = ["conf", "contrib/auth", "contrib/humanize"]


def pseudo(english):
    def lengthen(found):
        word = found["word"]
        return (word + word[: round(0.4 * len(word))]).translate(ACCENTED) if word else found[0]

    return re.sub(r"%\(\w+\)\w|%\w|<.*?>|&\w+;|{.*?}|(?P<word>[A-Za-z]+)", lengthen, english)


def write_catalogue(file, sources):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    entries = (each for source in sources for each in polib.pofile(str(source)))
    for each in {(each.msgctxt, each.msgid): each for each in entries}.values():
        if each.msgid_plural:
            each.msgstr_plural = {0: pseudo(each.msgid), 1: pseudo(each.msgid_plural)}
        else:
            each.msgstr = pseudo(each.msgid)
        catalogue.append(each)
    file.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(file))


@pytest.fixture
def server(serve, transactional_db, tmp_path):
    """A copy of the site, with one more folder of catalogues."""
    shutil.copytree(ROOT / "solitaire_site", tmp_path / "solitaire_site")
    for unchanged in "games", "templates":
        (tmp_path / unchanged).symlink_to(ROOT / unchanged)
    ours, new = SOURCES / "de/LC_MESSAGES", tmp_path / f"solitaire_site/locale/{CODE}/LC_MESSAGES"
    theirs = [Path(django.__path__[0], app, "locale/en/LC_MESSAGES/django.po") for app in DJANGOS]
    write_catalogue(new / "django.po", [*theirs, ours / "django.po"])
    write_catalogue(new / "djangojs.po", [ours / "djangojs.po"])
    variables = {"PYTHONPATH": str(tmp_path), "SOLITAIRE_PUBLIC_DIR": str(tmp_path)}
    with serve(solitaire=[sys.executable, "-m", "solitaire_site"], **variables) as running:
        yield running


class Reader(Walker):
    def inspect(self, place):
        self.page.evaluate(SETTLED)
        assert self.page.locator("html").get_attribute("lang") == CODE
        layout = self.page.evaluate_handle(FAULTS).evaluate("(checks) => checks.layout(16)")
        faults = [*(f"not translated: {text}" for text in latin_words_on(self.page)), *layout]
        self.faults += [(fault, place) for fault in faults]


@pytest.mark.timeout(900)
def test_no_text_is_left_in_english_or_leaves_its_box_at_360_pixels(visit):
    me, owner = make.player(tour.longest_name()), make.player(tour.longest_name("M"))
    phone = {"locale": CODE, "viewport": {"width": 360, "height": 640}}
    visitor, player = Reader(visit(None, **phone)), Reader(visit(None, me, **phone))
    visitor.walk(tour.visitors_pages(owner))
    player.walk(tour.players_pages(me))
    player.open_panels_of_table(running(solution=SOLUTION, owner=me))
    faults = dict(visitor.faults + player.faults)
    assert not faults, "\n".join(f"{place}: {fault}" for fault, place in faults.items())
