// A benchmark's documents, labels and cases, unpacked when they are first needed.

import { report, unpack } from "./data.js";

const VERDICTS = ["wrong", "false", "missed", "right"];

class Book {
  #cases = new Map();
  #characters = new Map();
  #labelRows;

  constructor(benchmark, data) {
    Object.assign(this, data, { benchmark });
    this.kinds = data.tagSets.map((numbers) => {
      const tags = new Set(numbers.map((number) => data.tags[number]));
      const verdict = VERDICTS.find((name) => tags.has(`verdict.${name}`)) ?? "neutral";
      return { tags, verdict, isError: verdict !== "right" && verdict !== "neutral" };
    });
  }

  entity(number) {
    const [id, name, url] = this.entities[number];
    return { id, name, url };
  }

  label(row) {
    const { start, end, entity, alternative, optional } = this.labels;
    return {
      start: start[row],
      end: end[row],
      entity: this.entity(entity[row]),
      alternative: alternative[row],
      optional: optional[row],
    };
  }

  labelsIn(document) {
    this.#labelRows ??= Map.groupBy(
      this.labels.document.keys(),
      (row) => this.labels.document[row],
    );
    return (this.#labelRows.get(document) ?? []).map((row) => this.label(row));
  }

  prediction({ run, prediction: row }) {
    if (row < 0) return null;
    const { start, end, entity, score, candidates, unplaced } = run.predictions;
    const [count, ...listed] = this.candidates[candidates[row]] ?? [0];
    return {
      start: start[row],
      end: end[row],
      entity: this.entity(entity[row]),
      score: score[row],
      candidates: { count, listed, ranked: run.ranked },
      unplaced: unplaced[row],
    };
  }

  /** A system's cases in the order of the text: all, or those of one document. */
  cases(system, nil, document) {
    if (document !== undefined) return this.#read(system, nil, document);
    const key = `${nil} ${system}`;
    if (!this.#cases.has(key)) this.#cases.set(key, this.#read(system, nil));
    return this.#cases.get(key);
  }

  #read(system, nil, only) {
    const run = this.runs[this.benchmark.systems.indexOf(system)];
    const columns = { tags: [], ...run.cases[report.modes[0]], ...run.cases[nil] };
    const found = [];
    columns.tags.forEach((kind, at) => {
      const [label, prediction] = [columns.label[at], columns.prediction[at]];
      const place = label < 0 ? run.predictions : this.labels;
      const row = label < 0 ? prediction : label;
      const document = place.document[row];
      if (only !== undefined && document !== only) return;
      const [start, end] = [place.start[row], place.end[row]];
      found.push({ run, document, start, end, label, prediction, kind: this.kinds[kind] });
    });
    return found.sort(inTextOrder);
  }

  /** Offsets count code points, where JavaScript's strings count UTF-16 units. */
  characters(document) {
    if (!this.#characters.has(document)) {
      const { text } = this.documents[document];
      this.#characters.set(document, /[\uD800-\uDFFF]/.test(text) ? Array.from(text) : text);
    }
    return this.#characters.get(document);
  }

  text(document, start, end) {
    const { text, offset } = this.documents[document];
    if (text === undefined) return "";
    const [from, to] = [Math.max(start - offset, 0), Math.max(end - offset, 0)];
    const part = this.characters(document).slice(from, to);
    return typeof part === "string" ? part : part.join("");
  }
}

export function inTextOrder(a, b) {
  return a.document - b.document || a.start - b.start || a.end - b.end;
}

const books = new Map();

export function openBook(benchmark) {
  if (!books.has(benchmark)) {
    const data = unpack(`book-${report.benchmarks.indexOf(benchmark)}`);
    books.set(
      benchmark,
      data.then((content) => new Book(benchmark, content)),
    );
  }
  return books.get(benchmark);
}
