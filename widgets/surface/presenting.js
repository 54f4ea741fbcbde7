// Filling the screen. An iPhone has no full screen, and some frames are refused it: there the widget covers the page.

function presenter(root) {
  const isOn = () => root.classList.contains("presenting");
  root.addEventListener("fullscreenchange", () => root.classList.toggle("presenting", document.fullscreenElement === root));

  async function enter() {
    try {
      await root.requestFullscreen();
    } catch {
      // Only a popover can get out of a notebook's cell. Before iOS 17 there is none, and the style sheet does its best.
      root.popover = "manual";
      root.showPopover?.();
    }
    root.classList.add("presenting");
    root.focus();
  }

  function leave() {
    if (document.fullscreenElement === root) document.exitFullscreen();
    root.removeAttribute("popover");
    root.classList.remove("presenting");
  }

  return { isOn, leave, toggle: () => (isOn() ? leave() : enter()) };
}
