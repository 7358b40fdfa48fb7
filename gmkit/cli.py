"""The command line. Each command imports only what it needs, so that a roll is quick."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmkit.dice import Dice, rng
from gmkit.errors import GmkitError, UnknownNameError
lazy from gmkit import serve as servers
lazy from gmkit.campaign import backups, default_folder, problems_in, tables_in
lazy from gmkit.campaign.database import DamagedError
lazy from gmkit.rolltables import RollTable, formats, read_table

if TYPE_CHECKING:
    from gmkit.rules import Tables

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Folder = Annotated[
    Path | None,
    typer.Option(
        "--campaign", metavar="DIR", help="The campaign's folder. Default: GMKIT_CAMPAIGN, or ~/gmkit-campaign."
    ),
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The first port to try.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except GmkitError as error:
        print(f"gmkit: {error}", file=sys.stderr)
        raise typer.Exit(1) from error


def _with_repair(folder: Path | None, start: Callable[[], None]) -> None:
    """Start a server. If the save is damaged, offer the newest sound backup in its place."""
    try:
        start()
    except DamagedError as error:
        folder = (folder or default_folder()).expanduser().resolve()
        print(f"The save in {folder} is damaged ({error.reason}).")
        backup, agreed = backups.newest_sound(folder), False
        print(f"The newest sound backup is of {backup.when}: {backup.date}. Your tables and pages stay as they are.")
        with suppress(typer.Abort):  # nobody is there to answer
            agreed = typer.confirm("Go back to it, and put the damaged save by in backups?")
        if not agreed:
            raise
        backups.put_in_place(backup, folder)
        start()


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """A game master's toolkit for Hominid and Dandanon."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a table's text is whole, whatever the locale
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command()
def serve(
    notebook: Annotated[str, typer.Argument(help="One tool, such as tribe, or the path of a notebook.")] = "screen",
    campaign: Folder = None,
    port: Port = 8866,
    no_browser: NoBrowser = False,
    lan: Annotated[bool, typer.Option("--lan", help="Open both screens to the local network.")] = False,
    players: Annotated[bool, typer.Option("--players", help="Open only the players' screen to it.")] = False,
) -> None:
    """Run the GM's dashboard and the players' screen."""
    with _plain_errors():
        _with_repair(
            campaign, lambda: servers.serve(notebook, campaign, port, browser=not no_browser, lan=lan, players=players)
        )


@app.command()
def lab(campaign: Folder = None, port: Port = 8888, no_browser: NoBrowser = False) -> None:
    """Open JupyterLab on the campaign, with copies of the notebooks."""
    with _plain_errors():
        _with_repair(campaign, lambda: servers.lab(campaign, port, browser=not no_browser))


@app.command(context_settings={"ignore_unknown_options": True})  # dice can start with a minus
def roll(
    what: Annotated[
        list[str], typer.Argument(metavar="DICE-OR-TABLE", help="3d6+2, a table's file, or a table's name.")
    ],
    seed: Annotated[int | None, typer.Option(help="Repeats a result.")] = None,
    times: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1,
    repeats: Annotated[bool, typer.Option(help="Whether a table's row can come up twice.")] = True,
    name: Annotated[str | None, typer.Option(help="Picks one table in a file of several.")] = None,
    campaign: Folder = None,
) -> None:
    """Roll dice, or roll on a table."""
    with _plain_errors():
        rolled, random = _rollable(" ".join(what), name, campaign), rng(seed)
        if not isinstance(rolled, Dice) and not (repeats and rolled.repeats):
            print(*map(repr, rolled.draw(times, random, repeats=False)), sep="\n")
            return
        for _ in range(times):
            print(repr(rolled.roll(random)))


def _rollable(what: str, name: str | None, folder: Path | None) -> Dice | RollTable:
    try:
        return Dice(what)
    except GmkitError as error:
        not_dice = error

    @cache
    def known() -> "Tables":
        return tables_in(folder)

    if os.path.isfile(os.path.expanduser(what)) or Path(what).suffix.lower() in formats.SUFFIXES:  # noqa: PTH111, PTH113
        return read_table(what, name, others=lambda reference: known().table(reference))
    try:
        return known().table(what)
    except UnknownNameError:
        if re.match(r"[-+(\s]*(\d|d[\d%]|$)", what, re.IGNORECASE):
            raise not_dice from None
        raise


@app.command()
def check(campaign: Folder = None) -> None:
    """List every problem in a campaign's tables, pages and save."""
    with _plain_errors():
        found = problems_in(campaign)
    print("\n".join(found) or "No problems found.")
    raise typer.Exit(1 if found else 0)
