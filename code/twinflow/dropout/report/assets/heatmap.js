const MOST_ROWS = 100, MOST_WIDE_COLUMNS = 10;
const STATES = {
  failed: { sign: "✖", fill: "#000000", ink: "white" },
  missing: { sign: "∅", fill: "#b84a00", ink: "white" },
  unreadable: { sign: "?", fill: "#f0e442", ink: "black" },
  not_run: { sign: "–", fill: "#ffffff", ink: "#586271" },
  uncounted: { sign: "✓", fill: "#e6e6e3", ink: "#586271" },
};

// One hue that darkens evenly, so it reads the same in grey.
function shade(share) {
  const loss = 1 - Math.min(share, 1);
  return { fill: `oklch(${0.95 - 0.62 * loss} ${0.02 + 0.1 * loss} 255)`, ink: loss > 0.6 ? "white" : "black" };
}

// Zeros that merely follow a zero stay pale, so that the step that made it stands out.
function lookOf(sample, step) {
  const { count, share, state } = sample.cells[step];
  if (count === null) return STATES[state];
  if (count === 0 && share === null && sample.at !== step) return STATES.not_run;
  return shade(share ?? Math.min(count, 1));
}

function paint(node, { fill, ink }) {
  Object.assign(node.style, { background: fill, color: ink });
  return node;
}

function drawLegend() {
  const stops = [1, 0.75, 0.5, 0.25, 0].map((share) => shade(share).fill);
  paint(document.querySelector(".ramp"), { fill: `linear-gradient(to right, ${stops})` });
  for (const state in STATES) paint(document.querySelector(`.swatch.${state}`), STATES[state]);
}

function drawHeatmap(shown) {
  const isDense = steps.length > MOST_WIDE_COLUMNS;
  const headings = steps.map(({ name, unit }) => make("th", {}, make("span", {}, name), make("small", {}, unit || "\u00a0")));
  const rows = shown.slice(0, MOST_ROWS).map((sample) => {
    const name = make("th", { title: describe(sample) }, markOf(sample), sample.name);
    const cells = steps.map((_, step) => heatCell(sample, step, isDense));
    return make("tr", { "data-sample": sample.name }, name, ...cells);
  });
  const head = make("thead", {}, make("tr", {}, make("td", {}), ...headings));
  byId("heatmap").className = isDense ? "dense" : "";
  byId("heatmap").replaceChildren(head, make("tbody", {}, ...rows));

  const notes = [
    shown.length > MOST_ROWS && `Above, all ${many(shown.length)} samples side by side: click to pick one.`,
    shown.length > MOST_ROWS && `Below, the first ${MOST_ROWS} of the table.`,
    isDense && branches.length && "The numbers are the percentage kept.",
  ];
  byId("heatmap-note").textContent = notes.filter(Boolean).join(" ");
  byId("overview").hidden = shown.length <= MOST_ROWS;
  byId("overview").replaceChildren(...(shown.length > MOST_ROWS ? steps : []).flatMap(
    ({ name }, step) => [make("span", {}, name), overviewStrip(shown, step)]));
}

function heatCell(sample, step, isDense) {
  const cell = sample.cells[step], look = lookOf(sample, step);
  const kept = cell.share === null ? "" : `, kept ${percent(cell.share)}`;
  const facts = cell.count === null ? cell.state.replace("_", " ") : `${many(cell.count)} ${steps[step].unit}${kept}`;
  const brief = cell.share === null ? (cell.count ? "" : "0") : Math.round(100 * cell.share);
  const text = cell.count === null ? look.sign : isDense ? brief : many(cell.count);
  const attributes = { title: `${sample.name} at ${steps[step].name}: ${facts}`, class: sample.at === step ? "blamed" : "" };
  return paint(make("td", attributes, text), look);
}

function overviewStrip(shown, step) {
  const canvas = make("canvas", { width: shown.length, height: 1 });
  const context = canvas.getContext("2d");
  shown.forEach((sample, column) => {
    context.fillStyle = lookOf(sample, step).fill;
    context.fillRect(column, 0, 1, 1);
  });
  canvas.onmousemove = ({ offsetX }) => {
    const sample = shown.at(Math.min(Math.floor((offsetX / canvas.clientWidth) * shown.length), shown.length - 1));
    canvas.title = describe(sample);
    canvas.dataset.sample = sample.name;
  };
  return canvas;
}
