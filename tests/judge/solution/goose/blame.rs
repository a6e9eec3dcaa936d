//! Which of the kata's features a wrong reply breaks.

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

/// `own` is the scenario's feature, and `moves_truly` whether the program gets the plainest move right.
pub fn feature_at_fault(exchange: &Exchange, purpose: Purpose, own: Option<usize>, moves_truly: bool) -> Option<usize> {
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
    let mentions = |at: usize| spaces.get(at).is_some_and(|space| compare::numbers_in(&told, before).contains(space));
    let [starts_right, lands_right] = [2, 3].map(mentions);
    if !moves_truly {
        return Some(MOVING);
    } else if purpose == Purpose::FollowingUp && !starts_right {
        return own;
    }
    // On a plain board, the program may well have its Bridge.
    let full = route::on_full_board(before).filter(|_| before.board() == Board::Plain);
    let due =
        features_in(&full.and_then(|full| reply_of(full, line, &mut Luck::new(None)).0.ok()).unwrap_or(due.clone()));
    let uncalled_for = features_in(&told).into_iter().find(|feature| lands_right && !due.contains(feature));
    let called_for = own.filter(|own| due.contains(own)).or(due.first().copied());
    // A scenario about a feature may be that it does nothing here. Dice that are typed out test none but moving.
    let plain = own.filter(|own| purpose == Purpose::Playing && *own != OWN_DICE);
    uncalled_for.or(called_for).or(plain).or(Some(MOVING))
}

fn features_in(reply: &str) -> Vec<usize> {
    let reply = reply.to_lowercase();
    FEATURES.iter().filter(|(words, _)| reply.contains(words)).map(|(_, feature)| *feature).collect()
}
