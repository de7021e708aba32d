"""`python -m tests.frozen` freezes the missing sample logs of every rules version of the built-in games."""

from tests.frozen.freeze_logs import freeze_missing, standard_samples
from tests.frozen.rare_matches import RARE
from tests.frozen.samples import FOLDER, RARE_FOLDER, built_in_games

freeze_missing(standard_samples(built_in_games()), FOLDER)
freeze_missing(RARE, RARE_FOLDER)
