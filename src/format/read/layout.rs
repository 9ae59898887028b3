//! What the first boards of a file share: their size, their base and their setting.

use super::{Kind, Notation, Reading, Record, Setting, commonest};
use crate::Phrase;
use itertools::Itertools;
use std::collections::HashSet;

pub struct Layout {
    pub notation: Notation,
    /// Why the size or the base is only a guess, if it is.
    pub doubt: Option<String>,
    pub settings: HashSet<Setting>,
    pub several_sizes: bool,
    pub is_puzzle: bool,
}

impl Layout {
    /// The layout of `examples`, the records that look most like boards.
    pub fn fit(kind: Kind, examples: &[&Record], reading: Reading) -> Self {
        let size = reading.size.or(commonest(examples.iter().map(|it| it.own_size()))).unwrap_or(1);
        let whole =
            examples.iter().filter(|it| it.is_whole()).map(|it| it.own_size()).collect_vec();
        let may_differ = reading.several_sizes && reading.size.is_none();
        let mut layout = Self {
            notation: Notation::new(size, kind),
            doubt: None,
            settings: examples.iter().map(|it| it.setting).collect(),
            several_sizes: may_differ && are_several(&whole, size),
            is_puzzle: reading.puzzle,
        };
        if matches!(kind, Kind::Numbers | Kind::Pairs) {
            layout.notation.by_row = reading.by_row;
            layout.notation.base = reading.base.or_else(|| Some(layout.base(examples)));
        }
        if let (None, Some(why)) = (reading.size, layout.doubt_of_size(examples, &whole)) {
            let argument = "N, as an argument or on a first line";
            let size = if reading.puzzle { argument } else { &Phrase::Size.to_string() };
            layout.doubt = Some(format!("cannot tell the size of the boards: {why}; give {size}"));
        }
        layout
    }

    /// A whole board has either a 0 or an N, and the majority decides. A puzzle's open columns are
    /// one less than its base.
    fn base(&mut self, examples: &[&Record]) -> u8 {
        let size = self.notation.size;
        let has_gaps = self.is_puzzle && self.notation.is_positional();
        let mut zeros = 0;
        let mut tops = 0;
        for record in examples {
            let top = if record.is_whole() { record.own_size() } else { size };
            let has_top = record.count(top as i32) > 0 || (has_gaps && record.count(0) > 1);
            let has_zero = record.count(0) > 0 || (has_gaps && record.count(-1) > 0);
            zeros += usize::from(has_zero && !(has_gaps && has_top));
            tops += usize::from(has_top);
        }
        if zeros == tops && !examples.is_empty() {
            let why = if zeros == 0 { "no board has a 0 or" } else { "as many have a 0 as have" };
            let what = "cannot tell whether the numbers count from 0 or from 1";
            self.doubt = Some(format!("{what}: {why} a {size}; give {0} 0 or {0} 1", Phrase::Base));
        }
        u8::from(tops >= zeros)
    }

    fn doubt_of_size(&self, examples: &[&Record], whole: &[usize]) -> Option<String> {
        let size = self.notation.size;
        let others = whole.iter().filter(|&&it| it != size).collect_vec();
        let rises = examples.windows(2).filter(|pair| pair[0].ordinal < pair[1].ordinal).count();
        let is_partial = |it: &&Record| it.size.is_none() && it.within(it.own_size()) < it.values();
        if !self.several_sizes && !others.is_empty() && others.len() * 2 == whole.len() {
            Some(format!("as many have N = {} as have N = {size}", others[0]))
        } else if matches!(examples, [only] if only.size.is_none() && only.items.len() > size + 1) {
            Some("the empty fields may be missing queens or unused cells".into())
        } else if examples.iter().any(|it| it.is_indexed) && rises * 2 < examples.len() {
            Some(format!("a line may be {} queens, or {size} with an index column", size + 1))
        } else if !self.notation.is_positional() && examples.iter().all(is_partial) {
            Some("no line holds a whole board".into())
        } else {
            None
        }
    }
}

/// Whether boards of these `sizes` are meant to differ, and are not strays among the `usual` ones.
fn are_several(sizes: &[usize], usual: usize) -> bool {
    let is_grouped = sizes.is_sorted() || sizes.iter().rev().is_sorted();
    match sizes.iter().filter(|&&size| size != usual).collect_vec()[..] {
        [] => false,
        // One value more or less is what damage looks like.
        [other] => sizes.len() == 2 || (sizes.len() <= 5 && other.abs_diff(usual) > 1),
        ref others => is_grouped || others.len() * 4 >= sizes.len(),
    }
}
