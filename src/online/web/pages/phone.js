// A player's phone: find or take a seat, then drive.

import { Cockpit } from "./driving.js";
import { askToJoin, forgetSeat, onJoined, tokenFor } from "./joining.js";
import { Link } from "./link.js";
import { codeInAddress, element, memory, putInAddress, reveal } from "./page.js";

/** @import {Refusal} from "./api.js" */
/** @import {View} from "./views.js" */

/** @type {Link | undefined} */
let link;
const cockpit = new Cockpit((tap) => link?.choose(tap));

/** @param {string} code @param {boolean} [isGuess] The code is only the one that this phone used last. */
function takeSeat(code, isGuess = false) {
  const token = tokenFor(code);
  let isLost = false;

  /** @param {View} view */
  const show = (view) => {
    if (view.replaced_by) return moveOn(view.replaced_by, view.me.name, isGuess);
    if (element("play").hidden) {
      putInAddress(code);
      memory.set("last race", code);
    }
    isLost = false;
    isGuess = false;
    reveal({ welcome: false, connecting: false, join: false, play: true, leave: true });
    cockpit.show(view);
  };

  /** @param {Refusal} refusal */
  const refused = (refusal) => {
    if (refusal.kind === "removed") return removed(code, token);
    if (refusal.kind === "other-tick" || refusal.kind === "over") return void link?.refresh();
    if (refusal.kind !== "no-such-race" && refusal.kind !== "needs-token") return cockpit.refused(refusal);
    // The server may only have been started on the wrong folder, so the seat is kept and the link goes on trying.
    if (tokenFor(code) && tokenFor(code) !== token) return takeSeat(code);
    if (isLost) return;
    isLost = true;
    cockpit.clear();
    const advice = "If the organizer brings it back, this page returns to your car. If the big screen shows a new code, join with that.";
    askToJoin("", isGuess ? "" : `The server does not have your seat in race ${code}. ${advice}`);
  };

  leaveSeat();
  reveal({ welcome: true, connecting: true, join: false, play: false, leaders: false, leave: true });
  link = new Link(code, token, show, refused);
}

function leaveSeat() {
  link?.close();
  link = undefined;
  cockpit.clear();
}

/** @param {string} code @param {string} token The one that was refused. Another tab may hold a newer one. */
function removed(code, token) {
  forgetSeat(code, token);
  if (tokenFor(code)) return takeSeat(code);
  leaveSeat();
  askToJoin(code, "The organizer has removed you from this race. You can join again under another name, unless joining is locked.", "");
}

/** @param {string} code @param {string} name @param {boolean} isGuess */
function moveOn(code, name, isGuess) {
  if (tokenFor(code)) return takeSeat(code);
  leaveSeat();
  putInAddress(code);
  askToJoin(code, isGuess ? "" : `The organizer has moved on to a new race, ${code}. Join it to drive again.`, name);
}

onJoined(takeSeat);
element("leave").addEventListener("click", () => {
  leaveSeat();
  putInAddress("");
  askToJoin("", "");
});

const code = codeInAddress() || memory.get("last race");
if (tokenFor(code)) takeSeat(code, !codeInAddress());
else askToJoin(codeInAddress(), "");
