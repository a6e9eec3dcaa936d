// The types of what the server sends.

/**
 * @typedef {"normal" | "super"} Choice
 * @typedef {"lobby" | "open" | "closed" | "over"} Phase
 * @typedef {{rank: number, name: string, position: number, damage: number}} Leader
 * @typedef {{reason: "won" | "wrecked" | "ended", winners: string[], winner_count: number, removed_winners: number,
 *   winning_car: {position: number, damage: number} | null, prize: string | null}} Result
 *
 * @typedef {{real: number[], without_super: number[], due_tick: number | null}} TwoLines
 *   Steps at the start and after each tick.
 * @typedef {{drivers: number, steps: number[], steps_lost: number}} Group
 * @typedef {{half_time: number, heavy: Group | null, light: Group | null, lesson: string, note: string | null}} Habits
 * @typedef {{own_dice: TwoLines & {drivers: number, headline: string, notes: string[]}, habits: Habits}} Debrief
 * @typedef {{round: number, track: number, result: Result, top: Leader[], debrief: Debrief}} Recap
 *
 * @typedef {{choice: Choice, rolled: number, steps: number, lost: number}} Move
 * @typedef {Leader & {die: number | null, asked: boolean, wrecked: boolean, won: boolean, steps_lost: number,
 *   move: Move | null, move_before?: Move, first_tick: number, chose_in: number | null, out_of: number,
 *   was_reset?: true, for_next_race?: true,
 *   gives: {normal: [number, number], super: [number, number], wreck: boolean},
 *   own_dice?: TwoLines & {verdict: string, bill: string}}} Me
 * @typedef {{code: string, join_url: string | null, locked: boolean, chosen: number, waiting: number,
 *   waiting_for?: string[], joins: number, newest: string[], crowd: {position: number, damage: number, cars: number}[],
 *   debrief: Debrief | null, previous: Recap | null, comparison: string | null}} Hall
 * @typedef {{round: number, run: number, track: number, tick: number, phase: Phase, order: string,
 *   closes_in: number | null, players: number, top: Leader[], result: Result | null, replaced_by?: string,
 *   me: Me, hall: Hall}} View A phone's view has `me`, and the other two have `hall`.
 *
 * @typedef {{seat: number, name: string, position: number, damage: number}} Player
 * @typedef {{code: string, phase: Phase, players: number, replaced_by: string | null}} Race
 * @typedef {{address: string | null, addresses: {url: string, source: string}[], file_limit_reached: number | null,
 *   can_save: boolean}} Server
 */

/** The server's limits on a track, in steps. */
export const TRACK = { shortest: 10, longest: 1000 };
/** The damage at which a car is wrecked. */
export const WRECKED = 6;
