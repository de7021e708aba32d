"""Each step takes the run and a match, and yields what could happen next, whether it is offered or not."""

from tests.life.steps import (
    editing,
    hosting,
    inviting,
    joining,
    leaving,
    playing,
    queueing,
    replaying,
    takebacks,
    waiting,
)

STEPS = [
    joining.join_by_id,
    joining.join_by_code,
    inviting.invite,
    inviting.end,
    leaving.resign,
    leaving.remove,
    leaving.erase,
    hosting.add_bot,
    hosting.start,
    hosting.hand_over,
    editing.edit,
    playing.move,
    playing.play_on,
    playing.chat,
    takebacks.takeback,
    queueing.queue,
    waiting.claim,
    waiting.wait,
    replaying.rematch,
    replaying.fork,
]
