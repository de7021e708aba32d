"""Each check takes the run and a match that every player has just read, and raises Broken."""

from tests.life.checks import endings, guests, invitations, offers, queue, removal, shares, sides, takebacks

CHECKS = [
    sides.check,
    invitations.check,
    guests.check,
    offers.check,
    queue.check,
    removal.check,
    endings.check,
    shares.check,
    takebacks.check,
]
