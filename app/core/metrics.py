"""Prometheus metrics. Each process reports the judging that it did itself."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from judge.model.results import Verdict

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.queue_depth = Gauge("emberjudge_queue_depth", "Submissions not yet done", registry=registry)
        self.slots = Gauge("emberjudge_slots", "Slots of this process", registry=registry)
        self.busy_slots = Gauge("emberjudge_busy_slots", "Slots running a case now", registry=registry)
        self.wait = Histogram(
            "emberjudge_queue_wait_seconds",
            "From submitting to starting",
            buckets=_SECONDS,
            registry=registry,
        )
        self.judging = Histogram(
            "emberjudge_judging_seconds", "From starting to the verdict", buckets=_SECONDS, registry=registry
        )
        self.verdicts = Counter("emberjudge_verdicts", "Submissions judged", ["verdict"], registry=registry)
        for verdict in Verdict:
            self.verdicts.labels(verdict)
