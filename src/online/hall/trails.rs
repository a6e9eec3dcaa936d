//! Which race each room of people is in, and has been in.

use super::Code;

/// For each room of people, the races that it has been in, the latest last. Every race is on one trail.
/// A deleted one stays there, so that its pages can be told where the room is.
#[derive(Clone, Default)]
pub struct Trails(Vec<Vec<Code>>);

impl Trails {
    pub fn of(&self, code: Code) -> &[Code] {
        self.0.iter().find(|trail| trail.contains(&code)).map_or(&[], Vec::as_slice)
    }

    /// A new race has a room of its own, even if a deleted one had its code.
    pub fn begin(&mut self, code: Code) {
        self.0.iter_mut().for_each(|trail| trail.retain(|other| *other != code));
        self.0.push(vec![code]);
    }

    /// Moves the room that has been in `from`. If another has been in `to`, the two become one.
    pub fn lead(&mut self, from: Code, to: Code) {
        let mut trail = [self.take(to), self.take(from)].concat();
        trail.retain(|code| *code != to);
        trail.push(to);
        self.0.push(trail);
    }

    /// Puts the room back in this race, and gives the races after it a room of their own.
    pub fn cut_after(&mut self, code: Code) {
        let trail = self.take(code);
        self.0.extend(trail.split_inclusive(|other| *other == code).map(Vec::from));
    }

    /// Forgets each room that has no race left.
    pub fn retain(&mut self, exists: impl Fn(Code) -> bool) {
        self.0.retain(|trail| trail.iter().copied().any(&exists));
    }

    fn take(&mut self, code: Code) -> Vec<Code> {
        self.0.extract_if(.., |trail| trail.contains(&code)).flatten().collect()
    }
}
