import nbformat
import pytest
from bs4 import BeautifulSoup

from gmkit.serve import write_dashboard
from gmkit.serve.prose import Prose, read_picture


def drawn(prose, markdown, **attachments):
    return BeautifulSoup(prose.html(markdown, attachments), "html.parser")


@pytest.mark.parametrize(
    ("markdown", "name"),
    [
        ("![A map](art/the%20map.png)", "art/the map.png"),
        ("![A map](<the map.PNG> 'Its title')", "the map.PNG"),
        ("![A map][map]\n\n[map]: höhle.jpg?raw=1", "höhle.jpg"),
        ('<img src="../map.svg" width="60">', "../map.svg"),
        ("[The whole map](map.webp)", "map.webp"),
    ],
)
def test_a_picture_is_found_however_markdown_names_it(tmp_path, markdown, name):
    page = drawn(prose := Prose(tmp_path), markdown)
    [(key, path)] = prose.pictures.items()
    assert path == tmp_path / name and f'"/gmkit/pictures/{key}"' in str(page)


@pytest.mark.parametrize(
    "markdown",
    [
        "![](campaign.sqlite) [Notes](notes.txt) ![](art/)",
        "map.png and `![](map.png)`",
        "```\n![](map.png)\n```",
        "<!-- <img src='map.png'> -->",
        "![](https://elsewhere.example/map.png) ![](//elsewhere.example/map.png)",
        r'<img src="\\elsewhere\share\map.png"> <img src="http://[map.png">',
        "![](attachment:gone.png)",
    ],
)
def test_what_is_not_a_picture_on_this_machine_is_neither_served_nor_fetched(tmp_path, markdown):
    page = drawn(prose := Prose(tmp_path), markdown)
    assert prose.pictures == {} and not page.select("img")


def test_a_picture_on_the_web_becomes_a_link(tmp_path):
    [link] = drawn(Prose(tmp_path), "![A map](https://elsewhere.example/map.png)").select("a")
    assert (link.text, link["href"]) == ("A map", "https://elsewhere.example/map.png")


def test_an_attachment_is_put_into_the_page(tmp_path):
    markdown = '![](attachment:a%20b.png) <img src="attachment:a b.png">'
    page = drawn(Prose(tmp_path), markdown, **{"a b.png": {"image/png": "AAAA"}})
    assert [each["src"] for each in page.select("img")] == ["data:image/png;base64,AAAA"] * 2


def test_only_the_markdown_that_is_shown_names_pictures(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("![](shown.png)"),
        nbformat.v4.new_markdown_cell("![](lesson.png)", metadata={"tags": ["lesson"]}),
        nbformat.v4.new_code_cell("'![](code.png)'"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    pictures = write_dashboard(tmp_path / "mine.ipynb", tmp_path / "copy.ipynb")
    assert list(pictures.values()) == [tmp_path / "shown.png"]


def test_a_picture_that_is_really_something_else_is_not_read(tmp_path):
    (tmp_path / "map.png").write_bytes(b"map")
    (tmp_path / "notes.txt").write_text("secret")
    (tmp_path / "notes.png").symlink_to("notes.txt")
    (tmp_path / "loop.png").symlink_to("loop.png")
    (tmp_path / "folder.png").mkdir()
    assert read_picture(tmp_path / "map.png") == ("image/png", b"map")
    for name in ("notes.png", "loop.png", "folder.png", "gone.png", "nu\0ll.png"):
        assert read_picture(tmp_path / name) is None
