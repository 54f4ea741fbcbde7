"""Reading what a widget shows, without a browser."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, *markup):
        super().__init__()
        self.elements, self._words = [], []
        self.feed("".join(markup))

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self._words.append(data)

    @property
    def text(self):
        return "".join(self._words)

    def values(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]


def panes(widget):
    return {name: getattr(widget, name) for name in widget.trait_names() if name.startswith("pane_")}


def whole(widget):
    return Page(*panes(widget).values())


def text(markup):
    return Page(markup).text
