"""Time every feature, and print a Markdown table: `uv run python tests/benchmarks/run.py [NAME ...]`."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    print("| What | Measured | Goal |\n|---|---|---|")
    for module in ("in_python", "many_people", "in_browser", "notebook"):
        for benchmark in import_module(f"benchmarks.{module}").BENCHMARKS:
            if benchmark.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                    benchmark(Path(folder))
