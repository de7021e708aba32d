"""Lords of Color, by Jorge Zhang: secret bidding and color mixing for one to three."""

from games.catalog.lords_of_color.bots import BOTS
from games.catalog.lords_of_color.components import COMPONENTS
from games.catalog.lords_of_color.game import LordsOfColor

LORDS_OF_COLOR = LordsOfColor(COMPONENTS, BOTS)
GAMES = (LORDS_OF_COLOR,)
