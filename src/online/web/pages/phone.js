// A player's phone: find or take a seat, then drive.

import { Cockpit } from "./driving.js";
import { askToJoin, checkCode, forgetSeat, nameIn, noteName, offerWayBack, onJoined, tokenFor } from "./joining.js";
import { Link } from "./link.js";
import { codeInAddress, element, memory, putInAddress, reveal, write } from "./page.js";

/** @import {Refusal} from "./api.js" */
/** @import {View} from "./views.js" */

/** A second tap this soon after the first, and this near it, is the same gesture. */
const DOUBLE_TAP = { ms: 1000, pixels: 40 };

/** @type {Link | undefined} */
let link;
/** The race of the seat that the page is showing, or is trying to. */
let seatedIn = "";
/** @type {{tap: MouseEvent, button: Element} | undefined} */
let lastTap;
const cockpit = new Cockpit((tap) => link?.choose(tap));

/** @param {string} code
 * @param {{isGuess?: boolean, typedName?: string}} [how] A guess is only the code that this phone used last. */
function takeSeat(code, { isGuess = false, typedName = "" } = {}) {
  const token = tokenFor(code);
  let isLost = false;
  let movedTo = "";

  /** @param {string} next The race that the room is in, or "" for this one. */
  const followRoom = (next) => {
    if (next && next !== movedTo) moveOn(code, next, isGuess);
    movedTo = next;
  };

  /** @param {View} view */
  const show = (view) => {
    noteName(code, view.me.name);
    followRoom(view.replaced_by ?? "");
    if (movedTo) return;
    if (element("play").hidden) {
      putInAddress(code);
      memory.set("last race", code);
    }
    isLost = false;
    isGuess = false;
    write("race", `Race ${code}`);
    reveal({ welcome: false, connecting: false, join: false, play: true, leave: true });
    cockpit.show(view);
    if (typedName) cockpit.answerName(typedName);
    typedName = "";
  };

  /** @param {Refusal} refusal */
  const refused = (refusal) => {
    if (refusal.kind === "removed") return removed(code, token);
    if (refusal.replacedBy) return followRoom(refusal.replacedBy);
    if (refusal.kind === "other-tick" || refusal.kind === "over") return void link?.refresh();
    if (refusal.kind !== "no-such-race" && refusal.kind !== "needs-token") return cockpit.refused(refusal);
    // The server may only have been started on the wrong folder, so the seat is kept and the link goes on trying.
    if (tokenFor(code) && tokenFor(code) !== token) return takeSeat(code);
    if (isLost) return;
    isLost = true;
    movedTo = "";
    cockpit.clear();
    const advice = "If the organizer brings it back, this page returns to your car. If the big screen shows a new code, join with that.";
    askToJoin("", isGuess ? "" : `The server does not have your seat in race ${code}. ${advice}`);
  };

  leaveSeat();
  seatedIn = code;
  reveal({ welcome: true, connecting: true, join: false, play: false, leaders: false, leave: true });
  link = new Link(code, token, show, refused);
}

function leaveSeat() {
  link?.close();
  link = undefined;
  seatedIn = "";
  cockpit.clear();
}

/** @param {string} code @param {string} token The one that was refused. Another tab may hold a newer one. */
function removed(code, token) {
  forgetSeat(code, token);
  if (tokenFor(code)) return takeSeat(code);
  leaveSeat();
  askToJoin(code, "", "");
}

/** The link to the old race stays, to tell if the room moves again or comes back.
 * @param {string} from @param {string} to @param {boolean} isGuess */
function moveOn(from, to, isGuess) {
  if (tokenFor(to)) return takeSeat(to);
  cockpit.clear();
  putInAddress(from);
  askToJoin(to, isGuess ? "" : `The organizer has moved on to a new race, ${to}. Join it to drive again.`, nameIn(from));
}

/** The second half of a double tap is dropped if the first has put another button under it. @param {MouseEvent} tap */
function dropStrayTap(tap) {
  const first = lastTap;
  const button = /** @type {Element} */ (tap.target).closest("button");
  // A key's click has no detail.
  if (!button || !tap.detail) return;
  const isDouble = first && tap.timeStamp - first.tap.timeStamp < DOUBLE_TAP.ms;
  const isStray = isDouble && button !== first.button && Math.hypot(tap.x - first.tap.x, tap.y - first.tap.y) < DOUBLE_TAP.pixels;
  if (isStray) {
    tap.preventDefault();
    tap.stopPropagation();
  } else lastTap = { tap, button };
}

addEventListener("click", dropStrayTap, { capture: true });
onJoined((code, typedName) => takeSeat(code, { typedName }));
element("leave").addEventListener("click", () => {
  const left = seatedIn;
  leaveSeat();
  askToJoin("", "");
  offerWayBack(left);
});

const [typed, last] = [codeInAddress(), memory.get("last race")];
if (tokenFor(typed || last)) takeSeat(typed || last, { isGuess: !typed });
else {
  askToJoin(typed, "");
  void checkCode(last);
}
