"""The numbers that members report. They move all the time, so they travel as metrics and stay out of status."""

from collections.abc import Iterable

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from operators.runtime.contract import Survey
from operators.runtime.queue import Key
from platform_core.resources.engine import EngineDefinition


class MemberMetrics(Collector):
    """Serves each column of an engine as `moorage_<engine>_<metric>`, from the last look at each cluster."""

    def __init__(self, engine: EngineDefinition) -> None:
        self._engine = engine
        self._values: dict[Key, dict[str, dict[str, float]]] = {}

    def record(self, key: Key, survey: Survey) -> None:
        self._values[key] = {name: dict(report.metrics) for name, report in survey.reports.items()}

    def forget(self, key: Key) -> None:
        self._values.pop(key, None)

    def collect(self) -> Iterable[Metric]:
        for column in self._engine.columns:
            name = f"moorage_{self._engine.name}_{column.metric}"
            family = GaugeMetricFamily(name, column.description, labels=["project", "cluster", "member"])
            for key, members in list(self._values.items()):
                for member, values in members.items():
                    if column.metric in values:
                        family.add_metric([*key, member], values[column.metric])
            yield family
