"""What the numbers on Navegador's board mean."""

import re

from games.navegador.pieces import REGION_NAMES


def words(shown):
    return (shown.move or shown.barred).split() or [""]


def cash(shown):
    return shown.change("cash") if shown.move else None


def at_action(shown):
    return {"workers": "recruit", "ships": "launch"}[shown.game.state.action.name]


def price_with_cash(shown, move):
    """What it would take from a player who could afford it, before any surplus is sold on."""
    rich = shown.game.fork(seed=0)
    rich.state.player.cash = 10**6
    rich.play(move)
    return int(re.findall(r"\d+", rich.history()[-1].entries[0].text)[-1])


def terms(shown):
    verb, player = at_action(shown), shown.game.state.player
    cheap = player.churches if verb == "recruit" else player.shipyards
    return cheap, price_with_cash(shown, f"{verb} 1")


def dearer(shown):
    (cheap, each), verb = terms(shown), at_action(shown)
    return price_with_cash(shown, f"{verb} {cheap + 1}") - cheap * each


def printed(shown):
    """A lone number on a row or a track that can be clicked."""
    verb, *rest = words(shown)
    state = shown.game.state
    if verb == "build":
        return set(state.numbers.chart[rest[0]].prices)
    if verb in ("sell", "process") and "\n" in shown.text and not shown.text.startswith(rest[1] + "\n"):
        return shown.after.rules.prices(shown.after.state)[rest[0]]
    if verb == "privilege":
        return state.gallery[rest[0]]
    return None


def earnings(shown, good):
    state = shown.game.state
    row = state.market[good] - 1
    return shown.game.edition[f"market.{good}"][row], shown.game.edition["market.factory"][row]


def fleet(shown, count, name):
    region = next(id for id, each in REGION_NAMES.items() if each == name)
    return words(shown)[2:].count(region) == int(count)


def ways(shown):
    return {
        sum(move.startswith(f"{shown.choice} ") and origin in (None, *move.args) for move in shown.game.moves())
        for origin in (None, *REGION_NAMES)
    }


def reward(shown):
    move = shown.move or next(move for move in shown.game.moves() if move.startswith(f"{shown.choice} "))
    return shown.change("cash", shown.played(move))


def idle(shown):
    """As many ships as can leave, one after the other."""
    region, game, count = shown.choice.split()[1], shown.played(), 0
    while sails := [move for move in game.moves() if move.startswith(f"sail {region} ")]:
        game.play(sails[0])
        count += 1
    return count


def toll(shown):
    return -shown.change("toll") if words(shown)[0] == "go" and shown.change("toll") else None


def sheet_sum(shown, column):
    count = shown.game.state.player.count(column)
    return count, shown.game.rules.scores(shown.game.state)[shown.seat][column] // count if count else range(100)


NAMES = "|".join(REGION_NAMES.values())
READINGS = {
    r"± ships?\b(?! to pay)": toll,
    r"^±$": lambda shown: toll(shown) if shown.move else None,
    r"explore \+(\d+)–(\d+)": lambda shown, low, high: int(low) <= reward(shown) <= int(high),
    r"explore ±": reward,
    r"…\n±": reward,
    r"there are # ways": ways,
    r"…\n# ships?": idle,
    rf"(\d+) from ({NAMES})": fleet,
    r"(?:^|found )±$": cash,
    r"^#, ": cash,
    r"# cash": cash,
    r"^(?:×\d+|\d+ (?:worker|ship)s?)\n#$": cash,
    r"^×(\d+)\n±": lambda shown, count: -price_with_cash(shown, shown.barred) if shown.barred else None,
    r"^×#": lambda shown: int(words(shown)[1]),
    r"keep #": lambda shown: shown.change(shown.game.state.action.name),
    r"Up to # at #": terms,
    r"more at #": dearer,
    r"Click # ships? to give up": lambda shown: shown.game.rules.holdings(shown.game.state, shown.seat)["toll"],
    r"^× #$": lambda shown: shown.game.state.numbers.chart[words(shown)[1]].workers,
    r"^± each$": lambda shown: shown.game.state.numbers.sheet[words(shown)[1]].gain,
    r"^#$": printed,
    r"A colony sells (\w+) for #\. A factory that processes it earns #": earnings,
    r"may cross # borders?": lambda shown: shown.game.state.numbers.range[shown.game.state.phase - 1],
    rf"^({NAMES}|Boa Esperança)\n# ships": lambda shown, name: (
        shown.game.state.numbers.fleet[next((id for id, each in REGION_NAMES.items() if each == name), "cabo")].needed
    ),
    r"^# pts$": lambda shown: shown.game.scores()[shown.seat],
    r"^(colonies|factories|explorers|shipyards|churches)\n[•\n]*# × # =": sheet_sum,
}
