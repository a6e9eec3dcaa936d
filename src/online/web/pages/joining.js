// The form for joining, and the seats that this browser holds.

import { Refusal, call, inWords } from "./api.js";
import { noteMove, raceAfter } from "./moved.js";
import { element, field, memory, reveal, tidyCode, write } from "./page.js";

const RETRY_MS = 2000;
const NO_CODE = "A race code is four letters. It is on the big screen.";
const WORDING = {
  "name-taken": "That name is already in the race. Add an initial or a nickname. If it is you, go back to the browser that you joined with, or ask the organizer to remove the old name.",
  locked: "Joining is locked. Ask the organizer to unlock it, or check the big screen for a new code. Then press Join again.",
  full: "This race is full. Follow it on the big screen, or ask the organizer to free a seat.",
  "no-such-race": "There is no race with that code. Check the four letters on the big screen.",
  "not-saved": "The server cannot save just now, so you have not joined. Tell the organizer, then press Join again.",
  unreachable: "The server cannot be reached. Check that you are on the room's Wi-Fi, then press Join again.",
};

/** @param {string} code @returns {string} */
export function tokenFor(code) {
  return memory.get(`token ${code}`);
}

/** Leaves a newer seat alone. @param {string} code @param {string} token */
export function forgetSeat(code, token) {
  if (tokenFor(code) !== token) return;
  for (const secret of ["token", "ticket"]) memory.set(`${secret} ${code}`, "");
}

/** @param {string} code @param {string} problem @param {string} [name] */
export function askToJoin(code, problem, name = field("name").value) {
  reveal({ welcome: true, connecting: false, join: true, play: false, leaders: false, leave: false, back: false });
  field("code").value = code;
  field("name").value = name;
  field("name").required = !tokenFor(code);
  field(code.length === 4 ? "name" : "code").focus();
  complain(problem || (code && code.length !== 4 ? NO_CODE : ""));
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
    const next = error instanceof Refusal && error.kind === "locked" && (await raceAfter(code));
    if (!next) throw error;
    noteMove(code, next);
    return joinTheRoom(next, name);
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
  if (problem) element("problem").scrollIntoView({ block: "nearest" });
}
