"""Learning which records have changed, from the steps of undo, without reading the records."""

from gmkit.campaign.store import Store

Keys = set[tuple[str, str]]
"""Some records, by kind and id."""
REMEMBERED = 50  # steps


class Changes:
    """The steps that stand are a stack. So all that can differ was touched above the last step that still stands.

    A step that is undone can then be forgotten by the save, so the latest are remembered here.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._db: object = None
        self._steps: dict[int, Keys] = {}  # by id, where 0 is the beginning
        self._unfinished: Keys = set()  # of an action that was open at the last look

    def since_last_look(self) -> Keys | None:
        """None if it could be anything: at first, after many undos, or when another file has become the save."""
        same_file = self.store.db is self._db
        before = self._steps if same_file else {}
        latest = [action.id for action in self.store.history(REMEMBERED)]
        steps = {id: before[id] if id in before else self._touched("action = ?", id) for id in latest}
        if len(latest) < REMEMBERED:
            steps[0] = set()

        changed = None
        unfinished = self.store.touched
        base = next((id for id in sorted(before, reverse=True) if id in steps or self._stands(id)), None)
        if base is not None:
            changed = self._touched("action IN (SELECT id FROM actions WHERE undone = 0 AND id > ?)", base)
            changed.update(unfinished, self._unfinished, *(keys for id, keys in before.items() if id > base))
        self._db, self._steps, self._unfinished = self.store.db, steps, unfinished
        return changed

    def _stands(self, step: int) -> bool:
        return not step or bool(self.store.query("SELECT 1 FROM actions WHERE id = ? AND undone = 0", step))

    def _touched(self, where: str, step: int) -> Keys:
        return set(self.store.query(f"SELECT kind, id FROM deltas WHERE {where}", step))
