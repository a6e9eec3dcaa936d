//! What cucumber-rs registers but does not document.

pub use cucumber::codegen::{LazyRegex, WorldInventory};
use cucumber::{
    codegen::{StepConstructor, inventory},
    gherkin::StepType,
    step::Location,
};

/// What one `#[given]`, `#[when]` or `#[then]` has registered.
pub struct Registration<W> {
    pub keyword: StepType,
    pub location: Location,
    pub regex: LazyRegex,
    pub function: cucumber::Step<W>,
}

/// In the order of the source.
pub fn registrations<W: WorldInventory>() -> Vec<Registration<W>> {
    fn of<W, T: inventory::Collect + StepConstructor<W>>(keyword: StepType) -> impl Iterator<Item = Registration<W>> {
        inventory::iter::<T>.into_iter().map(move |step| {
            let (location, regex, function) = step.inner();
            Registration { keyword, location, regex, function }
        })
    }
    let all = of::<W, W::Given>(StepType::Given).chain(of::<W, W::When>(StepType::When));
    let mut all: Vec<_> = all.chain(of::<W, W::Then>(StepType::Then)).collect();
    all.sort_by_key(|step| step.location);
    all
}
