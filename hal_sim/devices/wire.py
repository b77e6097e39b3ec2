"""What all simulated devices share."""


class WireAbuseError(Exception):
    """A driver did what a real device would not put up with. It is a bug, so no driver catches it."""


def insist(condition: object, complaint: str) -> None:
    if not condition:
        raise WireAbuseError(complaint)


class Pluggable:
    plugged = True

    def unplug(self) -> None:
        self.plugged = False

    def plug(self) -> None:
        self.plugged = True
