// Search, select and walk over the SVG. Users' text only ever goes into textContent.
"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const numbers = (name) => data[name].split(" ").map(Number);
// The first three are by state, and the others by transition.
const [total, followers, listed, word, count, target] =
  ["total", "followers", "listed", "word", "count", "target"].map(numbers);
const firstEdge = [0];
for (const size of listed) firstEdge.push(firstEdge.at(-1) + size);
const edgesFrom = (state) => Array.from({ length: listed[state] }, (_, at) => firstEdge[state] + at);

const canvas = document.querySelector("main");
const svg = canvas.querySelector("svg");
const nodes = data.drawn.map((_, at) => byId(`n${at}`));
const arrows = [...svg.querySelectorAll(".edge")];

// The view

const view = Panzoom(svg, { canvas: true, cursor: "grab", minScale: 0.5, maxScale: 60, pinchAndPan: true });
// A pinch adds its step to the scale, so the step has to grow with the scale.
svg.addEventListener("panzoomstart", () => view.setOptions({ step: view.getScale() }));
canvas.addEventListener("wheel", (event) => view.zoomWithWheel(event, { step: Math.min(Math.abs(event.deltaY) / 150, 2) }));
byId("zoom-in").onclick = () => view.zoomIn({ step: 0.4, animate: false });
byId("zoom-out").onclick = () => view.zoomOut({ step: 0.4, animate: false });
byId("fit").onclick = () => view.reset({ animate: false });

// Bring a node to the middle, at a size that can be read.
function centre(node) {
  const [part, whole] = [node, svg].map((element) => element.getBoundingClientRect());
  const scale = whole.width / canvas.clientWidth;
  const offset = (start, size) => (whole[start] + whole[size] / 2 - part[start] - part[size] / 2) / scale;
  view.zoom(Math.max(scale, (scale * node.getBBox().height) / part.height));
  view.pan(offset("x", "width"), offset("y", "height"));
}

// The walk: the state where it began, and the transitions taken since.

let start = -1;
let steps = [];

function beginAt(state) {
  [start, steps] = [state, []];
  show();
}

function walk(taken) {
  steps = taken;
  const state = show();
  if (nodes[state]) centre(nodes[state]);
  (byId("follows").querySelector("button") ?? byId("back")).focus({ preventScroll: true });
}

function show() {
  const state = steps.length ? target[steps.at(-1)] : start;
  highlight(state);
  byId("state").textContent = [data.drawn[start] ?? "Markov chain", ...steps.map((edge) => data.words[word[edge]])].join(" ");
  byId("back").hidden = !steps.length;
  byId("note").textContent = noteOn(state);
  byId("follows").replaceChildren();
  byId("follows").parentElement.hidden = !listed[state];
  for (const edge of edgesFrom(state)) {
    const row = byId("follows").insertRow();
    const button = row.insertCell().appendChild(document.createElement("button"));
    button.textContent = data.words[word[edge]];
    button.onclick = () => walk([...steps, edge]);
    row.insertCell().textContent = written(count[edge]);
    row.insertCell().textContent = written(count[edge] / total[state]);
  }
  document.querySelector("aside").scrollTop = 0;
  return state;
}

// Three decimals, or more where those would claim a 0 or a 1.
function written(number) {
  const digits = number < 1 ? Math.ceil(-Math.log10(Math.min(number, 1 - number))) : 0;
  return number.toLocaleString("en", { maximumFractionDigits: Math.min(Math.max(3, digits), 20) });
}

function noteOn(state) {
  if (state < 0) {
    return `${data.caption} Choose a state, then a word that follows it, and walk on. ` +
      `Transitions in this page, drawn or not: ${written(word.length)}.`;
  }
  if (state === data.end) return "The sentence ends here.";
  if (!followers[state]) return "Nothing ever followed this.";
  const missing = followers[state] - listed[state];
  const place = nodes[state] ? "" : "This state is outside the picture. ";
  if (!missing) return place;
  return `${place}This page's data ends here: it has no room for ${written(missing)} of the ` +
    `${written(followers[state])} followers. Draw the chain around these words to go further.`;
}

function highlight(state) {
  const near = new Set([`n${state}`]);
  for (const arrow of arrows) {
    const ends = arrow.id.split("_");
    const touches = ends.includes(`n${state}`);
    if (touches) ends.forEach((end) => near.add(end));
    arrow.classList.toggle("faded", state >= 0 && !touches);
  }
  for (const node of nodes) {
    node.classList.toggle("selected", node === nodes[state]);
    node.classList.toggle("faded", state >= 0 && !near.has(node.id));
  }
}

byId("back").onclick = () => walk(steps.slice(0, -1));

let pressed;
canvas.addEventListener("pointerdown", (event) => (pressed = event));
canvas.onclick = (event) => {
  const isDrag = pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > 6;
  if (!isDrag) beginAt(nodes.indexOf(event.target.closest(".node")));
};

// The search

const fold = (text) => text.normalize("NFKC").toLowerCase();
let matches = [];
byId("search").oninput = () => {
  const wanted = fold(byId("search").value).trim();
  const where = (test) => [...nodes.keys()].filter((at) => wanted && test(fold(data.drawn[at])));
  // Whole words come first. Japanese is typed without the spaces that part a state's tokens.
  matches = [...new Set([
    ...where((label) => ` ${label} `.includes(` ${wanted} `)),
    ...where((label) => label.includes(wanted) || label.replaceAll(" ", "").startsWith(wanted)),
  ])];
  beginAt(-1);
  nodes.forEach((node, at) => node.classList.toggle("match", matches.includes(at)));
  const found = matches.length ? `${matches.length} found; Enter goes to each` : "Not among the states drawn";
  byId("found").textContent = wanted && found;
};
byId("search").onkeydown = (event) => {
  // Enter also confirms a word in a Japanese input method.
  if (event.key !== "Enter" || event.isComposing || !matches.length) return;
  beginAt(matches[0]);
  centre(nodes[matches[0]]);
  matches.push(matches.shift());
};

beginAt(-1);
