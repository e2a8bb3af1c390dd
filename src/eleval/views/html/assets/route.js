// The view and all its settings live in the URL fragment: #cases?benchmark=kore50&show=linking.fn

import { report } from "./data.js";

// These follow the reader from one view to the next.
const SHARED = ["benchmark", "system", "other", "nil"];

let parsed = {}; // Each of a view's hundreds of links asks for the state.

export function currentState() {
  const address = location.hash;
  if (parsed.address !== address) {
    const [, view, query] = address.match(/^#?([^?]*)\??(.*)/s);
    parsed = { address, state: { ...Object.fromEntries(new URLSearchParams(query)), view } };
  }
  return parsed.state;
}

function fragment({ view, ...settings }) {
  const given = Object.entries(settings).filter(([, value]) => value);
  const query = given.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");
  return query ? `#${view}?${query}` : `#${view}`;
}

/** This view with some settings changed. */
export function changed(changes) {
  return fragment({ ...currentState(), ...changes });
}

/** Another view, on the same benchmark and systems. */
export function toView(view, settings) {
  const state = currentState();
  const kept = Object.fromEntries(SHARED.map((name) => [name, state[name]]));
  return fragment({ view, ...kept, ...settings });
}

export function go(target) {
  location.hash = target;
}

export function nilMode(state) {
  return report.modes.includes(state.nil) ? state.nil : report.modes[0];
}

/** The systems of a benchmark, best first. */
export function ranked(benchmark, nil) {
  const column = report.benchmarks.indexOf(benchmark);
  const rows = report.boards.find((board) => board.nil === nil).rows.filter((r) => r.cells[column]);
  rows.sort((a, b) => (b.cells[column].value ?? -1) - (a.cells[column].value ?? -1));
  return rows.map((row) => row.system);
}

/** What the state names, or else the first benchmark and its best system. */
export function scopeOf(state) {
  const benchmark =
    report.benchmarks.find(({ name }) => name === state.benchmark) ??
    report.benchmarks.find(({ systems }) => systems.includes(state.system)) ??
    report.benchmarks[0];
  const nil = nilMode(state);
  const systems = ranked(benchmark, nil);
  const system = systems.includes(state.system) ? state.system : systems[0];
  const other = systems.includes(state.other) && state.other !== system ? state.other : null;
  return { benchmark, nil, systems, system, other, mode: benchmark.modes[nil] };
}
