"""What befalls the whole tribe: hunger, the winter, and its trouble."""

from gmkit.hominid.years.annals import Annals, listed


def hunger(year: Annals) -> None:
    want = year.want
    if not year.happens("hunger", year.life["Hunger"] + year.life["Hunger for want"] * want):
        return
    year.hungry = True
    if not want:
        year.tell("hunger", "hunger", "Hunger")
        return
    mouths = "one mouth" if year.size == 1 else f"{year.size} mouths"
    if hunters := [each.name for each in year.living if each.role == "Hunter"]:
        year.tell("hunger", "hunger", "Few hunters", *hunters, hunters=listed(hunters), mouths=mouths)
    else:
        year.tell("hunger", "hunger", "No hunters", mouths=mouths)


def winter(year: Annals) -> None:
    if "winter" in year.struck:
        return
    roll = year.dice("winter").random() * 100
    if roll < year.life["Hard winter"]:
        year.winter = "Hard winter"
    elif roll >= 100 - year.life["Good winter"] and not year.hungry:
        year.winter = "Good winter"
    if year.winter:
        year.tell("winter", "winter", year.winter, camp=year.tribe.camps.get("Winter", "the winter camp"))


def trouble(year: Annals) -> None:
    if year.trouble:
        if year.happens("trouble", year.life["Trouble ends"]):
            year.tell("trouble", "trouble", "Trouble ends", trouble=year.trouble)
            year.trouble = ""
    elif year.happens("trouble", year.life["Trouble begins"]):
        year.trouble = year.rules.roll("Troubles", year.dice("trouble")).text
        year.tell("trouble", "trouble", "Trouble begins", trouble=year.trouble)
