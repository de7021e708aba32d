from games.catalog.lords_of_color.moves import Activate, Combine, Swap, UseAbility
from tests.games.catalog.lords_of_color.table import ORCHID, Table


def test_a_disk_blocks_an_activation():
    table = Table().block("celeste").stock(cyan=6).take(3)
    assert table.refusal(Activate(color="celeste")) == "blocked"


def test_a_disk_blocks_the_seat_that_moved_it():
    table = Table().block("orchid", "celeste").stock(cyan=6).take(3)
    table.take(2, seat=ORCHID).take(3, seat=ORCHID)
    assert table.refusal(Activate(color="orchid")) == "blocked"


def test_a_disk_blocks_the_result_of_a_combination():
    table = Table().own("celeste", "orchid", "canary").block("periwinkle", "celeste").take(4)
    assert table.refusal(Combine(colors=("celeste", "orchid"))) == "blocked"


def test_a_blocked_color_can_be_an_ingredient():
    table = Table().own("celeste", "orchid", "canary").block("periwinkle", "celeste").take(4)
    table.play(Combine(colors=("celeste", "canary")))
    assert table.active == ["orchid", "spring-green"]


def test_a_disk_blocks_an_ability():
    table = Table().own("celeste", "orchid").block("celeste").take(5)
    assert table.refusal(UseAbility(color="celeste")) == "blocked"


def test_a_disk_blocks_a_free_activation():
    table = Table().own("coral", "canary").block("orchid").stock(cyan=3).take(4)
    table.play(Combine(colors=("coral", "canary")))
    assert table.is_asked("activate", by="coral")
    assert table.refusal(Activate(color="orchid")) == "blocked"


def test_a_blocked_color_cannot_be_swapped_in():
    table = Table().own("magenta", "celeste", "orchid").block("celeste")
    table.use("magenta")
    assert table.refusal(Swap(deactivate="orchid", activate="celeste")) == "blocked"


def test_a_blocked_color_can_be_swapped_out():
    table = Table().own("magenta", "celeste", "orchid").block("celeste")
    table.use("magenta")
    table.play(Swap(deactivate="celeste", activate="orchid"))
    assert table.active == ["magenta", "orchid", "orchid"]


def test_a_blocked_color_keeps_its_continuous_effect():
    table = Table().own("celeste").block("celeste").stock(cyan=6).take(3)
    assert table.costs()["cyan"] == (5, 0, 0)


def test_a_blocked_ingredient_still_has_its_if_combined_effect():
    table = Table().own("coral", "canary").block("coral").stock(cyan=3).take(4)
    table.play(Combine(colors=("coral", "canary")))
    assert table.is_asked("activate", by="coral")
