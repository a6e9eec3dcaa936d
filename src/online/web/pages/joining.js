// The form for joining, and the seats that this browser holds.

import { call, inWords } from "./api.js";
import { element, field, memory, reveal, tidyCode, write } from "./page.js";

const WORDING = {
  "name-taken": "That name is already in the race. Add an initial or a nickname. If it is you, go back to the browser that you joined with, or ask the organizer to remove the old name.",
  locked: "Joining is locked. Ask the organizer to unlock it, or check the big screen for a new code. Then press Join again.",
  over: "This race has finished. If the room races again, press Join once the big screen shows the code.",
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
  reveal({ welcome: true, connecting: false, join: true, play: false, leaders: false, leave: false });
  field("code").value = code;
  field("name").value = name;
  field(code ? "name" : "code").focus();
  complain(problem);
}

/** @param {(code: string) => void} takeSeat */
export function onJoined(takeSeat) {
  element("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    const code = tidyCode(field("code").value);
    if (code.length !== 4) return complain("A race code is four letters. It is on the big screen.");
    complain("");
    write("enter", "Joining…");
    try {
      await join(code, field("name").value);
      takeSeat(code);
    } catch (error) {
      complain(inWords(error, WORDING));
    }
    write("enter", "Join the race");
  });
  // Whoever has a seat already needs only its code.
  element("code").addEventListener("input", () => {
    const code = tidyCode(field("code").value);
    field("name").required = !tokenFor(code);
  });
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
