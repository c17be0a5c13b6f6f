// A file's rows, with what a person has changed in them. The server keeps nothing, so changed rows are sent back whole.

/** @typedef {api.FileRowView & {dropped?: boolean}} Row */
/** @typedef {Pick<api.FileRefusalView, "grid" | "columns" | "row">} Answer A reading, or its refusal. */

/** Quotes a cell, and guards it as an export does, since reading takes such a guard off. @param {string} cell */
const quoted = (cell) => `"${cell.replace(/^'*[=+\-@]/, "'$&").replace(/"/g, '""')}"`;

/** @param {Row} row */
const widthOf = (row) => row.cells.reduce((width, cell, i) => (cell.trim() ? i + 1 : width), 0);

/** @param {Row} row */
const isSent = (row) => !row.dropped && widthOf(row) > 0;

export class Draft {
  constructor() {
    /** In the order of their numbers. @type {Row[]} */
    this.rows = [];
    /** @type {api.FileColumnView[]} */
    this.columns = [];
    /** The number of the row that the last refusal named. @type {number | null} */
    this.fault = null;
    /** Whether these rows are read in place of the file. */
    this.mended = false;
    /** The heading row that the person chose, or 0 for none. @type {number | null} */
    this.chosenHeader = null;
    /** @type {string[] | null} */
    this.chosenMeanings = null;
    /** An answer whose cells have yet to be taken in. @type {api.FileRowView[] | null} */
    this.held = null;
  }

  get changed() {
    return this.mended || this.chosenMeanings !== null;
  }

  /** The heading row's number, or 0. */
  get header() {
    return this.chosenHeader ?? this.rows.find((row) => row.fate === "heading" && !row.dropped)?.number ?? 0;
  }

  get width() {
    return this.rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  }

  /** Whether most rows are a single cell of several words. */
  get unparted() {
    const whole = this.rows.filter((row) => row.cells.length === 1 && /\S\s+\S/.test(row.cells[0]));
    return whole.length * 2 > this.rows.length;
  }

  /** @param {number} column */
  meaningOf(column) {
    return (this.chosenMeanings ? this.chosenMeanings[column] : this.columns[column]?.meaning) ?? "";
  }

  /** @param {Row} row */
  needsALook(row) {
    return !row.dropped && (row.number === this.fault || row.warnings.length > 0 || row.fate === "left_out");
  }

  /** @param {number} column @param {string} meaning */
  setMeaning(column, meaning) {
    this.chosenMeanings = Array.from({ length: this.width }, (_each, i) =>
      i === column ? meaning : this.meaningOf(i),
    );
  }

  /** @param {number} number */
  setHeader(number) {
    this.mend();
    this.chosenHeader = number;
  }

  /** @param {Row} row @param {number} column @param {string} text */
  setCell(row, column, text) {
    this.mend();
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
  }

  /** @param {Row} row */
  dropOrBringBack(row) {
    this.mend();
    if (row.number === this.chosenHeader) this.chosenHeader = null;
    Object.assign(row, { dropped: !row.dropped, fate: null, warnings: [] });
  }

  /** Drops a row, by its index, and all below it, or brings them back if it is dropped. @param {number} index */
  dropOrBringBackFrom(index) {
    const { dropped } = this.rows[index];
    for (const row of this.rows.slice(index)) if (!row.dropped === !dropped) this.dropOrBringBack(row);
  }

  addRow() {
    this.mend();
    this.rows.push({ number: this.rows[this.rows.length - 1].number + 1, cells: [], fate: null, warnings: [] });
  }

  addColumn() {
    this.setCell(this.rows[0], this.width, "");
  }

  /** Does what the separator `space` does, but to the rows as mended, and whatever kind of file they came from. */
  partAtSpaces() {
    this.mend();
    this.chosenMeanings = null;
    for (const row of this.rows) row.cells = row.cells.flatMap((cell) => cell.trim().split(/\s+/));
  }

  mend() {
    this.mended = true;
    this.held = null;
  }

  /** Returns the rows as text, each on the line of its number. */
  text() {
    /** @type {string[]} */
    const lines = [];
    // The last tab keeps a lone cell such as "sep=;" from being taken for an instruction.
    for (const row of this.rows.filter(isSent)) lines[row.number - 1] = `${row.cells.map(quoted).join("\t")}\t`;
    return new Blob([lines.join("\n")]);
  }

  /** Returns the form fields that say how to read the file, or `text` once the rows are mended. */
  fields() {
    const header = this.header;
    const sent = this.rows.filter(isSent);
    const width = sent.reduce((most, row) => (row.number < header ? most : Math.max(most, widthOf(row))), 0);
    // The comma keeps a lone ignored column from being an empty field, which would count as no choice.
    const columns = this.chosenMeanings && `${this.chosenMeanings.slice(0, width).join(",")},`;
    if (!this.mended) return { columns };
    const stands = this.chosenHeader === 0 || sent.some((row) => row.number === header);
    return { columns, header: stands ? header : null, encoding: "utf-8", separator: "tab" };
  }

  /** Takes in what became of each row. Its cells wait for `settle`. @param {Answer} answer */
  hear({ grid, columns = [], row: fault = null }) {
    if (!grid || (this.mended && !grid.length)) return;
    if (!this.mended) this.rows = [];
    const heard = new Map(grid.map((row) => [row.number, row]));
    for (const row of this.rows) {
      row.fate = heard.get(row.number)?.fate ?? null;
      row.warnings = heard.get(row.number)?.warnings ?? [];
    }
    Object.assign(this, { columns, fault, held: grid });
  }

  /** Takes in the last answer's cells, which the reader may have parted or joined. Dropped and blank rows stay. */
  settle() {
    if (!this.held) return;
    const before = new Map(this.rows.map((row) => [row.number, row]));
    const byNumber = new Map([...before].filter(([_number, row]) => !isSent(row)));
    for (const row of this.held) {
      const padding = before.get(row.number)?.cells.slice(row.cells.length) ?? [];
      byNumber.set(row.number, { ...row, cells: [...row.cells, ...padding.map(() => "")] });
    }
    this.rows = [...byNumber.values()].sort((a, b) => a.number - b.number);
    this.held = null;
  }
}
