//! The read-eval-print loop of a terminal, less its I/O: shorthands, drawings, remarks, and one round after another.

use super::{
    Chance, Next, Problem, Reply,
    launched::Launched,
    session::{HOW_TO_LEAVE, Session, refusal, tidy},
    style::{self, paint},
    words::is_part_of_dice,
};

const SHORTHANDS_FOR_A_MOVE: [&str; 6] = ["n", "s", "normal", "super", "move", "roll"];

pub struct Repl {
    session: Session,
    best_score: Option<usize>,
}

impl Repl {
    /// Starts the game, and returns the first things to show.
    pub fn start(launched: impl Into<Launched>, luck: Box<dyn Chance>) -> Result<(Self, Vec<Reply>), Problem> {
        let repl = Self { session: Session::start(launched.into(), luck)?, best_score: None };
        let banner = format!("{}\n{}\n", paint(style::TITLE, repl.session.launched.title), repl.help());
        let shown = [vec![Reply::new(banner)], repl.session.opening()].concat();
        Ok((repl, shown))
    }

    pub fn prompt(&self) -> String {
        self.session.game.prompt()
    }

    /// All that the terminal shows for one typed line. `None` stands for the end of the input.
    pub fn hear(&mut self, typed: Option<&[u8]>) -> Vec<Reply> {
        let Some(typed) = typed else { return vec![self.session.leave()] };
        let was_over = self.session.game.is_over();
        let mut shown = match tidy(typed).unwrap_or_default().to_lowercase().as_str() {
            "help" => vec![Reply::new(self.help())],
            "again" | "y" | "yes" if was_over => self.another_round(),
            "again" => vec![refusal("This round is not over yet".into())],
            // A bare n is also what a driver has been typing in every tick, so it does not leave.
            "no" if was_over => vec![self.session.leave()],
            line if was_over && SHORTHANDS_FOR_A_MOVE.contains(&line.trim_end_matches(is_part_of_dice)) => {
                vec![refusal("This round is over".into()), self.offer()]
            }
            _ => self.enter(typed),
        };
        while let Some(command) = self.session.game.next_command() {
            shown.extend(self.send(command.as_bytes()));
        }
        shown.extend(self.session.game.remark().map(Reply::new));
        if self.session.game.is_over() && !was_over {
            // A game that ends the program in a pipe ends only the round here.
            shown.iter_mut().filter(|reply| reply.next == Next::Leave).for_each(|reply| reply.next = Next::Listen);
            shown.push(self.offer());
        }
        shown
    }

    /// Fails if the recording stopped before the last round did.
    pub fn end(self) -> Result<(), Problem> {
        self.session.end()
    }

    fn help(&self) -> String {
        format!("{}{}\n{HOW_TO_LEAVE}", self.session.launched.help, self.session.launched.shorthands)
    }

    /// A shorthand is sent, and so recorded, as the commands that it stands for.
    fn enter(&mut self, typed: &[u8]) -> Vec<Reply> {
        let line = match tidy(typed) {
            Ok(line) => line,
            Err(unreadable) => return vec![refusal(unreadable)],
        };
        if let Some(sight) = self.session.game.look(&line) {
            return vec![Reply::new(sight)];
        }
        match self.session.game.expand(&line) {
            Some(commands) => commands.iter().filter_map(|command| self.send(command.as_bytes())).collect(),
            None => self.send(typed).into_iter().collect(),
        }
    }

    fn send(&mut self, line: &[u8]) -> Option<Reply> {
        self.session.hear(line).map(|reply| self.drawn(reply))
    }

    fn drawn(&self, reply: Reply) -> Reply {
        let Some((at, board)) = reply.board_at.and_then(|at| Some((at, self.session.game.board()?))) else {
            return reply;
        };
        let (above, below) = reply.text.split_at(at);
        Reply { text: format!("{above}\n{board}\n\n{below}").trim_end().to_owned(), ..reply }
    }

    fn offer(&mut self) -> Reply {
        self.best_score = self.best_score.max(self.session.game.score());
        let best = self.best_score.map_or(String::new(), |best| format!("Your best so far is {best}. "));
        Reply::new(paint(style::TITLE, format!("{best}Another round? Type again, or quit")))
    }

    fn another_round(&mut self) -> Vec<Reply> {
        let lines = self.session.game.lines_for_a_rematch();
        let opening = match self.session.start_again() {
            Ok(opening) => opening,
            Err(problem) => return vec![refusal(problem)],
        };
        // Each reply lists all who have joined so far, so the last says it all.
        let roll_call = lines.iter().filter_map(|line| self.enter(line.as_bytes()).pop()).last();
        [Reply::new(paint(style::TITLE, "A new round")), opening].into_iter().chain(roll_call).collect()
    }
}
