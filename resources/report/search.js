const PAGE_SIZE = 5;
// Quotation marks, apostrophes, and a space before punctuation or before a clitic, as in "it 's" or "do n't".
const IGNORED = /["'`´ʼ‘’‚‛“”„‟«»‹›′″]|\s(?=\s*(?:[,.;:!?%…)\]]|['’ʼ](?:s|t|d|m|re|ve|ll)\b|n['’ʼ]t\b))/giu;
const form = document.getElementById("search");
const moreButton = document.getElementById("more");

// The text nodes of `element`, without removed words and the label "unchanged".
function listTextNodes(element) {
  return [...element.childNodes].flatMap((node) => {
    if (node instanceof Text) return [node];
    return node.matches("del, .paper") ? [] : listTextNodes(node);
  });
}

// A pattern for each word of `query`, which allows ignored characters between the word's own.
function compilePatterns(query) {
  const words = query.replace(IGNORED, "").match(/\S+/g) ?? [];
  const escapeCharacter = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  return words.map((word) => new RegExp([...word].map(escapeCharacter).join(`(?:${IGNORED.source})*`), "giu"));
}

// The node of the character at `offset` in the joined text of `nodes`, and its offset in that node.
function locateCharacter(nodes, offset) {
  for (const node of nodes) {
    if (offset < node.length) return [node, offset];
    offset -= node.length;
  }
}

function findRanges({ nodes, text }, pattern) {
  return [...text.matchAll(pattern)].map((match) => {
    const range = new Range();
    const [lastNode, lastOffset] = locateCharacter(nodes, match.index + match[0].length - 1);
    range.setStart(...locateCharacter(nodes, match.index));
    range.setEnd(lastNode, lastOffset + 1);
    return range;
  });
}

const examples = [...document.querySelectorAll("article")].map((element) => ({
  element,
  // System names are the same in every example, so only the texts are searched.
  passages: [...element.querySelectorAll("p, dd")]
    .map(listTextNodes)
    .map((nodes) => ({ nodes, text: nodes.map((node) => node.data).join("") })),
}));

function showExamples(limit) {
  const patterns = compilePatterns(form.elements.words.value);
  const kind = form.elements.kind.value;
  const matches = examples.filter(
    ({ element, passages }) =>
      (!kind || element.dataset.kind === kind) &&
      patterns.every((pattern) => passages.some(({ text }) => text.search(pattern) >= 0)),
  );
  const shown = matches.slice(0, limit);
  for (const example of examples) example.element.hidden = !shown.includes(example);
  const ranges = shown
    .flatMap(({ passages }) => passages)
    .flatMap((passage) => patterns.flatMap((pattern) => findRanges(passage, pattern)));
  CSS.highlights?.set("match", ranges.reduce((highlight, range) => highlight.add(range), new Highlight()));
  form.elements.count.value = `${matches.length} of ${examples.length}`;
  moreButton.hidden = matches.length <= limit;
  moreButton.onclick = () => showExamples(limit + 4 * PAGE_SIZE);
}

form.oninput = () => showExamples(PAGE_SIZE);
form.onsubmit = (event) => event.preventDefault();
showExamples(PAGE_SIZE);
