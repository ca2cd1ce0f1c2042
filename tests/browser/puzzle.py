from tests.browser.table import Table


class PuzzleTable(Table):
    """A puzzle's page, which has no socket and no settings."""

    def __init__(self, page):
        self.page = page
        self.settle()

    def settle(self):
        """Waits until the last move is judged and any line has been shown. Returns the stage."""
        at_rest = '#table:is([data-stage="playing"], [data-stage="over"])'
        return self.page.wait_for_selector(at_rest, timeout=90_000).get_attribute("data-stage")
