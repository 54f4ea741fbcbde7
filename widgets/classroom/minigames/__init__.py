"""Three lessons for a class: their scenarios, play by vote on a projector, and the debriefs.

See docs/teachers/minigames.md.

Importing this offers the scenarios to the teacher's desk. The widgets are `widgets.Vote` and its neighbours.
"""

from widgets.classroom.minigames.scenarios import MINIGAMES

__all__ = ["MINIGAMES"]
