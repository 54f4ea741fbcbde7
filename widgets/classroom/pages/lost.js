// Telling someone that their page is dead, or that it is their turn.

const notice = document.querySelector(".lost");
const title = document.title;
const others = () => [...document.body.children].filter((child) => child !== notice);

export function lost(why, rejoin) {
  notice.querySelector("p").textContent = why;
  notice.querySelector("button").onclick = rejoin;
  if (!notice.hidden) return;
  notice.hidden = false;
  for (const child of others()) child.inert = true;
  notice.querySelector("button").focus();
}

export function found() {
  if (notice.hidden) return;
  notice.hidden = true;
  for (const child of others()) child.inert = false;
}

export function signalTurn(yours) {
  const wanted = yours ? `● Your turn · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}
