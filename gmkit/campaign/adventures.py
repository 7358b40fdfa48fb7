"""Pages as adventures: their scenes, and the fights that are written on them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmkit.campaign.encounter import Encounter
from gmkit.campaign.pages import file_name, readable
from gmkit.campaign.pairing import Written, fights_on, paired
from gmkit.campaign.records import Staged
from gmkit.errors import GmkitError
from gmkit.hominid import Adventure, Scene
from gmkit.hominid.adventure import Battle, as_notes, without_notes
from gmkit.hominid.disease import cast_parts
from gmkit.hominid.fight import FOES, PARTY, Fight
from gmkit.hominid.gathering import posted
from gmkit.names import find, unused
from gmkit.page import Code, Page
from gmkit.person import Person

if TYPE_CHECKING:
    from gmkit.campaign import Campaign


class Adventures:
    """Any page is an adventure, and is given by its name."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.store = campaign.store
        self.pages = campaign.pages

    def __getitem__(self, name: str) -> Adventure:
        page = readable(self.pages[name])
        return Adventure.read(page.name, page.text)

    def add(self, adventure: Adventure) -> bool:
        """Add its page, tribes and characters. If the page is here already, add nothing, and return False."""
        campaign = self.campaign
        with campaign.action(f"Add {adventure.name}"):
            if adventure.name in self.pages:
                return False
            self.pages.write(file_name(adventure.name), adventure.text)
            for tribe in adventure.tribes:
                met = campaign.tribes.meet(tribe)
                others = [each for each in met if each.id not in campaign.world.party]
                self.store.put(*cast_parts(tribe.members, others))
            known = campaign.people.names()
            if newcomers := [each for each in adventure.party if each.id or each.name not in known]:
                if len(campaign.party):  # the ready characters are then only spares
                    campaign.people.keep(*newcomers)
                else:
                    campaign.party.add(*newcomers)
            campaign.journey.set_food(campaign.world.food + adventure.food)
        return True

    # Scenes

    def scene(self, adventure: str, scene: str) -> Scene:
        page = self.pages[adventure]
        return Scene.read(page, page.scene(scene))

    def note(self, adventure: str, scene: str, text: str) -> None:
        """Set the GM's notes on a scene, which are a callout at its end."""
        name, heading = self.pages[adventure].name, self.pages[adventure].scene(scene).name
        with self.campaign.action(f"Notes on {heading}", run=f"{name} {heading}"):
            page = self.pages[name]
            lines, _ = without_notes(page.source(page.scene(heading)))
            source = "\n".join(lines).rstrip() + "\n\n" + as_notes(text)
            self.pages.write(name, page.with_source(page.scene(heading), source))

    def playing(self, adventure: str, scene: str) -> bool:
        """Whether this is the scene that was last begun."""
        return self.campaign.world.scene == (adventure, scene)

    def begin(self, adventure: str, scene: str) -> None:
        """Put a scene in the journal, unless it is the one that is being played."""
        page = self.pages[adventure]
        name = page.scene(scene).name
        with self.campaign.action(f"Begin {name}"):
            if not self.playing(page.name, name):
                self.campaign.change_world("", scene=(page.name, name))
                self.campaign.journal.write("scene", f"{page.name}: {name}.", title=name)

    # Fights

    def _staged(self, page: str) -> list[Staged]:
        """Oldest first. Those of a page that was renamed outside gmkit come before its own."""
        every = [each for each in self.store.all(Staged) if self.store.get(Fight, each.id)]
        strays = [each for each in every if each.is_on_a_page and each.page not in self.pages]
        return strays + [each for each in every if each.page == page]

    def _page(self, where: str) -> Page:
        """A page, or the notes of the person with that id."""
        if page := self.pages.get(where):
            return page
        person = self.campaign.people.get(where)
        return Page(where, person.notes if person else "")

    def _pairs(self, where: str, *asked: Code) -> dict[Code, Staged]:
        """The fight of each code on a page that has one, and of any that are `asked` for and are not written there."""
        if not (staged := [each for each in self._staged(where) if not each.is_replaced]):
            return {}
        page = self._page(where)
        codes = fights_on(page)
        known = {each.code for each in codes}
        codes += [Written(code, None, Battle.read(code.plain_words)) for code in asked if code not in known]
        wordings = {str(each.battle) for each in codes}
        own = [each for each in staged if each.page == where or each.words in wordings]
        latest = {(each.scene, each.words, each.repeat): each for each in own}
        over = {each.id for each in self.store.many(Fight, [each.id for each in own]) if each.over}
        fights = [each for each in own if latest[each.scene, each.words, each.repeat] is each]
        return paired(fights, codes, {each.name for each in page.sections}, over)

    def staged(self, page: str, code: Code) -> Encounter | None:
        """The fight that a code last made, even if the code has been reworded since."""
        staged = self._pairs(page, code).get(code)
        return Encounter(self.campaign, staged.id) if staged else None

    def differs(self, fight: Encounter, battle: Battle) -> bool:
        """Whether a code now has other sides than its fight was made from, or the fight has gained or lost anyone."""
        if (staged := self.store.get(Staged, fight.id)) is None:
            return True
        was = Battle.read(staged.words)
        is_reworded = (was.foes, was.allies) != (battle.foes, battle.allies)
        changed = {each.id for each in fight.state.combatants} ^ {*staged.foes, *staged.allies}
        return is_reworded or not changed <= set(self.campaign.world.party)

    def battle_of(self, fight: Encounter) -> Battle | None:
        """What a fight was made from."""
        staged = self.store.get(Staged, fight.id)
        return Battle.read(staged.words) if staged else None

    def scene_of(self, fight: Encounter) -> tuple[str, str] | None:
        """The page that a fight was run from, and its scene, which is "" if the code is in none."""
        staged = self.store.get(Staged, fight.id)
        if not (staged and staged.is_on_a_page and (page := self.pages.get(staged.page))):
            return None
        pairs = self._pairs(page.name)
        for each in fights_on(page):
            if each.code in pairs and pairs[each.code].id == fight.id:
                return page.name, each.scene or ""
        return page.name, staged.scene if staged.scene and staged.scene in page.scenes else ""

    def begin_scene_of(self, fight: str) -> None:
        """The fight with that id is starting, and so is any scene that it was run from."""
        page, scene = self.scene_of(Encounter(self.campaign, fight)) or ("", "")
        if scene:
            self.begin(page, scene)

    def allies(self, page: str, battle: Battle) -> list[Person] | str:
        """Those who are lent for several fights of a page are the same people."""
        for each in reversed(self._staged(page)):
            is_same = each.page == page and Battle.read(each.words).allies == battle.allies
            if is_same and (people := self.campaign.people.many(each.allies)):
                return [person for person in people if person.alive]
        return battle.allies

    def run(self, page: str, code: Code, title: str, *, afresh: bool = False) -> Encounter:
        """A code's fight, with the party in it. It is made if need be, under its own name or else the `title`."""
        battle = Battle.read(code.plain_words)
        with self.campaign.action(f"Run {battle.name or title}"):
            last = self._pairs(page, code).get(code)
            if last and afresh:
                self.store.put(last.but(is_replaced=True))
            fight = Encounter(self.campaign, last.id) if last and not afresh else self._make(page, code, title)
            if not fight.state.over:
                fight.add_party()
        return fight

    def _make(self, page: str, code: Code, title: str) -> Encounter:
        battle = Battle.read(code.plain_words)
        allies = self.allies(page, battle)
        fight = self.campaign.encounter(unused(battle.name or title, self.campaign.encounters))
        living = [(person, post) for person, post in posted(battle.foes, rules=self.campaign.rules) if person.alive]
        if not living:
            raise GmkitError(f"Nobody is left alive of “{battle.foes}”, so there is no fight to run.")
        foes = fight.add(living, FOES)
        lent = fight.add(allies, PARTY) if allies else []
        written = fights_on(self._page(page))
        staged = Staged(
            id=fight.id,
            page=page,
            words=str(battle),
            repeat=code.repeat,
            allies=tuple(fight[label].id for label in lent),
            is_on_a_page=page in self.pages,
            scene=next((each.scene for each in written if each.code == code), None),
            beside=tuple((each.scene or "", str(each.battle)) for each in written if each.code != code),
            foes=tuple(fight[label].id for label in foes),
        )
        self.store.put(staged)
        return fight

    def fight(self, adventure: str, name: str) -> Encounter:
        """One of a page's fights, by its own name, its foes or its scene. One that was deleted is made again."""
        page = self.pages[adventure]
        fights: dict[str, tuple[Code, str]] = {}
        for section in page.sections:
            for code in (each for each in section.codes if each.kind == "fight"):
                battle = Battle.read(code.plain_words)
                for known in filter(None, [battle.name] if battle.name else [section.name, battle.foes]):
                    fights.setdefault(known, (code, section.name or page.name))
        return self.run(page.name, *fights[find(name, fights, "fight")])

    def moved(self, old: str, new: str | None) -> None:
        """A page has another name, or with None is gone."""
        own = [each for each in self.store.all(Staged) if each.page == old]
        if new is None:
            self.store.delete(*own)
            return
        self.store.put(*(each.but(page=new) for each in own))
        if (scene := self.campaign.world.scene) and scene[0] == old:
            self.campaign.change_world("", scene=(new, scene[1]))

    def reworded(self, reword: Callable[[str], str]) -> None:
        """The words of every fight have been changed alike."""
        for each in self.store.all(Staged):
            beside = tuple((scene, reword(words)) for scene, words in each.beside)
            self.store.put(each.but(words=reword(each.words), beside=beside))
