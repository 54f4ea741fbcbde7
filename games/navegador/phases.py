"""The three phases."""

from games.navegador.sailing import sailing_range
from games.navegador.state import State
from games.wording import Ledger


def advance(state: State, ledger: Ledger, discovery: str) -> None:
    """Called once the sailing action that made the discovery is over."""
    phase = state.numbers.opens_phase.get(discovery, 0)
    if phase <= state.phase:
        return
    state.phase = phase
    on_offer = state.numbers.gallery[phase - 1]
    state.gallery = {column: max(left, on_offer) for column, left in state.gallery.items()}
    ledger.add(
        "phase.advance",
        "Phase {phase:roman} begins: ships cross {range:#border}, and an extra worker costs {worker}, a ship {ship}.",
        phase=phase,
        range=sailing_range(state),
        worker=state.numbers.workers.extra_price * phase,
        ship=state.numbers.ships.extra_price * phase,
    )
    ledger.add("phase.gallery", "The gallery is filled up to {count:#privilege} in each column.", count=on_offer)
