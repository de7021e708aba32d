"""Resigning, removal, hosting without a seat, claims and clocks, from both sides."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools

# The character of an element's text that is drawn furthest to the right.
RIGHTMOST = """({ firstChild: text }) => {
    const right = (offset) => {
        const range = new Range();
        range.setStart(text, offset);
        range.setEnd(text, offset + 1);
        return range.getBoundingClientRect().right;
    };
    return text.data[[...Array(text.length).keys()].sort((a, b) => right(a) - right(b)).at(-1)];
}"""


@pytest.fixture(scope="module")
def impatient_server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("impatient"), TABLETOP_IDLE_SECONDS="1") as site:
        yield site.serve()


def test_each_game_says_what_resigning_does_to_the_others(visit, ada, bo, cy):
    guest = visit(bo, device=PHONE)
    for game, guests, label, consequence in [
        ("rainboard", [bo], "Resign", "The match ends, and Ada wins."),
        ("rainboard", [bo, cy], "Resign", "Your pawns leave the board"),
        (
            "lords-of-color",
            [bo, cy],
            "Resign",
            "A bot takes over the seat and plays on against the others. It can win.",
        ),
        ("rainbow-world", [bo, cy], "Leave", "Your candy returns to the bowl. Your cards stay in the world."),
        ("rainbow-world", [bo], "Leave", "Too few people are left, so the match ends for everyone."),
    ]:
        guest.sit_at(ada.begin(game, seed="resign", guests=guests)).tab("Seats")
        expect(guest.ask(label)).to_contain_text(consequence)
        guest.button("Cancel").click()
    guest.sit_at(ada.begin("rainboard", rules=1, seed="resign", guests=[bo, cy])).tab("Seats")
    expect(guest.ask("Resign")).to_contain_text("A bot takes over the seat")


def test_a_host_who_leaves_a_world_passes_it_on_and_takes_the_seat_again(visit, ada, bo, cy):
    match = ada.begin("rainbow-world", seed="return", guests=[bo, cy])
    host, guest = visit(ada).sit_at(match), visit(bo).sit_at(match)
    host.tab("Seats")
    expect(host.ask("Leave")).to_contain_text("Bo becomes the host.")
    host.agree()
    expect(guest.tab("Seats").locator(".seats li").first).to_contain_text("absent")
    host.button("Take your seat again").click()
    expect(host.field("Your card")).to_be_visible()
    expect(guest.find(".seats li").first).not_to_contain_text("absent")


def test_someone_removed_from_a_public_world_is_told_and_can_only_watch(visit, ada, bo, cy):
    match = ada.begin("rainbow-world", seed=None, guests=[bo, cy], visibility="public")
    host, guest = visit(ada).sit_at(match), visit(bo).sit_at(match)
    expect(guest.tab("Seats").get_by_role("button", name="Remove")).to_have_count(0)
    host.tab("Seats")
    expect(host.ask("Remove Bo")).to_contain_text("Their cards stay in the world.")
    host.agree()
    expect(guest.find(".joining")).to_contain_text("You have been removed.")
    expect(guest.find(".joining button")).to_have_count(0)
    expect(guest.find(".tabs, .dock").get_by_role("button", name="Talk")).to_have_count(0)


def test_a_host_without_a_seat_talks_removes_a_no_show_and_ends_the_match(visit, server, ada, bo, cy):
    match = ada.begin("rainboard", seed="referee", guests=[bo, cy, server.player("Di")], play=False)
    host, guest = visit(ada).sit_at(match), visit(bo).sit_at(match)
    host.tab("Talk").get_by_role("textbox").fill("Where is Di?")
    host.press(host.button("Send"))
    expect(guest.tab("Talk").locator("li p")).to_have_text("Where is Di?")

    host.tab("Seats")
    expect(host.ask("Remove Di")).to_contain_text("Their pawns leave the board")
    host.agree()
    expect(guest.tab("Seats").locator(".seats li", has_text="Di")).to_contain_text("removed")
    expect(host.ask("End the match")).to_contain_text("It ends now for everyone, with no winner.")
    host.agree()
    expect(guest.find(".result p")).to_have_text(bo.match(match["id"])["outcome_text"])


def test_a_host_without_a_seat_hands_over_and_goes_on_watching(visit, ada, bo, cy):
    match = ada.begin("rainboard", seed="hand over", guests=[bo, cy], play=False)
    host, guest = visit(ada).sit_at(match), visit(cy).sit_at(match)
    host.tab("Seats")
    expect(host.ask("Hand over")).to_contain_text("You stay to watch and talk.")
    host.field("New host").select_option(label="Cy")
    host.agree()
    expect(guest.tab("Seats").locator(".seats li", has_text="Cy")).to_contain_text("host")
    expect(host.find(".joining")).to_contain_text("You are watching")
    expect(host.tab("Talk").get_by_role("textbox")).to_be_visible()


def test_a_guest_takes_over_an_idle_lobby_and_claims_an_idle_match_without_reloading(visit, impatient_server):
    ada, bo = map(impatient_server.player, ["Ada", "Bo"])
    match = ada.post("/matches", {"game": "rainboard", "seed": "idle"})
    bo.post("/matches/join", {"code": match["code"]})
    visitors = [visit(ada).sit_at(match), visit(bo).sit_at(match)]
    expect(visitors[0].find(".claim-outlook")).to_contain_text("another player can take over as the host")
    expect(visitors[1].ask("Take over as host")).to_contain_text("Everyone keeps their seat.")
    visitors[1].agree()
    visitors[1].ask("Start the match")
    visitors[1].agree()

    [awaited] = ada.match(match["id"])["waiting_for"]
    absent, waiting = visitors[awaited], visitors[1 - awaited]
    expect(waiting.ask("Claim the match")).to_contain_text("The match ends, and you win.")
    expect(absent.find(".claim")).to_have_count(0)
    waiting.agree()
    expect(waiting.find(".result h2")).to_have_text("You won!")
    expect(absent.find(".result h2")).to_have_text("The match is over")


def test_a_clock_at_zero_is_read_again_because_downtime_may_have_moved_it(visit, ada, bo):
    match = ada.begin("rainboard", seed="downtime", guests=[bo], turn_seconds=3000)
    path, guest = f"**/matches/{match['id']}?*", visit(bo)
    overdue = bo.get(f"/matches/{match['id']}", legal_moves=True) | {"deadline": "2001-01-01T00:00:00Z"}
    # The stream gets no answer, so only a new read can bring the true deadline.
    guest.page.route("**/stream?*", lambda route: None)
    guest.page.route(path, lambda route: route.fulfill(json=overdue))
    expect(guest.sit_at(match).find(".clock")).to_have_text("0:00 left")
    guest.page.unroute(path)
    expect(guest.find(".clock")).to_have_text(re.compile(r"^[45]\d:\d\d left"))


def test_namesakes_have_distinct_labels_in_the_seats_and_the_talk(visit, server, ada):
    namesake = server.player("Ada")
    match = ada.begin("rainboard", seed="namesakes", guests=[namesake])
    for player in (ada, namesake):
        player.post(f"/matches/{match['id']}/messages", {"text": "It is me."})
    labels = [seat["label"] for seat in match["seats"]]
    assert len(set(labels)) == 2
    guest = visit(namesake).sit_at(match)
    expect(guest.tab("Seats").locator(".seats bdi")).to_have_text(labels)
    # The newest message is first in the page.
    expect(guest.tab("Talk").locator("small bdi")).to_have_text(labels[::-1])


def test_direction_controls_in_a_name_leave_the_sentence_around_it_in_order(visit, server, ada):
    match = ada.post("/matches", {"game": "rainboard"})
    server.player("Bo\u2069\u202eb").post("/matches/join", {"code": match["code"]})
    host = visit(ada).sit_at(match)
    host.find(".seat-controls").get_by_role("button", name="Remove").click()
    assert host.find("dialog h2").evaluate(RIGHTMOST) == "?"
