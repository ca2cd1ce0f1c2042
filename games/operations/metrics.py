"""Prometheus metrics. They have a port of their own, so no route of the site can expose them."""

from collections.abc import Iterator

from django.core.management import CommandError
from django.db import connection
from django.db.models import Count
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.cards.engine.rules import VARIANTS
from games.deals.models import PROOF_VERSION, Deal
from games.web.outages import OUTAGE


class Pool(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        pool = Deal.objects.filter(in_pool=True, proof_version=PROOF_VERSION)
        pooled = pool.values_list("variant").annotate(Count("id"))
        try:
            counts = dict(pooled)
        except OUTAGE:
            return  # The other metrics matter most just then.
        finally:
            connection.close()
        deals = GaugeMetricFamily("solitaire_pool_deals", "Proved deals ready", labels=["variant"])
        for variant in VARIANTS:
            deals.add_metric([variant], counts.get(variant, 0))
        yield deals


def serve_metrics(host: str, port: int) -> None:
    REGISTRY.register(Pool())
    try:
        start_http_server(port, host)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve metrics on port {port}: {error}") from None
