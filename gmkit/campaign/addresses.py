"""The secret addresses of the players' pages. They are kept in the GM's own account, and never in a campaign."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path
from pydantic import BaseModel, Field, ValidationError

from gmkit.campaign.disk import digest_of, signature, write_whole
from gmkit.errors import GmkitError

SHARED = ""  # stands for the screen that everyone sees, where a person's id would


class Keys(BaseModel):
    """Each address is made from the one secret, so none can be worked out from another."""

    secret: str = Field(min_length=64)
    replaced: dict[str, int] = {}  # how often each person's has been
    port: int | None = Field(None, ge=1, le=65535)  # the last that the players had

    def path(self, who: str = SHARED) -> str:
        message = f"{who} {self.replaced.get(who, 0)}"
        return "/" + hmac.new(self.secret.encode(), message.encode(), "sha256").hexdigest()[:32]


class Addresses:
    def __init__(self, campaign_folder: Path) -> None:
        name = digest_of(os.fsencode(campaign_folder))[:32]
        self.file = user_state_path("gmkit", appauthor=False) / "players" / f"{name}.json"

    @property
    def keys(self) -> Keys:
        """They are made if there are none that can be read."""
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError, ValidationError):
            return Keys.model_validate_json(self.file.read_bytes())
        return self._save(Keys(secret=secrets.token_hex(32)))

    @property
    def version(self) -> object:
        """It changes whenever a link does. Asking makes no keys."""
        with suppress(OSError):
            return signature(self.file)
        return None

    def _save(self, keys: Keys) -> Keys:
        try:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self.file, keys.model_dump_json().encode(), mode=0o600)
        except OSError as error:
            raise GmkitError(f"Cannot keep the players' addresses in {self.file.parent}: {error.strerror}.") from error
        return keys

    def keep_port(self, port: int) -> None:
        self._save(self.keys.model_copy(update={"port": port}))

    def replace(self, who: str) -> None:
        """End the link of the person with that id. They have a new one, if they are in the party."""
        if self.file.exists():  # or else no link has ever been given out
            keys = self.keys
            self._save(keys.model_copy(update={"replaced": keys.replaced | {who: keys.replaced.get(who, 0) + 1}}))

    def replace_all(self) -> None:
        self._save(Keys(secret=secrets.token_hex(32), port=self.keys.port))
