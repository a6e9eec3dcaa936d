// The form for joining, and the seats that this browser holds.

import { Refusal, call, inWords } from "./api.js";
import { element, field, isSameName, memory, reveal, tidyCode, write } from "./page.js";

const RETRY_MS = 2000;
const NO_CODE = "A race code is four letters. It is on the big screen.";
const REMOVED = "The organizer has removed you from this race. You can join again under another name, unless joining is locked.";
const WORDING = {
  "name-taken": "That name is already in the race. Add an initial or a nickname. If it is you, go back to the browser that you joined with, or ask the organizer to remove the old name.",
  locked: "Joining is locked. Ask the organizer to unlock it, then press Join again.",
  full: "This race is full. Follow it on the big screen, or ask the organizer to free a seat.",
  "no-such-race": "There is no race with that code. Check the four letters on the big screen.",
  "not-saved": "The server cannot save just now, so you have not joined. Tell the organizer, then press Join again.",
  unreachable: "The server cannot be reached. Check that you are on the room's Wi-Fi, then press Join again.",
};

/** @param {string} code @returns {string} */
export function tokenFor(code) {
  return memory.get(`token ${code}`);
}

/** @param {string} code @returns {string} The name that this phone has in a race, or had until it was removed. */
export function nameIn(code) {
  return memory.get(`name ${code}`);
}

/** @param {string} code @param {string} name */
export function noteName(code, name) {
  if (nameIn(code) !== name) memory.set(`name ${code}`, name);
}

/** @param {string} code @returns {boolean} */
function wasRemoved(code) {
  return !tokenFor(code) && Boolean(memory.get(`removed ${code}`));
}

/** For a seat that was removed. Leaves a newer seat alone. @param {string} code @param {string} token */
export function forgetSeat(code, token) {
  if (tokenFor(code) !== token) return;
  for (const secret of ["token", "ticket"]) memory.set(`${secret} ${code}`, "");
  memory.set(`removed ${code}`, "yes");
}

/** @param {string} code @param {string} problem @param {string} [name] */
export function askToJoin(code, problem, name = field("name").value) {
  reveal({ welcome: true, connecting: false, join: true, play: false, leaders: false, leave: false, back: false });
  field("code").value = code;
  field("name").value = name;
  field("name").required = !tokenFor(code);
  field(code.length === 4 ? "name" : "code").focus();
  complain(wasRemoved(code) ? REMOVED : problem || (code && code.length !== 4 ? NO_CODE : ""));
}

/** Says at once if the code that the page was opened with leads nowhere, and follows a room that has moved on.
 * @param {string} last The race that this phone was in last. */
export async function checkCode(last) {
  const code = field("code").value;
  if (code.length !== 4) return offerWayBack(last);
  const answer = await call(`races/${code}/screen`).catch((/** @type {Refusal} */ refusal) => refusal);
  if (element("join").hidden || field("code").value !== code) return;
  const next = answer.replaced_by ?? answer.replacedBy;
  if (next) {
    askToJoin(next, `The organizer has moved on to a new race, ${next}.`);
    offerWayBack(next);
  } else if (answer.kind === "no-such-race") {
    offerWayBack(last);
    field("code").focus();
    complain(WORDING["no-such-race"]);
  }
}

/** @param {string} code A race in which this phone may have a seat. */
export function offerWayBack(code) {
  field("back").value = code;
  write("back", `Back to your car in race ${code}`);
  reveal({ back: tokenFor(code) });
}

/** @param {(code: string, typedName: string) => void} takeSeat */
export function onJoined(takeSeat) {
  element("back").addEventListener("click", () => takeSeat(field("back").value, ""));
  element("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    const code = tidyCode(field("code").value);
    if (code.length !== 4) return complain(NO_CODE);
    complain("");
    write("enter", "Joining…");
    try {
      const name = field("name").value;
      takeSeat(await joinTheRoom(code, name), name);
    } catch (error) {
      const isWrongCode = error instanceof Refusal && error.kind === "no-such-race";
      if (isWrongCode) offerWayBack(memory.get("last race"));
      field(isWrongCode ? "code" : "name").focus();
      complain(inWords(error, WORDING));
      void awaitServer();
    }
    write("enter", "Join the race");
  });
  // Whoever has a seat already needs only its code.
  element("code").addEventListener("input", () => {
    const code = tidyCode(field("code").value);
    field("name").required = !tokenFor(code);
  });
}

/** @param {string} code @param {string} name @returns {Promise<string>} That code, or the one that has replaced it. */
async function joinTheRoom(code, name) {
  try {
    await join(code, name);
    return code;
  } catch (error) {
    if (error instanceof Refusal && error.replacedBy) return joinTheRoom(error.replacedBy, name);
    throw error;
  }
}

/** Takes down the word that the server cannot be reached, once it can. */
async function awaitServer() {
  const isSaid = () => element("problem").textContent === WORDING.unreachable && !element("join").hidden;
  while (isSaid()) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const isBack = await call("tracks/22").catch(() => null);
    if (isBack && isSaid()) complain("");
  }
}

/** @param {string} code @param {string} name */
async function join(code, name) {
  // Only this phone is held to it: whoever has lost their browser gets their name back by having it removed.
  if (wasRemoved(code) && isSameName(name, nameIn(code))) throw new Error("The organizer has removed that name. Pick another");
  // The ticket gets this phone the same seat if it has to ask twice.
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const ticket = memory.get(`ticket ${code}`) || digits.join("");
  memory.set(`ticket ${code}`, ticket);
  const { token } = await call(`races/${code}/players`, { body: { name, ticket } });
  memory.set(`token ${code}`, token);
}

/** @param {string} problem */
function complain(problem) {
  write("problem", problem);
  reveal({ pitch: !problem });
  if (!problem) return;
  // The field to correct comes into view, and the message has the last word.
  if (document.activeElement?.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
  element("problem").scrollIntoView({ block: "nearest" });
}
