// Another widget, shown under this one. It stands beside our root and not inside it, so each hears only its own clicks.

function showGuests(model, el, root, presenting) {
  const holder = Object.assign(document.createElement("div"), { className: "tl-guest" });
  let shown; // the guest's id, and the promise of its view

  async function draw(id) {
    try {
      const manager = model.widget_manager;
      const view = await manager.create_view(await manager.get_model(id));
      if (shown?.id === id) holder.replaceChildren(view.el);
      return view;
    } catch {
      if (shown?.id === id) holder.textContent = "This page can't show one widget under another. Try it in JupyterLab.";
    }
  }

  function dismiss() {
    shown?.view.then((view) => view?.remove());
    shown = undefined;
    holder.replaceChildren();
    holder.remove();
  }

  function update() {
    const id = model.get("guest")?.id;
    if (id === shown?.id) return;
    dismiss();
    if (!id) return;
    el.append(holder);
    shown = { id, view: draw(id) };
  }

  // Only the view that was clicked scrolls, and only once the guest has its size.
  async function invited() {
    const wasClicked = root.contains(document.activeElement);
    update();
    if (!shown || !wasClicked) return;
    presenting.leave();
    await shown.view;
    for (let frame = 0; frame < 120 && !holder.querySelector("[data-paint]"); frame++) await new Promise(requestAnimationFrame);
    holder.scrollIntoView({ block: "start" });
    holder.querySelector(".tl")?.focus({ preventScroll: true });
  }

  model.on("change:guest", invited);
  update();
  return () => {
    model.off("change:guest", invited);
    dismiss();
  };
}
