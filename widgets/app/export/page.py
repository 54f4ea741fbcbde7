"""The page around a handout. Its policy lets the browser fetch nothing, whatever a notebook's outputs ask for."""

from widgets.markup import Content, Markup, asset, tag
from widgets.reference.rule_markup import UNOFFICIAL
from widgets.surface import Surface

POLICY = (
    "default-src 'none'; img-src data: blob:; media-src data:; font-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'"
)


def page(
    title: str, body: Content, credits: list[str], scripts: Content = None, css: str = "", annex: Content = None
) -> str:
    """An annex, such as an answer key, follows the credits, which belong with what is handed out."""
    head = [
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup(f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><link rel="icon" href="data:,">'),
        tag.title(title),
        tag.style(Markup("\n".join([str(Surface._css), asset("app/export/page.css"), css]))),
    ]
    footer = tag("footer", "aside", " ".join([*dict.fromkeys(filter(None, credits)), UNOFFICIAL]))
    whole = tag.html(tag.head(head), tag.body(tag.main(body, footer, annex), scripts), lang="en")
    return f"<!doctype html>\n{whole}\n"
