//! The Goose game in the kata's own words.

use super::{
    AtTerminal, Chance, Console, Problem, Reply, Setup,
    style::{self, paint},
    words::{after, cuts, flag, is_part_of_dice, listed, not_a_command},
};
use crate::{
    Die,
    goose::{Board, Game, LAST, Leg, Picture, Refusal, START, Turn},
};

const HELP: &str = "\
Be the first to land exactly on 63. The Bridge (B) leads to 12, a goose (G)
moves you again, and landing on a player sends them to where you came from.
  add player NAME     join the game
  move NAME           throw two dice and move
  move NAME 4, 2      move by dice that you threw yourself
  new game            put everybody back on Start";

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// Play without The Bridge and the geese
    #[arg(long)]
    plain: bool,
    /// Let players share a space
    #[arg(long)]
    no_prank: bool,
}

impl Setup for Flags {
    type Game = Goose;
    const TITLE: &str = "The Goose game";
    const HELP: &str = HELP;
    const SHORTHANDS: &str = "
  Enter, or roll      throw and move for the player whom the prompt names
  move 4, 2           move that player by your own dice
  board               show where everybody is";

    fn open(&self, _: &mut dyn Chance) -> Result<Goose, Problem> {
        let game = Game::new(if self.plain { Board::Plain } else { Board::Full });
        Ok(Goose::new(if self.no_prank { game.without_prank() } else { game }))
    }

    fn command(&self) -> String {
        format!("rulebook goose{}{}", flag(self.plain, "plain"), flag(self.no_prank, "no-prank"))
    }
}

/// A Goose game, played by typing.
#[derive(Clone, Debug)]
pub struct Goose {
    pub game: Game,
    /// The rules keep no turn order, but people do.
    pub last_turn: Option<Turn>,
}

impl Console for Goose {
    fn reply(&mut self, line: &str, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        if let Some(name) = after(line, "add player") {
            self.game.add_player(name)?;
            Ok(Reply::new(self.roll_call()))
        } else if let Some(rest) = after(line, "move") {
            let (name, typed) = self.read_move(rest)?;
            let dice = typed.unwrap_or_else(|| [chance.die(), chance.die()]);
            match self.game.play(name, dice) {
                Ok(turn) => {
                    let told = self.tell(&turn);
                    self.last_turn = Some(turn);
                    Ok(Reply::new(told).with_board())
                }
                Err(won @ Refusal::Won(_)) => Err(format!("{won}. Type new game to play again").into()),
                Err(refusal) => Err(refusal.into()),
            }
        } else if line.eq_ignore_ascii_case("new game") {
            self.game.restart();
            self.last_turn = None;
            let players =
                if self.game.players().is_empty() { "Nobody has joined yet".into() } else { self.roll_call() };
            Ok(Reply::new(format!("New game. {players}")))
        } else {
            Err(not_a_command("add player NAME, move NAME, new game"))
        }
    }
}

impl AtTerminal for Goose {
    fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    fn prompt(&self) -> String {
        self.next_player().map_or("> ".to_owned(), |name| format!("{name}'s turn> "))
    }

    fn board(&self) -> Option<String> {
        Some(self.track())
    }

    fn look(&self, line: &str) -> Option<String> {
        line.eq_ignore_ascii_case("board").then(|| self.track())
    }

    fn expand(&mut self, line: &str) -> Option<Vec<String>> {
        if line.is_empty() {
            return Some(vec![format!("move {}", self.next_player()?)]);
        }
        let rest = after(line, "move").or(after(line, "roll"))?;
        let names_nobody = is_dice(rest) && cuts(rest).all(|(name, _)| self.game.player(name).is_err());
        let mover = self.next_player().filter(|_| names_nobody).unwrap_or_default();
        Some(vec![format!("move {mover} {rest}")])
    }

    fn lines_for_a_rematch(&self) -> Vec<String> {
        self.game.players().iter().map(|player| format!("add player {}", player.name)).collect()
    }
}

impl Goose {
    pub fn new(game: Game) -> Self {
        Self { game, last_turn: None }
    }

    /// Whoever joined after the last to move.
    fn next_player(&self) -> Option<&str> {
        let players = self.game.players();
        let last_mover = self.last_turn.as_ref().map(|turn| &turn.player.name);
        let last = players.iter().position(|player| Some(&player.name) == last_mover);
        let next = last.and_then(|last| players.get(last + 1)).or(players.first());
        next.filter(|_| !self.is_over()).map(|player| player.name.as_str())
    }

    /// A name may end in a number, so every known name that the text starts with gets a try.
    fn read_move<'a>(&self, text: &'a str) -> Result<(&'a str, Option<[Die; 2]>), Problem> {
        let known = cuts(text).filter(|(name, _)| self.game.player(name).is_ok());
        let mut readings: Vec<_> = known.map(|(name, dice)| Ok((name, read_dice(dice)?))).collect();
        if !readings.is_empty() {
            return readings.swap_remove(readings.iter().position(Result::is_ok).unwrap_or(0));
        }
        match cuts(text).filter(|(_, rest)| is_dice(rest)).last() {
            Some((name, _)) if !name.is_empty() => Err(Refusal::UnknownPlayer(name.to_owned()).into()),
            _ => Err("Say who moves, for example: move Pippo".into()),
        }
    }

    fn roll_call(&self) -> String {
        format!("players: {}", listed(self.game.players().iter().map(|player| &player.name)))
    }

    fn tell(&self, turn: &Turn) -> String {
        let (name, from, [first, second]) = (&turn.player.name, self.space_name(turn.from), turn.dice);
        let mut told = format!("{name} rolls {first}, {second}");
        for leg in &turn.legs {
            told += &match *leg {
                Leg::Throw(to) => format!(". {name} moves from {from} to {}", self.space_name(to)),
                Leg::Bridge(to) => format!(". {name} jumps to {to}"),
                Leg::Goose(to) => format!(". {name} moves again and goes to {}", self.space_name(to)),
                Leg::Bounce(to) => format!(". {name} bounces! {name} returns to {to}"),
            };
        }
        if let Some(other) = &turn.pranked {
            told += &format!(". On {} there is {other}, who returns to {from}", turn.player.space);
        }
        if self.game.winner().is_some() {
            told += &format!(". {}", paint(style::GOOD, format!("{name} Wins!!")));
        }
        told
    }

    fn space_name(&self, space: u8) -> String {
        match self.game.board().picture(space) {
            Some(Picture::Bridge) => "The Bridge".to_owned(),
            Some(Picture::Goose) => format!("{space}, The Goose"),
            None if space == START => "Start".to_owned(),
            None => space.to_string(),
        }
    }

    /// A ruler, and a lane under it for each player.
    fn track(&self) -> String {
        let mut lines = vec![paint(style::FAINT, "Start     10        20        30        40        50           63")];
        for player in self.game.players() {
            let mark = |space| match self.game.board().picture(space) {
                _ if space == player.space => paint(style::PIECE, '@'),
                Some(Picture::Bridge) => "B".to_owned(),
                Some(Picture::Goose) => "G".to_owned(),
                None => paint(style::FAINT, if space == LAST { '|' } else { '.' }),
            };
            lines.push(format!("{} {:>2} {}", (START..=LAST).map(mark).collect::<String>(), player.space, player.name));
        }
        lines.join("\n")
    }
}

fn is_dice(text: &str) -> bool {
    text.chars().all(is_part_of_dice)
}

fn read_dice(text: &str) -> Result<Option<[Die; 2]>, Problem> {
    match text.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [] if text.is_empty() => Ok(None),
        [first, second] => Ok(Some([first.parse()?, second.parse()?])),
        _ => Err("Type two dice, or none to throw them".into()),
    }
}
