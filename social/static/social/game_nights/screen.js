// A game night's big screen. Nothing here draws a colour until the round has ended.

import { stopwatch } from "../../games/time.js";
import { keepAwake } from "../../site/awake.js";
import { openDialog } from "../../site/dialog.js";
import { find, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { reloadUnlessLeaving } from "../../site/viewer.js";
import { listenToButtons } from "../rooms/actions.js";
import { markInvited, showPlayers } from "../rooms/players.js";
import { NO_CONNECTION, RoomClient } from "../rooms/room-client.js";
import {
  GameNightRules,
  headcount,
  howManyDone,
  nightOf,
  playersIn,
  roundName,
  secondsLeft,
} from "./game-night.js";
import { listenToHost, showControls } from "./host.js";
import { Reveal } from "./reveal.js";
import { Tiles } from "./tiles.js";

const HURRY_SECONDS = 30;
const NOTICE_MS = 5000;

class Screen extends RoomClient {
  mode = new GameNightRules(this);
  #root = find("[data-screen]");
  #tiles = new Tiles(find("[data-tiles]"), Number(this.#root.dataset.pegs));
  #reveal = new Reveal();

  constructor() {
    super();
    listenToButtons(this);
    listenToHost(this);
    find("[data-open-host]").onclick = () => openDialog(find("[data-host-dialog]"));
    setInterval(() => this.#tick(), 250);
    this.update(this.room);
  }

  show() {
    const { room, you } = this;
    if (!you.host) reloadUnlessLeaving();
    const { stage, locked } = nightOf(room);
    const players = playersIn(room);
    const { done, all, text } = howManyDone(room);
    this.#root.dataset.stage = stage;
    this.#root.toggleAttribute("data-locked", locked);
    setText(find("h1"), room.round ? roundName(room) : gettext("Game night"));
    setText(find("[data-tally]"), stage === "round" ? text : headcount(room));
    find("[data-done-bar]").style.setProperty("--done", `${all && done / all}`);
    find("[data-nobody]").hidden = players.length > 0;
    setText(find("[data-trouble]"), this.isConnected ? "" : NO_CONNECTION);
    this.#tiles.show(players);
    this.#reveal.show(room);
    showControls(room, true);
    showPlayers(room, you, this.mode);
    markInvited(room);
    this.#tick();
  }

  /** @param {string} text */
  notify(text) {
    setText(find("[data-host-notice]"), text);
    setTimeout(() => setText(find("[data-host-notice]"), ""), NOTICE_MS);
  }

  #tick() {
    const { room, clock } = this;
    const left = secondsLeft(room, clock);
    setText(find("[data-clock]"), stopwatch(left));
    find("[data-clock]").classList.toggle("hurry", left <= HURRY_SECONDS);
    const wait = room.deadline && room.starts_at ? clock.msUntil(room.starts_at) : 0;
    find("[data-countdown]").hidden = wait <= 0;
    setText(find("[data-countdown] span"), wait > 0 ? String(Math.ceil(wait / 1000)) : "");
  }
}

function offerFullScreen() {
  const button = find("[data-full-screen]");
  /* eslint-disable no-restricted-syntax, compat/compat -- the button shows only where there is such a thing */
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  /* eslint-enable no-restricted-syntax, compat/compat */
}

new Screen();
offerFullScreen();
keepAwake(true); // Nobody touches a projector's laptop during a round.
