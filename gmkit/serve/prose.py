"""A notebook's Markdown as HTML, and the pictures that it names, which are the only files that are served."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

PICTURE_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}

Attachments = Mapping[str, Mapping[str, str]]  # a cell's: by name, then by type, in base 64


class Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Pass over Jupyter's own, which fails the whole page for one missing attachment."""
        return super(IPythonRenderer, self).image(text, url, title)


class Prose:
    """A picture's address holds a key and no path, so no request can lead to a file that was not named."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pictures: dict[str, Path] = {}

    def html(self, markdown: str, attachments: Attachments) -> str:
        """One cell. The pictures that it shows or links to are added to `pictures`."""
        page = BeautifulSoup(MarkdownWithMath(Renderer(escape=False)).render(markdown), "html.parser")
        for pilcrow in page.select("a.anchor-link"):
            pilcrow.decompose()
        for link in page.select("a[href]"):
            link["href"] = self._file_address(str(link["href"])) or link["href"]
        for picture in page.select("img[src]"):
            source = str(picture["src"])
            if address := _embedded(source, attachments) or self._file_address(source):
                picture["src"] = address
                del picture["srcset"]
            else:
                picture.replace_with(_stand_in(page, source, str(picture.get("alt", ""))))
        return str(page)

    def _file_address(self, source: str) -> str | None:
        if _is_elsewhere(source):
            return None
        path = self.folder / unquote(source.partition("#")[0].partition("?")[0])
        if path.suffix.lower() not in PICTURE_TYPES:
            return None
        key = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
        self.pictures[key] = path
        return f"/gmkit/pictures/{key}"


def read_picture(path: Path) -> tuple[str, bytes] | None:
    """Its type and its bytes. None if it is not there, or is a link to some other kind of file."""
    try:
        real = path.resolve(strict=True)
        kind = PICTURE_TYPES.get(real.suffix.lower())
        return (kind, real.read_bytes()) if kind and real.is_file() else None
    except OSError, RuntimeError, ValueError:  # the last two are for a loop of links, and a name with a null
        return None


def _is_elsewhere(source: str) -> bool:
    """A Windows drive is not a scheme, and a Windows share is another host."""
    try:
        parts = urlsplit(unquote(source).replace("\\", "/"))
    except ValueError:
        return True
    return bool(parts.netloc) or len(parts.scheme) > 1


def _embedded(source: str, attachments: Attachments) -> str | None:
    scheme, _, name = source.partition(":")
    if scheme == "attachment" and (versions := attachments.get(name) or attachments.get(unquote(name))):
        kind, data = next(iter(versions.items()))
        return f"data:{kind};base64,{data}"
    return source if scheme == "data" else None


def _stand_in(page: BeautifulSoup, source: str, words: str) -> Tag:
    """A picture on the web becomes a link, since fetching it would hang on Wi-Fi with no uplink."""
    if source.lower().startswith(("http://", "https://", "//")):
        return page.new_tag("a", href=source, target="_blank", rel="noreferrer", string=words or source)
    return page.new_tag("em", string=f"({words or unquote(source)}: no such picture)")
