// The server as a whole: its races, its addresses, and what is wrong with it.

import { on } from "./actions.js";
import { counted, element, field, make, redraw, reveal, write } from "./page.js";

/** @import {Action} from "./actions.js" */
/** @import {Race, Server} from "./views.js" */

const PHASES = { lobby: "not started", open: "running", closed: "running", over: "finished" };

/** @param {Server} server */
export function showServer({ address, addresses, file_limit_reached, can_save }) {
  const troubles = [
    !can_save && "The server's disk refused the last change, so the race is waiting. Free some space, then carry on.",
    file_limit_reached &&
      `The server has reached its limit of ${file_limit_reached} open files. The race goes on, but further phones hear of each tick a second late. To lift it, raise ulimit -n and start the server again.`,
  ];
  write("trouble", troubles.filter(Boolean).join(" "));
  const lost = "Phones cannot reach this server: start it on a network, or with --public-url.";
  write("invitation", address ? `Phones join at ${address}` : lost);
  reveal({ network: true, addresses: addresses.length > 1 });
  redraw("address", addresses, () => addresses.map(({ url, source }) => new Option(`${url} (${source})`, url)));
  if (field("address").value !== address) field("address").value = address ?? "";
}

/** @param {Race[]} races @param {string} shown
 * @param {(code: string) => ReturnType<Action>} open @param {(code: string) => ReturnType<Action>} erase */
export function showRaces(races, shown, open, erase) {
  reveal({ archive: races.length });
  const states = races.map(({ code, phase, players, replaced_by }) => {
    const state = code === shown ? "shown on this page" : `${PHASES[phase]}, ${counted(players, "driver")}`;
    return [code, `${state}, ${replaced_by ? `replaced by ${replaced_by}` : "the room is here"}`];
  });
  redraw("races", states, () =>
    states.map(([code, state]) => {
      const visit = make("button", "", code);
      const remove = make("button", "danger", "Delete");
      remove.setAttribute("aria-label", `Delete race ${code}`);
      on(visit, () => open(code));
      on(remove, () => erase(code));
      return make("li", "", visit, make("span", "soft", state), remove);
    }),
  );
}

/** @param {boolean} isWrongKey Or else the server cannot be reached. */
export function showShutOut(isWrongKey) {
  const wrongKey = "Open the private link that rulebook host printed when it started. If this page worked before, the server may be running in another folder: start it in the right one, and this page carries on.";
  // While a race is shown, its link says that the server is gone.
  const gone = element("controls").hidden ? "The server cannot be reached. Check that rulebook host is running. This page keeps trying." : "";
  write("trouble", isWrongKey ? wrongKey : gone);
  reveal({ connecting: false });
}
