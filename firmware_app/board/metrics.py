"""The table's state, for Prometheus. It holds no stakes and no win, since the board may be on a network."""

from collections.abc import Iterator
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

CONTENT_TYPE = CONTENT_TYPE_LATEST


class _Table(Collector):
    def __init__(self, state: dict[str, Any] | None) -> None:
        self._state = state

    def collect(self) -> Iterator[Metric]:
        state = self._state
        yield GaugeMetricFamily("croupier_up", "Whether the daemon is feeding the board.", float(state is not None))
        if state is None:
            return
        counters = state["counters"]
        yield GaugeMetricFamily("croupier_halted", "Whether a disk fault has stopped play.", float(bool(state["halt"])))
        yield GaugeMetricFamily("croupier_devices_lost", "Devices that are lost.", len(state["lost"]))
        yield GaugeMetricFamily("croupier_awards_unsigned", "Jackpots that await a supervisor.", counters["unsigned"])
        yield GaugeMetricFamily(
            "croupier_floor_lost", "Whether a linked table has lost the floor.", state["floor_lost"]
        )
        yield GaugeMetricFamily("croupier_hits_pending", "Jackpots that the floor is to price.", len(state["pending"]))
        if cabinet := state["cabinet"]:
            yield GaugeMetricFamily("croupier_lock_ups", "Calls for a cabinet's attendant.", len(cabinet["lock_ups"]))
        rounds = CounterMetricFamily("croupier_rounds", "Rounds that have ended.", labels=["status"])
        for status in ("settled", "void"):
            rounds.add_metric([status], counters[status])
        yield rounds
        alarms = CounterMetricFamily("croupier_alarms", "Alarms that were raised.", labels=["code"])
        for code, count in counters["alarms"].items():
            alarms.add_metric([code], count)
        yield alarms
        meters = GaugeMetricFamily("croupier_meter_cents", "Each jackpot meter.", labels=["meter"])
        for name, level in state["meters"].items():
            meters.add_metric([name], int(level.replace(",", "").replace(".", "")))
        yield meters


def metrics(state: dict[str, Any] | None) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Table(state))
    return generate_latest(registry)
