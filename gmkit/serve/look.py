"""The style sheet of the dashboard's pages."""

import re

from gmkit.render import style


def palette() -> str:
    """The colours and fonts that `base.css` gives to what gmkit draws, for the whole page."""
    first_rule = style("base").partition("}")[0]
    declarations = re.findall(r"(?<= )(?:--[\w-]+|color-scheme|font):[^;]+;", first_rule)
    variables = " ".join(declarations).replace(" font:", " --text:")  # as the root's font, it would change every rem
    return f":root {{ {variables} }}"
