//! The Goose game: a track that winds up from the bottom left, the pieces on it, and the path of the last move.

use rulebook::goose::{Board, LAST, Leg, Picture, Player, START, Turn};

use super::*;
use crate::drivers::GooseDriver;

const COLUMNS: usize = 11;
const CELL: usize = 29;
const BOARD_HEIGHT: usize = 6 * CELL + 2;
const MOST_PLAYERS: usize = 4;

pub fn draw(goose: &mut dyn GooseDriver) -> Drawing {
    let (last_turn, game) = (goose.last_turn().cloned(), goose.position());
    let players = &game.players()[..game.players().len().min(MOST_PLAYERS)];
    let mut parts: Vec<_> = last_turn.as_ref().map(path).into_iter().collect();
    for (n, player) in players.iter().enumerate() {
        let neighbours = players[..n].iter().filter(|other| other.space == player.space).count();
        let sharing = players.iter().filter(|other| other.space == player.space).count();
        parts.push(piece(n, player, neighbours, sharing));
    }
    let key_height = 16 * players.len().div_ceil(2);
    let mut backdrop = figure(&format!("{:?}", game.board()), 0, 0, "");
    if !game.has_prank() {
        backdrop += &text(6, CELL / 2, "b-faint", "No prank");
    }
    parts.extend(and_more(game.players().len(), players.len(), BOARD_HEIGHT + key_height));
    drawing(BOARD_HEIGHT + key_height + if game.players().len() > players.len() { 16 } else { 2 }, backdrop, parts)
}

pub fn empty_boards() -> String {
    let board = |board: Board| {
        let cells: String = (START..=LAST).map(|space| cell(board, space)).collect();
        format!(r#"<g id="board-{board:?}">{cells}</g>"#)
    };
    board(Board::Full) + &board(Board::Plain)
}

fn cell(board: Board, space: u8) -> String {
    let ((x, y), picture) = (centre(space), board.picture(space));
    let is_special = picture.is_some() || [START, LAST].contains(&space);
    let number = if space == START { "Start".to_owned() } else { space.to_string() };
    let figure = match picture {
        Some(Picture::Bridge) => figure("bridge", x, y + 4, ""),
        Some(_) => figure("goose", x + 1, y + 5, ""),
        None if space == LAST => figure("final", x + 2, y + 3, ""),
        None => String::new(),
    };
    let ground =
        rect([x - CELL / 2, y - CELL / 2, CELL - 2, CELL - 2], if is_special { "b-special" } else { "b-cell" });
    ground + &figure + &text(x - 12, y - 8, "b-faint", &number)
}

/// The piece on the board, and its line in the key below. `sharing` players have that space, and it is the `nth` there.
fn piece(n: usize, Player { name, space, .. }: &Player, nth: usize, sharing: usize) -> Part {
    let (x, y) = centre(*space);
    let (key_x, key_y) = (2 + n % 2 * 160, BOARD_HEIGHT + n / 2 * 16);
    let counter = |x: usize, y: usize| {
        // In small letters, Pippo and Pluto would look alike.
        let initials = name.chars().take(2).collect::<String>().to_uppercase();
        format!(r#"<circle cx="{x}" cy="{y}" r="7" class="b-solid p{n}"/>"#) + &text(x, y, "b-inverse", &initials)
    };
    let place = match *space {
        START => "on Start".to_owned(),
        LAST => format!("has won, on {LAST}"),
        space => format!("on {space}"),
    };
    let on_board = if sharing > 1 { counter(x + nth % 2 * 13 - 7, y + 6 - nth / 2 * 11) } else { counter(x, y + 4) };
    let key =
        counter(key_x + 10, key_y + 8) + &text(key_x + 21, key_y + 8, "", &format!("{} {place}", clipped(name, 12)));
    part(name, place, [key_x, key_y, 156, 16], on_board + &key)
}

fn path(Turn { player, dice: [first, second], from, legs, pranked, .. }: &Turn) -> Part {
    let reached = legs.iter().map(|leg| match *leg {
        Leg::Throw(to) | Leg::Bridge(to) | Leg::Goose(to) | Leg::Bounce(to) => to,
        _ => player.space,
    });
    let spaces: Vec<_> = [*from].into_iter().chain(reached).collect();
    let mut svg: String = spaces.windows(2).map(|leg| hop(leg[0], leg[1], "b-path")).collect();
    svg.extend(pranked.iter().map(|_| hop(player.space, *from, "b-path b-back")));
    let spaces: Vec<_> = spaces.iter().map(u8::to_string).collect();
    trace(
        "The last move",
        format_args!("{} rolled {first}, {second} and went {}", player.name, spaces.join(" to ")),
        svg,
    )
}

/// A curved arrow, which stops short of the piece that it points at.
fn hop(from: u8, to: u8, class: &str) -> String {
    let [(x1, y1), (x2, y2)] = [from, to].map(centre).map(|(x, y)| (x as f32, y as f32 + 4.0));
    let (dx, dy) = (x2 - x1, y2 - y1);
    let bend = 16.0 / dx.hypot(dy).max(1.0);
    let (cx, cy) = (x1 + dx / 2.0 + dy * bend, y1 + dy / 2.0 - dx * bend);
    let short = 8.0 / (x2 - cx).hypot(y2 - cy).max(8.0);
    let (x2, y2) = (x2 - (x2 - cx) * short, y2 - (y2 - cy) * short);
    format!(r#"<path class="{class}" d="M{x1} {y1}Q{cx:.0} {cy:.0} {x2:.0} {y2:.0}"/>"#)
}

fn centre(space: u8) -> (usize, usize) {
    let (row, along) = (usize::from(space) / COLUMNS, usize::from(space) % COLUMNS);
    let column = if row % 2 == 0 { along } else { COLUMNS - 1 - along };
    (column * CELL + CELL / 2 + 1, (5 - row) * CELL + CELL / 2 + 1)
}
