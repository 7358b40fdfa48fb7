"""JupyterLab, on loopback with a token, whatever Jupyter's own configuration says."""

import secrets
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from traitlets.config import Config

START = "/lab/tree/notebooks/screen.ipynb"


class Server(ServerApp):
    @property
    def config_file_paths(self) -> list[str]:
        """None, for the server and its extensions alike. Any file there could weaken it, or load code that does."""
        return []


class Lab(LabApp):
    serverapp_class = Server
    # Only those that JupyterLab comes with. Voila's would read a voila.json, and serve the files that it allows.
    serverapp_config = {"jpserver_extensions": {"jupyter_server_terminals": True, "jupyter_lsp": True}}

    @classmethod
    def get_extension_package(cls) -> str:
        return "jupyterlab"


def without_voila(handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """Hide Voila's preview button, which needs its server extension."""
    disabled = [*page_config.get("disabledExtensions", ()), "@voila-dashboards/jupyterlab-preview"]
    return page_config | {"disabledExtensions": disabled}


def run(folder: Path, port: int, token: str, *, browser: bool) -> None:
    """Serve until Ctrl-C."""
    config = Config()
    config.ServerApp.update(
        root_dir=str(folder),
        ip="127.0.0.1",
        port=port,
        port_retries=0,
        cookie_secret=secrets.token_bytes(32),  # or else it is read from a file that other servers share
        allow_root=True,
        answer_yes=True,
        log_level="ERROR",  # a tab that is left from the last run would cause a warning with each request
        use_redirect_file=False,
        open_browser=browser,
        tornado_settings={"page_config_hook": without_voila},
    )
    config.IdentityProvider.token = token
    config.GatewayClient.url = ""  # or else JUPYTER_GATEWAY_URL sends the kernels elsewhere
    config.MappingKernelManager.transport_encryption = "auto"
    config.LabApp.update(open_browser=browser, default_url=START, log_level="ERROR")
    # Each of these would call out to the internet.
    config.LabApp.update(
        news_url=None, check_for_updates_class="jupyterlab.NeverCheckForUpdate", extension_manager="readonly"
    )
    Lab.initialize_server(config=config).start()  # type: ignore[no-untyped-call]
