//! `--against-kit`: marks a finished kit in the student's own Cucumber, without trusting its steps.
//!
//! `trials` makes the true and the false scenarios, a `workbench` readies a copy of the kit, `cucumber` runs them
//! there, and `verdict` says what the results prove.

mod command;
mod cucumber;
mod trials;
mod verdict;
mod workbench;

use std::{path::Path, time::Duration};

use cucumber::{Cucumber, Ending};
use trials::{Trial, Trials};
pub use workbench::LANDMARKS;
use workbench::Workbench;

use super::{note, scorecard::Scorecard, solution::Unfit};
use crate::{
    harness::{Runner, Vocabulary, kit::Handout},
    program,
    world::World,
};

/// Once this many scenarios have hung, the rest get a fifth of the patience.
const MOST_HANGS: usize = 3;

pub struct Marker<'a> {
    handout: &'a Handout<'a>,
    trials: Trials,
    workbench: Workbench,
    patience: Duration,
}

impl<'a> Marker<'a> {
    /// Installs what these folders' languages need. An error is the marking machine's, and no student's.
    pub async fn new(
        handout: &'a Handout<'a>,
        folders: impl Iterator<Item = &Path>,
        patience: Duration,
        vocabulary: &Vocabulary,
        runner: &Runner<'_, World>,
    ) -> Result<Self, String> {
        program::adopt_orphans();
        let workbench = Workbench::for_all(folders, handout, vocabulary).await?;
        Ok(Self { handout, trials: Trials::of(handout, vocabulary, runner).await, workbench, patience })
    }

    /// No process of the student's outlives this.
    pub async fn examine(&mut self, folder: &Path, blank: &Scorecard<'a>) -> Result<Scorecard<'a>, Unfit> {
        let endings = match self.workbench.ready(folder).await {
            Ok(cucumber) => self.try_all(&cucumber).await,
            Err(unfit) => Err(unfit),
        };
        program::kill_orphans();
        Ok(verdict::scorecard(blank, self.handout, &self.trials.all, &endings?))
    }

    /// All in one run, unless that breaks off. Then each scenario has a run of its own, and so have its twins.
    async fn try_all(&self, cucumber: &Cucumber) -> Result<Vec<Ending>, Unfit> {
        let all = Vec::from_iter(&self.trials.all);
        if let Ok(endings) = cucumber.run(&all, 2 * self.patience).await {
            return Ok(endings);
        }
        let start_up = cucumber.start_up(3 * self.patience).await?;
        note("    The run broke off. Trying each scenario alone");
        let (mut endings, mut hangs) = (Vec::new(), 0);
        for trials in all.chunk_by(|a: &&Trial, b| a.case == b.case) {
            let (scenario, twins) = trials.split_at(1);
            let patience = 2 * start_up + self.patience / if hangs < MOST_HANGS { 1 } else { 5 };
            let ending = match cucumber.run(scenario, patience).await {
                Ok(mut endings) => endings.remove(0),
                Err(stop) if stop.has_hung() && hangs >= MOST_HANGS => Ending::GivenUp,
                Err(stop) => {
                    hangs += usize::from(stop.has_hung());
                    Ending::Stopped(stop)
                }
            };
            let is_worth_it = matches!(ending, Ending::Passed) && !twins.is_empty();
            let theirs = if is_worth_it { cucumber.run(twins, 3 * patience).await.ok() } else { None };
            endings.push(ending);
            endings.extend(theirs.unwrap_or_else(|| vec![Ending::GivenUp; twins.len()]));
        }
        Ok(endings)
    }
}
