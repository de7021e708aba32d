import pytest
from msgspec.structs import replace

from games import catalog
from games.engine.secrecy import has_free_text
from games.engine.verifier import verify
from tests.frozen.samples import names, sample
from tests.games.engine.forgery import edited, exported, fault, first, rechained, statuses


def reason(log):
    return verify(log, catalog.find).fault.detail


@pytest.mark.parametrize("name", names("finished") + names("fork"))
def test_the_export_of_a_finished_match_is_proved(name):
    report = verify(exported(name), catalog.find)
    assert report.is_proved, report.checks
    assert report.table == sample(name).table


@pytest.mark.parametrize("name", names("unfinished"))
def test_a_live_match_passes_the_chain_check_and_has_the_others_pending(name):
    expected = {"chain": "passed", "seals": "pending", "rules": "pending", "ending": "pending"}
    assert statuses(exported(name)) == expected


def test_rules_that_this_build_lacks_are_skipped(world):
    future = rechained(edited(world, world[0], data={"rules": 99}))
    assert statuses(future) == {"chain": "passed", "seals": "passed", "rules": "skipped", "ending": "passed"}
    assert not verify(future, catalog.find).is_proved


def test_a_changed_field_breaks_the_chain(race):
    moved = first(race, "pawn_moved")
    assert fault(edited(race, moved, data={"rests": "z9"})) == ("chain", moved.version)


def test_a_changed_field_with_its_own_hash_recomputed_breaks_the_next_link(race):
    forged = rechained(edited(race, race[0], data={"visibility": "public"}))
    checks = verify([forged[0], *race[1:]], catalog.find).checks
    assert (checks[0].name, checks[0].status, checks[0].version) == ("chain", "failed", 2)


def test_a_dropped_event_breaks_the_chain(race):
    assert fault(race[:29] + race[30:]) == ("chain", 30)


def test_a_dropped_first_event_breaks_the_chain(race):
    assert fault(race[1:]) == ("chain", 1)


def test_a_repeated_event_breaks_the_chain(race):
    assert fault(race[:29] + race[28:]) == ("chain", 30)


def test_swapped_events_break_the_chain(race):
    assert fault([*race[:29], race[30], race[29], *race[31:]]) == ("chain", 30)


def test_a_dropped_event_is_caught_with_every_hash_recomputed(race):
    version = first(race, "rolled_to_move", turn=2).version
    assert fault(rechained(race[: version - 1] + race[version:])) == ("rules", version)


def test_a_repeated_event_is_caught_with_every_hash_recomputed(race):
    version = first(race, "rolled_to_move", turn=2).version
    assert fault(rechained(race[:version] + race[version - 1 :])) == ("rules", version + 1)


def test_swapped_events_are_caught_with_every_hash_recomputed(race):
    lost = first(race, "interference")
    one, other = lost.version - 1, lost.version
    swapped = [replace(race[other], command=lost.command), replace(lost, command=race[other].command)]
    assert fault(rechained([*race[:one], *swapped, *race[other + 1 :]]))[1] == lost.version


def test_a_changed_die_is_caught_with_every_hash_recomputed(race):
    roll = first(race, "rolled_to_move", turn=3)
    die, other = roll.data["die"], roll.data["die"] % 6 + 1
    forged = rechained(edited(race, roll, data={"die": other}))
    assert fault(forged) == ("rules", roll.version)
    assert reason(forged) == f"Its data.die is {other}, but the rules and the dice give {die}."


def test_a_changed_seed_breaks_its_seal(race):
    assert fault(edited(race, race[0], sealed={"seed": "00" * 32})) == ("seals", 1)


def test_an_illegal_move_is_caught_with_every_hash_recomputed(race):
    one, two = [entry for entry in race if entry.type == "pawn_placed"][:2]
    taken = {"square": one.data["square"]}
    forged = rechained(edited(race, two, data=taken, command={"args": taken}))
    assert fault(forged) == ("rules", two.version)
    assert reason(forged).startswith("The rules refuse its command")


def test_a_move_in_another_players_name_is_caught(race):
    move = next(entry for entry in race if entry.type == "pawn_placed" and entry.command["by"] == "player")
    forged = rechained(edited(race, move, command={"player": "someone else"}))
    assert fault(forged) == ("rules", move.version)


def test_a_timeout_before_the_deadline_is_caught(race):
    move = next(entry for entry in race if entry.type == "pawn_placed" and entry.command["by"] == "player")
    forged = rechained(edited(race, move, command={"by": "timeout", "player": None}))
    assert fault(forged) == ("rules", move.version)


def test_a_changed_winner_is_caught_with_every_hash_recomputed(race):
    end = first(race, "match_finished")
    assert fault(rechained(edited(race, end, data={"winners": [0, 1]}))) == ("rules", end.version)


def test_true_is_not_accepted_as_1(race):
    roll = first(race, "rolled_to_move", turn=1)
    assert fault(rechained(edited(race, roll, data={"turn": True}))) == ("rules", roll.version)


def test_a_changed_bid_breaks_its_seal(lords):
    bid = first(lords, "bid_placed")
    assert fault(edited(lords, bid, sealed={"token": bid.sealed["token"] + 1})) == ("seals", bid.version)


def test_a_bid_of_a_token_that_nobody_has_is_caught_with_every_hash_recomputed(lords):
    bid = first(lords, "bid_placed")
    assert fault(rechained(edited(lords, bid, sealed={"token": 99}))) == ("rules", bid.version)


def test_a_changed_text_breaks_its_seal(world):
    card = next(entry for entry in world[1:] if entry.sealed)
    assert fault(edited(world, card, sealed={"text": "Never said."})) == ("seals", card.version)


def test_a_sealed_part_needs_its_salt(world):
    assert fault(rechained(edited(world, world[0], sealed={"salt": ""}))) == ("seals", 1)


def test_a_redacted_text_fails_if_the_redaction_is_cut_off(world):
    redaction = first(world, "text_redacted")
    assert world[redaction.data["redacted_version"] - 1].sealed is None
    assert fault(world[: redaction.version - 1]) == ("seals", redaction.data["redacted_version"])


def test_a_live_match_may_not_withhold_an_unredacted_text():
    live = exported("rainbow-world-1-unfinished")
    card = next(entry for entry in live if has_free_text(sample("rainbow-world-1-unfinished").game, entry))
    assert fault(edited(live, card, sealed=None)) == ("seals", card.version)


@pytest.mark.parametrize("type", ["match_created", "bid_placed"])
def test_a_finished_match_may_not_withhold_a_secret(type, lords):
    entry = first(lords, type)
    assert fault(edited(lords, entry, sealed=None)) == ("seals", entry.version)


def test_a_redaction_does_not_excuse_a_missing_secret(world):
    again = edited(world[-2:-1], world[-2], data={"redacted_version": 1}, command={"args": {"version": 1}})
    forged = rechained([*edited(world, world[0], sealed=None)[:-1], *again])
    assert (again[0].type, fault(forged)) == ("text_redacted", ("seals", 1))


def test_a_cut_tail_is_caught_given_the_head(race):
    cut = race[: first(race, "rolled_to_move", turn=2).version]
    assert fault(cut, race[-1].hash) == ("head", len(cut) + 1)


def test_a_log_cut_after_a_command_looks_unfinished_without_a_head(race):
    cut = race[: first(race, "rolled_to_move", turn=2).version]
    assert statuses(cut) == {"chain": "passed", "seals": "passed", "rules": "passed", "ending": "pending"}


def test_a_log_cut_in_mid_command_fails_without_a_head(race):
    roll = first(race, "rolled_to_move", turn=2)
    assert fault(race[: roll.version - 1]) == ("rules", roll.version)


def test_a_fully_rewritten_log_is_caught_only_with_a_head(world):
    card = next(entry for entry in world[1:] if entry.sealed)
    forged = rechained(edited(world, card, sealed={"text": "Never said."}))
    assert fault(forged) is None
    assert fault(forged, world[-1].hash)[0] == "head"


def test_the_head_may_be_that_of_an_earlier_event_and_the_report_says_which(world):
    end = first(world, "match_finished")
    check = verify(world, catalog.find, end.hash).checks[-1]
    assert (check.name, check.status, check.version) == ("head", "passed", end.version)
    assert f"event {end.version} of {len(world)}" in check.detail


def test_a_broken_chain_is_not_reported_at_an_earlier_event(world):
    redaction = first(world, "text_redacted")
    forged = edited(world, redaction, data={"redacted_version": 2})
    assert fault(forged) == ("chain", redaction.version)


def test_the_head_check_is_skipped_if_the_chain_is_broken(world):
    forged = edited(world, world[1], seat=9)
    assert statuses(forged, world[-1].hash)["head"] == "skipped"


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("match", "another", "another match"),
        ("at", "2020-01-01T00:00:00.000000Z", "dated before"),
        ("at", "2030-01-01T00:00:00Z", "six decimals"),
        ("at", "2030-01-01T00:00:00.000000+00:00", "six decimals"),
        ("at", "2030-02-30T00:00:00.000000Z", "six decimals"),
    ],
)
def test_ids_and_times_are_checked_even_while_the_dice_are_secret(field, value, why):
    live = exported("rainboard-1-unfinished")
    move = first(live, "pawn_placed")
    forged = rechained(edited(live, move, **{field: value}))
    assert fault(forged) == ("chain", move.version)
    assert why in reason(forged)


def test_a_time_that_a_tool_has_rewritten_is_named_as_the_cause(race):
    assert "rewrite times" in reason(edited(race, race[0], at=race[0].at.replace("Z", "+00:00")))


def test_the_events_of_a_command_share_its_time():
    live = exported("rainboard-1-unfinished")
    roll = first(live, "rolled_to_move")
    assert fault(rechained(edited(live, roll, at="2030-01-01T00:00:00.000000Z"))) == ("chain", roll.version)
