"""Starting the dashboard, the players' screen and JupyterLab."""

import logging
import os
import secrets
import tempfile
import webbrowser
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import nbformat

from gmkit.campaign import Campaign
from gmkit.errors import GmkitError
from gmkit.names import find
from gmkit.rules import shipped
from gmkit.serve import network
from gmkit.serve.lessons import copy_notebooks
from gmkit.serve.players import start_players_screen
from gmkit.serve.reopening import reopen
lazy from gmkit.serve.dashboard import Dashboard
lazy from gmkit.serve.jupyter import START
lazy from gmkit.serve.jupyter import run as run_lab
lazy from gmkit.serve.prose import Prose

# Tornado warns of Jupyter's own ping timeout. Shortening the timeout to please it would cut healthy connections.
logging.getLogger("tornado.general").addFilter(lambda record: "websocket_ping_timeout" not in record.getMessage())


def notebook_path(notebook: str, campaign: Campaign) -> Path:
    """A path as it is. A name is one of gmkit's notebooks, or else one in the campaign's `notebooks/`."""
    if Path(notebook).expanduser().is_file():
        return Path(notebook).expanduser().resolve()
    if Path(notebook).name != notebook:
        raise GmkitError(f"There is no notebook at {notebook}.")
    folders = [campaign.folder / "notebooks", shipped("notebooks")]
    known = {path.stem: path for folder in folders for path in sorted(folder.glob("*.ipynb"))}
    return known[find(notebook.removesuffix(".ipynb"), known, "notebook")]


def write_dashboard(source: Path, copy: Path) -> dict[str, Path]:
    """Copy a notebook without its lesson cells, to run on this Python, in the folder of the original.

    Each Markdown cell gets its HTML, for the template. The pictures that those name are returned, by their keys.
    """
    prose = Prose(source.parent)
    try:
        notebook = nbformat.reads(source.read_text(encoding="utf-8-sig"), as_version=4)
        cells = [cell for cell in notebook.cells if "lesson" not in cell.metadata.get("tags", ())]
        for cell in cells:
            if cell.cell_type == "markdown":
                cell.metadata.html = prose.html(cell.source, cell.get("attachments", {}))
    except Exception as error:  # nbformat fails in a different way for each kind of damage
        raise GmkitError(f"{source} is not a notebook that can be read ({str(error)[:100]}).") from error
    notebook.cells = [nbformat.v4.new_code_cell(f"__import__('os').chdir({str(source.parent)!a})"), *cells]
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata.setdefault("title", "gmkit")
    notebook.nbformat_minor = 5
    nbformat.write(nbformat.validator.normalize(notebook)[1], copy)
    return prose.pictures


def serve(notebook: str, folder: Path | None, port: int, *, browser: bool, lan: bool, players: bool) -> None:
    """Run the dashboard and the players' screen, until Ctrl-C."""
    with (
        closing(Campaign(folder)) as campaign,
        tempfile.TemporaryDirectory(prefix="gmkit-", ignore_cleanup_errors=True) as scratch,
    ):
        source, token, stamp = notebook_path(notebook, campaign), secrets.token_hex(24), campaign.store.stamp
        copy = Path(scratch) / source.with_suffix(".ipynb").name
        pictures = write_dashboard(source, copy)
        sockets, port = network.listen(port, public=lan)
        table_sockets, table_port = network.listen(
            campaign.addresses.keys.port or port % 65535 + 1, public=lan or players
        )
        campaign.addresses.keep_port(table_port)
        path = start_players_screen(campaign.folder, table_sockets)
        address, table = f"http://127.0.0.1:{port}/?token={token}", f"http://127.0.0.1:{table_port}{path}"
        print(f"Campaign:         {campaign.folder}\nGM's screen:      {address}\nPlayers' screen:  {table}")
        if lan:
            network.announce("GM's screen", address)
        tables = network.announce("Players' screen", table) if lan or players else [table]
        print("Press Ctrl-C to stop.", flush=True)
        tell_kernels(campaign)
        os.environ["GMKIT_PLAYERS"] = " ".join(each.removesuffix(path) for each in tables)
        Dashboard.run(copy, pictures, sockets, token, lambda: browser and webbrowser.open(address))
        back_up_if_changed(campaign, stamp)


def tell_kernels(campaign: Campaign) -> None:
    """Name the campaign that kernels should open, and say that it has been opened and so must exist."""
    os.environ.update(GMKIT_CAMPAIGN=str(campaign.folder), GMKIT_SERVING=str(campaign.folder))


def back_up_if_changed(campaign: Campaign, stamp: object) -> None:
    try:
        changed = campaign.store.stamp != stamp
    except GmkitError:  # the folder has been replaced, and play went on in the new one
        with closing(reopen(campaign)) as replacement:
            replacement.backups.make_if_due(timedelta(0))
    else:
        if changed:
            campaign.backups.make_if_due(timedelta(0))


def lab(folder: Path | None, port: int, *, browser: bool) -> None:
    """Run JupyterLab on the campaign folder, until Ctrl-C."""
    with closing(Campaign(folder)) as campaign:
        copy_notebooks(campaign)
    sockets, port = network.listen(port, public=False)
    for each in sockets:
        each.close()
    tell_kernels(campaign)
    token = secrets.token_hex(24)
    address = f"http://127.0.0.1:{port}{START}?token={token}"
    print(f"Campaign:    {campaign.folder}\nJupyterLab:  {address}", flush=True)
    run_lab(campaign.folder, port, token, browser=browser)
