"""What this process counts for Prometheus. With several web processes, the counts are summed."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("tabletop_requests", "Requests answered.", ["method", "route", "status"])
LATENCY = Histogram(
    "tabletop_request_seconds",
    "Time taken to answer a request, or to open a stream.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
MOVES = Counter("tabletop_moves", "Moves accepted from players, not counting replayed retries.")
SHED = Counter("tabletop_requests_shed", "Requests that were turned away or given up.", ["reason"])
STREAMS = Gauge("tabletop_streams", "Streams open now.", multiprocess_mode="livesum")
