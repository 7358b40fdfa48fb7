"""Links and codes as they are written. They are found here without parsing, which is quick and keeps their places."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self
from urllib.parse import unquote

PICTURES = (".png", ".jpg", ".jpeg", ".webp")
WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>[^\[\]\n]{1,300})\]\]")
_CODE = re.compile(r"\s*(dice|roll|fight)\s*:(.*)", re.IGNORECASE | re.DOTALL)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_WRITTEN = re.compile(
    r"^[ >]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)(?:^[ >]*(?P=fence)|\Z)"
    r"|`(?P<code>[^`\n]+)`"
    rf"|{WIKILINK.pattern}"
    r"|(?<!!)\[(?P<label>[^\[\]\n]{1,300})\]\((?P<address>[^()\s]{1,300})\)",
    re.MULTILINE,
)


class Link(NamedTuple):
    """`[[name#heading|label]]`. The name may have folders before it."""

    name: str
    heading: str = ""
    label: str = ""

    @classmethod
    def read(cls, inside: str) -> Self:
        target, _, label = inside.replace("\\|", "|").partition("|")  # a table's cell needs the backslash
        name, _, heading = target.replace("^", "#^", 1).replace("##^", "#^").partition("#")
        return cls(name.strip().removesuffix(".md"), heading.strip(), label.strip())

    @classmethod
    def to(cls, address: str, label: str) -> Self | None:
        """For `[label](address)`, unless that leads to the web or elsewhere."""
        return None if _SCHEME.match(address) else cls.read(unquote(address))._replace(label=label)

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def words(self) -> str:
        """What a reader sees."""
        heading = "" if self.heading.startswith("^") else self.heading
        return self.label or " › ".join(filter(None, [self.short_name, heading])) or self.heading

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith(PICTURES)


class Code(NamedTuple):
    """Something to tap, such as `dice: 1D4`. `repeat` counts those before it on the page that are written alike."""

    kind: str
    words: str
    repeat: int = 0

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _CODE.fullmatch(text)
        return cls(found[1].lower(), " ".join(found[2].split())) if found else None

    def __str__(self) -> str:
        return f"{self.kind}: {self.words}"

    @property
    def plain_words(self) -> str:
        """With each link as its name."""
        return WIKILINK.sub(lambda found: Link.read(found["inside"]).name, self.words)


def links_in(text: str) -> Iterator[Link]:
    """Those inside a code count, and those in other code do not."""
    for found in _WRITTEN.finditer(text):
        if found["inside"]:
            yield Link.read(found["inside"])
        elif found["code"] and Code.read(found["code"]):
            yield from links_in(found["code"])
        elif found["address"] and (link := Link.to(found["address"], found["label"])):
            yield link


def unlinked(text: str) -> str:
    """The text with each link to a page or a name as the words that a reader sees."""

    def rewrite(found: re.Match[str]) -> str:
        if found["code"] and (code := Code.read(found["code"])):
            return f"{code.kind}: {code.plain_words}"
        if found["inside"]:
            return Link.read(found["inside"]).words
        return found["label"] if found["address"] and Link.to(found["address"], found["label"]) else found[0]

    return _WRITTEN.sub(rewrite, text)


def relinked(text: str, meant: Callable[[Link], bool], name: str, recode: Callable[[Code], Code]) -> str:
    """The text with each link that is `meant` leading to `name`, and each code as `recode` gives it."""

    def rewrite(found: re.Match[str]) -> str:
        if found["code"] and (code := Code.read(found["code"])):
            new = recode(code._replace(words=relinked(code.words, meant, name, recode)))
            return found[0] if new == code else f"`{new}`"
        if found["inside"] and meant(Link.read(found["inside"])):
            rest = re.search(r"(?:\\?\||[#^]).*|$", found["inside"])
            return f"{found['embed']}[[{name}{rest[0] if rest else ''}]]"
        if found["address"] and (link := Link.to(found["address"], found["label"])) and meant(link):
            heading = f"#{link.heading}" if link.heading else ""
            return f"[{link.label}]({name.replace(' ', '%20')}.md{heading.replace(' ', '%20')})"
        return found[0]

    return _WRITTEN.sub(rewrite, text)
