// The page where a player tries a finished board again from one of its rows.

import { Coach } from "../review/coach.js";
import { SoloPage } from "../solo/solo-page.js";

const page = new SoloPage({ tablePath: `${location.pathname}table` });
new Coach(page.game);
page.begin();
