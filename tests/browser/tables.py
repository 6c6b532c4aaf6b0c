"""What players do at a table on the site, in any language."""

from playwright.sync_api import expect

CHOICES = ".board [data-part=buttons] button, .hand button:enabled"
# Makes the table ask the server at once, as it does when a phone's network comes back.
LOOK_NOW = "dispatchEvent(new Event('online'))"
NEXT_CHOICE = """(choices) => {
  const table = document.getElementById("table");
  if (table.getAttribute("aria-busy") !== "false") return null;
  return table.dataset.phase === "over" ? "over" : table.querySelector(choices) ? "move" : "wait";
}"""


def hurry(page):
    page.add_init_script("localStorage.setItem('quick', true)")
    page.emulate_media(reduced_motion="reduce")
    return page


def sit_down(page, address):
    hurry(page).goto(address)
    expect_still(page)
    return page


def expect_still(page):
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")


def state_of(page):
    return page.wait_for_function(NEXT_CHOICE, arg=CHOICES, polling=50).json_value()


def make_move(page):
    """Plays a card that can take, if there is one, and otherwise presses the first button."""
    buttons = page.locator("[data-part=buttons] button")
    if not buttons.count():
        takers = page.locator(".hand .can-take")
        (takers if takers.count() else page.locator(".hand button:enabled")).first.dispatch_event("click")
    buttons.first.dispatch_event("click")


def play(pages, moves=1000):
    """Until the match is over on every page, or so many moves have been made."""
    for _look in range(3000):
        states = []
        for page in pages:
            states.append(state_of(page))
            if states[-1] == "move":
                make_move(page)
                if not (moves := moves - 1):
                    return expect_still(page)
            elif states[-1] == "wait":
                page.evaluate(LOOK_NOW)
                page.wait_for_timeout(50)
        if set(states) == {"over"}:
            return None
    raise AssertionError("The match never ended.")


def cards_in(page, part):
    return sorted(page.locator(f"[data-part={part}] [data-card]").evaluate_all("all => all.map(c => c.dataset.card)"))
