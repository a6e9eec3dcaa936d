//! Battleship: each player's sea, with their ships and the pegs of the other's shots.

use rulebook::battleship::{Answer, Player, Ship, Square};

use super::*;
use crate::world::Battle;

const CELL: usize = 14;
/// The x of each player's column 1, and the y of row A.
const LEFT: [usize; 2] = [14, 177];
const TOP: usize = 26;

pub fn draw(battle: &Battle) -> Drawing {
    let (mut backdrop, mut parts) = (String::new(), Vec::new());
    for owner in Player::ALL {
        let (left, name) = (LEFT[owner as usize], name_of(owner));
        backdrop += &(text(left, 7, "b-strong", &format!("{name}'s fleet")) + &figure("sea", left, TOP, ""));
        let afloat = battle.upper_grid(owner.other()).afloat();
        for ship in Ship::ALL {
            let [first, .., last] = *battle.fleet(owner).squares(ship) else { continue };
            let ([x, y, ..], [right, bottom, ..]) = (frame(owner, first), frame(owner, last));
            let [width, height] = [right - x + CELL, bottom - y + CELL];
            let hull = rect([x + 2, y + 2, width - 4, height - 4], "b-ship");
            let letter = text(x + width / 2, y + height / 2, "b-inverse", &ship.letter().to_string());
            let state = format!("{first} to {last}{}", if afloat.contains(&ship) { "" } else { ", sunk" });
            parts.push(part(format_args!("{name}'s {ship}"), state, [x, y, width, height], hull + &letter));
        }
        for (at, answer) in battle.upper_grid(owner.other()).shots() {
            let (peg, frame @ [x, y, ..]) = (if *answer == Answer::Miss { "miss" } else { "hit" }, frame(owner, *at));
            let subject = format!("{}'s shot at {at}", name_of(owner.other()));
            parts.push(part(subject, peg, frame, figure(peg, x + CELL / 2, y + CELL / 2, "")));
        }
        let state = match battle.fleet(owner).missing().len() {
            0 if battle.winner() == Some(owner) => format!("{} afloat; has won", afloat.len()),
            0 if is_to_fire(battle, owner) => format!("{} afloat; fires next", afloat.len()),
            0 => format!("{} afloat", afloat.len()),
            missing => format!("{missing} to place"),
        };
        parts.push(label(name, state, [left, TOP + 10 * CELL + 3, 10 * CELL, 14]));
    }
    drawing(TOP + 10 * CELL + 19, backdrop, parts)
}

pub fn empty_grid() -> String {
    let side = 10 * CELL;
    let lines: String = (1..10).map(|n| format!("M{0} 0v{side}M0 {0}h{side}", n * CELL)).collect();
    let edge = |(n, row): (usize, char)| {
        let middle = n * CELL + CELL / 2;
        let label =
            |x: String, y: String, it| format!(r#"<text x="{x}" y="{y}" class="b-faint b-centred">{it}</text>"#);
        label(middle.to_string(), "-6".into(), (n + 1).to_string())
            + &label("-7".into(), middle.to_string(), row.into())
    };
    let edges: String = ('A'..='J').enumerate().map(edge).collect();
    format!(
        r#"<g id="board-sea"><path d="M0 0h{side}v{side}H0z" style="fill: var(--sea)"/><path d="{lines}" style="stroke: var(--card)"/>{edges}</g>"#
    )
}

/// After `has fired at`, the scenario has not said whose turn it is.
fn is_to_fire(battle: &Battle, player: Player) -> bool {
    battle.turn() == Some(player) && !battle.is_turn_open && battle.fleet(player.other()).missing().is_empty()
}

fn frame(owner: Player, at: Square) -> [usize; 4] {
    [LEFT[owner as usize] + usize::from(at.column()) * CELL, TOP + usize::from(at.row()) * CELL, CELL, CELL]
}

fn name_of(player: Player) -> &'static str {
    ["Player 1", "Player 2"][player as usize]
}
