//! Zombie Survivor: a card for each survivor, with wounds, level, equipment and skills.

use rulebook::survivors::{Game, Level, Skill, Survivor};

use super::*;

const HEADER: usize = 20;
/// Without its lines about skills.
const CARD: usize = 55;
const LINE: usize = 13;
const MOST_CARDS: usize = 4;

pub fn draw(game: &Game) -> Drawing {
    let state = match game.survivors().len() {
        _ if game.has_ended() => "The game has ended",
        0 => "Nobody has joined yet",
        _ => "The game goes on",
    };
    let mut parts = vec![label("The game", state, [1, 1, 150, 16]), badge("The game's level", game.level(), 262, 1)];
    let (mut backdrop, cards) = (text(214, 9, "b-faint", "game level"), game.survivors().len().min(MOST_CARDS));
    let mut y = HEADER;
    for survivor in &game.survivors()[..cards] {
        let skills = skills(survivor, y + CARD - 2);
        let height = CARD + LINE * skills.len();
        backdrop += &rect([1, y, 318, height], "b-cell");
        parts.extend(card(survivor, y + 3).into_iter().chain(skills));
        y += height + 4;
    }
    parts.extend(and_more(game.survivors().len(), cards, y));
    drawing(y + if game.survivors().len() > cards { 16 } else { 0 }, backdrop, parts)
}

fn card(survivor: &Survivor, y: usize) -> Vec<Part> {
    let (name, life) = (survivor.name(), if survivor.is_alive() { "alive" } else { "dead" });
    let title = clipped(name, 9) + if survivor.is_alive() { "" } else { ", dead" };
    let wound = |nth: usize| figure(if nth < survivor.wounds() { "cross" } else { "dot" }, 134 + 10 * nth, y + 8, "");
    let wounds = text(97, y + 8, "b-faint", "wounds") + &wound(0) + &wound(1);
    let mut parts = vec![
        part(name, life, [4, y, 88, 16], text(8, y + 8, "b-strong", &title)),
        part(format_args!("{name}'s wounds"), survivor.wounds(), [94, y, 58, 16], wounds),
        label(format_args!("{name}'s allowance"), format_args!("{} actions", survivor.actions()), [154, y, 54, 16]),
        label(format_args!("{name}'s experience"), format_args!("{} XP", survivor.xp()), [210, y, 50, 16]),
        badge(&format!("{name}'s level"), survivor.level(), 262, y),
    ];
    let places = survivor.capacity().max(survivor.items().len());
    parts.extend((0..places).map(|place| slot(survivor, place, 312 / places.max(5), y + 19)));
    parts
}

/// A line for the skills that they have, and one for those on offer.
fn skills(survivor: &Survivor, y: usize) -> Vec<Part> {
    let lines = [("skills", survivor.skills(), ", "), ("choice", survivor.skills_on_offer(), " or ")];
    let line = |(n, (kind, skills, gap)): (usize, (&str, Vec<Skill>, &str))| {
        let (listed, y) = (skills.iter().map(Skill::to_string).collect::<Vec<_>>().join(gap), y + n * LINE);
        let svg = text(8, y + 6, "b-faint", kind) + &text(40, y + 6, "", &listed);
        part(format_args!("{}'s {kind}", survivor.name()), listed, [4, y, 312, LINE], svg)
    };
    lines.into_iter().filter(|(_, skills, _)| !skills.is_empty()).enumerate().map(line).collect()
}

fn slot(survivor: &Survivor, place: usize, width: usize, y: usize) -> Part {
    let (kind, outline) = match place {
        _ if place < survivor.room().in_hand => ("hand", "b-slot"),
        _ if place < survivor.capacity() => ("reserve", "b-slot"),
        _ => ("too many", "b-over"),
    };
    let (item, x) = (survivor.items().get(place).map_or("", String::as_str), 4 + place * width);
    let frame @ [.., inner, _] = [x + 1, y, width - 3, 29];
    let svg = rect(frame, outline)
        + &text(x + inner / 2 + 1, y + 8, "b-faint b-centred", kind)
        + &text(x + inner / 2 + 1, y + 20, "b-centred", &clipped(item, inner * 2 / 11));
    let state = format!("{kind}, {}", if item.is_empty() { "empty" } else { item });
    part(format_args!("{}'s place {}", survivor.name(), place + 1), state, frame, svg)
}

fn badge(subject: &str, level: Level, x: usize, y: usize) -> Part {
    let svg = rect([x + 3, y + 2, 48, 12], &format!("b-solid {level}"))
        + &text(x + 27, y + 8, "b-inverse", &level.to_string());
    part(subject, level, [x, y, 54, 16], svg)
}
