const HEIGHT = 200, LEFT = 44, TOP = 12, LINE = 14, MOST_LABELS = 4, FEW_SAMPLES = 12;
let branchesShown = 4;

function drawCurves(shown) {
  const figures = branches.slice(0, branchesShown).map((branch) => drawBranch(branch, shown));
  const nothing = make("p", {}, "Too little was counted to draw a curve.");
  byId("curves").replaceChildren(...(figures.length ? figures : [nothing]));
  byId("more-branches").hidden = branches.length <= branchesShown;
  byId("more-branches").textContent = `Show all ${branches.length} branches`;
}

function drawBranch(branch, shown) {
  const isWide = branches.length === 1 || branches.some((each) => each.length > 4);
  const width = isWide ? 1120 : 548;
  const right = isWide && branch.length < 12 ? 230 : 150; // for the names
  const gap = (width - LEFT - right) / (branch.length - 1);
  const isSlanted = branch.some((step) => steps[step].name.length * 5.4 > gap);
  const x = (place) => LEFT + 22 + place * (gap - 22 / (branch.length - 1));
  // A step may multiply its rows; beyond twice, that would only flatten the losses.
  const top = samples.reduce((most, s) => Math.max(most, ...branch.map((i) => s.cells[i].level)), 1);
  const y = (level) => TOP + HEIGHT * (1 - Math.min(level, 2) / Math.min(top, 2));
  const height = TOP + HEIGHT + (isSlanted ? 120 : 48);
  const caption = `To ${steps[branch.at(-1)].name}`;
  const svg = make("svg:svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption });

  for (let level = 0; level <= Math.min(top, 2); level += top > 1.3 ? 0.5 : 0.25) {
    const ends = { x1: LEFT, x2: x(branch.length - 1), y1: y(level), y2: y(level) };
    const label = { class: "unit", x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" };
    svg.append(make("svg:line", { class: "grid", ...ends }), make("svg:text", label, percent(level)));
  }
  branch.forEach((step, place) => svg.append(...stepLabel(branch, place, x(place), isSlanted)));

  const curves = shown.map((sample) => curveOf(sample, branch)).filter((curve) => curve.points.length);
  const line = (points, attributes) =>
    make("svg:polyline", { points: points.map(([at, level]) => [x(at), y(level)]).join(" "), ...attributes });
  for (const curve of curves.sort((a, b) => STATUSES.indexOf(b.status) - STATUSES.indexOf(a.status))) {
    const { sample, status, points, end } = curve;
    const crowd = status === "retained" ? 2.5 : 14;
    const style = `--opacity: ${Math.min(0.9, crowd / Math.sqrt(curves.length))}`;
    const group = make("svg:g", { class: status, "data-sample": sample.name, style });
    group.append(make("svg:title", {}, describe(sample)), line(points, {}));
    if (curve.isBlamed || curves.length <= FEW_SAMPLES) {
      group.append(make("svg:text", { class: "end", x: x(end[0]), y: y(end[1]) }, marks[status]));
    }
    svg.append(group);
  }
  svg.append(line(medianOf(branch), { class: "median" }));
  const named = curves.filter((curve) => curve.isBlamed || curves.length <= FEW_SAMPLES);
  branch.forEach((_, place) => {
    const room = place === branch.length - 1 ? right - 20 : gap - 12;
    svg.append(...sampleLabels(named.filter((curve) => curve.end[0] === place), x(place), y, room));
  });
  return make("figure", { class: isWide ? "wide" : "" }, make("figcaption", {}, caption), svg);
}

// The line stops at zero. A sample with no count where it was lost is marked at its last level.
function curveOf(sample, branch) {
  const points = [];
  for (const [place, step] of branch.entries()) {
    const level = sample.cells[step].level;
    if (level !== null) points.push([place, level]);
    if (level === 0) break;
  }
  // Whatever happened on another branch, this one is judged by itself.
  const place = branch.includes(sample.at) ? branch.indexOf(sample.at) : branch.findIndex((step) => sample.findings[step]);
  if (place < 0) return { sample, points, status: "retained", isBlamed: false, end: points.at(-1) };
  if (place === 0 && !points.length) points.push([0, 0]);
  const level = points.findLast(([at]) => at <= place)?.[1] ?? 0;
  const status = branch[place] === sample.at ? sample.status : sample.findings[branch[place]];
  return { sample, points, status, isBlamed: true, end: [place, level] };
}

// What is left of a sample that keeps the median share at every step.
function medianOf(branch) {
  let level = 1;
  return branch.map((step, place) => {
    const shares = samples.map((s) => s.cells[step].share).filter((share) => share !== null);
    const middle = (shares.sort((a, b) => a - b).length - 1) / 2;
    if (shares.length) level *= (shares[Math.floor(middle)] + shares[Math.ceil(middle)]) / 2;
    return [place, level];
  });
}

function stepLabel(branch, place, x, isSlanted) {
  const { name, unit } = steps[branch[place]];
  const base = TOP + HEIGHT + 22;
  const newUnit = place === 0 || unit !== steps[branch[place - 1]].unit ? unit : "";
  const turn = isSlanted ? { transform: `rotate(35 ${x} ${base})` } : { "text-anchor": "middle" };
  return [
    make("svg:line", { class: "grid", x1: x, x2: x, y1: TOP, y2: TOP + HEIGHT }),
    make("svg:text", { class: "axis", x, y: base, ...turn }, shorten(name, 22), make("svg:title", {}, name)),
    make("svg:text", { class: "unit", x, y: base + LINE, ...turn }, newUnit),
  ];
}

// Names beside their marks, moved apart. A crowd gets a number for each status instead.
function sampleLabels(curves, x, y, room) {
  if (room < 60) return [];
  let labels = curves.map(({ sample, end }) => ({ text: sample.name, y: y(end[1]), sample }));
  if (labels.length > (samples.length <= FEW_SAMPLES ? FEW_SAMPLES : MOST_LABELS)) {
    labels = STATUSES.flatMap((status) => {
      const heights = curves.filter((curve) => curve.status === status).map(({ end }) => y(end[1]));
      return heights.length ? [{ text: `${many(heights.length)} ${status}`, y: Math.max(...heights) }] : [];
    });
  }
  labels = labels.sort((a, b) => a.y - b.y).map((label) => ({ ...label, markY: label.y }));
  let edge = TOP - LINE;
  for (const label of labels) edge = label.y = Math.max(label.y, edge + LINE);
  edge = TOP + HEIGHT + 5;
  for (const label of labels.toReversed()) edge = label.y = Math.min(label.y, edge - LINE);
  return labels.flatMap(({ text, y, markY, sample }) => {
    const attributes = { class: "label", x: x + 16, y: y + 4, ...(sample && { "data-sample": sample.name }) };
    return [
      make("svg:line", { class: "leader", x1: x + 6, y1: markY, x2: x + 14, y2: y }),
      make("svg:text", attributes, shorten(text, Math.floor((room - 6) / 6.6))),
    ];
  });
}

function shorten(text, length) {
  return text.length > length ? `…${text.slice(1 - length)}` : text;
}
