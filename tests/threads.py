from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def together(*jobs):
    """The answers of jobs that are let go at once, each on its own thread and connection."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
