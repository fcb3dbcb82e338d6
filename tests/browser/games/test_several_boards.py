from django.templatetags.static import static
from playwright.sync_api import expect

ADD_TWO_BOARDS = """async (modules) => {
  const [{ BoardView }, { sendKeysTo }, { localBoard, newRound, play }, { fetchPart }] =
    await Promise.all(modules.map((url) => import(url)));
  const small = await fetchPart("/practice/", "[data-board]");
  small.id = "small";
  small.style.height = "300px";
  small.querySelector(".loading").remove();
  const shown = Object.assign(document.createElement("div"), { id: "shown" });
  shown.innerHTML = '<ol class="rows" data-rows aria-label="An earlier round"></ol>';
  document.body.append(small, shown);

  const variant = { pegs: 3, colours: 4, repeats: false, max_guesses: 3 };
  const round = newRound("123");
  const view = new BoardView(small, variant, [], {
    check(code) {
      play(round, code);
      view.startNextRow();
      const { rows, status } = localBoard("practice", variant, round);
      view.update(rows, status !== "playing");
    },
  });
  sendKeysTo(view);
  const rows = [{ turn: 1, code: "12345", exact: 2, misplaced: 1 }];
  new BoardView(shown, { pegs: 5, colours: 5, repeats: true, max_guesses: 12 }, rows);
}"""
MODULES = ["games/boards/board.js", "games/boards/keys.js", "games/boards/local-board.js"]


def test_boards_of_different_variants_share_a_page_and_its_keyboard(tab):
    tab.page.evaluate(ADD_TWO_BOARDS, [static(path) for path in [*MODULES, "site/api.js"]])
    daily, small, shown = (tab.page.locator(root) for root in ("main", "#small", "#shown"))
    expect(daily.locator("[data-palette] button")).to_have_count(6)
    expect(small.locator("[data-palette] button")).to_have_count(4)

    tab.press(*"66")
    small.get_by_role("button", name="red", exact=True).click()
    tab.press(*"521", "Enter")
    expect(small.locator("[data-notice]")).to_have_text("This code holds no colour twice.")
    expect(small.get_by_role("button", name="Check")).to_be_disabled()
    tab.press("Backspace", "4", "Enter")
    expect(small.get_by_role("log")).to_contain_text("Guess 1: red, blue, yellow. 2 in the right")
    tab.press(*"123", "Enter")
    expect(small.locator(".played")).to_have_count(2)
    expect(daily.get_by_role("log").locator("p")).to_have_text(["orange", "orange, orange"])

    tab.press(*"55", "Enter")  # The small board is solved, so the keys go back.
    expect(daily.locator(".played .line")).to_have_accessible_name(
        "Guess 1: orange, orange, purple, purple. 1 in the right place, 0 in the wrong place."
    )
    expect(shown.locator(".played .peg")).to_have_count(5)
    expect(shown.get_by_role("listitem")).to_have_count(1)
    expect(shown.get_by_role("button", name="Guess 1: red, blue")).to_be_disabled()
