const getElement = (id) => document.getElementById(id);
const review = JSON.parse(getElement("review").textContent);
// Each `start` and `end` is an index into `segments`, and each range has at least one segment.
const { segments, suggestions } = review;
const REJECTED = -1;

// The undo stack, and the only stored state. A step lists pairs of a suggestion's index and a choice,
// which is an alternative's index or REJECTED.
let steps = [];
let choices = new Map();
// By segment index, the accepted edit that replaces the segment. It has one entry, so edits cannot overlap.
let replacements = new Map();
let currentIndex = 0;
let isStorageUsable = true;

const getEdits = (index, choice) => suggestions[index].alternatives[choice]?.edits ?? [];
const listSegmentIndices = ({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset);
const findSafeChoice = (index) => suggestions[index].alternatives.findIndex((alternative) => alternative.is_safe);
const formatScore = (label, score) => (score === null ? "" : `${label} ${Math.round(100 * score)}\u00a0%`);
const joinDetails = (...details) => details.filter(Boolean).join(" · ");

// State

// Returns the index of another suggestion whose accepted edits overlap those of `choice`, if there is one.
function findConflict(index, choice) {
  return getEdits(index, choice)
    .flatMap(listSegmentIndices)
    .map((segmentIndex) => replacements.get(segmentIndex)?.owner)
    .find((owner) => owner !== undefined && owner !== index);
}

// Returns false, and changes nothing, if `choice` does not exist or has a conflict.
function applyChoice(index, choice) {
  const isValid = suggestions[index] && (choice === REJECTED || suggestions[index].alternatives[choice]);
  if (!isValid || findConflict(index, choice) !== undefined) return false;
  for (const segmentIndex of getEdits(index, choices.get(index)).flatMap(listSegmentIndices)) {
    replacements.delete(segmentIndex);
  }
  for (const edit of getEdits(index, choice)) {
    for (const segmentIndex of listSegmentIndices(edit)) {
      replacements.set(segmentIndex, { owner: index, text: segmentIndex === edit.end - 1 ? edit.after : "" });
    }
  }
  choices.set(index, choice);
  return true;
}

function replaySteps(newSteps) {
  [steps, choices, replacements] = [[], new Map(), new Map()];
  for (const step of newSteps) pushStep(step);
}

// Applies and records the applicable pairs of `step`, and returns their count.
function pushStep(step) {
  const applied = step.filter(([index, choice]) => applyChoice(index, choice));
  if (applied.length) steps.push(applied);
  return applied.length;
}

function accessStorage(action) {
  try {
    action();
    isStorageUsable = true;
  } catch {
    isStorageUsable = false;
  }
  getElement("storage-warning").hidden = isStorageUsable;
}

const loadSteps = () => accessStorage(() => replaySteps(JSON.parse(localStorage.getItem(review.storage_key)) ?? []));
const storeSteps = () => accessStorage(() => localStorage.setItem(review.storage_key, JSON.stringify(steps)));

// Rendering

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const segmentElements = segments.map(() => createElement("span"));
const renderedReplacements = segments.map(() => null);
const marks = suggestions.map((_, index) =>
  createElement("mark", { role: "button", tabIndex: -1, onclick: () => selectSuggestion(index) }),
);

// Each line is a block of its own, so that a decision invalidates the layout of one line only.
function buildDocument() {
  const appendLine = () => getElement("document").appendChild(createElement("div", { dir: "auto" }));
  let line = appendLine();
  let position = 0;
  const appendUnmarked = (end) => {
    for (; position < end; position++) {
      line.append(segmentElements[position]);
      if (/[\r\n]$/.test(segments[position])) line = appendLine();
    }
  };
  for (const [index, { start, end }] of suggestions.entries()) {
    appendUnmarked(start);
    line.append(marks[index]);
    for (; position < end; position++) marks[index].append(segmentElements[position]);
  }
  appendUnmarked(segments.length);
}

function renderSegment(index) {
  const replacement = replacements.get(index)?.text;
  if (replacement === renderedReplacements[index]) return;
  renderedReplacements[index] = replacement;
  const text = segments[index].replace(/\r\n?/g, "\n");
  const diff = () => [createElement("del", {}, text), createElement("ins", {}, replacement)];
  segmentElements[index].replaceChildren(...(replacement === undefined ? [text] : diff()));
}

function getState(index) {
  if (!choices.has(index)) return "undecided";
  return choices.get(index) === REJECTED ? "rejected" : "accepted";
}

function renderMark(mark, index) {
  const state = getState(index);
  const { text, category, alternatives } = suggestions[index];
  const accepted = alternatives[choices.get(index)];
  const label = `${text}: ${category}, ${state}${accepted ? `: ${accepted.text || "deletion"}` : ""}`;
  if (mark.ariaLabel !== label) Object.assign(mark, { className: state, ariaLabel: label });
}

function createAlternativeButton({ text, edits, acceptability, loadedness, is_safe }, choice) {
  const { start, end } = suggestions[currentIndex];
  const conflict = findConflict(currentIndex, choice);
  const warnings = joinDetails(!is_safe && "Unsafe", conflict !== undefined && `Overlaps suggestion ${conflict + 1}`);
  const details = joinDetails(
    formatScore("same meaning", acceptability),
    formatScore("loaded", loadedness),
    ...edits
      .filter((edit) => (edit.end <= start || edit.start >= end) && (edit.before + edit.after).trim())
      .map((edit) => `also “${edit.before}” → “${edit.after}”`),
  );
  return createElement(
    "button",
    {
      type: "button",
      ariaPressed: choices.get(currentIndex) === choice,
      ariaKeyShortcuts: choice + 1,
      onclick: () => decideCurrent(choice),
    },
    createElement("kbd", { ariaHidden: true }, choice + 1),
    text ? createElement("b", {}, text) : createElement("i", {}, "Delete"),
    createElement("span", { className: "warning" }, warnings),
    createElement("span", { className: "detail" }, details),
  );
}

function renderCurrentSuggestion() {
  const { text, category, score, alternatives } = suggestions[currentIndex];
  const position = `${currentIndex + 1} of ${suggestions.length}`;
  const hasSafeChoice = findSafeChoice(currentIndex) >= 0;
  const warning = alternatives.length ? "No alternative is safe." : "No alternative was found.";
  getElement("description").textContent = joinDetails(position, category, formatScore("score", score), getState(currentIndex));
  getElement("wording").textContent = text;
  getElement("no-alternative").textContent = hasSafeChoice ? "" : warning;
  getElement("alternatives").replaceChildren(...alternatives.map(createAlternativeButton));
  getElement("accept").ariaDisabled = !hasSafeChoice;
  getElement("suggestion").hidden = getElement("controls").hidden = false;
}

function renderPage() {
  for (const index of segments.keys()) renderSegment(index);
  marks.forEach(renderMark);
  const acceptedCount = [...choices.values()].filter((choice) => choice !== REJECTED).length;
  getElement("counts").value = suggestions.length
    ? `${choices.size} of ${suggestions.length} decided, ${acceptedCount} accepted`
    : "No suggestions";
  Object.assign(getElement("progress"), { max: suggestions.length, value: choices.size });
  getElement("undo").ariaDisabled = !steps.length;
  if (suggestions.length) renderCurrentSuggestion();
}

function showStatus(message) {
  getElement("status").textContent = message;
}

// Commands

function selectSuggestion(index, status = "") {
  showStatus(status);
  if (!suggestions.length) return renderPage();
  Object.assign(marks[currentIndex], { tabIndex: -1, ariaCurrent: null });
  currentIndex = (index + suggestions.length) % suggestions.length;
  const mark = Object.assign(marks[currentIndex], { tabIndex: 0, ariaCurrent: true });
  renderPage();
  // A button keeps the focus, so that Enter repeats its command.
  if (!document.activeElement.matches("button")) mark.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "nearest" });
}

// Searches after `index`, and wraps around. If every suggestion is decided, selects `index`.
function selectUndecided(index, status = "") {
  const undecided = [...suggestions.keys()].filter((candidate) => !choices.has(candidate));
  if (undecided.length) selectSuggestion(undecided.find((candidate) => candidate > index) ?? undecided[0], status);
  else selectSuggestion(Math.max(index, 0), `${status} Nothing is left to decide.`.trim());
}

function decideCurrent(choice) {
  if (!suggestions.length || choice >= suggestions[currentIndex].alternatives.length) return;
  const conflict = findConflict(currentIndex, choice);
  if (conflict !== undefined) {
    const other = `suggestion ${conflict + 1}, “${suggestions[conflict].text}”`;
    return showStatus(`Not applied: it overlaps the accepted edit of ${other}. Reject that one first.`);
  }
  if (choices.get(currentIndex) !== choice) pushStep([[currentIndex, choice]]);
  storeSteps();
  const { text, alternatives } = suggestions[currentIndex];
  const wording = alternatives[choice]?.text;
  const status = wording ? `Replaced “${text}” with “${wording}”.` : `Deleted “${text}”.`;
  selectUndecided(currentIndex, choice === REJECTED ? `Kept “${text}”.` : status);
}

function acceptCurrent() {
  if (!suggestions.length) return;
  const choice = findSafeChoice(currentIndex);
  if (choice >= 0) decideCurrent(choice);
  else showStatus("Not applied: there is no safe alternative.");
}

function acceptAllSafe() {
  const step = suggestions
    .map((_, index) => [index, findSafeChoice(index)])
    .filter(([index, choice]) => choice >= 0 && !choices.has(index));
  const acceptedCount = pushStep(step);
  const skippedCount = step.length - acceptedCount;
  storeSteps();
  selectUndecided(-1, `Accepted ${acceptedCount}${skippedCount ? `, and skipped ${skippedCount} for overlap` : ""}.`);
}

function undoStep() {
  const step = steps.at(-1);
  if (!step) return showStatus("There is nothing to undo.");
  replaySteps(steps.slice(0, -1));
  storeSteps();
  selectSuggestion(step[0][0], step.length > 1 ? `Undid ${step.length} decisions.` : "Undid 1 decision.");
}

function saveDocument() {
  const text = segments.map((segment, index) => replacements.get(index)?.text ?? segment).join("");
  // With a text type, browsers append ".txt" to a file name without an extension.
  const blob = new Blob([review.with_bom ? "\ufeff" : "", text], { type: "application/octet-stream" });
  const link = createElement("a", { href: URL.createObjectURL(blob), download: review.output_name });
  link.click();
  URL.revokeObjectURL(link.href);
  showStatus(`Downloading ${review.output_name}.`);
}

const rejectCurrent = () => decideCurrent(REJECTED);
const selectPrevious = () => selectSuggestion(currentIndex - 1);
const selectNext = () => selectSuggestion(currentIndex + 1);

const BUTTON_COMMANDS = {
  accept: acceptCurrent,
  reject: rejectCurrent,
  previous: selectPrevious,
  next: selectNext,
  "accept-all": acceptAllSafe,
  undo: undoStep,
  save: saveDocument,
};
const KEY_COMMANDS = {
  1: () => decideCurrent(0),
  2: () => decideCurrent(1),
  3: () => decideCurrent(2),
  a: acceptCurrent,
  "shift+a": acceptAllSafe,
  r: rejectCurrent,
  arrowleft: selectPrevious,
  k: selectPrevious,
  arrowright: selectNext,
  j: selectNext,
  n: () => selectUndecided(currentIndex),
  u: undoStep,
  "control+z": undoStep,
  s: saveDocument,
  "control+s": saveDocument,
};

function handleKeydown(event) {
  if (event.altKey) return;
  if (event.target.matches("mark") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    return (getElement("alternatives").firstChild ?? getElement("reject")).focus();
  }
  // Some keyboard layouts need Shift for digits.
  const shift = event.shiftKey && !/^\d$/.test(event.key) ? "shift+" : "";
  const command = KEY_COMMANDS[`${event.ctrlKey || event.metaKey ? "control+" : ""}${shift}${event.key.toLowerCase()}`];
  if (!command) return;
  event.preventDefault();
  // Auto-repeat must not decide suggestions that the editor has not seen.
  if (!event.repeat || [selectPrevious, selectNext].includes(command)) command();
}

for (const [id, command] of Object.entries(BUTTON_COMMANDS)) getElement(id).onclick = command;
addEventListener("keydown", handleKeydown);
// Another tab has changed the stored steps.
addEventListener("storage", ({ key }) => {
  if (key !== review.storage_key || !isStorageUsable) return;
  loadSteps();
  renderPage();
});

document.title = `Review of ${review.name}`;
getElement("name").textContent = review.name;
for (const note of review.notes) getElement("notes").append(createElement("li", {}, note));
buildDocument();
loadSteps();
selectUndecided(steps.at(-1)?.[0][0] ?? -1);
