"""The HTML document around a handout. Its policy lets the browser fetch nothing, whatever a notebook's outputs ask."""

from widgets.markup import Content, Markup, asset, tag
from widgets.reference.rule_markup import UNOFFICIAL
from widgets.surface.surface import STYLE_SHEET

POLICY = (
    "default-src 'none'; img-src data: blob:; media-src data:; font-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'"
)


def handout_html(
    title: str, body: Content, credits: list[str], scripts: Content = None, css: str = "", appendix: Content = None
) -> str:
    """A whole handout. An appendix, such as an answer key, comes after the credits, so it can be held back."""
    styles = [STYLE_SHEET, asset("pages/page.css", "app/export/handout.css"), css]
    head = tag.head(
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup(f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><link rel="icon" href="data:,">'),
        tag.title(title),
        tag.style(Markup("\n".join(styles))),
    )
    distinct_credits = dict.fromkeys(credit for credit in credits if credit)
    footer = tag("footer", "aside", " ".join([*distinct_credits, UNOFFICIAL]))
    document = tag.html(head, tag.body(tag.main(body, footer, appendix), scripts), lang="en")
    return f"<!doctype html>\n{document}\n"
