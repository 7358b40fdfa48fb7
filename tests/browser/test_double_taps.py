"""A double tap is one tap, and a key does only what it seems to."""

import re
import time

from stage import furnish, wait_for

GAP = 0.12  # seconds between the halves of a double tap
PAUSE = 0.42  # after which a tap is a new one

# For each tool, the buttons to tap twice, in order, by their first words or by a selector after @.
# A tuple is a field to fill, its text and any selector round it, and words after > are a fold to open.
WALK = {
    "Adventure": [
        "The rescue",
        "Show it to the players",
        "Call for Sneak",
        "Roll for Mossa",
        "Roll for the rest",
        "Cure them",
        *["The homecoming", "Begin the scene", "Make a copy", "Delete the page", "Pages", "New page"],
    ],
    "Encounter": [
        *["Next turn", "Attack Slaver 2", ("attack_roll", 2), "Roll to hit", "Back", "Roll it all"],
        *["Mossa", ("hp", 1), "Damage", "Undo", "Redo"],
        *["Mossa", "Defence spent", ("name", "dazed"), "Set the condition", "Clear dazed", ("hp", 1), "Heal"],
        *[">End, notes", "Blank the players", "End the fight", "Fight on", "Rehearse", "Play this turn", "New fight"],
        *[("who", "2 apes"), "Add", "Ape 2", "Dead", "Remove"],
        *["+ The party", "Ape 1", "Dead", "Close Ape 1", "Start the fight", "@[data-key=won] [data-do=end]"],
        *["Give to Mossa", "@[data-do=take_meals]", "Ape skin to Mossa", "All 4"],
        *[("name", "Ape skull", ".spoils"), "Give it", "New fight"],
    ],
    "Party": [
        *["Send to the fight", "See", "Mossa made it", "End of adventure"],
        *["Mossa", "Leave the party", "Join the party", ">Weapons and goods", "Give", "Drop"],
        *["Hand over", ("name", "Tusk", ".person"), "Add it"],
        *["Camp", "Forage", "Make fire", "Make it"],
        *["Set a trap", "Barter", "@[data-key=seller] [data-do=pile]", "Haggle", "Swap the goods"],
    ],
    "Tribe": ["Roll a tribe", "Keep this tribe", "Send all adults", ">Edit, export", "Delete the tribe"],
    "Social class": ["Roll the class", "Roll a village"],
    "Characters": ["Make one in a tap", "Add to the party", "Make one in a tap", "Keep outside the party"],
    "Dandanon characters": ["Allocate for me", "Save the character", "Roll PSTR"],
    "World": [
        "Next day",
        "Barrens",
        "Put the party here",
        ">Type real dice",
        ("encounter_roll", 80),
        "Next day",
        "Fight",
    ],
    "Time": ["A day passes", "A week of rest", "Next season"],
    "Beasts": ["Keep", "Send to the fight"],
    "Tables": [">Add a table", ("name", "Omens"), ("text", "A crow\nAn owl"), "Preview", "Add to the campaign"],
    "Campaign": ["Back up now"],
    "Players": ["Blank the screen", "Replace all links"],
}
COUNT_TAPS = """() => {
  const send = WebSocket.prototype.send;
  window.taps = [];
  WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    const [, action] = text.match(/"kind":"tap".*?"action":"(\\w+)"/) ?? [];
    if (action) taps.push(action);
    send.call(this, data);
  };
}"""


class Finger:
    """Its clicks carry their own times, so a busy machine cannot stretch a double tap into two."""

    def __init__(self, gm):
        self.gm, self.mouse, self.lifted = gm, gm.context.new_cdp_session(gm.page), 0
        gm.page.evaluate(COUNT_TAPS)

    def rest(self):
        time.sleep(max(self.lifted + PAUSE - time.time(), 0))

    def open(self, tool):
        self.rest()
        self.gm.open(tool)
        self.lifted = time.time()

    def tap_twice(self, name):
        """It returns the actions that were sent to Python."""
        page = self.gm.page
        words = re.compile(rf"^{re.escape(name)}(?!\w)")
        named = page.locator(".gm :is(main, .person, .steps)").get_by_role("button", name=words)
        button = page.locator(name[1:]).first if name.startswith("@") else named.last
        button.evaluate("button => { taps.length = 0; button.scrollIntoView({block: 'center'}); }")
        box = button.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        self.rest()
        self.lifted = time.time()
        for count, moment in enumerate([self.lifted, self.lifted + GAP], start=1):
            time.sleep(max(moment - time.time(), 0))
            for event in ("mousePressed", "mouseReleased"):
                self.mouse.send(
                    "Input.dispatchMouseEvent", spot | {"type": event, "clickCount": count, "timestamp": moment}
                )
        self.gm.settle()
        return page.evaluate("taps")


def test_a_double_tap_is_one_tap_except_on_steppers_and_dice(gm, campaign):
    furnish(campaign)
    finger = Finger(gm)
    for tool, steps in WALK.items():
        finger.open(tool)
        for step in steps:
            if isinstance(step, tuple):
                name, text, *within = step
                field = gm.page.locator(f".gm {' '.join(within)} [name={name}]:visible").last
                field.fill(str(text))
                field.blur()
                gm.settle()
            elif step.startswith(">"):
                finger.rest()
                gm.unfold(step[1:])
            else:
                before = {each.id for each in campaign.store.history(5)}
                assert len(finger.tap_twice(step)) == 1, (tool, step)
                assert len({each.id for each in campaign.store.history(3)} - before) <= 1, (tool, step)
                assert gm.notice.get_by_role("alert").all_inner_texts() == [], (tool, step)
    finger.open("Dice")
    assert finger.tap_twice("3D6") == ["roll", "roll"]
    finger.open("Odds")
    finger.tap_twice("One more Slaver")
    assert "4 × Slaver" in gm.main.inner_text()


def test_keys_do_only_what_they_seem_to(gm, campaign):
    gm.open("World")
    date = campaign.world.date
    gm.type("Meals", 17, then="Enter")
    assert (campaign.world.food, campaign.world.date) == (17, date)

    gm.open("Odds")
    for control in [*gm.main.locator("select").all(), gm.main.get_by_role("button", name="+ Mammoth").last]:
        control.focus()
        gm.press("ArrowDown")
    assert gm.field("The foes").input_value() == "2 Slavers"


def test_the_finder_closes_on_escape_and_hands_a_stranger_the_next_letters(gm, campaign):
    found = gm.page.locator(".finder .found")
    gm.field("Search").fill("Zog")
    found.wait_for()
    gm.press("Escape")
    found.wait_for(state="detached")

    gm.press("/")
    gm.page.keyboard.type("Zog")
    gm.press("Shift+Enter")
    gm.page.keyboard.type("under a debt")
    assert wait_for(lambda: campaign.people["Zog"].notes.endswith("under a debt"))


def test_a_doubled_enter_on_one_die_leaves_the_next_to_be_typed(gm, fight):
    fight.next_turn()
    gm.open("Encounter")
    gm.tap("Attack Slaver 1")
    die, keys = gm.main.locator("input[data-focus]"), gm.context.new_cdp_session(gm.page)
    steps = len(fight.campaign.store.history(50))
    die.fill("10")
    first = time.time()
    for moment in (first, first + GAP):
        enter = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": moment}
        keys.send("Input.dispatchKeyEvent", enter | {"type": "keyDown"})
        keys.send("Input.dispatchKeyEvent", enter | {"type": "keyUp"})
        gm.settle()
    assert die.get_attribute("name") == "defence_roll"
    assert len(fight.campaign.store.history(50)) == steps
