import pytest
from pydantic import ValidationError

from games.catalog.rainbow_world.options import WorldOptions
from games.engine import log_form


@pytest.mark.parametrize("names", [{"red": "Star", "green": "sTAR"}, {"red": "GREEN"}])
def test_two_candies_cannot_share_a_name(names):
    with pytest.raises(ValidationError, match="red and green candies can't have the same name"):
        WorldOptions.model_validate({"candy_names": names})


def test_two_candies_can_swap_their_names():
    WorldOptions.model_validate({"candy_names": {"red": "green", "green": "red"}})


def test_stored_options_with_a_shared_name_still_load():
    names = log_form.load(WorldOptions, {"candy_names": {"red": "green"}}).candy_names
    assert names.of("red") == names.of("green") == "green"
