// Notebook files hold no widget views. While a kernel lives, the server keeps them for us, by the kernel's id.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

export class Notes {
  #context;
  #ask;
  #unfinished = false;
  #written;
  #writing = Promise.resolve();

  constructor(context, ask) {
    this.#context = context;
    this.#ask = ask;
  }

  read() {
    return this.#ask("GET", `notes/${this.#kernel.id}`);
  }

  /** From now on, keep the notes up to date. */
  follow() {
    this.#context.model.contentChanged.connect(() => this.#write());
  }

  setUnfinished(unfinished) {
    this.#unfinished = unfinished;
    return this.#write();
  }

  /** Put back the outputs of cells that showed widgets, leaving out each view whose widget the kernel has lost. */
  async restoreWidgets({ cells = [] }) {
    const alive = (await this.#kernel.requestCommInfo({ target_name: "jupyter.widget" })).content.comms ?? {};
    const unmatched = new Set(this.#codeCells);
    for (const { id, source, count, outputs } of cells) {
      // Notebooks older than format 4.5 get new cell ids each time they are read.
      const cell =
        [...unmatched].find((cell) => cell.id === id) ??
        [...unmatched].find((cell) => cell.sharedModel.getSource() === source);
      if (!cell) continue;
      unmatched.delete(cell);
      for (const { data } of outputs) {
        if (data?.[WIDGET_VIEW] && !(data[WIDGET_VIEW].model_id in alive)) delete data[WIDGET_VIEW];
      }
      cell.outputs.clear();
      // A view can only have come from running the cell, and what the user has run is trusted.
      cell.trusted = true;
      cell.outputs.fromJSON(outputs);
      cell.executionCount = count;
    }
  }

  get #kernel() {
    return this.#context.sessionContext.session?.kernel;
  }

  get #codeCells() {
    return [...this.#context.model.cells].filter((cell) => cell.type === "code");
  }

  /** Writes are queued, so that an older one can't overtake a newer. */
  #write() {
    this.#writing = this.#writing
      .then(() => this.#writeIfChanged())
      .catch((error) => console.warn("Widgets may not come back after a reload:", error));
    return this.#writing;
  }

  async #writeIfChanged() {
    if (this.#context.isDisposed || !this.#kernel) return;
    const shown = this.#codeCells.filter((cell) => viewsIn(cell).some(Boolean));
    // Every keystroke comes here, and the outputs hold pictures, so only a summary is compared.
    const summary = JSON.stringify([
      this.#kernel.id,
      this.#unfinished,
      shown.map((cell) => [cell.id, cell.executionCount, viewsIn(cell)]),
    ]);
    if (summary === this.#written) return;
    const cells = shown.map((cell) => ({
      id: cell.id,
      source: cell.sharedModel.getSource(),
      count: cell.executionCount,
      outputs: cell.outputs.toJSON(),
    }));
    await this.#ask("PUT", `notes/${this.#kernel.id}`, { unfinished: this.#unfinished, cells });
    this.#written = summary;
  }
}

/** For each output of a cell, the id of the widget it shows, if any. */
function viewsIn({ outputs }) {
  return Array.from({ length: outputs.length }, (_, index) => outputs.get(index).data[WIDGET_VIEW]?.model_id);
}
