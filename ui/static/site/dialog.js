import { blockTaps, button, make, REACTION_MS } from "./dom.js";

const REREAD_MS = 100;

/**
 * Opens a dialog that a tap outside it also closes.
 * @param {HTMLElement} dialog
 * @returns {Promise<string>} its return value, once closed
 */
export function openDialog(dialog) {
  if (!(dialog instanceof HTMLDialogElement)) throw new Error("Not a dialog");
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === dialog && outside && !document.body.matches(".taps-blocked")) close(dialog);
  };
  dialog.onsubmit = () => blockTaps(document.body);
  blockTaps(document.body);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} [answer]
 */
function close(dialog, answer = "") {
  blockTaps(document.body);
  dialog.close(answer);
}

/**
 * Moves a side panel into a dialog while that is open, for screens too narrow to show it.
 * @param {HTMLElement} panel
 * @param {HTMLElement} sheet
 */
export async function openAsSheet(panel, sheet) {
  const place = document.createComment("");
  panel.replaceWith(place);
  sheet.append(panel);
  await openDialog(sheet);
  place.replaceWith(panel);
}

/**
 * Closes the dialog that contains this element, if there is one.
 * @param {Element} inside
 */
export function closeDialogAround(inside) {
  const dialog = inside.closest("dialog");
  if (dialog) close(dialog);
}

/** Closes every dialog, for when a timed round starts. An open question counts as answered "no". */
export function closeEveryDialog() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.open) close(dialog);
}

/**
 * Asks a question. The safe answer comes first and has the focus, so a stray Enter does no harm.
 * Give `body` as a function if other players can change its text while the dialog is open.
 * @param {{ title: string, body: Node | string | (() => string), no: string, yes?: string }} question
 */
export async function ask({ title, body, no, yes }) {
  const answers = make("div", { class: "buttons" });
  const heading = make("h2", {}, title);
  const dialog = make("dialog", { "aria-label": heading.textContent ?? "" }, heading);
  const text = make("p", { "aria-live": "assertive" }, body instanceof Function ? body() : body);
  text.id = `question-${document.querySelectorAll("dialog").length}`;
  dialog.setAttribute("aria-describedby", text.id);
  dialog.append(text, answers);
  const rereading = setInterval(() => {
    if (!(body instanceof Function) || body() === text.textContent) return;
    text.textContent = body();
    blockTaps(answers, REACTION_MS);
  }, REREAD_MS);
  answers.append(button({ class: "button" }, () => close(dialog), no));
  if (yes) answers.append(button({ class: "button primary" }, () => close(dialog, "yes"), yes));
  document.body.append(dialog);
  const answer = await openDialog(dialog);
  clearInterval(rereading);
  dialog.remove();
  return answer === "yes";
}
