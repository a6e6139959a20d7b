// Pan, zoom, search and select over the SVG. Users' text only ever goes into textContent.
"use strict";
const byId = (id) => document.getElementById(id);
const { caption, states } = JSON.parse(byId("data").textContent);
const svg = document.querySelector("main svg");
const nodes = states.map((_, at) => byId(`n${at}`));
const edges = [...svg.querySelectorAll(".edge")];

const view = svg.viewBox.baseVal;
const whole = { x: view.x, y: view.y, width: view.width, height: view.height };
const pointAt = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
const middle = () => ({ x: view.x + view.width / 2, y: view.y + view.height / 2 });

function zoom(factor, fixed = middle()) {
  const width = Math.min(Math.max(view.width / factor, 60), whole.width * 4);
  const scale = width / view.width;
  view.x = fixed.x - (fixed.x - view.x) * scale;
  view.y = fixed.y - (fixed.y - view.y) * scale;
  view.width = width;
  view.height *= scale;
}

function pan(from, to) {
  view.x += from.x - to.x;
  view.y += from.y - to.y;
}

function goTo(at) {
  const box = nodes[at].getBoundingClientRect();
  pan(pointAt(box.x + box.width / 2, box.y + box.height / 2), middle());
  zoom(Math.max(1, 1 / svg.getScreenCTM().a));
  select(at);
}

// `at` is a state's number, or -1 for none.
function select(at) {
  const near = new Set([`n${at}`]);
  for (const edge of edges) {
    const ends = edge.id.split("_");
    const touches = ends.includes(`n${at}`);
    if (touches) ends.forEach((end) => near.add(end));
    edge.classList.toggle("faded", at >= 0 && !touches);
  }
  for (const node of nodes) {
    node.classList.toggle("selected", node === nodes[at]);
    node.classList.toggle("faded", at >= 0 && !near.has(node.id));
  }
  describe(states[at]);
}

function describe(state) {
  byId("state").textContent = state?.label ?? "Markov chain";
  byId("follows").replaceChildren();
  byId("follows").parentElement.hidden = !state?.follows.length;
  for (const follow of state?.follows ?? []) {
    const row = byId("follows").insertRow();
    const name = row.insertCell().appendChild(document.createElement(follow.node === null ? "span" : "button"));
    name.textContent = follow.label;
    if (follow.node !== null) name.onclick = () => goTo(follow.node);
    row.insertCell().textContent = follow.count;
    row.insertCell().textContent = follow.probability;
  }
  let note = "";
  if (!state) note = `${caption} Click a state to see its transitions. Drag to move, and scroll to zoom.`;
  else if (!state.follows.length) note = "Nothing follows.";
  else if (state.unlisted) note = `And ${state.unlisted.toLocaleString("en")} more.`;
  byId("note").textContent = note;
}

let grabbed = null;
svg.onpointerdown = (event) => {
  const { clientX: x, clientY: y } = event;
  grabbed = { x, y, point: pointAt(x, y), node: event.target.closest(".node"), moved: false };
  svg.setPointerCapture(event.pointerId);
};
svg.onpointermove = (event) => {
  if (!grabbed) return;
  grabbed.moved ||= Math.hypot(event.clientX - grabbed.x, event.clientY - grabbed.y) > 4;
  if (grabbed.moved) pan(grabbed.point, pointAt(event.clientX, event.clientY));
};
svg.onpointerup = () => {
  if (grabbed && !grabbed.moved) select(nodes.indexOf(grabbed.node));
  grabbed = null;
};
svg.onpointercancel = () => (grabbed = null);
svg.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), pointAt(event.clientX, event.clientY));
};
byId("zoom-in").onclick = () => zoom(1.4);
byId("zoom-out").onclick = () => zoom(1 / 1.4);
byId("fit").onclick = () => Object.assign(view, whole);

const fold = (text) => text.normalize("NFKC").toLowerCase();
let matches = [];
byId("search").oninput = () => {
  const wanted = fold(byId("search").value).trim();
  const holding = (text) => [...states.keys()].filter((at) => wanted && ` ${fold(states[at].label)} `.includes(text));
  // Whole words come first. Japanese is typed without the spaces that part a state's tokens.
  const unspaced = [...states.keys()].filter((at) => wanted && fold(states[at].label).replaceAll(" ", "").startsWith(wanted));
  matches = [...new Set([...holding(` ${wanted} `), ...holding(wanted), ...unspaced])];
  select(-1);
  nodes.forEach((node, at) => node.classList.toggle("match", matches.includes(at)));
  const found = matches.length ? `${matches.length} found; Enter goes to each` : "Not among the states drawn";
  byId("found").textContent = wanted && found;
};
byId("search").onkeydown = (event) => {
  // Enter also confirms a word in a Japanese input method.
  if (event.key !== "Enter" || event.isComposing || !matches.length) return;
  goTo(matches[0]);
  matches.push(matches.shift());
};

select(-1);
