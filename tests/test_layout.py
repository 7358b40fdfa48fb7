"""How the source is laid out, where no formatter checks it."""

from stage import ROOT


def test_no_line_of_a_template_script_or_style_sheet_is_over_120_characters():
    patterns = ["**/*.html", "**/templates/**/*.md", "**/*.j2", "**/*.js", "**/*.css", "**/*.svg"]
    files = [path for pattern in patterns for path in ROOT.glob(f"gmkit/{pattern}")]
    longest = {path.name: max(map(len, path.read_text(encoding="utf-8").splitlines())) for path in files}
    assert len(longest) > 60 and {name: length for name, length in longest.items() if length > 120} == {}
