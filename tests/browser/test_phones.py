"""A player's page in a browser of a phone's size."""

from PIL import Image
from playwright.sync_api import expect
from stage import GM, PHONE, Server

from gmkit import Campaign, hominid


def open_on_a_phone(gm, address):
    phone = gm.context.new_page()
    phone.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    phone.goto(address)
    return phone


def test_a_page_returns_after_a_restart_and_says_when_its_link_ends(browser, tmp_path):
    campaign = Campaign(tmp_path)
    [ash] = campaign.party.add(hominid.beast("fisher", typical=True))
    with Server(tmp_path) as first, GM(browser, first.address) as gm:
        phone = open_on_a_phone(gm, first.link_of(campaign, ash))
        first.__exit__()
        expect(phone.get_by_text("The connection is lost")).to_be_visible(timeout=30_000)
        campaign.people.edit(ash, hp=3)
        with Server(tmp_path) as second:
            assert second.players == first.players and second.address[-20:] != first.address[-20:]
            expect(phone.locator("[data-part=sheet] .hp").first).to_contain_text("3 / 11", timeout=30_000)
            expect(phone.get_by_text("The connection is lost")).to_be_hidden()
            campaign.addresses.replace(ash.id)
            expect(phone.get_by_text("This link has ended")).to_be_visible(timeout=30_000)
        gm.errors.clear()  # the server was down


def test_whose_turn_it_is_stays_in_view_in_a_big_fight(server, campaign, gm):
    fight = campaign.encounter("Horde")
    fight.add("30 slavers", seed=1)
    phone = open_on_a_phone(gm, server.players)
    for _ in range(28):
        fight.next_turn()
    expect(phone.locator("[aria-current=true]", has_text=fight.current)).to_be_in_viewport()
    phone.mouse.wheel(0, -300)
    expect(phone.get_by_text(f"{fight.current}’s turn")).to_be_in_viewport()


def test_a_tap_zooms_a_picture_and_another_puts_it_back(server, campaign, gm):
    (campaign.folder / "pages").mkdir(exist_ok=True)
    Image.new("RGB", (1200, 800), "blue").save(campaign.folder / "pages" / "cave.png")
    campaign.show("cave.png")
    phone = open_on_a_phone(gm, server.players)
    picture = phone.locator("[data-part=sent] img")
    picture.click()
    assert picture.bounding_box()["width"] > 2 * PHONE[0]
    phone.mouse.click(200, 400)
    assert picture.bounding_box()["width"] < PHONE[0]


def test_a_link_that_is_replaced_elsewhere_is_replaced_on_the_gms_screen(campaign, gm):
    gm.open("Players")
    campaign.addresses.replace_all()
    expect(gm.main.locator(f"a[href$='{campaign.addresses.keys.path()}']")).to_be_visible()


def test_a_phone_that_is_scrolled_down_is_led_to_what_the_gm_sends(server, campaign, gm):
    [ash] = campaign.party.add(hominid.beast("fisher", typical=True).but(name="Ash"))
    (campaign.folder / "pages").mkdir(exist_ok=True)
    Image.new("RGB", (1200, 800), "blue").save(campaign.folder / "pages" / "cave.png")
    phone = open_on_a_phone(gm, server.link_of(campaign, ash))
    phone.set_viewport_size({"width": PHONE[0], "height": 400})
    news = phone.get_by_role("button", name="New from the GM")
    campaign.handouts.show_text("Drums.")
    expect(phone.get_by_text("Drums.")).to_be_in_viewport()
    expect(news).to_be_hidden()
    for send, part in [(campaign.handouts.show_text, "blockquote"), (campaign.handouts.show_picture, "img")]:
        phone.evaluate("scrollTo(0, document.body.scrollHeight)")
        send("cave.png")
        news.click()
        expect(phone.locator(f"[data-part=sent] {part}")).to_be_in_viewport()
        expect(news).to_be_hidden()
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    campaign.handouts.show_text("A howl.")
    expect(news).to_be_visible()
    campaign.handouts.show_text("")
    expect(news).to_be_hidden()
