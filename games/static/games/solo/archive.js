// The page of a past daily code.

import { Coach } from "../review/coach.js";
import { SoloPage } from "./solo-page.js";

const page = new SoloPage({});
new Coach(page.game);
page.begin();
