"""Profiles, leaderboards and the rating changes of a match."""

import random
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE
from tests.system.processes import wait_for

pytestmark = pytest.mark.tools

# Whether the labels and dots are inside the chart, and no label covers another.
IS_LEGIBLE = """figure => {
    const boxes = (tags) => [...figure.querySelectorAll(tags)].map((node) => node.getBoundingClientRect());
    const [frame] = boxes(".plot");
    const isInside = (a) =>
        a.left >= frame.left && a.right <= frame.right && a.top >= frame.top && a.bottom <= frame.bottom;
    const overlap = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const labels = boxes("text");
    return boxes("text, circle").every(isInside) && !labels.some((a) => labels.some((b) => overlap(a, b)));
}"""


def let_both_move(id, *players):
    moved, rng = set(), random.Random(0)
    while len(moved) < len(players):
        moved |= {player.id for player in players if player.move(id, rng)}


def resign(id, leaver):
    """Returns the match's results, once its ratings are known."""
    leaver.post(f"/matches/{id}/resign")
    wait_for(lambda: leaver.get(f"/matches/{id}/results")["rated"] != "pending", "the ratings")
    return leaver.get(f"/matches/{id}/results")["results"]


def rated_match(host, guest, **fields):
    id = host.begin("rainboard", seed=None, guests=[guest], rated=True, **fields)["id"]
    let_both_move(id, host, guest)
    return id


def shown(result):
    before, after = round(result["rating"]["before"]), round(result["rating"]["after"])
    return f"{after - before:+} {before} to {after}".replace("-", "\N{MINUS SIGN}")


def serve_pages(visitor, path, results):
    """Answer a list's requests with more results than a test has time to play for."""

    def answer(route):
        query = parse_qs(urlsplit(route.request.url).query)
        start, limit = int(query.get("cursor", [0])[0]), int(query["limit"][0])
        after = f"{visitor.server.url}/api/v1{path}?limit={limit}&cursor={start + limit}"
        page = results[start : start + limit]
        route.fulfill(json={"results": page, "next": after if start + limit < len(results) else None})

    visitor.page.route(f"**/api/v1{path}?*", answer)


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def test_a_match_that_ends_shows_each_change_and_leads_to_the_profiles(visit, server, ada):
    bo = server.player("<i>Bo</i>")
    id = rated_match(ada, bo)
    winner = visit(ada, device=PHONE).sit_at({"id": id})
    won, left = resign(id, bo)
    changes = winner.page.get_by_role("list", name="Rating changes")
    expect(changes.locator("li")).to_have_text([f"Ada {shown(won)}", f"<i>Bo</i> {shown(left)}"])
    assert_accessible(winner)

    changes.get_by_role("link", name="<i>Bo</i>").click()
    expect(winner.find("h1")).to_have_text("<i>Bo</i>")
    expect(winner.find(".rating strong")).to_have_text(str(round(left["rating"]["after"])))
    expect(winner.find(".totals li")).to_have_text(["1 played", "0 won", "0 drawn", "0 lost", "1 left"])
    expect(winner.find(".rating-chart circle")).to_have_count(1)
    assert winner.find(".rating-chart").evaluate(IS_LEGIBLE)
    assert winner.fits_the_screen()
    assert_accessible(winner)

    winner.find(".rating-changes a", has_text=shown(left)).click()
    expect(winner.match).to_have_attribute("data-id", id)


def test_a_match_that_ends_before_everyone_has_moved_says_why_it_does_not_count(visit, ada, bo):
    match = ada.begin("rainboard", seed=None, guests=[bo], rated=True)
    resign(match["id"], ada)
    guest = visit(bo).sit_at(match)
    expect(guest.find(".result")).to_contain_text(
        "No rating has changed, because it ended before everyone had moved."
    )
    guest.open("/account")
    link(guest, "Your profile").click()
    expect(guest.find(".profile")).to_contain_text("No rated match yet.")
    expect(guest.find(".profile")).to_contain_text("five different opponents")
    expect(guest.find(".rating-chart")).to_have_count(0)


def test_a_stranger_sees_only_the_public_matches_of_a_profile_and_is_told_so(visit, ada, bo):
    resign(rated_match(ada, bo), bo)
    resign(public := rated_match(ada, bo, visibility="public"), ada)
    stranger = visit().open(f"/player/{ada.id}")
    expect(stranger.find(".rating-changes a")).to_have_attribute("href", f"#/match/{public}")
    expect(stranger.find(".profile")).to_contain_text("That leaves out 1 rated match.")
    expect(stranger.find(".profile button")).to_have_count(0)

    ada.request("DELETE", "/players/me")
    stranger.allow_failed_request("404")
    stranger.page.reload()
    expect(stranger.find("h1")).to_have_text("There is no such player")


def test_a_profile_draws_and_lists_thousands_of_changes_on_a_phone(visit, ada, bo):
    resign(rated_match(ada, bo), bo)
    start = datetime(2026, 1, 1, 12, tzinfo=UTC)
    changes = [
        {
            "match": str(UUID(int=n)),
            "finished_at": (start + timedelta(hours=6 * n)).isoformat(),
            "result": "won",
        }
        | {"before": 500 + n, "after": 501 + n, "uncertainty": 40}
        for n in reversed(range(2000))
    ]
    owner = visit(ada, device=PHONE | {"timezone_id": "UTC"})
    serve_pages(owner, f"/players/{ada.id}/rating-changes", changes)
    owner.open(f"/player/{ada.id}")
    expect(owner.find("figcaption")).to_contain_text("From 1500 to 2500 in 1000 matches")
    owner.press(owner.button("Draw earlier matches too"))
    expect(owner.find("figcaption")).to_contain_text(
        "From 500 to 2500 in 2000 matches between Jan 1, 2026 and May 16"
    )
    expect(owner.find(".rating-chart .moment")).to_have_text(["Jan 2026", "Sep 2026", "May 2027"])
    line = owner.find("polyline").evaluate("line => [...line.points].map(({ x, y }) => [x, -y])")
    assert len(line) == 2001
    assert all(list(axis) == sorted(axis) and axis[0] < axis[-1] for axis in zip(*line, strict=True))
    assert owner.find(".rating-chart").evaluate(IS_LEGIBLE)

    owner.press(owner.button("List earlier matches"))
    expect(owner.find(".rating-changes a")).to_have_count(25)
    expect(owner.find(".rating-changes a:focus")).to_contain_text("+1 2494 to 2495")


def test_a_player_is_listed_after_meeting_five_opponents_through_the_queue(visit, server, ada):
    def meet(opponent, wins):
        for player in (ada, opponent):
            player.post(
                "/queue",
                {"game": "rainboard", "seats": 2, "rated": True},
                headers={"Idempotency-Key": opponent.id},
            )
        id = wait_for(lambda: opponent.get("/queue")["match"], "a match")
        let_both_move(id, ada, opponent)
        resign(id, opponent if wins else ada)

    # Winning and losing in turn keeps Ada near a newcomer's rating, so the queue seats her without a wait.
    for number in range(4):
        meet(server.player(f"Opponent {number}"), wins=number % 2)
    owner = visit(ada, device=PHONE).open(f"/player/{ada.id}")
    expect(owner.find(".profile")).to_contain_text("meet 1 more opponent in rated quick matches")
    meet(server.player("The fifth"), wins=True)
    link(owner, "Leaderboard").click()
    rating = round(ada.get(f"/players/{ada.id}")["ratings"]["rainboard"]["rating"])
    expect(owner.find(".leaders .own")).to_contain_text(f"Ada you{rating} give or take")
    assert_accessible(owner)
    owner.find(".leaders .own a").click()
    expect(owner.find(".profile")).to_contain_text("You are on the leaderboard.")


def test_a_leaderboard_says_how_to_get_onto_it_and_grows_by_pages(visit):
    stranger = visit(device=PHONE).open("/leaderboard/lords-of-color")
    expect(stranger.find("main")).to_contain_text("Nobody is on it yet.")
    expect(link(stranger, "Find a quick match")).to_have_attribute("href", "#/quick/lords-of-color")

    leaders = [
        {"rank": n, "player": {"id": str(UUID(int=n)), "name": f"{'W' * 38}{n}", "is_bot": n == 2}}
        | {"rating": 2000 - n, "uncertainty": 100, "matches": 1234}
        for n in range(1, 31)
    ]
    serve_pages(stranger, "/games/rainboard/leaderboard", leaders)
    link(stranger, "Rainboard leaderboard").click()
    stranger.press(stranger.button("More players"))
    expect(stranger.find(".ranking")).to_have_text([str(n) for n in range(1, 31)])
    expect(stranger.find(".leaders a:focus")).to_contain_text("W26")
    expect(stranger.find("tr:has(.bot-mark) .ranking")).to_have_text("2")
    expect(stranger.button("More players")).to_have_count(0)
    stranger.find("tr:has(a:focus)").evaluate("row => row.scrollIntoView({ block: 'center' })")
    stranger.has_in_view(stranger.find("tr:has(a:focus) .ranking"))
    assert stranger.fits_the_screen()


def test_a_guest_learns_the_terms_of_a_match_before_joining(visit, ada, bo):
    guest = visit(bo, device=PHONE)
    for field, term in [("rated", "This match is rated."), ("takebacks", "Takebacks are allowed.")]:
        match = ada.post("/matches", {"game": "rainboard", field: True})
        guest.open(f"/join/{match['code']}")
        expect(guest.find(".covered .term strong")).to_have_text(term)
        guest.press(guest.button("Take a seat"))
        expect(guest.find(".lobby .term strong")).to_have_text(term)
