"""A rater's packet in Chromium: the saved answers are the ones given."""

import json

import pytest
from playwright.sync_api import expect

from argframe.study.designs import Item
from argframe.study.packets import PacketItem, write_packets
from argframe.study.ratings import read_ratings

URL = "http://localhost/packet.html"
STORAGE_KEY = "argframe/1/pilot/ann"
FRAMED_TEXTS = {
    "Topic": "Road tolls",
    "Premise": "Tolls cut the traffic in the centre, and the buses run on time again. " * 12,
    "Frame": "congestion",
    "General frame": "Quality of life",
}
FRAMED_ASPECTS = ("valid", "novel", "specific_frame", "generic_frame")
ITEMS = [
    Item(design="single", shown=FRAMED_TEXTS | {"Conclusion": "Tolls work"}, aspects=FRAMED_ASPECTS),
    Item(design="pairs", shown=FRAMED_TEXTS | {"A": "Tolls work", "B": "Buses win"}, aspects=FRAMED_ASPECTS),
    Item(
        design="reframing",
        shown={"Original": "Tolls are a disaster.", "Version": "Tolls are a setback."},
        aspects=("fluency", "meaning", "fear"),
    ),
]


@pytest.fixture
def packets_directory(tmp_path):
    write_packets(
        tmp_path / "packets", "pilot", {"ann": [PacketItem(id=item.id, **dict(item)) for item in ITEMS]}
    )
    return tmp_path / "packets"


@pytest.fixture
def open_tab(browser, packets_directory):
    """Tabs of one browser profile, in a window too small for an item. No request leaves the browser."""
    context = browser.new_context(viewport={"width": 400, "height": 500}, reduced_motion="reduce")
    context.route("**/*", lambda route: route.fulfill(path=packets_directory / "ann.html"))
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))

    def open_page(init_script=""):
        page = context.new_page()
        page.add_init_script(init_script)
        page.goto(URL)
        scroll_to_item(page)
        return page

    yield open_page
    assert errors == []


@pytest.fixture
def save_answers(tmp_path):
    """Press the button, and return the answers in the downloaded file by design and aspect."""

    def download_answers(page):
        with page.expect_download() as download:
            page.get_by_role("button", name="Save ratings").click()
        download.value.save_as(tmp_path / "saved.csv")
        answers = {}
        for rating in read_ratings(tmp_path / "saved.csv").ratings:
            answers.setdefault(rating.item.partition("-")[0], {})[rating.aspect] = rating.answer
        return answers

    return download_answers


def scroll_to_item(page):
    page.locator("#item").evaluate("item => item.scrollIntoView()")


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def locate_choice(page, aspect, value):
    return page.locator(f"label:has(input[name={aspect}][value='{value}'])")


def expect_current_question(page, aspect):
    expect(page.locator("fieldset.current")).to_have_attribute("data-aspect", aspect)


def test_mouse_keyboard_scrolling_and_two_tabs_save_the_answers_given(open_tab, save_answers):
    first, second = open_tab(), open_tab()
    press_keys(first, "1")
    first.locator("dd.rated").click()
    press_keys(first, "2")
    locate_choice(first, "specific_frame", "undecided").click()
    first.locator("fieldset[data-aspect=valid] legend").click()
    press_keys(first, "Space", "ArrowDown", "ArrowUp", "ArrowDown", "PageUp")
    first.mouse.wheel(0, -5000)
    expect_current_question(first, "generic_frame")

    expect_current_question(second, "generic_frame")
    press_keys(second, "2")
    scroll_to_item(second)
    press_keys(second, "1", "3")
    # The first tab still shows the first item, which is now complete.
    expect(first.locator("fieldset.current")).to_have_count(0)
    press_keys(first, "1", "3", "ArrowRight")
    expect_current_question(first, "specific_frame")
    locate_choice(first, "generic_frame", "a").click()
    press_keys(first, "2")
    scroll_to_item(first)
    press_keys(first, "5", "9", "0", "4", "Shift+Tab", "3")
    locate_choice(first, "fear", "1").click()
    press_keys(first, "2", "ArrowLeft", "2")

    expected = {
        "single": {"valid": "yes", "novel": "no", "specific_frame": "undecided", "generic_frame": "no"},
        "pairs": {"valid": "a", "novel": "tie", "specific_frame": "b", "generic_frame": "a"},
        "reframing": {"fluency": "5", "meaning": "3", "fear": "1"},
    }
    expect(second.locator("#done")).to_have_text("3 of 3 done")
    assert save_answers(first) == save_answers(second) == expected
    expect(second.locator("#save-status")).to_contain_text("has all your answers")


@pytest.mark.parametrize("key", ["Space", "ArrowDown", "End"])
def test_scrolling_keys_scroll_and_neither_answer_nor_skip(open_tab, save_answers, key):
    page = open_tab()
    locate_choice(page, "valid", "no").click()
    page.evaluate("scrollTo(0, 0)")
    press_keys(page, key)
    page.wait_for_function("scrollY > 0")
    expect_current_question(page, "novel")
    assert save_answers(page) == {"single": {"valid": "no"}}


def test_a_number_key_reveals_an_off_screen_question_and_does_not_answer_it(open_tab, save_answers):
    page = open_tab()
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("fieldset.current")).not_to_be_in_viewport()
    press_keys(page, "1")
    expect(page.locator("fieldset.current")).to_be_in_viewport(ratio=0.99)
    press_keys(page, "2")
    assert save_answers(page) == {"single": {"valid": "no"}}


@pytest.mark.parametrize("target", ["input", "kbd"])
def test_a_double_click_gives_one_answer(open_tab, save_answers, target):
    page = open_tab()
    # The next question takes the same position at the bottom of the viewport.
    box = locate_choice(page, "valid", "no").locator(target).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("input:checked")).to_have_count(1)
    press_keys(page, "Space", "ArrowDown")
    assert save_answers(page) == {"single": {"valid": "no"}}


@pytest.mark.parametrize("device", ["keyboard", "mouse"])
def test_a_stale_tab_shows_the_stored_answer_and_does_not_replace_it(open_tab, save_answers, device):
    stale = open_tab("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    press_keys(open_tab(), "1")
    stale.wait_for_function("localStorage.length > 0")
    if device == "keyboard":
        press_keys(stale, "2")
    else:
        locate_choice(stale, "valid", "no").click()
    expect(locate_choice(stale, "valid", "yes")).to_be_checked()
    assert save_answers(stale) == {"single": {"valid": "yes"}}


def test_saving_names_the_unanswered_items(open_tab, save_answers):
    page = open_tab()
    press_keys(page, "1", "ArrowRight")
    scroll_to_item(page)
    press_keys(page, "1", "1", "1", "1")
    save_answers(page)
    expect(page.locator("#save-status")).to_contain_text("lacks answers for 2 of 3 items (no. 1, 3)")
    expect(page.locator("#save-status")).to_be_in_viewport()


def test_progress_stored_by_a_released_packet_loads(open_tab, save_answers):
    single = dict.fromkeys(FRAMED_ASPECTS, "yes")
    stored = json.dumps(
        {ITEMS[0].id: single, ITEMS[1].id: {"valid": "tie"}, "single-removed": {"valid": "no"}}
    )
    page = open_tab(f"localStorage.setItem('{STORAGE_KEY}', '{stored}')")
    press_keys(page, "2")
    assert save_answers(page) == {"single": single, "pairs": {"valid": "tie", "novel": "b"}}


def test_answers_are_kept_in_memory_if_storage_is_full(open_tab, save_answers):
    stored = json.dumps({ITEMS[0].id: {"valid": "yes"}})
    page = open_tab(
        f"localStorage.setItem('{STORAGE_KEY}', '{stored}');"
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"
    )
    locate_choice(page, "valid", "no").click()
    press_keys(page, "1")
    expect(page.locator("#storage-warning")).to_be_visible()
    assert save_answers(page) == {"single": {"valid": "no", "novel": "yes"}}


def test_every_item_explains_its_frames_and_labels_the_ends_of_its_scale(open_tab, packets_directory):
    page = open_tab()
    for _ in ("single", "pairs"):
        expect(page.locator("dt", has_text="perspective")).to_have_count(2)
        press_keys(page, "ArrowRight")
    for aspect in ITEMS[2].aspects:
        expect(locate_choice(page, aspect, "1")).to_have_text("1 Not at all")
        expect(locate_choice(page, aspect, "5")).to_have_text("5 Fully")
    instructions = (packets_directory / "sheets/instructions.html").read_text(encoding="utf-8")
    assert "A frame is the perspective" in instructions
    assert "<b>1</b> (not at all)," in instructions
