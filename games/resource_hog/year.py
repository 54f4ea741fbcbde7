"""The order of the year (`year.order`): running the events until a player has something to decide."""

from games.core.chance import Chance
from games.resource_hog import feeding, growth, market, scoring, starving, work
from games.resource_hog.event_recorder import NO_EVENT, end_event
from games.resource_hog.pieces import StepName
from games.resource_hog.state import Action, State
from games.wording import Ledger


def turn(state: State) -> int:
    """A turn is one token or one player's food step. Event 15 belongs to the year's last turn."""
    tokens = len(state.numbers.tokens)
    players = len(state.players)
    if state.step == "food":
        within = tokens + 1 + (state.seat - state.first) % players
    elif state.step in ("lose", "refuge", "over"):
        within = tokens + players
    else:
        within = tokens - len(state.bag)
    return (state.year - 1) * (tokens + players) + within


def begin(state: State, chance: Chance, ledger: Ledger) -> None:
    told = "Year {year} of {years} begins. {first:who} is its first player."
    ledger.add("year.order", told, year=state.year, years=state.numbers.years, first=state.first)
    growth.wild(state, ledger)
    state.bag = state.numbers.tokens
    end_event(state, ledger, 1)
    _draw_token(state, chance, ledger)


def _hand_over(state: State, step: StepName, seat: int) -> None:
    state.step = step
    state.seat = seat
    state.action = Action(seat, state.numbers.homes[seat])


def _draw_token(state: State, chance: Chance, ledger: Ledger) -> None:
    labels = [state.numbers.token_labels[token] for token in state.bag]
    place = labels.index(chance.draw("token", labels))
    token = state.bag[place]
    state.bag = state.bag[:place] + state.bag[place + 1 :]
    _hand_over(state, token.action, token.seat)
    told = "{seat:who}'s {action} token comes up, with {left} still to come."
    ledger.add("actions.tokens", told, seat=token.seat, action=token.action, left=len(state.bag) or "none")
    end_event(state, ledger, 2)


def end_action(state: State, chance: Chance, ledger: Ledger) -> None:
    end_event(state, ledger, NO_EVENT)
    if state.bag:
        _draw_token(state, chance, ledger)
    else:
        _hand_over(state, "food", state.first)
        work.run(state, ledger)


def end_food_step(state: State, chance: Chance, ledger: Ledger) -> None:
    feeding.finish(state, state.seat, ledger)
    end_event(state, ledger, 14)
    following = (state.seat + 1) % len(state.players)
    _hand_over(state, "food", following)
    if following == state.first:
        winter(state, chance, ledger)


def winter(state: State, chance: Chance, ledger: Ledger) -> None:
    """Events 15 to 19, from wherever event 15 has got to."""
    waiting = starving.go_on(state, chance, ledger)
    _hand_over(state, state.step if waiting else "food", state.seat)
    end_event(state, ledger, 15)
    if waiting:
        return
    for number in growth.EVENTS:
        growth.late_event(state, number, ledger)
        end_event(state, ledger, number)
    market.adjust(state, ledger)
    end_event(state, ledger, 19)
    if state.year < state.numbers.years:
        state.year += 1
        begin(state, chance, ledger)
    else:
        _hand_over(state, "over", 0)
        scoring.announce(state, ledger)
