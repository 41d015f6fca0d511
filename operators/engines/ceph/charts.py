"""Ceph's charts. Their numbers come from the active manager."""

from platform_core.resources.chart import Chart, Series


def _both_ways(read: str, written: str) -> list[Series]:
    return [
        Series(legend=legend, query=f"sum(rate({metric}{{$cluster}}[$window]))")
        for legend, metric in (("read", read), ("written", written))
    ]


CHARTS = [
    Chart(
        name="capacity",
        title="Capacity",
        description="Of all devices, with every copy counted.",
        unit="bytes",
        series=[
            Series(legend="used", query="max(ceph_cluster_total_used_raw_bytes{$cluster})"),
            Series(legend="total", query="max(ceph_cluster_total_bytes{$cluster})"),
        ],
    ),
    Chart(
        name="operations",
        title="Operations",
        description="Of clients, in all pools.",
        unit="perSecond",
        series=_both_ways("ceph_pool_rd", "ceph_pool_wr"),
    ),
    Chart(
        name="throughput",
        title="Throughput",
        description="Of clients, in all pools.",
        unit="bytesPerSecond",
        series=_both_ways("ceph_pool_rd_bytes", "ceph_pool_wr_bytes"),
    ),
    Chart(
        name="groups",
        title="Placement groups",
        description="A degraded one lacks a copy, and a remapped one is moving.",
        unit="count",
        series=[
            Series(legend=state, query=f"sum(max by (pool_id) (ceph_pg_{state}{{$cluster}}))")
            for state in ("clean", "degraded", "remapped")
        ],
    ),
]
