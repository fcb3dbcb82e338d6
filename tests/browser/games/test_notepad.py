from playwright.sync_api import expect


def cell(tab, place, colour):
    return tab.page.get_by_role("button", name=f"Place {place}, {colour}")


def boxes(tab, selector):
    return [control.bounding_box() for control in tab.page.locator(selector).all()]


def test_the_notepad_is_the_players_to_mark_and_is_kept_with_the_round(tab):
    tab.fix_secret("654321", difficulty="hard").guess("111111")
    controls = boxes(tab, "[data-controls] button")
    tab.route("**/notepad.*.js", lambda route: route.abort(), times=1)
    tab.button("Notepad").click()
    expect(tab.notice).to_contain_text("Could not load the notepad")
    tab.button("Notepad").click()

    cell(tab, 1, "red").click()
    tab.press("ArrowRight", "ArrowDown", "Enter", "Space")
    tab.button("Cross out green everywhere").click()
    tab.guess("222222")
    assert boxes(tab, "[data-controls] button") == controls
    sides = [min(box["width"], box["height"]) for box in controls + boxes(tab, "#notepad button")]
    assert min(sides) >= 44
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert tab.page.evaluate("notepad.scrollHeight <= notepad.clientHeight")
    assert tab.flaws() == []

    tab.page.reload()
    expect(tab.colour("3")).to_have_accessible_name("green, crossed out")
    expect(cell(tab, 1, "red")).to_have_accessible_name("Place 1, red, crossed out")
    expect(cell(tab, 2, "blue")).to_have_accessible_name("Place 2, blue, circled")
    expect(tab.page.locator("[data-mark=no]")).to_have_count(7)
    tab.guess("654321")
    expect(tab.page.locator("#notepad")).to_be_hidden()
    tab.button("Play again").click()
    expect(tab.page.locator("[data-mark='']:visible")).to_have_count(36)


def test_a_small_phone_shows_all_eight_colours_with_the_row_being_played(tab):
    tab.visit("/play/?difficulty=5x8").guess("12345", "11111", "22222", "33333")
    tab.button("Notepad").click()
    expect(tab.button("Cross out black everywhere")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("notepad.scrollHeight <= notepad.clientHeight")
    expect(tab.slot(1)).to_be_in_viewport(ratio=1)
