// Saying why a widget does not answer, and offering the way back.

const TROUBLES = {
  ended: "This can't be used, because its kernel was restarted or has stopped.",
  unreachable: "Jupyter can't be reached. Check that it is still running, then wait a moment or reload this page.",
  slow: "Your click has had no answer yet. It will count when the answer comes.",
  undrawn: "This will be drawn as soon as the kernel is free.",
  closed: "This was closed, or the cell that made it was run again. Run this cell to show it again.",
};

// Our JupyterLab extension takes the event, and runs the cells as its own offer to run them does.
// Anywhere else the click reaches Jupyter, which first asks whether the notebook is trusted.
function askToRunAll(click) {
  const request = new CustomEvent("tabletop-lab:run-all", { bubbles: true, cancelable: true });
  if (!click.target.dispatchEvent(request)) click.stopPropagation();
}

function troubleNote(trouble) {
  const note = Object.assign(document.createElement("p"), { className: "tl-trouble", textContent: TROUBLES[trouble] });
  note.setAttribute("role", "alert");
  note.dataset.trouble = trouble;
  if (trouble === "ended") {
    const button = Object.assign(document.createElement("button"), { className: "main", textContent: "Run all cells" });
    button.dataset.commandlinkerCommand = "notebook:run-all-cells"; // JupyterLab and Notebook 7 do the rest
    button.addEventListener("click", askToRunAll);
    note.append(" ", button);
  }
  return note;
}

/** Returns the note, if there is one. A widget that can only be read is as good without its kernel, and gets none. */
function showTrouble(root, trouble) {
  const isCutOff = trouble === "ended" || trouble === "unreachable";
  const onlyRead = root.dataset.paint && !root.querySelector(`:is(${CLICKABLE}, form, select):not(.tl-present)`);
  const wanted = isCutOff && onlyRead ? undefined : trouble;
  const old = root.querySelector(":scope > .tl-trouble");
  if (old?.dataset.trouble === wanted) return old;
  old?.remove();
  for (const child of root.children) child.inert = isCutOff && !onlyRead;
  return wanted && root.appendChild(troubleNote(wanted));
}

// ipywidgets takes a closed widget off the page, which would leave its cell with an empty output.
function leaveNoteOfClosing(root) {
  if (root.closest(".tl-guest")) return; // its host is still there, or leaves a note itself
  const holder = Object.assign(document.createElement("div"), { className: "tl-closed" });
  holder.append(troubleNote("closed"));
  root.closest(".jp-OutputArea-child")?.append(holder);
}
