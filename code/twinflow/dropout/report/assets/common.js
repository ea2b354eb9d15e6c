const { marks, steps, branches, samples } = JSON.parse(document.getElementById("data").textContent);
const STATUSES = Object.keys(marks); // worst first
const byId = (id) => document.getElementById(id);
const many = (number) => number.toLocaleString("en-US");

for (const sample of samples) {
  sample.rank = STATUSES.indexOf(sample.status);
  sample.lostAt = sample.at === null ? "" : steps[sample.at].name;
  sample.cells = sample.cells.map(([first, share = null, level = null]) =>
    typeof first === "string" ? { state: first, count: null, share, level } : { count: first, share, level });
}

// Names only ever enter the page through here, as text or attribute values, never as HTML.
function make(tag, attributes, ...children) {
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function percent(share) {
  if (share === null) return "";
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`.replace(".0%", "%");
}

function markOf(sample) {
  return make("span", { class: `mark ${sample.status}`, "aria-hidden": true }, marks[sample.status]);
}

function describe(sample) {
  return `${sample.name}: ${sample.status}${sample.lostAt && ` at ${sample.lostAt}`}`;
}
