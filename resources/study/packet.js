const { aspects, items, designs, headings } = packet;
const STORAGE_KEY = `argframe/${packet.format}/${packet.study}/${packet.rater}`;
const RATED_HEADINGS = ["Conclusion", "A", "B", "Version"];
const MAX_LISTED_ITEMS = 10;
const getElement = (id) => document.getElementById(id);
const form = getElement("questions");

// By item id, then by aspect. An id stands for the exact texts, so a newer packet inherits no wrong answer.
const answers = {};
let isStorageUsable = true;
let itemIndex = 0;
// The only question that a number key answers, if any. It is highlighted, and sticks to the viewport's edge.
// A question that has an answer becomes current only when the rater selects it with Tab.
let currentAspect;

const getAnswer = (item, aspect) => answers[item.id]?.[aspect];
const findUnansweredAspect = (item) => item.aspects.find((aspect) => !getAnswer(item, aspect));
const isComplete = (item) => !findUnansweredAspect(item);

function accessStorage(action) {
  try {
    if (isStorageUsable) action();
  } catch {
    isStorageUsable = false;
    getElement("storage-warning").hidden = false;
  }
}

// Merges the stored answers, which another tab may have changed. Returns whether the displayed item changed.
function loadAnswers() {
  const serializeDisplayed = () => JSON.stringify(answers[items[itemIndex].id]);
  const before = serializeDisplayed();
  accessStorage(() => {
    for (const [id, stored] of Object.entries(JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {})) {
      answers[id] = { ...answers[id], ...stored };
    }
  });
  return serializeDisplayed() !== before;
}

// Stores nothing if the screen was out of date, because the rater has not seen what would be replaced.
function recordAnswer(aspect, value) {
  const item = items[itemIndex];
  if (!loadAnswers()) {
    answers[item.id] = { ...answers[item.id], [aspect]: value };
    accessStorage(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(answers)));
  }
  renderAnswers();
}

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function createQuestion({ questions, scale }, aspect) {
  const choices = Object.entries(scale).map(([value, label], index) => {
    const input = createElement("input", { type: "radio", name: aspect, value, tabIndex: -1 });
    input.onclick = (event) => event.defaultPrevented || recordAnswer(aspect, value);
    const key = createElement("kbd", {}, index + 1);
    return createElement("label", {}, input, key, " ", createElement("span", {}, label));
  });
  const legend = createElement("legend", {}, questions[aspect]);
  const row = createElement("div", { className: "choices" }, ...choices);
  const fieldset = createElement("fieldset", { tabIndex: 0 }, legend, row);
  fieldset.dataset.aspect = aspect;
  fieldset.onfocus = () => selectQuestion(aspect);
  return fieldset;
}

// The fieldset takes the focus: on a focused radio button, Space and the arrow keys would answer, not scroll.
function selectQuestion(aspect) {
  currentAspect = aspect;
  for (const fieldset of form.children) {
    fieldset.classList.toggle("current", fieldset.dataset.aspect === aspect);
  }
  if (aspect) form.querySelector(".current").focus({ preventScroll: true });
  else document.activeElement.blur();
}

function renderAnswers() {
  const item = items[itemIndex];
  for (const input of form.querySelectorAll("input")) input.checked = getAnswer(item, input.name) === input.value;
  selectQuestion(findUnansweredAspect(item));
  const completeCount = items.filter(isComplete).length;
  Object.assign(getElement("progress"), { max: items.length, value: completeCount });
  getElement("done").value = `${completeCount} of ${items.length} done`;
  getElement("finished").hidden = completeCount < items.length;
}

function showItem(index) {
  itemIndex = Math.max(0, Math.min(items.length - 1, index));
  loadAnswers();
  const item = items[itemIndex];
  const design = designs[item.design];
  for (const details of document.querySelectorAll("details")) {
    details.hidden = details.dataset.design !== item.design;
    details.open = items[itemIndex - 1]?.design !== item.design;
  }
  getElement("save-status").textContent = "";
  getElement("title").textContent = `${itemIndex + 1}. ${design.title}`;
  getElement("texts").replaceChildren(
    ...Object.entries(item.shown).flatMap(([heading, text]) => [
      createElement("dt", {}, heading, design.hints[heading] ? ` (${design.hints[heading]})` : ""),
      createElement("dd", { className: RATED_HEADINGS.includes(heading) ? "rated" : "" }, text),
    ]),
  );
  form.replaceChildren(...item.aspects.map((aspect) => createQuestion(design, aspect)));
  getElement("back").disabled = itemIndex === 0;
  getElement("next").disabled = itemIndex === items.length - 1;
  renderAnswers();
  scrollTo(0, 0);
}

function showFirstIncompleteItem() {
  loadAnswers();
  const index = items.findIndex((item) => !isComplete(item));
  showItem(index < 0 ? items.length - 1 : index);
}

function isInViewport(element) {
  const { top, bottom } = element.getBoundingClientRect();
  // A sticky element's edge may lie a fraction of a pixel outside.
  return top >= -1 && bottom <= innerHeight + 1;
}

function answerCurrentQuestion(choiceIndex) {
  const item = items[itemIndex];
  const value = Object.keys(designs[item.design].scale)[choiceIndex];
  if (!currentAspect || !value) return;
  if (!isInViewport(form.querySelector(".current"))) {
    getElement("item").scrollIntoView();
    return;
  }
  const wasComplete = isComplete(item);
  recordAnswer(currentAspect, value);
  if (wasComplete || !isComplete(item)) return;
  if (itemIndex + 1 < items.length) showItem(itemIndex + 1);
  else getElement("finished").scrollIntoView({ block: "nearest" });
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^\d$/.test(event.key)) answerCurrentQuestion(event.key - 1);
  else if (event.key === "ArrowLeft") showItem(itemIndex - 1);
  else if (event.key === "ArrowRight") showItem(itemIndex + 1);
  else return;
  event.preventDefault();
}

function describeSavedFile() {
  const numbers = items.flatMap((item, index) => (isComplete(item) ? [] : [index + 1]));
  if (!numbers.length) return "The saved file has all your answers. Please send it back.";
  const listed = numbers.slice(0, MAX_LISTED_ITEMS).join(", ") + (numbers.length > MAX_LISTED_ITEMS ? ", …" : "");
  return (
    `The saved file is incomplete: it lacks answers for ${numbers.length} of ${items.length} items (no. ${listed}). ` +
    "Press “First unanswered” to go on, and save again when you are done."
  );
}

function saveRatings() {
  loadAnswers();
  const rows = items.map((item) => [
    ...[packet.format, packet.study, packet.rater, item.id],
    ...aspects.map((aspect) => getAnswer(item, aspect)),
    ...headings.map((heading) => item.shown[heading]),
  ]);
  // The apostrophe keeps a spreadsheet from running text as a formula.
  const quoteCell = (value) => `"${String(value ?? "").replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const header = ["format", "study", "rater", "item", ...aspects, ...headings];
  const lines = [header, ...rows].map((row) => `${row.map(quoteCell).join(",")}\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  createElement("a", { href, download: `${packet.study}-${packet.rater}.csv` }).click();
  getElement("save-status").textContent = describeSavedFile();
  renderAnswers();
}

getElement("back").onclick = () => showItem(itemIndex - 1);
getElement("next").onclick = () => showItem(itemIndex + 1);
getElement("first-unanswered").onclick = showFirstIncompleteItem;
getElement("save").onclick = saveRatings;
// A click beside an answer must not select its question.
form.onmousedown = (event) => event.preventDefault();
// The second click of a double click would hit whatever the first one moved under the pointer.
form.addEventListener("click", (event) => event.detail > 1 && event.preventDefault(), { capture: true });
document.onkeydown = handleKey;
window.onstorage = () => {
  loadAnswers();
  renderAnswers();
};
showFirstIncompleteItem();
