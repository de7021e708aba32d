"""Stories whose kinds of step are fixed, to reach what chance seldom does. Who takes a step is random."""

from dataclasses import dataclass, field

from tests.life.model import LORDS, RAINBOARD, WORLD
from tests.life.steps import opening

LOBBY = {"visibility": "public", "takebacks": False, "play": True, "turn_seconds": None}


@dataclass
class Plot:
    game: str
    kinds: list[str]
    guests: int = 1
    settings: dict = field(default_factory=dict)

    def begin(self, run):
        opening.open_lobby(run, self.game, self.guests, LOBBY | self.settings)


def taking_back(game, *before):
    kinds = ["start", *before, "ask for a takeback", "agree to a takeback"]
    return Plot(game, kinds, settings={"takebacks": True})


def after_a_match(*kinds):
    return Plot(RAINBOARD, ["start", "resign", *kinds])


ENDED_BY_THE_HOST = Plot(RAINBOARD, ["start", "end"], guests=2, settings={"play": False})
TAKEBACKS = [taking_back(game, "ask for a takeback", "decline a takeback") for game in (RAINBOARD, LORDS)]
OTHERS = [
    Plot(RAINBOARD, ["invite", "withdraw", "invite", "decline an invitation", "invite", "join as a guest"]),
    Plot(RAINBOARD, ["join by id", "hand over", "leave", "join by code", "remove"]),
    Plot(RAINBOARD, ["chat", "add a bot", "erase"]),
    Plot(RAINBOARD, ["start", "wait", "claim"]),
    Plot(RAINBOARD, ["start", "time out"], settings={"turn_seconds": opening.TURN_SECONDS}),
    ENDED_BY_THE_HOST,
    Plot(WORLD, ["start", "move", "play on"]),
    after_a_match("fork", "take a held seat"),
    after_a_match("rematch", "free a held seat", "expire"),
    after_a_match("rematch", "decline"),
]
