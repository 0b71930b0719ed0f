"""A million rolls over 10,000 campaigns."""

from tests.benchmarks.report import heading, row
from tests.benchmarks.stage import megabytes, service_on_redis
from tests.benchmarks.wrk import Load, logged
from tests.support.seats import Seat

ROLLS = 1_000_000
CAMPAIGNS = 10_000


def measure():
    with service_on_redis() as (server, redis):
        load = Load(server.url, [logged(Seat.of_new_campaign(server)) for _ in range(CAMPAIGNS)])
        client, rolled, sizes = redis.client(), 0, []
        before = client.info()["used_memory"]
        while rolled < ROLLS:
            rolled += load.run(10).requests
            sizes.append(megabytes(server))
        stored = client.info()["used_memory"] - before
    heading("A million rolls over 10,000 campaigns")
    row("The worker's peak", max(sizes), most=200, unit="MB")
    row("Its growth over the last three quarters", sizes[-1] - sizes[len(sizes) // 4], unit="MB")
    row("Redis's memory for each 10-die roll", stored / rolled, unit="bytes")
