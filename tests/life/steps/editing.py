from functools import partial

from tests.life.model import Attempt, expect

CHANGES = {
    "edit": {"title": "Salt"},
    "publish": {"visibility": "public"},
    "unpublish": {"visibility": "private"},
}


def edit(run, match):
    for player in run.players:
        for action, body in CHANGES.items():
            accepted = partial(_changed, action)
            yield Attempt(
                action, player, "PATCH", match.path, body, match.offers(player, action), accepted, action
            )


def _changed(action, answer):
    is_waiting = action == "publish" and answer["publishing"] and action not in answer["actions"]
    expect(CHANGES[action].items() <= answer.items() or is_waiting, "offers", f"{action} changed nothing.")
