// A live page: it shows the surfaces that the server mounts on it, and gives each the small model that it expects.

import surface from "./surface.js";
import { lost, found, signalTurn } from "./lost.js";

const SILENCE = 10000; // the server says something every second
const RETRY = 2000;
const [TURNED_AWAY, TOO_MANY_PAGES] = [4001, 4002];

const main = document.querySelector("main");
const mounted = new Map();
let socket, watchdog, retry;

function mount(id, state) {
  const listeners = new Set();
  const model = {
    get: (name) => state[name],
    on: (event, listener) => event === "change:stamp" && listeners.add(listener),
    off: (event, listener) => listeners.delete(listener),
    send: (content) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ ...content, id })),
  };
  const el = main.appendChild(document.createElement("div"));
  const dispose = surface.render({ model, el });
  mounted.set(id, {
    update(changes) {
      Object.assign(state, changes);
      for (const listener of listeners) listener();
    },
    remove() {
      dispose();
      el.remove();
      mounted.delete(id);
    },
  });
}

function receive({ keep, id, state }) {
  if (keep) for (const [old, view] of mounted) if (!keep.includes(old)) view.remove();
  if (state) mounted.has(id) ? mounted.get(id).update(state) : mount(id, state);
  signalTurn(Boolean(main.querySelector("[data-your-turn]")));
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/live${location.pathname}`);
  socket.onmessage = ({ data }) => {
    listen();
    found();
    receive(JSON.parse(data));
  };
  socket.onclose = ({ code }) => (code === TURNED_AWAY ? location.reload() : died(code));
  listen();
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

// A closed lid or a lost signal ends no connection: it only goes quiet.
function listen() {
  clearTimeout(watchdog);
  watchdog = setTimeout(died, SILENCE);
}

function died(code) {
  hangUp();
  if (code === TOO_MANY_PAGES) return lost("You have the class open on too many other pages.", connect);
  lost("Seats and moves are safe. It keeps trying to get back in.", connect);
  retry = setTimeout(connect, RETRY);
}

// When a whole class opens a lesson, some wait their turn.
main.addEventListener("click", ({ target }) => target.closest("a[href^='/lessons/']")?.classList.add("opening"));

connect();
