// The page of a past daily code.

import { Coach } from "../analysis/coach.js";
import { SoloPage } from "./solo-page.js";

const page = new SoloPage({ shown: () => coach.show(), draftChanged: () => coach.show() });
/** @type {Coach} */
const coach = new Coach(page.round);
page.begin();
