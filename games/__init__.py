"""Board game rules in plain Python. Start with `games.new("navegador", players=3)`; see docs/analysts/api.md."""

from games import minigames, navegador, resource_hog, sea_battle, ships
from games.core import registry as _shelf
from games.core.chance import Chance
from games.core.edition import Edition
from games.core.game import Game
from games.core.judge import Judge
from games.core.move import Move
from games.core.new_game import new
from games.core.preview import Preview
from games.core.record import Branch, Entry, Refusal, Step
from games.core.registry import names, register
from games.core.rulebook import Rule, Rulebook
from games.core.rulebook import variant_rule as _variant_rule
from games.core.rules import Rules
from games.core.unused_numbers import Usage
from games.core.variant import Played, Variant
from games.errors import GameError, IllegalMove, StaleMove, UnreadableMove
from games.formats.saves import ReplayWarning, load
from games.formats.transcripts import from_transcript, to_transcript
from games.teaching.course import exercise, exercises, practice, prediction, predictions, tour
from games.teaching.exercise import Exercise, Verdict
from games.teaching.prediction import Prediction
from games.testing import check_contract
from games.wording import Ledger, Note

__all__ = [
    "Branch",
    "Chance",
    "Edition",
    "Entry",
    "Exercise",
    "Game",
    "GameError",
    "IllegalMove",
    "Judge",
    "Ledger",
    "Move",
    "Note",
    "Played",
    "Prediction",
    "Preview",
    "Refusal",
    "ReplayWarning",
    "Rule",
    "Rulebook",
    "Rules",
    "StaleMove",
    "Step",
    "UnreadableMove",
    "Usage",
    "Variant",
    "Verdict",
    "check_contract",
    "edition",
    "exercise",
    "exercises",
    "from_transcript",
    "load",
    "names",
    "new",
    "practice",
    "prediction",
    "predictions",
    "register",
    "rulebook",
    "to_transcript",
    "tour",
    "variants",
]


def edition(name: str) -> Edition:
    """A game's numbers, by their house-rule keys, each with its origin."""
    return _shelf.spec(name).edition


def rulebook(name: str) -> Rulebook:
    """A game's rules in words, by id."""
    spec = _shelf.spec(name)
    return spec.rulebook(spec.rules_for(spec.edition, spec.rules.seats[0]))


def variants(name: str) -> dict[str, Rule]:
    """The variants that come with a game, by the names that `new` takes."""
    return {rule.id.partition(".")[2]: rule for rule in map(_variant_rule, _shelf.spec(name).variants)}


register(
    "navegador",
    navegador.Navegador,
    credit="Navegador was designed by Mac Gerdts and published by PD-Verlag in 2010.",
    edition=navegador.FOLDER / "edition.toml",
    rulebook=navegador.FOLDER / "rulebook.toml",
    board="widgets.boards.navegador:NavegadorBoard",
    judge=navegador.NavegadorJudge,
    course=navegador.FOLDER / "course",
    drills=navegador.DRILLS,
    variants=navegador.VARIANTS,
    usage=navegador.NavegadorUsage,
    play_notebook="start-here.ipynb",
)
register(
    "ships",
    ships.Ships,
    credit="Ships was designed by Martin Wallace and published by Treefrog Games in 2015.",
    edition=ships.FOLDER / "edition.toml",
    rulebook=ships.FOLDER / "rulebook.toml",
    board="widgets.boards.ships:ShipsBoard",
    judge=ships.ShipsJudge,
    course=ships.FOLDER / "course",
    drills=ships.DRILLS,
    usage=ships.ShipsUsage,
)
register(
    "sea_battle",
    sea_battle.SeaBattle,
    credit="Sea Battle is a traditional pencil game, and its inventor is unknown.",
    edition=sea_battle.FOLDER / "edition.toml",
    rulebook=sea_battle.FOLDER / "rulebook.toml",
    board="widgets.boards.sea_battle:SeaBattleBoard",
    judge=sea_battle.SeaBattleJudge,
    course=sea_battle.FOLDER / "course",
    usage=sea_battle.SeaBattleUsage,
)
register(
    "resource_hog",
    resource_hog.ResourceHog,
    credit="Resource Hog is a hobby design. Its events and actions are its author's; the island and goal are ours.",
    edition=resource_hog.FOLDER / "edition.toml",
    rulebook=resource_hog.FOLDER / "rulebook.toml",
    board="widgets.boards.resource_hog:ResourceHogBoard",
    course=resource_hog.FOLDER / "course",
    drills=resource_hog.DRILLS,
    judge=resource_hog.ResourceHogJudge,
    variants=resource_hog.VARIANTS,
    usage=resource_hog.ResourceHogUsage,
)
minigames.register()
