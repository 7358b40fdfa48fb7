"""The Tribe tool in a campaign with more tribes than it lists."""

from browserless import field_called, send, tap, words

from gmkit import hominid


def test_the_newest_tribes_are_listed_and_an_older_one_opens_from_its_card(campaign, screen):
    tribe = hominid.tribe(seed=1)
    with campaign.action("Many tribes"):
        for number in range(105):
            campaign.tribes.add(tribe.but(name=f"Tribe {number}", members=tribe.members[:1]))

    def listed():
        return [option.text.strip() for option in field_called(screen, "Your tribes").select("option")]

    send(screen, "open_tab", {"tab": "tribe"}, "bar")
    newest = [f"Tribe {number}" for number in range(5, 105)]
    assert listed() == newest
    assert "Search for an older one" in words(screen)
    send(screen, "open_hit", {"what": "tribe", "which": "Tribe 2"}, "finder")
    tap(screen, "Open")
    assert listed() == ["Tribe 2", *newest]
