"""`rollwright serve`."""

from typing import Annotated

from typer import Option

from rollwright.cli.options import DataDir, RedisCluster, RedisUrl, fail, settings_from


def serve(
    host: Annotated[str | None, Option(help="Where to listen.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, Option(help="0 takes a free one.", show_default="8000")] = None,
    workers: Annotated[int | None, Option(help="Server processes.", show_default="1")] = None,
    redis_url: RedisUrl = None,
    redis_cluster: RedisCluster = None,
    wait_replicas: Annotated[
        int | None, Option(help="Answer a logged roll once this many Redis replicas have it.")
    ] = None,
    data_dir: DataDir = None,
    admin_key: Annotated[
        str | None, Option(help="The bearer token that may create, list and delete campaigns.")
    ] = None,
    open_signup: Annotated[
        bool | None, Option("--open-signup", help="Let anyone create a campaign.")
    ] = None,
    rate_limit: Annotated[
        int | None,
        Option(help="Requests a second for each token or address; 0 is off.", show_default="100"),
    ] = None,
    trusted_proxies: Annotated[
        str | None,
        Option(help="Addresses or networks, with commas, whose X-Forwarded-For is believed."),
    ] = None,
    access_log: Annotated[bool | None, Option("--access-log", help="Log every request.")] = None,
) -> None:
    """Run the service. Each flag is also a ROLLWRIGHT_* variable, such as ROLLWRIGHT_REDIS_URL."""
    settings = settings_from(**locals())
    # Imported here, so that the other commands start without loading the server.
    from rollwright.server import CannotServe, run

    try:
        run(settings)
    except CannotServe as error:
        fail(error)
