"""`dealsift service`."""

import click

from dealsift.settings import SettingsError
from dealsift_gateway.cli.serve import host_option, port_option, server_settings, workers_option
from dealsift_gateway.cli.terminal import tell

_PORTS = {"classifier": 8001, "segmenter": 8002, "extractor": 8003}


@click.command()
@click.argument("name", type=click.Choice(list(_PORTS)))
@host_option
@port_option(show_default="8001, 8002 or 8003")
@workers_option
def service(name: str, host: str, port: int | None, workers: int | None) -> None:
    """Run one of the three services as a server of its own."""
    from dealsift_gateway.logs import log_as_json
    from dealsift_gateway.server import Address, run
    from dealsift_gateway.service_app import create_service_app

    settings = server_settings(workers)
    address = Address(host, _PORTS[name] if port is None else port)
    if not (address.is_loopback or settings.service_token):
        raise SettingsError(f"without DEALSIFT_SERVICE_TOKEN a service listens on loopback only, and {host} is not")
    sockets = address.listen()
    log_as_json(name)
    app = create_service_app(name, settings)
    app.state.runtime.pool.wait_until_ready()
    tell(f"Serving at {address.url} (the {name}; try it at /docs)")
    run(app, sockets, settings)
