//! The boards on a page. No two of them share any text.

use super::family::{Family, Role};
use super::page::Page;
use super::symbols::QUEENS;
use super::syntax::SMALLEST;
use crate::format::read::draft::Draft;
use crate::format::read::lexer::tokens;
use crate::format::read::notation::Kind;
use std::ops::Range;

/// A ruler is within this many lines of its grid, since only a border may stand between them.
const RULER_DISTANCE: u64 = 2;

#[derive(Debug)]
pub(super) struct Finding {
    pub draft: Draft,
    /// The index of its family.
    pub family: usize,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Solution,
    Wrong,
    /// Text beside a board that nothing explains.
    Scrap,
}

impl Finding {
    pub fn is_solution(&self) -> bool {
        self.standing == Standing::Solution
    }
}

/// Findings in the order of the text.
#[derive(Default)]
pub(super) struct Findings(pub Vec<Finding>);

impl Findings {
    /// Every family takes its solutions before any takes a wrong board, and grids take theirs before
    /// lists, since the row of a matrix is a wrong list too.
    pub fn on(
        page: &Page,
        families: &[Family],
        earlier_sizes: impl Iterator<Item = usize>,
    ) -> Self {
        let mut findings = Self::default();
        let mut others = Vec::new();
        for (index, family) in families.iter().enumerate() {
            let mut drafts = family.syntax.drafts(page);
            others.push(
                drafts.extract_if(.., |draft| !family.is_solution(draft)).collect::<Vec<_>>(),
            );
            findings.add(drafts, index, Standing::Solution);
        }
        let sizes = findings.sizes(earlier_sizes.chain([families[0].notation.size]));
        let mut order: Vec<_> = others.into_iter().enumerate().collect();
        order.sort_by_key(|&(index, _)| (families[index].syntax.kind().is_listed(), index));
        for (index, drafts) in order {
            findings.add_wrong(drafts, page, families, index, &sizes);
        }
        findings
    }

    /// The sizes of its solutions, and `others`.
    pub fn sizes(&self, others: impl Iterator<Item = usize>) -> Vec<usize> {
        let solutions = self.0.iter().filter(|finding| finding.is_solution());
        let mut sizes: Vec<_> = solutions.map(|finding| finding.draft.size).chain(others).collect();
        sizes.dedup();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// Drops the drafts that share any text with a finding.
    pub fn keep_free(&self, drafts: &mut Vec<Draft>) {
        if self.0.is_empty() || drafts.is_empty() {
            return;
        }
        let mut taken: Vec<_> = self.0.iter().flat_map(|finding| parts(&finding.draft)).collect();
        taken.sort_by_key(|part| part.start);
        let is_free = |part: &Range<usize>| {
            let earlier = taken.partition_point(|taken| taken.start < part.end);
            taken[..earlier].last().is_none_or(|last| last.end <= part.start)
        };
        drafts.retain(|draft| parts(draft).iter().all(is_free));
    }

    /// Adds those of `drafts` that share no text with a finding, and says how many they were.
    pub fn add(&mut self, mut drafts: Vec<Draft>, family: usize, standing: Standing) -> usize {
        self.keep_free(&mut drafts);
        let (earlier, added) = (self.0.len(), drafts.len());
        self.0.extend(drafts.into_iter().map(|draft| Finding { draft, family, standing }));
        if earlier > 0 && added > 0 {
            self.0.sort_by_key(|finding| finding.draft.span.start);
        }
        added
    }

    /// Adds those of `drafts` that their family takes for wrong boards.
    pub fn add_wrong(
        &mut self,
        mut drafts: Vec<Draft>,
        page: &Page,
        families: &[Family],
        index: usize,
        sizes: &[usize],
    ) -> usize {
        let family = &families[index];
        // The rules between other boards may line up like the rows of a grid. Unless it has a sure
        // queen or solutions like it, a grid must have all the text between its rows to itself.
        let has_sure_queen =
            matches!(family.syntax.kind(), Kind::Grid(queen) if QUEENS.contains(&queen));
        self.keep_free(&mut drafts);
        drafts.retain(|draft| {
            let is_doubtful_grid =
                family.role == Role::Unproven && (draft.queens.is_empty() || !has_sure_queen);
            if is_doubtful_grid && self.starts_within(&draft.span) {
                return false;
            }
            // A list that counts up is a wrong board only among lists like it.
            let may_be_a_ruler = || {
                family.role == Role::Unproven
                    || !sizes.contains(&draft.size)
                    || self.is_beside_a_grid(draft, page, families)
            };
            let is_ruler = || {
                family.syntax.kind().is_listed()
                    && !page.follows_bracket(draft.span.start)
                    && is_ruler(&page.text[draft.span.clone()])
                    && may_be_a_ruler()
            };
            family.claims(draft, page, sizes) && !is_ruler()
        });
        self.add(drafts, index, Standing::Wrong)
    }

    fn starts_within(&self, span: &Range<usize>) -> bool {
        let next = self.0.partition_point(|finding| finding.draft.span.start < span.start);
        self.0.get(next).is_some_and(|finding| finding.draft.span.start < span.end)
    }

    fn is_beside_a_grid(&self, draft: &Draft, page: &Page, families: &[Family]) -> bool {
        let next = self.0.partition_point(|finding| finding.draft.span.start < draft.span.start);
        let line = page.line_at(draft.span.start);
        let is_near = |finding: &Finding| {
            let Range { start, end } = finding.draft.span;
            let distance = line.abs_diff(page.line_at(start)).min(line.abs_diff(page.line_at(end)));
            families[finding.family].syntax.kind().is_grid() && distance <= RULER_DISTANCE
        };
        self.0[next.saturating_sub(1)..].iter().take(2).any(is_near)
    }
}

/// The stretches of text that a draft takes up: the rows of a grid, or all of any other board.
fn parts(draft: &Draft) -> &[Range<usize>] {
    if draft.rows.is_empty() { std::slice::from_ref(&draft.span) } else { &draft.rows }
}

/// Whether the numbers of `text` count up or down by one, as those along a grid or a table do.
pub(super) fn is_ruler(text: &str) -> bool {
    let numbers = tokens(text).filter_map(|token| token.lexeme.number());
    let steps = || numbers.clone().zip(numbers.clone().skip(1)).map(|(number, next)| next - number);
    let is_even = steps().all(|step| step == 1) || steps().all(|step| step == -1);
    is_even && numbers.clone().count() >= SMALLEST && numbers.clone().all(|number| number >= 0)
}
