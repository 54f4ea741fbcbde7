// What happens when a notebook opens: it runs, or its live widgets come back, or it is left as it was saved.
import { Notes } from "./notes.js";

/** Resolves to "ran", "resumed" or "untouched". */
export async function open(panel, lab) {
  await panel.context.ready;
  const { model } = panel.context;
  const text = textOf(model);
  // What opening changes is not the user's work, so it shouldn't be autosaved or bring up "Save your work?".
  const stayClean = () =>
    queueMicrotask(() => {
      if (!model.isDisposed && model.dirty && textOf(model) === text) model.dirty = false;
    });
  model.stateChanged.connect(stayClean);
  try {
    return await runOrResume(panel, lab);
  } finally {
    model.stateChanged.disconnect(stayClean);
  }
}

async function runOrResume(panel, lab) {
  const { context, sessionContext } = panel;
  const code = new Map(codeCells(panel).map((cell) => [cell, sourceOf(cell.model)]));
  const { mayRun } = await lab.ask("POST", "may-run", { path: context.localPath, code: [...code.values()] });
  await sessionContext.ready;
  const kernel = sessionContext.session?.kernel;
  if (!kernel) return "untouched";

  const notes = new Notes(context, lab.ask);
  const [earlier, fresh] = await Promise.all([notes.read(), hasRunNothing(kernel)]);
  if (mayRun && (fresh || earlier.unfinished)) {
    notes.follow();
    // A reload in the middle of this run would leave half a notebook, so the next page is told to run it again.
    await notes.setUnfinished(true);
    await runInOrder(panel, code, lab);
    await notes.setUnfinished(false);
    return "ran";
  }
  if (!fresh) await notes.restoreWidgets(earlier);
  else if (showsPictures(panel)) offerToRun(panel, lab);
  notes.follow();
  return fresh ? "untouched" : "resumed";
}

/** One cell at a time, so that each saved picture stays until its widget is about to replace it. */
async function runInOrder(panel, code, { NotebookActions }) {
  for (const [cell, approved] of code) {
    if (cell.isDisposed || sourceOf(cell.model) !== approved) return;
    if (!(await NotebookActions.runCells(panel.content, [cell], panel.sessionContext))) return;
  }
}

/** Asked of the kernel itself, because a restart keeps its id. */
async function hasRunNothing(kernel) {
  const reply = await kernel.requestExecute({ code: "", silent: true, store_history: false }).done;
  return reply.content.execution_count === 0;
}

export function runAll(panel, NotebookActions) {
  return NotebookActions.runCells(panel.content, codeCells(panel), panel.sessionContext);
}

function offerToRun(panel, { Notification, NotebookActions }) {
  const callback = () => runAll(panel, NotebookActions);
  const offer = Notification.info(`${panel.title.label} shows saved pictures. Run it to play.`, {
    autoClose: false,
    actions: [{ label: "Run all cells", callback }],
  });
  panel.disposed.connect(() => Notification.dismiss(offer));
  NotebookActions.executionScheduled.connect((_, { notebook }) => {
    if (notebook === panel.content) Notification.dismiss(offer);
  }, panel);
}

const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
const sourceOf = (model) => model.sharedModel.getSource();
const textOf = (model) => JSON.stringify([...model.cells].map(sourceOf));
const showsPictures = (panel) =>
  codeCells(panel).some((cell) =>
    cell.model.outputs.toJSON().some((output) => String(output.data?.["text/html"]).includes("data:image/svg+xml")),
  );
