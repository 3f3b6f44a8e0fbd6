//! Progress, as sets of things achieved. Each distinct set is stored once and named by a number.

use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact {
    Taken {
        item: usize,
    },
    /// A key picked up, a door opened, an enemy beaten.
    Gone {
        entity: usize,
    },
    /// Stands in for what a switch or a key does when the game does not show it.
    Touched {
        level: usize,
        entity: usize,
    },
    Risen {
        counter: usize,
        by: u8,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Facts(u32);

pub struct FactTable {
    bits: FxHashMap<Fact, u32>,
    /// Each set's words, with no zeros at the end, and its size.
    sets: Vec<(Vec<u64>, u32)>,
    names: FxHashMap<Vec<u64>, Facts>,
    unions: FxHashMap<(Facts, Facts), Facts>,
}

impl Default for FactTable {
    fn default() -> Self {
        Self {
            bits: FxHashMap::default(),
            sets: vec![(Vec::new(), 0)],
            names: FxHashMap::from_iter([(Vec::new(), Facts(0))]),
            unions: FxHashMap::default(),
        }
    }
}

impl FactTable {
    pub fn count(&self, facts: Facts) -> u32 {
        self.sets[facts.0 as usize].1
    }

    pub fn has(&self, facts: Facts, fact: Fact) -> bool {
        let word = |bit: u32| self.words(facts).get(bit as usize / 64).copied().unwrap_or(0);
        self.bits.get(&fact).is_some_and(|&bit| word(bit) >> (bit % 64) & 1 == 1)
    }

    pub fn set(&mut self, facts: Facts, fact: Fact, holds: bool) -> Facts {
        if self.has(facts, fact) == holds {
            return facts;
        }
        let unused = self.bits.len() as u32;
        let bit = *self.bits.entry(fact).or_insert(unused) as usize;
        let mut words = self.words(facts).to_vec();
        words.resize(words.len().max(bit / 64 + 1), 0);
        words[bit / 64] ^= 1 << (bit % 64);
        self.name(words)
    }

    /// Whether `facts` has everything in `other`.
    pub fn covers(&self, facts: Facts, other: Facts) -> bool {
        let (ours, theirs) = (self.words(facts), self.words(other));
        facts == other || (ours.len() >= theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a & b == *b))
    }

    pub fn union(&mut self, a: Facts, b: Facts) -> Facts {
        if let Some(&known) = self.unions.get(&(a, b)) {
            return known;
        }
        let mut words = self.words(a).to_vec();
        words.resize(words.len().max(self.words(b).len()), 0);
        words.iter_mut().zip(self.words(b)).for_each(|(word, other)| *word |= other);
        let union = self.name(words);
        self.unions.insert((a, b), union);
        union
    }

    fn words(&self, facts: Facts) -> &[u64] {
        &self.sets[facts.0 as usize].0
    }

    fn name(&mut self, mut words: Vec<u64>) -> Facts {
        while words.last() == Some(&0) {
            words.pop();
        }
        *self.names.entry(words).or_insert_with_key(|words| {
            self.sets.push((words.clone(), words.iter().map(|word| word.count_ones()).sum()));
            Facts(self.sets.len() as u32 - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_facts_have_one_name_however_they_were_gathered() {
        let mut table = FactTable::default();
        let mut gather = |items: &mut dyn Iterator<Item = usize>| {
            items.fold(Facts::default(), |facts, item| table.set(facts, Fact::Taken { item }, true))
        };
        let (all, first, last) = (gather(&mut (0..70)), gather(&mut (0..69).rev()), gather(&mut (69..70)));
        assert_eq!(table.union(first, last), all);
        assert_eq!(table.set(all, Fact::Taken { item: 69 }, false), first);
        assert_eq!(table.count(all), 70);
        assert!(table.covers(all, last) && !table.covers(first, last) && !table.covers(last, first));
    }
}
