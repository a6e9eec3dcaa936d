//! A die that no step states is a fair one. It may move a car, but no check may depend on it.

use super::Online;

const ADVICE: &str = "State it with: Given the dice will show ...";

impl Online {
    /// A fair die that came from no tap of ours, as in a choose-later tick or from a browser, may be anybody's.
    pub fn assert_dice_stated_for(&self, name: &str) {
        let may_be_theirs = self.host.fair_rolls() > self.left_to_luck.len();
        let is_luck = may_be_theirs || self.left_to_luck.iter().any(|driver| driver == name);
        assert!(!is_luck, "this check depends on a die of {name}'s that no step has stated. {ADVICE}");
        self.assert_not_rolled_by_the_command();
    }

    pub fn assert_dice_stated(&self) {
        assert!(self.host.fair_rolls() == 0, "this check depends on a die that no step has stated. {ADVICE}");
        self.assert_not_rolled_by_the_command();
    }

    fn assert_not_rolled_by_the_command(&self) {
        let is_luck = self.host.is_the_command() && self.scene.luck.has_rolled();
        assert!(!is_luck, "the host command rolls its own dice. To state them, begin with: Given an online race");
    }
}
