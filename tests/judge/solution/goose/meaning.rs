//! Whether a reply that tells no move means what the referee's does. It goes by English words.

use rulebook::goose::Game;

const WELCOMES: &str = "players player added joined joins welcome registered created ok success successfully new";
const TAKEN: &str = "already exist exists existing taken duplicate duplicated twice unique used";
const REFUSALS: &str = "cannot can unable refused error invalid sorry unknown";
const DENIALS: &str = "not no";

/// `line` is what was typed, and `due` the right reply or the right refusal.
pub fn agrees(line: &str, due: &Result<String, String>, lines: &[String], game: &Game) -> bool {
    let reply = lines.join("\n").to_lowercase();
    let says = |any: &str| reply.split(|c: char| !c.is_alphanumeric()).any(|word| any.split(' ').any(|it| it == word));
    let names = |name: &str| reply.contains(&name.to_lowercase());
    let times_listed = |line: &str, name: &str| line.split([',', ':']).filter(|item| item.trim() == name).count();
    let players: Vec<_> = game.players().iter().map(|player| player.name.to_lowercase()).collect();
    if reply.lines().any(|line| players.iter().any(|name| times_listed(line, name) > 1)) {
        return false;
    }
    let (line, is_a_list) = (line.to_lowercase(), reply.contains("players:"));
    let newcomer = line.strip_prefix("add player").map(str::trim);
    match (due, newcomer) {
        (Err(_), Some("")) => !is_a_list,
        (Err(_), Some(_)) => says(TAKEN) || says(REFUSALS),
        (Err(_), None) => true,
        (Ok(_), _) if is_a_list => players.iter().map(String::as_str).chain(newcomer).all(names),
        (Ok(_), _) if says(TAKEN) => false,
        (Ok(_), _) => {
            let is_declined = says(REFUSALS) || says(DENIALS);
            [says(WELCOMES), newcomer.is_some_and(names), !is_declined].into_iter().filter(|sign| *sign).count() >= 2
        }
    }
}
