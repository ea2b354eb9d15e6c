const collator = new Intl.Collator("en", { numeric: true });
let sortKey = "rank", direction = 1;

// Blanks come last in either direction.
function compare(a, b, key, sign = 1) {
  const [one, other] = [a[key], b[key]].map((value) => (value === "" ? null : value));
  if (one === null || other === null) return (one === null) - (other === null);
  return sign * (typeof one === "number" ? one - other : collator.compare(one, other));
}

function chosenSamples() {
  const words = byId("search").value.trim().toLowerCase();
  const statuses = [...document.querySelectorAll("#filters :checked")].map((box) => box.value);
  const exact = samples.filter((sample) => `"${sample.name.toLowerCase()}"` === words);
  const found = exact.length ? exact : samples.filter((sample) =>
    [sample.name, sample.status, sample.lostAt, sample.reason].some((text) => text.toLowerCase().includes(words)));
  return found
    .filter((sample) => statuses.includes(sample.status))
    .sort((a, b) => compare(a, b, sortKey, direction) || compare(a, b, "at") || compare(a, b, "name"));
}

function drawTable(shown) {
  const rows = shown.map((sample) => make("tr", { "data-sample": sample.name },
    make("th", { title: sample.name }, sample.name),
    make("td", {}, markOf(sample), sample.status),
    make("td", {}, sample.lostAt),
    make("td", {}, sample.last),
    make("td", { class: "number" }, percent(sample.kept)),
    make("td", {}, sample.reason)));
  document.querySelector("#samples tbody").replaceChildren(...rows);
  for (const heading of document.querySelectorAll("#samples thead th")) {
    heading.ariaSort = heading.dataset.key !== sortKey ? null : direction > 0 ? "ascending" : "descending";
  }
}

function draw() {
  const shown = chosenSamples();
  byId("shown").value = `${many(shown.length)} of ${many(samples.length)} shown`;
  drawCurves(shown);
  drawHeatmap(shown);
  drawTable(shown);
}

byId("filters").oninput = draw;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more-branches").onclick = () => {
  branchesShown = branches.length;
  draw();
};
for (const heading of document.querySelectorAll("#samples thead th")) {
  heading.onclick = () => {
    direction = heading.dataset.key === sortKey ? -direction : 1;
    sortKey = heading.dataset.key;
    draw();
  };
}

// Pointing at a sample lights it up everywhere. A click outside the tables shows it alone.
document.onmouseover = ({ target }) => {
  const name = target.closest("[data-sample]")?.dataset.sample;
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  if (name === undefined) return;
  for (const node of document.querySelectorAll(`[data-sample="${CSS.escape(name)}"]`)) node.classList.add("lit");
};
document.onclick = ({ target }) => {
  const name = target.closest(":not(tr)[data-sample]")?.dataset.sample;
  if (name === undefined) return;
  byId("search").value = byId("search").value === `"${name}"` ? "" : `"${name}"`;
  draw();
};

drawLegend();
draw();
