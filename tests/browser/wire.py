class Wire:
    """Stands between a page and the real server, and loses frames when told to."""

    def __init__(self, page):
        self.loses_up = self.loses_down = False
        self.connections, self._silent = 0, None
        page.route_web_socket("**/ws/v1/games/*", self._join)

    def _join(self, near):
        self.near, self.far = near, near.connect_to_server()
        far = self.far
        self.connections += 1
        near.on_message(lambda frame: self.loses_up or far.send(frame))
        far.on_message(lambda frame: self.loses_down or far is self._silent or near.send(frame))

    def fall_silent(self):
        """This connection brings nothing more. A later one is sound."""
        self._silent = self.far

    def cut(self):
        self.near.close(code=1000)

    def mend(self):
        self.loses_up = self.loses_down = False
