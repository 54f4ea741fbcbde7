"""The three minigames for a class: their scenarios, their briefings, and play by vote on a projector.

See docs/teachers/minigames.md.

Importing this offers the scenarios to the teacher's desk. The widgets are `widgets.Vote` and `widgets.Briefing`."""

from widgets.classroom.minigames.scenarios import MINIGAMES

__all__ = ["MINIGAMES"]
