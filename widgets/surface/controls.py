"""Buttons and form fields. `do` is the name of the action that a control asks its surface for."""

from collections.abc import Mapping

from widgets.markup import Content, Markup, tag

FULL_SCREEN_SYMBOL = "M2 2h5v1.6H3.6V7H2zM14 2v5h-1.6V3.6H9V2zM2 14V9h1.6v3.4H7V14zM14 14H9v-1.6h3.4V9H14z"


def button(
    label: Content,
    do: str,
    value: str | int | None = None,
    css: str = "",
    tip: str | None = None,
    off: bool = False,
    *,
    repeats: bool = False,
) -> Markup:
    """A double click acts once, unless the button `repeats`. One that is `off` can't be clicked."""
    return tag(
        "button",
        css,
        label,
        type="button",
        data_do=do,
        data_value=value,
        title=tip,
        aria_label=tip,
        disabled=off,
        data_repeats=repeats,
    )


def submit(label: str) -> Markup:
    return tag("button", "main", label, type="submit")


def form(do: str, *content: Content, css: str = "", edited: str | None = None) -> Markup:
    """Submitting it sends its named fields to the action `do`, and changing one sends them to `edited`."""
    return tag("form", css, *content, data_submit=do, data_edited=edited, autocomplete="off")


def select(name: str, options: Mapping[str, str], chosen: str, label: str, do: str | None = None) -> Markup:
    listed = [tag.option(words, value=value, selected=value == chosen) for value, words in options.items()]
    return tag.select(listed, name=name, aria_label=label, data_change=do)


def glyph(path: str) -> Markup:
    """A small symbol in the colour of the text around it."""
    return tag("svg", "tl-glyph", tag.path(d=path), viewBox="0 0 16 16", aria_hidden="true")


def present_button() -> Markup:
    return button(glyph(FULL_SCREEN_SYMBOL), "present", css="tl-present", tip="Fill the screen, or leave it")
