// Where the room is now, when it is no longer in the race that a page was given.

import { call } from "./api.js";
import { memory } from "./page.js";

/** @import {View} from "./views.js" */

/** @param {string} code @returns {Promise<View | null>} What anybody may see of a race, if it can be had. */
function peek(code) {
  return code ? call(`races/${code}/screen`).catch(() => null) : Promise.resolve(null);
}

/** @param {string} from @param {string} to */
export function noteMove(from, to) {
  memory.set(`race before ${to}`, from);
}

/** @param {string} code @returns {Promise<string>} The race that has replaced this one, or "". */
export async function raceAfter(code) {
  return (await peek(code))?.replaced_by ?? "";
}

/** @param {string} code A race that the server does not have.
 * @returns {Promise<string>} The one that this browser was in before it, if the server has that, or "". */
export async function raceBefore(code) {
  const before = await peek(memory.get(`race before ${code}`));
  return before && before.replaced_by !== code ? before.hall.code : "";
}
