// A lesson's page asks the server whether its kernel still lives, which Voila doesn't show, and whether its table calls.

import { found, lost, signalTurn } from "./lost.js";

const EVERY = 3000;
const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const call = document.querySelector(".call");
let asking;

async function ask() {
  const answer = await fetch(`/pulse/${kernelId}`, { signal: AbortSignal.timeout(20000) }).catch(() => null);
  clearTimeout(asking);
  asking = setTimeout(ask, EVERY);
  if (answer?.status === 403) return location.assign("/");
  if (!answer?.ok) return lost("The class can't be reached. What you have solved is safe.", ask);
  const { alive, table, yours } = await answer.json();
  if (!alive) return lost("It was idle for a while, or the class was restarted. What you have solved is safe.", () => location.reload());
  found();
  call.hidden = !table;
  call.textContent = yours ? `It is your turn at table ${table}` : `Your seat is ready at table ${table}`;
  signalTurn(yours);
}

ask();
