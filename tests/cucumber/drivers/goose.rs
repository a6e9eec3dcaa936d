//! The Goose game. It is played by typing, wherever it runs.

use async_trait::async_trait;
use rulebook::{
    console::{Console as _, Luck, goose::Goose},
    goose::{Game, LAST, Refusal, START},
};

use super::{Driver, Local, Scene, Snapshot};

#[async_trait(?Send)]
pub trait GooseDriver: Driver {
    /// Our own game, for what cannot be typed into somebody else's.
    fn local(&mut self) -> &mut Local<Goose>;
    /// A new player, or one who is still on Start, goes to this space.
    async fn place(&mut self, name: &str, space: u8);
    /// Has the game throw its own dice, for this many moves.
    async fn throw_dice(&mut self, moves: usize) -> Vec<[u32; 2]>;
    async fn space(&mut self, name: &str) -> u8;
}

impl Local<Goose> {
    pub fn goose(scene: &Scene, game: Game) -> Box<Self> {
        Self::new(scene, Goose::new(game))
    }
}

#[async_trait(?Send)]
impl GooseDriver for Local<Goose> {
    fn local(&mut self) -> &mut Self {
        self
    }

    async fn place(&mut self, name: &str, space: u8) {
        self.call(|goose| place(&mut goose.game, name, space));
    }

    async fn throw_dice(&mut self, moves: usize) -> Vec<[u32; 2]> {
        let mut luck = Luck::new(None);
        let throw = |_| {
            let mut alone = Goose::new(emptied(&self.console.game));
            alone.game.add_player("Thrower").expect("the name is free");
            let reply = alone.reply("move Thrower", &mut luck).expect("the move is allowed").text;
            let mut numbers = reply.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
            [(); 2].map(|()| numbers.next().expect("the reply names two dice"))
        };
        (0..moves).map(throw).collect()
    }

    async fn space(&mut self, name: &str) -> u8 {
        self.console.game.player(name).unwrap_or_else(|refusal| panic!("{refusal}")).space
    }
}

#[async_trait(?Send)]
impl Driver for Local<Goose> {
    async fn type_line(&mut self, line: &str) {
        self.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        win(self, winner).await;
    }

    async fn players(&mut self) -> Vec<String> {
        self.console.game.players().iter().map(|player| player.name.clone()).collect()
    }

    async fn winners(&mut self) -> Vec<String> {
        self.console.game.winner().iter().map(|player| player.name.clone()).collect()
    }

    async fn is_over(&mut self) -> bool {
        self.console.game.winner().is_some()
    }

    async fn snapshot(&mut self) -> Snapshot {
        Snapshot::Goose(self.console.game.clone())
    }
}

/// The same variant of the game, with no players.
pub fn emptied(game: &Game) -> Game {
    let empty = Game::new(game.board());
    if game.has_prank() { empty } else { empty.without_prank() }
}

/// Sets the position up again, with this player on this space.
pub fn place(game: &mut Game, name: &str, space: u8) -> Result<(), Refusal> {
    let Ok(known) = game.player(name) else { return game.add_player_on(name, space) };
    assert!([START, space].contains(&known.space), "this would throw away {name}'s place on space {}", known.space);
    let mut again = emptied(game);
    for player in game.players() {
        again.add_player_on(&player.name, if player == known { space } else { player.space })?;
    }
    *game = again;
    Ok(())
}

/// The winner starts three spaces short, and throws a 1 and a 2.
pub async fn win(driver: &mut dyn GooseDriver, winner: Option<&str>) {
    let name = winner.map(str::to_owned).or(driver.players().await.into_iter().next()).unwrap_or("Pippo".to_owned());
    driver.place(&name, LAST - 3).await;
    driver.type_line(&format!("move {name} 1, 2")).await;
}
