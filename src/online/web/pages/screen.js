// The projector: the way in, then the track, then the debrief.

import { Refusal, inWords } from "./api.js";
import { Lookback, showDebrief, tellShown } from "./debrief.js";
import { Link } from "./link.js";
import { codeInAddress, element, make, putInAddress, redraw, reveal, runCountdown, shrinkToFit, tellLeaders, write, writeHeadline } from "./page.js";
import { showCrowd, showLanes } from "./track.js";

/** @import {View} from "./views.js" */

/** How long the room watches the last move before the chart takes over. */
const LAST_MOVE_MS = 3000;

/** @type {Link | undefined} */
let link;
/** @type {View | undefined} */
let latest;
let debriefAt = 0;
let debriefTimer = 0;
const lookback = new Lookback(draw, complain);

/** The link tells of a lost connection, and takes that back by itself. @param {unknown} error */
function complain(error) {
  write("problem", error instanceof Refusal && error.kind === "unreachable" ? "" : inWords(error, {}));
}

/** @param {string} code */
function follow(code) {
  link?.close();
  latest = undefined;
  debriefAt = 0;
  putInAddress(code);
  link = new Link(code, null, show, refused);
}

/** @param {View} view */
function show(view) {
  // A finished race that is opened after it was replaced is opened for its debrief.
  const isLookingBack = view.phase === "over" && (!latest || latest.replaced_by);
  if (view.replaced_by && !isLookingBack) return follow(view.replaced_by);
  latest = view;
  debriefAt = view.phase !== "over" ? Infinity : Math.min(debriefAt, performance.now() + LAST_MOVE_MS);
  write("problem", "");
  runCountdown(view);
  lookback.follow(view);
  draw();
}

/** @param {Refusal} refusal */
function refused(refusal) {
  if (refusal.kind !== "no-such-race") return complain(refusal);
  if (refusal.replacedBy) return follow(refusal.replacedBy);
  latest = undefined;
  reveal({ lobby: false, race: false, debrief: false, corner: false, lookback: false });
  runCountdown({ closes_in: null });
  announce(["This race is not on the server", "It may have been deleted. Open the projector again from the organizer's page."]);
}

function draw() {
  if (!latest) return;
  const { phase, hall } = latest;
  const picked = lookback.recap;
  const wait = debriefAt - performance.now();
  clearTimeout(debriefTimer);
  if (phase === "over" && wait > 0) debriefTimer = setTimeout(draw, wait + 20);

  const isDebrief = Boolean(picked) || wait <= 0;
  const isRacing = phase !== "lobby" && !isDebrief;
  reveal({ lobby: phase === "lobby" && !isDebrief, race: isRacing, debrief: isDebrief, lookback: latest.round > 1 && !isRacing });
  reveal({ locked: hall.locked, shut: hall.locked, corner: (isRacing || isDebrief) && !latest.replaced_by });
  write("ranked", tellLeaders(latest));
  invite(latest);
  announce(tellShown(latest, picked));
  redraw("newest", hall.newest, () => hall.newest.map((name) => make("li", "", name)));
  showLanes(latest);
  showCrowd(latest);
  showDebrief(latest, picked);
}

/** @param {string[]} lines */
function announce(lines) {
  writeHeadline(lines);
  for (const id of ["headline", "subline"]) shrinkToFit(element(id));
}

/** @param {View} view */
function invite({ hall: { code, join_url } }) {
  const address = join_url?.replace(/\?race=.*/, "").replace(/^(https?:\/\/[^/]*)\/$/, "$1").replace(/^http:\/\//, "");
  for (const label of document.querySelectorAll(".code")) label.textContent = code;
  for (const label of document.querySelectorAll(".address")) {
    label.textContent = address ?? "No network address";
    shrinkToFit(/** @type {HTMLElement} */ (label));
  }
  for (const picture of document.querySelectorAll("img")) {
    picture.hidden = !join_url;
    // The query makes the browser fetch it anew when the address changes.
    const source = `api/races/${code}/qr.svg?${encodeURIComponent(join_url ?? "")}`;
    const isBroken = picture.complete && !picture.naturalWidth;
    if (join_url && (picture.getAttribute("src") !== source || isBroken)) picture.src = source;
  }
}

addEventListener("resize", draw);
if (codeInAddress()) follow(codeInAddress());
else announce(["Emerson's car race", "Open this page from the organizer's page, or add ?race=CODE to its address."]);
