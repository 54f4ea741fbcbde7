"""A surface that can show another under itself. What a click displays would otherwise go to Jupyter's log."""

import traitlets

from widgets.surface.surface import Surface


class Container(Surface):
    """It closes its guests when it is closed."""

    guest = traitlets.Dict().tag(sync=True)
    shown_guest: Surface | None = None
    _guests: tuple[Surface, ...] = ()

    def close(self) -> None:
        for guest in self._guests:
            guest.close()
        super().close()

    def show_guest(self, guest: Surface) -> None:
        """In place of any other, which stays open. The page scrolls to it, also if it is shown already."""
        if guest not in self._guests:
            self._guests += (guest,)
        self.shown_guest = guest
        self.guest = {"id": guest.model_id, "invitation": self.guest.get("invitation", 0) + 1}
