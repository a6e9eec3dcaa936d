//! Steps for the skill tree of Zombie Survivor.

use rulebook::survivors as rules;

use super::{PLENTY, attempt};
use crate::{
    drivers::{Action, Refusal, SurvivorsDriver},
    steps::prelude::*,
    world::Luck,
};

#[given(expr = "{name} chooses {skill}")]
#[when(expr = "{name} chooses {skill}")]
async fn chooses(world: &mut World, name: Name, skill: Skill) {
    attempt(world, &name, [Action::Choose(*skill)]).await;
}

/// One at a time. At each choice they take that skill if it is offered, and otherwise luck picks one.
#[given(expr = "{name} kills {int} zombies, choosing {skill} if possible")]
#[when(expr = "{name} kills {int} zombies, choosing {skill} if possible")]
async fn kills_and_chooses(world: &mut World, name: Name, zombies: u16, skill: Skill) {
    let luck = world.luck.clone();
    let play = async |game: &mut (dyn SurvivorsDriver + 'static)| {
        for _ in 0..zombies {
            kill_and_choose(game, &name, *skill, &luck).await?;
        }
        Ok(())
    };
    world.survivors().attempt_async(play).await;
}

/// One at a time. At each choice they take that skill if it is offered, and otherwise luck picks one.
#[given(expr = "{name} kills zombies until gaining {skill}")]
#[when(expr = "{name} kills zombies until gaining {skill}")]
async fn kills_until(world: &mut World, name: Name, skill: Skill) {
    let (luck, had) = (world.luck.clone(), world.survivors().skills(&name).await);
    let times = |skills: &[Option<rules::Skill>]| skills.iter().filter(|one| **one == Some(*skill)).count();
    let play = async |game: &mut (dyn SurvivorsDriver + 'static)| {
        for _ in 0..PLENTY {
            kill_and_choose(game, &name, *skill, &luck).await?;
            if times(&game.skills(&name).await) > times(&had) {
                return Ok(());
            }
        }
        panic!("{PLENTY} kills did not bring {} {}", *name, *skill);
    };
    world.survivors().attempt_async(play).await;
}

/// Those and no others, in any order. A skill that is held twice is named twice.
#[then(expr = "{name}'s skills should be {skills}")]
async fn skills_should_be(world: &mut World, name: Name, skills: Skills) {
    assert_just(&skills, &known(world.survivors().skills(&name).await));
}

#[then(expr = "{name} {should} have the skill {skill}")]
async fn should_have_skill(world: &mut World, name: Name, should: Should, skill: Skill) {
    should.include(&[*skill], &known(world.survivors().skills(&name).await));
}

#[then(expr = "{name} {should} have more than {int} skill(s)")]
async fn should_have_more_skills(world: &mut World, name: Name, should: Should, least: usize) {
    let count = world.survivors().skills(&name).await.len();
    should.be_so(count > least, format_args!("there are {count}"));
}

#[then(expr = "{name} {should} have a skill to choose")]
async fn should_have_a_choice(world: &mut World, name: Name, should: Should) {
    let count = world.survivors().skills_on_offer(&name).await.len();
    should.be_so(count > 0, format_args!("{count} skills are on offer"));
}

/// In the oldest choice that is still to be made.
#[then(expr = "{name} {should} be offered {int} skill(s)")]
async fn should_be_offered_count(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.survivors().skills_on_offer(&name).await.len());
}

/// Those, and maybe others, in the oldest choice that is still to be made.
#[then(expr = "{name} {should} be offered {skills}")]
async fn should_be_offered(world: &mut World, name: Name, should: Should, skills: Skills) {
    should.include(&skills, &known(world.survivors().skills_on_offer(&name).await));
}

async fn kill_and_choose(
    game: &mut dyn SurvivorsDriver,
    name: &str,
    wanted: rules::Skill,
    luck: &Luck,
) -> Result<(), Refusal> {
    game.perform(name, Action::Kill(1)).await?;
    let offered = known(game.skills_on_offer(name).await);
    if offered.is_empty() {
        return Ok(());
    }
    let other = || luck.pick(&offered).expect("there is an offer");
    game.perform(name, Action::Choose(if offered.contains(&wanted) { wanted } else { other() })).await
}

fn known(skills: Vec<Option<rules::Skill>>) -> Vec<rules::Skill> {
    skills.into_iter().flatten().collect()
}
