"""A program that plays through the public API and the game socket."""

import json
import ssl

import httpx
from websockets.sync.client import connect

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading the default roots is slow.


class Line:
    """One open socket. `frames` keeps all that has been read from it."""

    def __init__(self, url, **options):
        self.socket = connect(url, proxy=None, max_queue=None, legacy=True, **options)
        self.frames = []

    @classmethod
    def over(cls, socket):
        line = cls.__new__(cls)
        line.socket, line.frames = socket, []
        return line

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.socket.close()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def next(self, *types, seconds=20, **fields):
        """The next frame of one of these types (or of any) that has these values."""
        while True:
            frame = json.loads(self.socket.recv(seconds))
            self.frames.append(frame)
            if (not types or frame["type"] in types) and fields.items() <= frame.items():
                return frame

    def move(self, seq, move):
        self.send("move", seq=seq, move=str(move))
        return self.next("ack", "reject")

    def play(self, moves, first=1):
        """Sends moves without waiting, then returns their acks."""
        for seq, move in enumerate(moves, first):
            self.send("move", seq=seq, move=str(move))
        answers = [self.next("ack", "reject") for _ in moves]
        assert all(answer["type"] == "ack" for answer in answers), answers
        return answers


class Bot:
    """With no token, a new guest."""

    def __init__(self, url, token=None):
        self.url = url
        self.token = token
        self.token = token or self.post("/guests").raise_for_status().json()["token"]

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def request(self, method, path, **options):
        url = f"{self.url}/api/v1{path}"
        return httpx.request(
            method, url, headers=self.headers, timeout=30, verify=_NO_TLS, **options
        )

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body or None)

    def socket(self, path):
        return Line(self.url.replace("http", "ws", 1) + path, additional_headers=self.headers)

    def join(self, game_id):
        """The game's socket, with its first frame read into `state`."""
        line = self.socket(f"/ws/v1/games/{game_id}")
        line.state = line.next("state")
        return line
