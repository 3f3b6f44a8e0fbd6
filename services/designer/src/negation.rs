//! How far a "no" reaches.

use crate::tokens::Token;
use crate::vocabulary::Role;

const LONGEST_LIST: usize = 24;

#[derive(Debug, Clone, Default)]
pub struct Negation {
    /// Where the word is that negates the next phrase.
    pub pending: Option<usize>,
    pub hit_last_phrase: bool,
    /// In "no dash, wall jump" it may or may not reach the second.
    pub in_doubt: bool,
}

impl Negation {
    /// Whether the phrase at hand is negated.
    pub fn apply(&mut self) -> bool {
        self.hit_last_phrase = self.pending.take().is_some();
        self.hit_last_phrase
    }

    /// It goes on over "or", and over the commas of a list that ends in "or".
    pub fn cross(&mut self, role: Role, joint: &[Token], rest: &[Token], at: usize) {
        let renewed = rest.first().is_some_and(|next| next.is(&["no", "not", "without", "only", "just"]));
        let may_go_on = self.hit_last_phrase && !renewed && role != Role::Stop;
        let mut list =
            rest.iter().take(LONGEST_LIST).take_while(|token| !token.is(&["and", "but", "no", "not"]));
        let goes_on = role == Role::Or
            || (joint.iter().all(|token| token.is(&[",", "/"]))
                && list.any(|token| token.is(&["or", "nor"])));
        self.pending = (may_go_on && goes_on).then_some(at);
        self.in_doubt = may_go_on && !goes_on;
    }
}
