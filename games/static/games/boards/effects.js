// Sound and vibration, for a player who has turned them on, and the confetti for a win.

import { make } from "../../site/dom.js";

/** @import { RowOut as Row } from "#api" */

/** In hertz, by colour. The scale is pentatonic, so any code is a tune. */
const NOTES = [0, 262, 294, 330, 392, 440, 523, 587, 659];
const [EXACT, MISPLACED, NOTHING] = [1047, 784, 147];
const NOTE_SECONDS = 0.11;
const CONFETTI = 36;

/** @type {AudioContext | undefined} */
let audio;
let quietAt = 0;

/**
 * @param {number[]} notes played after any that are still sounding
 * @param {number[]} buzzes milliseconds on and off
 */
function play(notes, buzzes) {
  const { sound, vibration } = document.documentElement.dataset;
  // eslint-disable-next-line compat/compat, no-restricted-syntax -- The others go without.
  if (vibration === "on") navigator.vibrate?.(buzzes);
  if (sound !== "on") return;
  audio ??= new AudioContext();
  audio.resume();
  let at = Math.max(quietAt, audio.currentTime);
  // Drop notes when the queue is long, as it is after fast typing or while audio is suspended.
  if (at > audio.currentTime + 1.5) return;
  for (const frequency of notes) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.3);
    at += NOTE_SECONDS;
  }
  quietAt = at;
}

/** @param {string} colour */
export function pegPlaced(colour) {
  play([NOTES[Number(colour)]], [8]);
}

/** @param {Row} row */
export function clueArrived({ exact, misplaced }) {
  const notes = [...Array(exact).fill(EXACT), ...Array(misplaced).fill(MISPLACED)];
  play(
    notes.length ? notes : [NOTHING],
    notes.flatMap((note) => [note === EXACT ? 40 : 12, 70]),
  );
}

/** @param {string} code that was cracked */
export function celebrate(code) {
  play([...[...code].map((colour) => 2 * NOTES[Number(colour)]), EXACT], [60, 60, 60, 60, 200]);
  if (matchMedia("(prefers-reduced-motion: reduce), (forced-colors: active)").matches) return;
  const drops = Array.from({ length: CONFETTI }, (_, index) => {
    const drop = make("i", { class: "peg", "data-colour": code[index % code.length] });
    for (const name of ["--across", "--up"]) drop.style.setProperty(name, `${Math.random()}`);
    return drop;
  });
  const shower = make("div", { class: "win-confetti", "aria-hidden": "true" }, ...drops);
  shower.onanimationend = () => shower.remove();
  document.body.append(shower);
}
