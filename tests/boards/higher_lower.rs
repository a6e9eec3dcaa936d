//! Higher Lower: the two accounts, with the counts that the player has been shown, and the score.

use rulebook::higher_lower::{Account, Game, Reveal};

use super::*;

pub fn draw(game: &Game) -> Drawing {
    let reveal = game.reveal();
    let shown: Vec<&Account> = reveal.iter().flat_map(|reveal| [&reveal.a, &reveal.b]).collect();
    // Once the game is over, its last question stays on the table.
    let profiles = game.question().map_or_else(|| shown.iter().map(|account| &account.profile).collect(), Vec::from);
    let (mut backdrop, mut parts) = (text(160, 52, "b-faint b-centred", "or"), Vec::new());
    for ((side, x), profile) in [("A", 1), ("B", 171)].into_iter().zip(profiles) {
        backdrop += &(rect([x, 20, 148, 62], "b-cell") + &text(x + 6, 30, "b-strong", side));
        let count = shown.iter().find(|account| account.profile == *profile).map(|account| account.followers);
        let count = count.map_or("followers hidden".to_owned(), |count| format!("{count} followers"));
        let name = text(x + 74, 46, "b-large b-centred", &clipped(&profile.name, 14));
        parts.push(part(side, &profile.name, [x + 16, 35, 116, 22], name));
        let svg = text(x + 74, 68, "b-centred", &count);
        parts.push(part(format_args!("{side}'s count"), count, [x + 16, 60, 116, 16], svg));
    }
    let state = if game.question().is_some() { "Who has more followers?" } else { "The game is over" };
    parts.push(label("The game", state, [1, 1, 150, 16]));
    parts.push(label("The score", format_args!("Score: {}", game.score()), [259, 1, 60, 16]));
    if let Some(Reveal { right, a, b, .. }) = &reveal {
        let verdict = if *right { "✔ Right" } else { "✘ Wrong" };
        let told = |it: &Account| format!("{} {}", clipped(&it.profile.name, 12), it.followers);
        parts.push(label("The last guess", format_args!("{verdict}: {}, {}", told(a), told(b)), [1, 86, 318, 16]));
    }
    drawing(104, backdrop, parts)
}
