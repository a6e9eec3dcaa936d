//! Which of the kata's features a wrong reply breaks.

use std::collections::BTreeMap;

use rulebook::{console::Luck, goose::Board};

use super::{Exchange, compare, mover_in, reply_of, route};

pub const JOINING: usize = 1;
pub const MOVING: usize = 2;
const OWN_DICE: usize = 4;
/// The kata's last feature, which is optional.
pub const PRANK: usize = 7;
/// The words with which a reply tells of a feature.
const FEATURES: [(&str, usize); 5] = [(" bounce", 3), (" wins", 3), ("bridge", 5), ("goose", 6), ("there is", PRANK)];

/// Why a line is typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    SettingUp,
    /// A step asks for it.
    Playing,
    /// To see where a player really stands.
    FollowingUp,
}

/// `last_move` is the mover's before this one, `own` the scenario's feature, and `moves_truly` whether the program gets
/// the plainest move right.
pub fn feature_at_fault(
    exchange: &Exchange,
    last_move: &str,
    purpose: Purpose,
    own: Option<usize>,
    moves_truly: bool,
) -> Option<usize> {
    let Exchange { line, before, heard, due, .. } = exchange;
    let is_setting_up = purpose == Purpose::SettingUp;
    // A ruling or a coach's own feature may be about any move.
    if !is_setting_up && own.is_none_or(|own| own > PRANK) {
        return own;
    }
    let (Some(_), Ok(due)) = (mover_in(line, before), due) else {
        return if is_setting_up { Some(JOINING) } else { own };
    };
    let (told, spaces) = (compare::about_a_player(&heard.lines, before), compare::numbers_in(due, before));
    let numbers = compare::numbers_in(&told, before);
    let starts_right = spaces.get(2).is_some_and(|from| numbers.iter().take(3).any(|number| number == from));
    let lands_right = spaces.get(3).is_some_and(|space| numbers.contains(space));
    // It has announced one space, and kept another.
    let misplaced_by = features_in(last_move).first().copied().filter(|_| numbers.len() > 3 && !starts_right);
    if !moves_truly {
        return Some(MOVING);
    } else if misplaced_by.is_some() && own != Some(PRANK) {
        return misplaced_by;
    } else if purpose == Purpose::FollowingUp && !starts_right {
        return own;
    }
    // On a plain board, the program may well have its Bridge.
    let full = route::on_full_board(before).filter(|_| before.board() == Board::Plain);
    let due =
        features_in(&full.and_then(|full| reply_of(full, line, &mut Luck::new(None)).0.ok()).unwrap_or(due.clone()));
    let mut left = due.clone();
    let is_extra = |feature: &usize| left.iter().position(|one| one == feature).map(|at| left.remove(at)).is_none();
    let uncalled_for = features_in(&told).into_iter().find(is_extra).filter(|_| lands_right);
    let called_for = own.filter(|own| due.contains(own)).or(due.first().copied());
    // A scenario about a feature may be that it does nothing here. Dice that are typed out test none but moving.
    let plain = own.filter(|own| purpose == Purpose::Playing && *own != OWN_DICE);
    uncalled_for.or(called_for).or(plain).or(Some(MOVING))
}

/// In the order in which it tells of them, and as often.
fn features_in(reply: &str) -> Vec<usize> {
    let reply = reply.to_lowercase();
    let places = FEATURES.iter().flat_map(|(words, feature)| reply.match_indices(words).map(|(at, _)| (at, *feature)));
    BTreeMap::from_iter(places).into_values().collect()
}
