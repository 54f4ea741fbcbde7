"""Three lessons for a class: their scenarios, play by vote on a projector, and the debriefs. See docs/lessons.md."""

from widgets.classroom.lessons.scenarios import LESSONS

__all__ = ["LESSONS"]
