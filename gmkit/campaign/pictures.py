"""The pictures in a campaign's `pages/`. None is sent anywhere as it is: each is drawn again, without its metadata."""

from functools import lru_cache
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

lazy from PIL import Image, ImageOps

from gmkit.campaign.database import explained
from gmkit.campaign.folder import Folder, Signatures
from gmkit.campaign.pages import endings, file_name, nearest_first
from gmkit.errors import GmkitError
from gmkit.names import fold, unknown, unused
from gmkit.page.links import PICTURES

if TYPE_CHECKING:
    from gmkit.campaign import Campaign

LARGEST = 50_000_000  # bytes
MOST_PIXELS = 80_000_000
KEPT_SIDE, SHOWN_SIDE = 3000, 2000  # the longest side of an upload, and of a picture on a screen
ENDINGS = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}


def redrawn(data: bytes, name: str, side: int, kind: str = "") -> tuple[bytes, str]:
    """A picture upright and no larger than `side`, and its format, which stays unless another `kind` is asked for."""
    too_large = GmkitError(f"{name} has more than the limit of {MOST_PIXELS // 10**6} megapixels.")
    try:
        with Image.open(BytesIO(data), formats=list(ENDINGS)) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            kind = kind or (opened.format if opened.format in ENDINGS else "JPEG")  # a phone's can be MPO
            shrinking = max(max(opened.size) // side, 1)
            opened.draft(None, (max(opened.width // shrinking, 1), max(opened.height // shrinking, 1)))
            picture = ImageOps.exif_transpose(opened)
        if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
            picture = picture.point(lambda value: value / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data and kind != "JPEG" else "RGB")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise GmkitError(f"{name} is not a whole PNG, JPEG or WebP picture. Save it as one of those.") from error
    picture.thumbnail((side, side))
    picture.info.clear()
    picture.save(drawn := BytesIO(), kind, quality=85, method=1, compress_level=3)
    return drawn.getvalue(), kind


@lru_cache(maxsize=32)
def _for_a_screen(folder: Folder, file: str, signature: object) -> bytes:
    return redrawn(folder.read(file, LARGEST), file, SHOWN_SIDE, "WEBP")[0]


class Pictures:
    """A picture is given by its file's name, with any folders before it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.folder = campaign.pages.folder
        self._signatures: Signatures = {}
        self._files: dict[str, str] = {}

    @property
    def _known(self) -> dict[str, str]:
        if (signatures := self.folder.signatures) is not self._signatures:
            files = sorted((file for file in signatures if file.lower().endswith(PICTURES)), key=nearest_first)
            self._files = {fold(name): file for file in reversed(files) for name in endings(file)}
            self._signatures = signatures
        return self._files

    @property
    def files(self) -> list[str]:
        return sorted(set(self._known.values()), key=nearest_first)

    def get(self, name: str, beside: str = "") -> str | None:
        """Its path within `pages/`. Of several with one name, that in the folder `beside` is meant."""
        name = "/".join(part for part in name.split("/") if part not in ("", ".", ".."))
        return self._known.get(fold(f"{beside}/{name}")) or self._known.get(fold(name))

    def __getitem__(self, name: str) -> str:
        if (file := self.get(name)) is None:
            raise unknown(name, self.files, "picture")
        return file

    def version(self, file: str) -> object:
        """It changes whenever the file does."""
        return self.folder.signatures.get(file)

    def webp(self, name: str) -> bytes:
        """The picture as a screen gets it."""
        file = self[name]
        return _for_a_screen(self.folder, file, self.version(file))

    def add(self, filename: str, data: bytes) -> str:
        """Save a picture, upright, shrunk and without its metadata. Its name is returned, with a number if need be."""
        if len(data) > LARGEST:
            raise GmkitError(f"{filename[:80]} is larger than the limit of {LARGEST // 10**6} MB.")
        data, kind = redrawn(data, filename[:80], KEPT_SIDE)
        stem = file_name(PurePosixPath(filename.replace("\\", "/")).stem.strip()[:70] or "Picture")
        with self.campaign.action(f"Add the picture {stem}"), explained(self.folder.path):
            file = unused(stem, (PurePosixPath(each).stem for each in self.files)) + ENDINGS[kind]
            self.campaign.store.write_file(f"pages/{file}", data)
        return file
