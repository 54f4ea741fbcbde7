"""Gains, spaces and cards in words. A card's text is made from its effect, so it is right for any edition."""

from games.ships.numbers import Numbers
from games.ships.pieces import MERCHANT, NOTHING, NOUNS, WARSHIP, Card, Gain, Space
from games.wording import counted, listing

SHIP = {MERCHANT: "merchant ship", WARSHIP: "warship"}
SPACE = {MERCHANT: "trade box", WARSHIP: "city"}
CUBE = {"cube": "a merchant cube", "free": "a free cube", "oil": "an oil"}
DOING = {
    "place": "place a ship",
    "upgrade": "upgrade a ship",
    "remove": "remove a ship",
    "card": "take a card",
    "gold": "take gold",
    "navigation": "take navigation",
    "sell": "sell goods",
    "retrieve": "retrieve cubes",
}


def amounts(gain: Gain) -> list[str]:
    return [counted(amount, NOUNS[key]) for key, amount in zip(Gain._fields, gain, strict=True) if amount]


def gain_text(gain: Gain) -> str:
    """Such as `2 gold and 1 VP`, or `nothing`."""
    return listing(amounts(gain))


def space_text(numbers: Numbers, space: Space) -> str:
    """Such as `the oil box of Miletus` or `the second city of Rome`."""
    location = numbers.locations[space.location]
    if space.role == MERCHANT:
        return f"the {space.box} box of {location.name}" if space.box else location.name
    which = ("first ", "second ")[location.cities.index(space)] if len(location.cities) > 1 else ""
    return f"the {which}city of {location.name}"


def yield_text(space: Space) -> str:
    """What a space shows."""
    return f"{space.goods} {space.box}" if space.goods else gain_text(space.gain)


def counted_text(card: Card) -> str:
    """One of the things that a card counts."""
    if card.of == "cubes":
        return (
            f"cube of yours on {'an' if card.box == 'oil' else 'a'} {card.box} box"
            if card.box
            else "cube of yours on the map"
        )
    if card.of == "ships":
        return SHIP.get(card.role, "ship") + " of yours " + (f"in age {card.age}" if card.age else "on the track")
    return "disc of yours on the map" if card.of == "discs" else "cube that you gave up for spice"


def card_text(card: Card) -> str:
    effect = _effect_text(card)
    if card.lasting:
        return f"Until the era ends: {effect}."
    return f"Keep, and play once: {effect}." if card.keep else f"{effect[0].upper()}{effect[1:]}."


def _effect_text(card: Card) -> str:
    gain, each = gain_text(card.gain), gain_text(card.each)
    food = "" if card.food is None else f", for {card.food or 'no'} food"
    return {
        "gain": f"take {gain}",
        "count": f"take {'' if card.gain == NOTHING else gain + ', and '}{each} for each {counted_text(card)}",
        "goods": f"take {counted(card.number, 'good')} of your choice",
        "sell": "sell goods" + ("" if card.each == NOTHING else f", with {each} more for each"),
        "place": f"place a {SHIP.get(card.role, 'ship')}{food}",
        "upgrade": "upgrade a ship",
        "remove": "remove any of your ships from one age",
        "retrieve": "retrieve cubes",
        "income": f"take {gain} at the start of each of your turns",
        "discount": f"pay {card.gold} gold less to {DOING.get(card.action)}",
        "reward": f"take {gain} whenever you place or upgrade a ship as a {SHIP.get(card.role)}",
        "shield": "your old ships cost you no VP",
    }[card.kind]
