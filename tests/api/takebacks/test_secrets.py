"""Twin matches that differ only in a bid that was taken back. tests/api/streams covers the streams."""

from games.engine.table import awaited_people
from games.models import Delivery
from tests.api.takebacks.tables import ask, begin, first_move
from tests.api.test_secrets import in_any_order, normalized
from tests.client import ok
from tests.service import stored, work

ROUTES = ("?legal_moves=true&reasons=true", "/events", "/export", "/export.txt", "/export.csv", "/dice")


def seen_after_an_undone_bid(new_player, which_token):
    """By reader, what they get from the request until the round is revealed."""
    Delivery.objects.all().delete()
    path, bidder, other = begin(new_player("Ada"), new_player("Bo"), game="lords-of-color")
    token = ok(bidder.get(path))["state"]["your_tokens"][which_token]
    version = ok(bidder.move(path, "bid", action=3, token=token))["match"]["version"]
    seen = {"bidder": [ask(bidder, path)], "other": [ask(other, path)], "share": []}
    readers = {"bidder": bidder, "other": other, "share": bidder.share(path)}
    while not stored(path).table.state.revealed:
        name = next(name for name in readers if readers[name].id in awaited_people(*stored(path)))
        seen[name].append(readers[name].post(f"{path}/moves?patches=true", first_move(readers[name], path)))
        work(path)
    for name, reader in readers.items():
        seen[name] += [reader.get(path + route) for route in (*ROUTES, f"?version={version}")]
    assert all(response.status_code < 300 for each in seen.values() for response in each)
    texts = {name: [response.content.decode() for response in each] for name, each in seen.items()}
    texts["webhooks"] = sorted(
        normalized(body, path) for body in Delivery.objects.values_list("body", flat=True)
    )
    assert texts["webhooks"]
    return {
        name: in_any_order({number: normalized(text, path) for number, text in enumerate(each)})
        for name, each in texts.items()
    }


def test_an_undone_bid_stays_sealed_from_others_even_after_the_round_is_revealed(new_player, clock, settings):
    # The test's transaction never commits, so no worker is woken and nothing is sent.
    settings.WEBHOOK_URL = "https://receiver.invalid/"
    low, high = seen_after_an_undone_bid(new_player, 0), seen_after_an_undone_bid(new_player, 3)

    assert [reader for reader in low if low[reader] != high[reader]] == ["bidder"]
