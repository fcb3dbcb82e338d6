// Keeps the screen on while a clock runs and nobody touches it.

import { make } from "./dom.js";

/** @type {(() => void) | null} */
let release = null;
let isWanted = false;

/** @param {boolean} wanted true holds the screen on, and false lets it sleep again */
export function keepAwake(wanted) {
  isWanted = wanted;
  update();
}

function update() {
  if (isWanted && !document.hidden) {
    release ??= "wakeLock" in navigator ? takeLock() : playBlankVideo();
  } else {
    release?.();
    release = null;
  }
}

function takeLock() {
  // eslint-disable-next-line no-restricted-syntax, compat/compat -- the caller has checked
  const release = navigator.wakeLock.request("screen").then(
    (lock) => () => lock.release(),
    playBlankVideo, // Safari refuses unless the page has just been tapped.
  );
  return () => void release.then((run) => run());
}

/**
 * Only HTTPS pages have `wakeLock`. But browsers also stay awake for a live video, as in a call,
 * even one that is tiny and silent. Chrome wants it to be on the screen.
 */
function playBlankVideo() {
  const canvas = make("canvas", { width: "2", height: "2" });
  const video = make("video", { class: "awake", playsinline: "", "aria-hidden": "true" });
  const stream = canvas.captureStream();
  const drawFrame = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  const frames = setInterval(drawFrame, 1000);
  Object.assign(video, { muted: true, srcObject: stream, tabIndex: -1 });
  document.body.append(video);
  drawFrame();
  video.play().catch(() => {});
  return () => {
    clearInterval(frames);
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  };
}

// A browser drops the lock when the tab is hidden, so it is taken again on the way back.
document.addEventListener("visibilitychange", update);
