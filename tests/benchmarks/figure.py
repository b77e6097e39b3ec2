"""A row of the results."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    ours: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None

    @property
    def markdown(self):
        verdict = {True: "met", False: "**not met**", None: ""}[self.met]
        return f"| {' | '.join([*self[:-1], verdict])} |"


HEADING = "| Figure | croupier | Baseline in the same run | Target | Result |\n|---|---|---|---|---|"


def beside(name, form, ours, whose, theirs, most=None):
    """Ours, with a target of at most so many times a baseline's."""
    shown, baseline = form.format(ours), f"{whose}: {form.format(theirs)}"
    if most is None:
        return Figure(name, shown, baseline)
    return Figure(name, f"{shown} ({ours / theirs:.2f}x)", baseline, f"at most {most}x", ours <= most * theirs)
