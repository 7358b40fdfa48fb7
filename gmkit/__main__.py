"""`python -m gmkit` is the `gmkit` command."""

from gmkit.cli import app

app(prog_name="gmkit")
