// A big screen of standings alone.

import { everyTick } from "../../lib/clock.js";
import { setInTouch } from "../../lib/net/socket.js";
import { arrange, byId } from "../../lib/ui/dom.js";
import { keepDressed } from "../dressing/dressing.js";
import { keepFitted } from "../fit.js";
import { pageNumber } from "../paging.js";
import { drawMessages, ticker } from "../ticker.js";
import { ASK_EVERY, heard } from "./feed.js";
import { leagueView } from "./view.js";

const room = Number(new URLSearchParams(location.search).get("room")) || null;

function draw() {
  setInTouch(draw, performance.now() - heard.at < 2.5 * ASK_EVERY);
  arrange(byId("main"), [leagueView()]);
  drawMessages(room);
}

byId("name").classList.add("fit");
byId("foot").append(ticker, pageNumber);
keepFitted();
keepDressed();
everyTick(draw);
