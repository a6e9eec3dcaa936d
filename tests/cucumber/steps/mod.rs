//! The step definitions, a module per game, and the one `World` they share.
//!
//! A step that ends in a colon takes a table or a doc string. No other step does.

mod battleship;
mod chance;
mod console;
mod goose;
mod higher_lower;
mod online;
mod parameters;
mod race;
mod refusals;
mod survivors;
mod tables;

/// Everything one scenario has set up and seen. Each scenario gets a new one.
///
/// The parts are boxed because cucumber moves the whole of it many times in each step.
#[derive(Debug, Default, cucumber::World)]
pub struct World {
    chance: Box<chance::Stated>,
    last: Box<refusals::LastAction>,
    race: Box<race::State>,
    battle: Box<battleship::State>,
    band: Option<rulebook::survivors::Game>,
    quiz: Box<higher_lower::State>,
    console: Box<console::State>,
    online: Box<online::State>,
    /// With `--against`, the program that the Goose steps also drive.
    pub against: Option<Box<crate::judge::Driver>>,
    throws: Vec<[u32; 2]>,
}

impl World {
    /// Runs after a scenario's last step has passed, and fails it over any loose end.
    pub async fn finish(&mut self) {
        self.last.assert_no_surprise();
        self.chance.assert_used_up();
        self.online.finish().await;
        if let Some(driver) = &mut self.against {
            driver.finish().await;
        }
    }
}
