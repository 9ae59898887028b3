//! Runs: values of one alphabet with the same text between them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// No board has this much text between two values, not even as indented JSON.
const LONGEST_GAP: usize = 200;
/// No grid has this much text between two cells of a row, not even as a list of strings.
const LONGEST_CELL_GAP: usize = 12;
/// A queen takes at most three values: an index, a row and a column.
pub(super) const LONGEST_PERIOD: usize = 3;

/// A number, a square or a cell, with its span on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub start: u32,
    pub end: u32,
    pub number: i32,
    /// What stands between it and the value before.
    pub gap: Gap,
}

/// A hash of the text between two values. Its two lowest bits say what that text has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap(u32);

/// The gaps that repeat along a run. `2,4,1,3` has a period of 1, and `(0,1) (1,3)` a period of 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub period: usize,
    gaps: [Gap; LONGEST_PERIOD],
}

impl Value {
    pub fn start(&self) -> usize {
        self.start as usize
    }

    pub fn end(&self) -> usize {
        self.end as usize
    }
}

impl Gap {
    /// A gap that no run crosses.
    pub const BREAK: Self = Self(u32::MAX);
    pub const NOTHING: Self = Self(0);
    pub const SPACE: Self = Self::NOTHING.and(b' ');
    pub const TAB: Self = Self::NOTHING.and(b'\t');
    const HAS_LINE_END: u32 = 1;
    const HAS_LETTER: u32 = 2;

    /// The gap between two numbers or squares. Padding and the digits of labels make no difference.
    #[inline(always)]
    pub fn loose(text: &[u8]) -> Self {
        match text {
            [] => Self::NOTHING,
            [byte] | [byte @ (b',' | b';'), b' '] => Self::NOTHING.and(*byte),
            _ => Self::of_longer(text),
        }
    }

    fn of_longer(text: &[u8]) -> Self {
        if text.len() > LONGEST_GAP {
            return Self::BREAK;
        }
        let mut gap = Self::NOTHING;
        let mut last = b' ';
        for &byte in text.iter().filter(|byte| !b" \t".contains(byte)) {
            let byte = if byte.is_ascii_digit() { b'0' } else { byte };
            if byte != b'0' || last != b'0' {
                gap = gap.and(byte);
            }
            last = byte;
        }
        match gap {
            Self::NOTHING if text.contains(&b'\t') => Self::TAB,
            Self::NOTHING => Self::SPACE,
            _ => gap,
        }
    }

    /// The gap between two cells of a row, in which every space counts.
    #[inline(always)]
    pub fn exact(text: &[u8]) -> Self {
        let ends_row = |byte: &u8| *byte == b'\n' || byte.is_ascii_alphanumeric();
        if text.len() > LONGEST_CELL_GAP || text.iter().any(ends_row) {
            return Self::BREAK;
        }
        text.iter().fold(Self::NOTHING, |gap, &byte| gap.and(byte))
    }

    pub fn has_line_end(self) -> bool {
        self.0 & Self::HAS_LINE_END != 0
    }

    pub fn has_letter(self) -> bool {
        self.0 & Self::HAS_LETTER != 0
    }

    #[inline(always)]
    const fn and(self, byte: u8) -> Self {
        const FLAGS: u32 = Gap::HAS_LINE_END | Gap::HAS_LETTER;
        let hash = (self.0.rotate_left(13) ^ (byte as u32 + 1) << 2).wrapping_mul(0x9E37_79B1);
        let line_end = if byte == b'\n' { Self::HAS_LINE_END } else { 0 };
        let letter = if byte.is_ascii_alphabetic() { Self::HAS_LETTER } else { 0 };
        Self(hash & !FLAGS | self.0 & FLAGS | line_end | letter)
    }
}

impl Pattern {
    /// The pattern of a run with the same gap throughout.
    pub fn of(gap: Gap) -> Self {
        Self { period: 1, gaps: [gap; LONGEST_PERIOD] }
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps[..self.period]
    }

    /// The pattern that its runs have if their first `values` are left out.
    fn turned(self, values: usize) -> Self {
        let gaps = std::array::from_fn(|place| {
            self.gaps[(place.min(self.period - 1) + values) % self.period]
        });
        Self { gaps, ..self }
    }

    /// Whether its runs go down the page.
    pub fn has_line_end(&self) -> bool {
        self.gaps().iter().any(|gap| gap.has_line_end())
    }
}

/// Gives `visit` each run that has at least two periods and cannot be made longer. A run of pairs is
/// given twice: once from its first value, and once from its second.
#[inline]
pub(super) fn for_each_run<'a>(
    values: &'a [Value],
    period: usize,
    mut visit: impl FnMut(Pattern, &'a [Value]),
) {
    let mut first = 0;
    for (next, value) in values.iter().enumerate().skip(1) {
        if value.gap == Gap::BREAK {
            visit_phases(&values[first..next], period, &mut visit);
            first = next;
        } else if next - first > period && value.gap != values[next - period].gap {
            visit_phases(&values[first..next], period, &mut visit);
            first = next - period;
        }
    }
    visit_phases(&values[first..], period, &mut visit);
}

#[inline]
fn visit_phases<'a>(
    stretch: &'a [Value],
    period: usize,
    visit: &mut impl FnMut(Pattern, &'a [Value]),
) {
    for phase in 0..period {
        if stretch.len() < phase + 2 * period {
            return;
        }
        let run = &stretch[phase..];
        let gaps = std::array::from_fn(|place| run[1 + place.min(period - 1)].gap);
        // With one gap throughout, it is a run of period 1.
        if period == 1 || gaps != [gaps[0]; LONGEST_PERIOD] {
            visit(Pattern { period, gaps }, &run[..run.len() - run.len() % period]);
        }
    }
}

/// The runs of `values` that have `pattern`.
pub(super) fn runs_with(values: &[Value], pattern: Pattern) -> Vec<&[Value]> {
    let mut runs = Vec::new();
    for_each_run(values, pattern.period, |found, run| {
        if found == pattern {
            runs.push(run);
        }
    });
    runs
}

/// The runs of `values` by their pattern, for each pattern that has one of `least` periods.
///
/// Pairs that are read from the wrong value on may be a smaller solution. So a pair keeps to its
/// line, and otherwise starts where that leaves the fewest values over.
pub(super) fn runs_by_pattern(
    values: &[Value],
    period: usize,
    least: usize,
) -> Vec<(Pattern, Vec<&[Value]>)> {
    let mut groups = BTreeMap::new();
    for_each_run(values, period, |pattern, run| {
        if run.len() >= least * period {
            groups.entry(pattern).or_insert_with(Vec::new);
        }
    });
    if !groups.is_empty() {
        for_each_run(values, period, |pattern, run| {
            if let Some(runs) = groups.get_mut(&pattern) {
                runs.push(run);
            }
        });
    }
    let covered = |pattern: &Pattern| {
        groups.get(pattern).map(|runs: &Vec<&[Value]>| {
            (runs.iter().map(|run| run.len()).sum::<usize>(), Reverse(runs[0][0].start))
        })
    };
    let is_askew = |pattern: &Pattern| match pattern.gaps() {
        [_] => false,
        [inner @ .., outer]
            if inner.iter().all(|gap| gap.has_line_end() != outer.has_line_end()) =>
        {
            !outer.has_line_end()
        }
        _ => (1..period).any(|turn| covered(&pattern.turned(turn)) > covered(pattern)),
    };
    let askew: Vec<_> = groups.keys().copied().filter(is_askew).collect();
    groups.into_iter().filter(|(pattern, _)| askew.binary_search(pattern).is_err()).collect()
}

/// The bytes from the first value of `run` to its last.
pub(super) fn span(run: &[Value]) -> std::ops::Range<usize> {
    run[0].start()..run[run.len() - 1].end()
}

/// The bytes between the value at `place` and the one before.
pub(super) fn width_of_gap(run: &[Value], place: usize) -> usize {
    run[place].start() - run[place - 1].end()
}
