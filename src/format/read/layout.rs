//! What the first boards of a file share: their size, their base and their setting.

use super::{Kind, Notation, Reading, Record, Setting, commonest, notation::Syntax};
use itertools::Itertools;
use std::collections::HashSet;

pub struct Layout {
    pub syntax: Syntax,
    pub notation: Notation,
    pub reading: Reading,
    pub settings: HashSet<Setting>,
    /// Why the size or the base is only a guess, if it is.
    pub doubt: Option<String>,
    /// The size of each whole board of the head.
    pub sizes: Vec<usize>,
}

impl Layout {
    /// The layout of `examples`, the records that look most like boards.
    pub fn fit(syntax: Syntax, examples: &[&Record], mut reading: Reading) -> Self {
        let size = reading.size.or(commonest(examples.iter().map(|it| it.own_size()))).unwrap_or(1);
        let whole = examples.iter().filter(|it| it.is_whole());
        let sizes = whole.map(|it| it.own_size()).collect_vec();
        reading.several_sizes &= reading.size.is_none() && differ(&sizes, size, !syntax.is_guess);
        let kind = syntax.kind;
        let by_row = reading.by_row && matches!(kind, Kind::Numbers | Kind::Pairs);
        let found = Notation { size, base: None, by_row, kind, header: None, is_oriented: false };
        let settings = examples.iter().map(|it| it.setting).collect();
        let mut layout = Self { syntax, notation: found, reading, settings, doubt: None, sizes };
        if let Kind::Numbers | Kind::Pairs = kind {
            layout.notation.base = reading.base.or_else(|| Some(layout.base(examples)));
        }
        if let (None, Some(why)) = (reading.size, layout.doubt_of_size(examples)) {
            let argument = "N, as an argument or on a first line";
            let size = if reading.puzzle { argument } else { "the size" };
            layout.doubt = Some(format!("cannot tell the size of the boards: {why}; give {size}"));
        }
        layout
    }

    /// A whole board has a 0 or an N, and the majority decides. An open column is the base less 1.
    fn base(&mut self, examples: &[&Record]) -> u8 {
        let size = self.notation.size;
        let has_gaps = self.reading.puzzle && self.notation.kind == Kind::Numbers;
        let top = |it: &Record| if self.sizes.is_empty() { size } else { it.own_size() };
        let has_top = |it: &Record| it.count(top(it) as i32) > 0 || (has_gaps && it.count(0) > 1);
        let has_zero = |it: &Record| it.count(0) > 0 || (has_gaps && it.count(-1) > 0);
        let tops = examples.iter().filter(|it| has_top(it)).count();
        let zeros = examples.iter().filter(|it| has_zero(it) && !(has_gaps && has_top(it))).count();
        if zeros == tops && !examples.is_empty() {
            let why = if zeros == 0 { "no board has a 0 or" } else { "as many have a 0 as have" };
            let what = "cannot tell whether the numbers count from 0 or from 1";
            self.doubt = Some(format!("{what}: {why} a {size}; give {0} 0 or {0} 1", "base"));
        }
        u8::from(tops >= zeros)
    }

    fn doubt_of_size(&self, examples: &[&Record]) -> Option<String> {
        let Notation { size, kind, .. } = self.notation;
        let others = self.sizes.iter().filter(|&&it| it != size).collect_vec();
        let rises = examples.windows(2).filter(|pair| pair[0].index < pair[1].index).count();
        let is_partial = |it: &&Record| it.size.is_none() && it.within(it.own_size()) < it.values();
        if !self.reading.several_sizes && others.len() * 2 == self.sizes.len().max(1) {
            Some(format!("as many have N = {} as have N = {size}", others[0]))
        } else if matches!(examples, [only] if only.size.is_none() && only.items.len() > size + 1) {
            Some("the empty fields may be missing queens or unused cells".into())
        } else if examples.iter().any(|it| it.index.is_some()) && rises * 2 < examples.len() {
            Some(format!("a line may be {} queens, or {size} with an index column", size + 1))
        } else {
            let lacks_size = kind != Kind::Numbers && examples.iter().all(is_partial);
            lacks_size.then(|| "no line holds a whole board".into())
        }
    }
}

/// Whether `sizes` are meant to differ. One value more or less than `usual` looks like damage.
fn differ(sizes: &[usize], usual: usize, is_sure: bool) -> bool {
    match sizes.iter().filter(|&&size| size != usual).collect_vec()[..] {
        [] => false,
        [other] => (sizes.len() == 2 && is_sure) || (sizes.len() <= 5 && other.abs_diff(usual) > 1),
        _ if sizes.is_sorted() || sizes.iter().rev().is_sorted() => true,
        ref others => others.len() * 4 >= sizes.len(),
    }
}
