"""Checks a page with axe-core."""

from axe_playwright_python.sync_playwright import Axe

# Fading text has less contrast than it ends with.
FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""
# `preload` fetches the style sheets again, for rules about media that no page here has.
RUN = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations"""


def faults(page):
    """The serious and critical faults of the page as it is now, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(FINISH_ANIMATIONS)
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in page.evaluate(RUN)
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def assert_accessible(visitor):
    found = faults(visitor.page)
    assert not found, "\n".join([visitor.page.url, *found])
