"""The review page in Chromium: the saved file is the source with exactly the accepted edits."""

import random

import pytest
from playwright.sync_api import expect

from argframe.cli.review_page import render_review_page
from argframe.reframing.edits import Edit
from argframe.reframing.suggestions import Alternative, Suggestion

SOURCE = """\
# The death tax

Ministers quoted a so-called expert, who called the plan a **disaster**.

- It will cripple family farms 🚜.
- The [regime](https://example.org/regime) is silent.

Critics fear a flood of appeals, and `disaster()` stays code.
"""
EXPECTED = """\
# The estate tax

Ministers quoted an expert, who called the plan a **setback**.

- It will cripple family farms 🚜.
- The [government](https://example.org/regime) is silent.

Critics fear a flood of appeals, and `disaster()` stays code.
"""


def create_edit(source, start, end, after):
    return Edit(start=start, end=end, before=source[start:end], after=after)


def create_alternative(text, edits, is_safe=True):
    acceptability = 0.91 if is_safe else 0.32
    return Alternative(text=text, edits=edits, acceptability=acceptability, loadedness=0.08, is_safe=is_safe)


def create_suggestion(source, text, safe=(), unsafe=(), start=None, **fields):
    """A suggestion for the first occurrence of `text`, or the one at `start`."""
    start = source.index(text) if start is None else start
    end = start + len(text)
    alternatives = [
        create_alternative(wording, [create_edit(source, start, end, wording)], wording in safe)
        for wording in [*safe, *unsafe]
    ]
    defaults = {"category": "loaded", "score": 0.87, "alternatives": alternatives}
    return Suggestion(start=start, end=end, text=text, **defaults | fields)


def create_markdown_suggestions():
    article = SOURCE.index("a so-called")
    deletion = [
        create_edit(SOURCE, article, article + 1, "an"),
        create_edit(SOURCE, article + 2, article + 12, ""),
    ]
    return [
        create_suggestion(SOURCE, "death tax", ["estate tax"], category="listed phrase", score=None),
        create_suggestion(SOURCE, "so-called", alternatives=[create_alternative("", deletion)]),
        create_suggestion(SOURCE, "disaster", ["problem", "setback"], ["surprise"], category="fear"),
        create_suggestion(SOURCE, "cripple", ["hamper"]),
        create_suggestion(SOURCE, "regime", unsafe=["government"]),
        create_suggestion(SOURCE, "flood"),
    ]


@pytest.fixture
def open_page(browser, tmp_path):
    """Open pages from disk in one browser profile. Any script error, CSP violation or other request fails."""
    context = browser.new_context()
    path = tmp_path / "review.html"
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: errors.append(message.text))
    context.on("request", lambda request: request.url == path.as_uri() or errors.append(request.url))

    def open_review(source=SOURCE, suggestions=None, name="notes.md", init_script="", **options):
        suggestions = create_markdown_suggestions() if suggestions is None else suggestions
        path.write_text(render_review_page(name, source, suggestions, **options), encoding="utf-8")
        page = context.new_page()
        page.add_init_script(init_script)
        page.goto(path.as_uri())
        return page

    yield open_review
    assert errors == []


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download_file(page):
    with page.expect_download() as download:
        click_button(page, "Save")
    return download.value


def download_bytes(page):
    return download_file(page).path().read_bytes()


def expect_counts(page, text):
    expect(page.locator("#counts")).to_have_text(text)


def test_review_by_mouse_and_keyboard_survives_reload_and_saves_accepted_edits(open_page):
    page = open_page()
    assert page.locator("#document").text_content() == SOURCE
    assert download_bytes(page) == SOURCE.encode()

    click_button(page, "Accept")
    press_keys(page, "a", "1", "r")
    click_button(page, "disaster: fear, accepted: problem")
    page.get_by_role("button", name="setback").click()
    page.get_by_role("button", name="government Unsafe").click()
    press_keys(page, "ArrowLeft", "k", "a")
    expect_counts(page, "5 of 6 decided, 5 accepted")

    page.reload()
    expect_counts(page, "5 of 6 decided, 5 accepted")
    expect(page.locator("#wording")).to_have_text("flood")
    click_button(page, "Undo")
    expect(page.get_by_role("button", name="cripple: loaded, rejected")).to_have_attribute(
        "aria-current", "true"
    )
    assert "".join(page.locator("ins").all_text_contents()) == "estate taxansetbackgovernment"
    with page.expect_download() as download:
        press_keys(page, "Control+s")
    assert download.value.suggested_filename == "notes.reframed.md"
    assert download.value.path().read_bytes() == EXPECTED.encode()

    press_keys(page, *["u"] * 6, "Control+z")
    expect(page.locator("#status")).to_have_text("There is nothing to undo.")
    page.reload()
    expect_counts(page, "0 of 6 decided, 0 accepted")
    assert download_bytes(page) == SOURCE.encode()


def test_accept_all_skips_decided_and_unsafe_suggestions_and_is_one_step(open_page):
    page = open_page()
    press_keys(page, "r", "r", "2", "Shift+A")
    assert (
        download_bytes(page) == SOURCE.replace("*disaster", "*setback").replace("cripple", "hamper").encode()
    )

    expect(page.locator("#no-alternative")).to_have_text("No alternative is safe.")
    press_keys(page, "a", "2", "j")
    expect(page.locator("#no-alternative")).to_have_text("No alternative was found.")
    press_keys(page, "a", "1")
    expect_counts(page, "4 of 6 decided, 2 accepted")

    press_keys(page, "u", "u", "u", "u")
    click_button(page, "Accept all safe")
    expect_counts(page, "4 of 6 decided, 4 accepted")
    press_keys(page, "u")
    expect_counts(page, "0 of 6 decided, 0 accepted")


def test_focus_follows_the_selection_and_only_deliberate_keys_decide(open_page):
    page = open_page()
    expect(page.get_by_role("button", name="death tax: listed phrase, undecided")).to_be_focused()
    press_keys(page, "Control+a", "Alt+r", "n", "Enter")
    expect(page.get_by_role("button", name="Delete")).to_be_focused()
    expect(page.locator("#alternatives")).to_contain_text("also “a” → “an”")
    press_keys(page, "Enter")
    expect(page.get_by_role("button", name="disaster: fear, undecided")).to_be_focused()
    for _ in range(3):
        page.keyboard.down("a")
    expect_counts(page, "2 of 6 decided, 2 accepted")


def test_bytes_outside_the_edits_are_unchanged(open_page):
    source = "😀 awful\r\n\r\nx\0y\r𝒳e\u0301\u2028\ufeff\x85 vile 👩‍👧\n\tdire"
    suggestions = [
        create_suggestion(source, text, [wording])
        for text, wording in [("dire", "grave"), ("awful", "bad 🙂"), ("vile", "$& poor")]
    ]
    for with_bom, prefix in [(False, b""), (True, b"\xef\xbb\xbf")]:
        page = open_page(source, suggestions, name="LICENSE", with_bom=with_bom)
        press_keys(page, "Shift+A")
        download = download_file(page)
        assert download.suggested_filename == "LICENSE.reframed"
        expected = "😀 bad 🙂\r\n\r\nx\0y\r𝒳e\u0301\u2028\ufeff\x85 $& poor 👩‍👧\n\tgrave"
        assert download.path().read_bytes() == prefix + expected.encode()


def test_an_alternative_that_overlaps_an_accepted_one_is_refused(open_page):
    source = "vile, evil plans"
    suggestions = [
        create_suggestion(
            source, text, alternatives=[create_alternative("", [create_edit(source, *span, "")])]
        )
        for text, span in [("vile", (0, 6)), ("evil", (4, 10))]
    ]
    page = open_page(source, suggestions)
    press_keys(page, "Shift+A")
    expect(page.locator("#status")).to_have_text("Accepted 1, and skipped 1 for overlap.")
    page.get_by_role("button", name="Overlaps suggestion 1").click()
    expect(page.locator("#status")).to_contain_text("Not applied")
    assert download_bytes(page) == b"evil plans"
    press_keys(page, "k", "r", "a")
    assert download_bytes(page) == b"vile plans"


@pytest.mark.parametrize("seed", range(2))
def test_random_decisions_on_overlapping_edits_match_a_reference(open_page, seed):
    generator = random.Random(seed)
    source = "".join(generator.choices("ab 😀\r\n", k=40))
    suggestions = []
    for start in range(0, 38, 2):
        alternatives = []
        for choice in range(3):
            first = max(0, start + generator.randint(-2, 1))
            edit = create_edit(source, first, first + generator.randint(0, 3), f"<{start}.{choice}>")
            alternatives.append(create_alternative(edit.after, [edit]))
        suggestions.append(
            create_suggestion(source, source[start : start + 3], start=start, alternatives=alternatives)
        )
    page = open_page(source, suggestions)

    accepted = {}
    for _ in range(40):
        index, choice = generator.randrange(len(suggestions)), generator.randrange(3)
        page.locator("mark").nth(index).dispatch_event("click")
        press_keys(page, str(choice + 1))
        [edit] = suggestions[index].alternatives[choice].edits
        if not any(
            (edit.start < other.end and other.start < edit.end)
            or (edit.start, edit.end) == (other.start, other.end)
            for other_index, other in accepted.items()
            if other_index != index
        ):
            accepted[index] = edit
    expected = source
    for edit in sorted(accepted.values(), key=lambda edit: (edit.start, edit.end), reverse=True):
        expected = expected[: edit.start] + edit.after + expected[edit.end :]
    page.reload()
    assert download_bytes(page) == expected.encode()


def test_text_stays_text(open_page):
    markup = "<!--<script></script><img src=x onerror=\"alert('x')\">&amp;{{ 1 }}"
    source = f"{markup} and {markup}"
    page = open_page(source, [create_suggestion(source, markup, [f"<b>{markup}"])], markup, notes=[markup])
    assert page.title() == f"Review of {markup}"
    for selector in ["h1", "#notes li", "#wording", "mark"]:
        expect(page.locator(selector)).to_have_text(markup)
    expect(page.locator("#alternatives b")).to_have_text(f"<b>{markup}")
    press_keys(page, "a")
    expect(page.locator("img")).to_have_count(0)
    assert download_bytes(page) == f"<b>{source}".encode()


def test_progress_is_shared_by_tabs_of_the_same_source_and_suggestions_only(open_page):
    first, second = open_page(), open_page()
    press_keys(first, "a")
    expect_counts(second, "1 of 6 decided, 1 accepted")
    press_keys(second, "j", "r")
    expect_counts(first, "2 of 6 decided, 1 accepted")
    expect_counts(open_page(SOURCE + "More."), "0 of 6 decided, 0 accepted")
    expect_counts(open_page(SOURCE, create_markdown_suggestions()[:5]), "0 of 5 decided, 0 accepted")


@pytest.mark.parametrize(
    "init_script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('SecurityError') }})",
        "Storage.prototype.setItem = () => { throw new Error('QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_unusable_storage_is_reported_and_the_review_still_works(open_page, init_script):
    page = open_page(init_script=init_script)
    press_keys(page, "a", "a", "u")
    expect(page.get_by_role("alert")).to_contain_text("cannot store your progress")
    assert download_bytes(page) == SOURCE.replace("death", "estate").encode()


def test_a_document_without_suggestions_is_saved_unchanged(open_page):
    for source in ["", "Plain text.\r\n"]:
        page = open_page(source, [])
        press_keys(page, "a", "1", "r", "j", "k", "n", "u", "Shift+A")
        expect_counts(page, "No suggestions")
        assert download_bytes(page) == source.encode()


def test_a_long_document_at_phone_width(open_page):
    paragraph = "word " * 49 + "awful\n\n"
    source = paragraph * 2000 + "x" * 500
    starts = range(paragraph.index("awful"), len(paragraph) * 2000, len(paragraph))
    page = open_page(source, [create_suggestion(source, "awful", ["bad"], start=start) for start in starts])
    page.set_viewport_size({"width": 360, "height": 640})
    press_keys(page, "k")
    expect(page.locator("mark").last).to_be_in_viewport()
    expect(page.locator("#reject")).to_be_in_viewport(ratio=1)
    for selector in ["html", "main"]:
        assert page.locator(selector).evaluate("element => element.scrollWidth <= element.clientWidth")
    page.evaluate("""() => {
        window.mutatedLines = new Set();
        const record = (changes) => changes.forEach(({ target }) => mutatedLines.add(target.closest("div")));
        const options = { subtree: true, childList: true, attributes: true };
        new MutationObserver(record).observe(document.querySelector("#document"), options);
    }""")
    press_keys(page, "r")
    assert page.evaluate("() => mutatedLines.size") == 2, "Only the decided and the next line are rendered."
    press_keys(page, "Shift+A")
    page.reload()
    expect_counts(page, "2000 of 2000 decided, 1999 accepted")
    assert download_bytes(page) == source.replace("awful", "bad", 1999).encode()


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([Edit(start=1, end=4, before="vil", after="")], "source has 'ile'"),
        ([Edit(start=9, end=9, before="", after="x")], "range 9:9 is invalid"),
        ([create_edit("vile", 0, 3, ""), create_edit("vile", 2, 4, "")], "overlap"),
        ([create_edit("vile", 4, 4, "a"), create_edit("vile", 4, 4, "b")], "overlap"),
    ],
)
def test_inconsistent_edits_are_refused(edits, message):
    suggestion = create_suggestion("vile", "vile", alternatives=[create_alternative("", edits)])
    with pytest.raises(ValueError, match=message):
        render_review_page("notes.md", "vile", [suggestion])
