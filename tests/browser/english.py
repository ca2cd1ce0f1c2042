"""Finding English on a page that is in another script, or in the pseudo-language."""

import re

from games.leaderboards.leagues.models import League
from games.players.models import Player
from games.tournaments.models import Tournament

# All that is shown or spoken, in dialogs that are closed too. The browser itself writes times.
TEXTS = """() => {
    const leftAlone = "script, style, code, kbd, time, textarea, [translate=no]";
    const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    const texts = [];
    for (let node; (node = walker.nextNode()); )
        if (!node.parentElement.closest(leftAlone)) texts.push(node.data);
    for (const name of ["aria-label", "alt", "title", "placeholder", "label"])
        for (const each of document.querySelectorAll(`[${name}]`))
            texts.push(each.getAttribute(name));
    return texts.map((text) => text.trim()).filter(Boolean);
}"""


def texts_of(page):
    """Without addresses, and the names that people have chosen."""
    names = [name for model in (Player, League, Tournament) for name in _names(model)]
    given = [r"\S+[@/]\S+", "Solitaire", *map(re.escape, sorted(names, key=len, reverse=True))]
    return [re.sub("|".join(given), "", text) for text in dict.fromkeys(page.evaluate(TEXTS))]


def _names(model):
    return filter(None, model.objects.values_list("name", flat=True))


def latin_words_on(page):
    return [text for text in texts_of(page) if re.search("[A-Za-z][a-z]{2}", text)]
