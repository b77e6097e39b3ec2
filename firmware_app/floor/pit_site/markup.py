"""Writing HTML. Text is escaped unless it is `Html`, which only `tag` and `join` make."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Literal, NamedTuple
from urllib.parse import urlencode

_WITHOUT_END = ("input", "link", "meta")


class Html(str):
    pass


Content = str | int | None


class Page(NamedTuple):
    title: str
    body: Html
    is_live: bool = False  # the browser keeps it up to date
    status: int = 200


class Column(NamedTuple):
    title: str
    kind: Literal["short", "number", "long"] = "short"  # on a phone, a long one has a line to itself


def join(*parts: Content) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts if part is not None))


def tag(element: str, *children: Content, **attributes: Content) -> Html:
    """Write `class_` for class, and `aria_label` for aria-label. An attribute that is None is left out."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    end = "" if element in _WITHOUT_END else f"</{element}>"
    return Html(f"<{element}{written}>{join(*children)}{end}")


def link(words: Content, path: str, **query: object) -> Html:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return tag("a", words, href=f"{path}?{given}" if given else path)


def note(*words: Content) -> Html:
    return tag("p", *words, class_="note")


def section(title: str, *children: Content) -> Html:
    return tag("section", tag("h2", title), *children, aria_label=title, id=_anchor(title))


def jumps(*titles: str) -> Html:
    """Links to sections of this page."""
    return tag("p", *(tag("a", title, href=f"#{_anchor(title)}") for title in titles), class_="steps jumps")


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def figures(named: Mapping[str, Content]) -> Html:
    """One that is None is left out."""
    pairs = (tag("div", tag("dt", name), tag("dd", value)) for name, value in named.items() if value is not None)
    return tag("dl", *pairs, class_="figures")


def listing(columns: Sequence[Column], rows: Iterable[Sequence[Content]], if_empty: str = "") -> Html:
    """Each cell carries its column's title, since a phone shows a row as a card."""
    lines = []
    for row in rows:
        cells = zip(columns, row, strict=True)
        lines.append(tag("tr", *(tag("td", cell, class_=each.kind, data_title=each.title) for each, cell in cells)))
    if not lines:
        return note(if_empty)
    titles = tag("tr", *(tag("th", each.title, class_=each.kind, scope="col") for each in columns))
    return tag("div", tag("table", tag("thead", titles), tag("tbody", *lines)), class_="listing")


def field(label: str, name: str, **attributes: Content) -> Html:
    return tag("label", tag("span", label), tag("input", name=name, **attributes))


def hidden(name: str, value: Content) -> Html:
    return tag("input", type="hidden", name=name, value=value)


def form(action: str, button: str, *fields: Content, method: str = "get") -> Html:
    return tag("form", *fields, tag("button", button), action=action, method=method)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def message_page(status: int, title: str, *words: Content) -> Page:
    return Page(title, join(tag("h1", title), tag("p", *words, class_="message", role="alert")), status=status)


def document(page: Page, role: str | None, *, has_menu: bool = True) -> str:
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", page.title),
        tag("link", rel="icon", href="data:,"),
        tag("link", rel="stylesheet", href="/pit.css"),
        tag("script", src="/pit.js", type="module") if page.is_live else None,
    ]
    menu = tag("nav", link("Tables", "/"), link("Day", "/day"), link("Tickets", "/ticket")) if has_menu else None
    log_out = form("/logout", "Log out", tag("span", role), method="post") if role else None
    body = [
        tag("header", tag("strong", "The pit"), menu, log_out),
        tag("main", page.body),
        tag("p", id="stale", role="alert", hidden=""),
    ]
    return "<!doctype html>\n" + tag("html", tag("head", *head), tag("body", *body), lang="en")
