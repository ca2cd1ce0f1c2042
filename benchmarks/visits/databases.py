"""The two set-ups. Each keeps databases by name, so that every run can begin with a fresh copy."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg

from tests.servers import Postgres, Redis


class SQLite:
    name = "SQLite"
    redis_url = ""
    processes = {}

    def __init__(self, folder):
        self.folder = folder

    @classmethod
    @contextmanager
    def started(cls, folder):
        yield cls(folder)

    def url(self, name):
        return f"sqlite:///{self.folder / name}"

    def create(self, name, copy_of=None):
        if copy_of:
            with self._connect(copy_of) as source, self._connect(name) as copy:
                source.backup(copy)

    def query(self, name, sql):
        with self._connect(name) as connection:
            return connection.execute(sql).fetchall()

    def _connect(self, name):
        return closing(sqlite3.connect(self.folder / name, isolation_level=None))


class PostgreSQL:
    name = "PostgreSQL"

    def __init__(self, postgres, redis):
        self.postgres, self.redis_url = postgres, redis.url
        self.processes = {"PostgreSQL": postgres.process.pid, "Redis": redis.process.pid}

    @classmethod
    @contextmanager
    def started(cls, _folder):
        with Postgres(fsync="on") as postgres, Redis() as redis:
            yield cls(postgres, redis)

    def url(self, name):
        return f"{self.postgres.url.rpartition('/')[0]}/{name}"

    def create(self, name, copy_of="template1"):
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            connection.execute("ANALYZE")  # As autovacuum would have by now.

    def query(self, name, sql):
        with psycopg.connect(self.url(name)) as connection:
            return connection.execute(sql).fetchall()


SETUPS = {setup.name: setup for setup in (SQLite, PostgreSQL)}
