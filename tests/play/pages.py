"""A response as a browser without JavaScript reads it."""

from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

VOID = {"br", "hr", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attrs: dict
    children: list = field(default_factory=list)

    def all(self, *tags, **attrs):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if (not tags or child.tag in tags) and attrs.items() <= child.attrs.items():
                    found.append(child)
                found += child.all(*tags, **attrs)
        return found

    @property
    def text(self):
        pieces = (each if isinstance(each, str) else each.text for each in self.children)
        return "" if self.tag == "script" else " ".join(" ".join(pieces).split())


class _Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = [Element("", {})]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def values_of(form):
    """What the form would send as it stands."""
    values = {}
    for control in form.all("input", "select", "textarea"):
        name, kind = control.attrs.get("name"), control.attrs.get("type")
        if control.tag == "select":
            options = control.all("option", selected="") or control.all("option")
            values[name] = options[0].attrs["value"]
        elif control.tag == "textarea" and name:
            values[name] = "".join(control.children).removeprefix("\n")
        elif kind == "checkbox" and "checked" in control.attrs:
            values.setdefault(name, []).append(control.attrs.get("value", "on"))
        elif name and (kind not in ("radio", "checkbox", "file") or "checked" in control.attrs):
            values[name] = control.attrs.get("value", "")
    return values


class Page:
    def __init__(self, phone, response):
        self.phone, self.response = phone, response
        self.status, self.path = response.status_code, response.wsgi_request.path

    @cached_property
    def root(self):
        return _Parser(self.response.text).open[0]

    @property
    def text(self):
        return self.root.text

    @property
    def values(self):
        return {name: value for form in self.root.all("form") for name, value in values_of(form).items()}

    def error_beside(self, name):
        return " ".join(each.text for each in self.root.all(id=f"id_{name}_error"))

    def link(self, words):
        return next(each.attrs["href"] for each in self.root.all("a") if words in each.text)

    def follow(self, words):
        link = self.link(words).partition("#")[0]
        return self.phone.get(link if link.startswith("/") else self.path + link)

    def filled(self, words, **typed):
        """The address and data that pressing this button sends. Only what the form offers can be typed."""
        forms = self.root.all("form")
        buttons = [
            (form, each) for form in forms for each in form.all("button") if each.text.startswith(words)
        ]
        assert buttons, f"No {words!r} button in: {self.text}"
        form, button = buttons[0]
        for name, value in typed.items():
            controls = form.all(name=name)
            assert controls, f"The form has no field {name}."
            if controls[0].tag == "select":
                assert controls[0].all("option", value=str(value)), f"{name} does not offer {value}."
        pressed = {button.attrs["name"]: button.attrs.get("value", "")} if "name" in button.attrs else {}
        action = button.attrs.get("formaction") or form.attrs.get("action") or self.path
        return action, {**values_of(form), **typed, **pressed}

    def press(self, words, **typed):
        return self.phone.post(*self.filled(words, **typed))
