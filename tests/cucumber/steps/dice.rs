//! Dice, stated before the game rolls them. A scenario must use those that it states, though not those of a Background.

use super::prelude::*;
use crate::world::Draw;

/// The game's next rolls, in order. The step hands them to the game, in the place of chance.
#[given(expr = "the dice will show {dice}")]
fn dice_will_show(world: &mut World, dice: Dice, step: &Step) {
    dice.iter().for_each(|die| world.luck.state(Draw::Die(*die), step.position.line));
}
