from typing import NamedTuple


class Caller(NamedTuple):
    """The authenticated player, which is DRF's `request.user`."""

    # The id of the token, not its secret.
    token: str
    player: str
    name: str
    is_staff: bool
    is_bot: bool = False

    @property
    def is_authenticated(self) -> bool:
        return True
