//! The boards on a page. Each stretch of text belongs to one family at most.

use super::family::{Family, Role};
use super::page::Page;
use super::syntax::SMALLEST;
use crate::format::read::draft::Draft;
use crate::format::read::lexer::tokens;
use std::ops::Range;

/// A ruler stands next to its grid, or a rule away.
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

    pub fn is_free(&self, span: &Range<usize>) -> bool {
        let earlier = self.0.partition_point(|finding| finding.draft.span.start < span.end);
        self.0[..earlier].last().is_none_or(|last| last.draft.span.end <= span.start)
    }

    /// Adds those of `drafts` that no finding overlaps, and says how many they were.
    pub fn add(&mut self, mut drafts: Vec<Draft>, family: usize, standing: Standing) -> usize {
        drafts.retain(|draft| self.is_free(&draft.span));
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
        drafts.retain(|draft| {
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
            self.is_free(&draft.span) && family.claims(draft, page, sizes) && !is_ruler()
        });
        self.add(drafts, index, Standing::Wrong)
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

/// Whether the numbers of `text` count up or down by one, as those along a grid or a table do.
pub(super) fn is_ruler(text: &str) -> bool {
    let numbers = tokens(text).filter_map(|token| token.lexeme.number());
    let steps = || numbers.clone().zip(numbers.clone().skip(1)).map(|(number, next)| next - number);
    let is_even = steps().all(|step| step == 1) || steps().all(|step| step == -1);
    is_even && numbers.clone().count() >= SMALLEST && numbers.clone().all(|number| number >= 0)
}
