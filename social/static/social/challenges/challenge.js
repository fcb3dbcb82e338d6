// The page on which someone else's code is cracked.

import { SoloPage } from "../../games/solo/solo-page.js";
import { api } from "../../site/api.js";

const path = location.pathname.replace(/\/$/, "");

new SoloPage({ tablePath: `${path}/table`, open: () => api("POST", `${path}/attempt`) }).begin();
