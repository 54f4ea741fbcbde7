// A model's link to its Jupyter kernel: mend it after a slow start, and set the model's `trouble` when it breaks.

const KERNEL_ENDED = ["starting", "restarting", "autorestarting", "terminating", "dead"];

function initialize({ model }) {
  const widget = model.set({}); // anywidget hands us a few methods of ipywidgets' model, and this one returns all of it
  if (!widget?.comm) return void (widget?.comm_live === false && model.set("trouble", "ended"));
  listenAfterSlowStart(widget);
  const session = model.widget_manager?.context?.sessionContext;
  if (session) return watchSession(session, model);
}

// If this script took over 2 s to load, anywidget throws away all that the kernel has sent and ever will send.
async function listenAfterSlowStart(widget) {
  try {
    await widget._handle_comm_msg({ content: { data: { method: "none" } } });
  } catch {
    const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget.comm.on_msg(ipywidgets._handle_comm_msg.bind(widget));
    widget.comm.send({ method: "request_state" }, {});
  }
}

function watchSession(session, model) {
  const tell = (trouble) => model.get("trouble") !== "ended" && model.set("trouble", trouble);
  const slots = [
    [session.statusChanged, (_, status) => KERNEL_ENDED.includes(status) && tell("ended")],
    [session.kernelChanged, () => tell("ended")],
    // This is all that a page hears of a restart from another page.
    [session.iopubMessage, (_, { header }) => header.msg_type === "shutdown_reply" && tell("ended")],
    [session.connectionStatusChanged, (_, status) => tell(status === "connected" ? "" : "unreachable")],
  ];
  for (const [signal, slot] of slots) signal.connect(slot);
  return () => slots.forEach(([signal, slot]) => signal.disconnect(slot));
}
