// Precision against recall, as the threshold on the predictions' scores falls.

import { h, section, svg, table } from "./dom.js";

const PLOT = { left: 46, top: 10, width: 400, height: 270 };
const TICKS = [0, 20, 40, 60, 80, 100];
const LINE_STYLES = 6;

const plotX = (recall) => PLOT.left + PLOT.width * recall;
const plotY = (precision) => PLOT.top + PLOT.height * (1 - precision);
const lineStyle = (at) => `line line-${at % LINE_STYLES}`;

function axes() {
  const ticks = TICKS.map((tick) => {
    const [x, y] = [plotX(tick / 100), plotY(tick / 100)];
    return [
      svg("path", {
        class: "rule",
        d: `M${x} ${plotY(0)}V${plotY(1)}M${plotX(0)} ${y}H${plotX(1)}`,
      }),
      svg("text", { x, y: plotY(0) + 16 }, String(tick)),
      svg("text", { x: plotX(0) - 15, y: y + 4 }, String(tick)),
    ];
  });
  const upright = { transform: `translate(10 ${plotY(0.5)}) rotate(-90)` };
  const below = { x: plotX(0.5), y: plotY(0) + 36 };
  return [ticks, svg("text", below, "Recall in %"), svg("text", upright, "Precision in %")];
}

function dot(system, { threshold, precision, recall, texts }, r, kind) {
  const title = `${system} from ${threshold}: P ${texts[0]}, R ${texts[1]}, F1 ${texts[2]}`;
  const place = { cx: plotX(recall), cy: plotY(precision), r, class: kind };
  return svg("circle", place, svg("title", null, title));
}

function line([system, { points, oracle }], at) {
  const path = points.map(({ precision, recall }) => `${plotX(recall)},${plotY(precision)}`);
  return svg(
    "g",
    { class: lineStyle(at) },
    svg("polyline", { points: path.join(" ") }),
    points.map((point) => dot(system, point, 5, "point")),
    dot(system, oracle, 4.5, "oracle"),
  );
}

function legendRow([system, { oracle }], at) {
  const stroke = svg("polyline", { points: "0,5 34,5" });
  const sample = svg("svg", { width: 40, height: 10, class: lineStyle(at) }, stroke);
  const cells = [oracle.threshold, ...oracle.texts].map((text) => h("td", null, text));
  return h("tr", null, h("th", { scope: "row" }, sample, system), cells);
}

/** `curves` are pairs of a system and its curve. */
export function curveSection(curves) {
  const about = `The dot is the best F1 on this very data: an oracle, not a score to report. For the
    cases at a threshold, make a report with --threshold.`;
  const frame = { viewBox: "0 0 460 322", role: "img", "aria-label": "Precision against recall" };
  const titles = ["System", "Oracle threshold", "Precision", "Recall", "F1"];
  const head = titles.map((title) => h("th", { scope: "col" }, title));
  const legend = table("numbers", "Best thresholds", head, curves.map(legendRow));
  const plot = svg("svg", frame, axes(), curves.map(line));
  return section("Thresholds", about, h("div.curve", null, plot, legend));
}
