"""Run the notebooks, and rewrite the outputs that nbval compares. Read the diff before you commit it.

uv run python tests/refresh_notebooks.py [NAME ...]
"""

import base64
import io
import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from PIL import Image

from gmkit.serve.lessons import EDITIONS, edition

FOLDER = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
# JupyterLab drops these from a notebook that it has not run, and they are most of a card's size.
DECORATION = r"(?s)<(style|svg)\b.*?</\1>\s*"


def run(notebook):
    """Fill in the notebook's outputs, on this Python and an empty campaign."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        kernels = AsyncKernelManager(kernel_name="python3", transport_encryption="auto")
        kernels.kernel_spec_manager.kernel_dirs = []  # so that python3 is this Python, whatever else is installed
        client = NotebookClient(notebook, kernels, record_timing=False, coalesce_streams=True)
        client.execute(cwd=folder, env=os.environ | {"GMKIT_CAMPAIGN": folder}, cleanup_kc=True)


def smaller(png):
    """A chart in few colours, and without the version of Matplotlib that drew it."""
    file = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB").quantize(32).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def tidy(cell):
    """Only a lesson keeps its outputs. A widget lives in a kernel, so a cell that shows one is saved as unrun."""
    shown = [output.data for output in cell.outputs if "data" in output]
    if "lesson" not in cell.metadata.get("tags", ()) or any(WIDGET in data for data in shown):
        cell.outputs, cell.execution_count = [], None
        return
    for data in shown:
        if "text/html" in data:
            data["text/html"] = re.sub(DECORATION, "", data["text/html"]).strip()
        if "image/png" in data:
            data["image/png"] = smaller(data["image/png"])


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    run(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tidy(cell)
    before, after = path.read_text(encoding="utf-8"), nbformat.writes(notebook) + "\n"
    path.write_text(after, encoding="utf-8", newline="\n")
    return "same" if before == after else "rewritten"


if __name__ == "__main__":
    paths = [FOLDER / f"{Path(name).stem}.ipynb" for name in sys.argv[1:]] or sorted(FOLDER.glob("*.ipynb"))
    with ProcessPoolExecutor(2) as pool:
        for path, outcome in zip(paths, pool.map(refresh, paths), strict=True):
            print(f"{outcome:10}{path.name}", flush=True)
    editions = {*EDITIONS.read_text().split(), *(edition(path.read_bytes()) for path in FOLDER.glob("*.ipynb"))}
    EDITIONS.write_text("".join(f"{each}\n" for each in sorted(editions)), newline="\n")
