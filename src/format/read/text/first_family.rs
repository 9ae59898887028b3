//! Ranking the syntaxes of a page, and choosing the one that gives a file its notation.

use super::evidence::{Evidence, looks_like_a_board};
use super::family::{Family, Role};
use super::page::Page;
use super::pieces::is_frame;
use super::proposals;
use super::syntax::{SMALLEST, Syntax};
use crate::format::read::notation::Kind;
use crate::format::read::reading::Reading;
use crate::{Error, Result};
use std::cmp::Reverse;

/// A year or a count of steps with no more digits than this may spell a solution by chance.
const LONGEST_CHANCE_WORD: usize = 5;

/// The evidence on a page, the strongest first. The size that was asked for comes before any other.
pub(super) struct Ranking {
    /// The syntaxes that have solutions.
    pub proven: Vec<Evidence>,
    /// Those that have only what look like wrong boards.
    pub unproven: Vec<Evidence>,
}

impl Ranking {
    pub fn of(page: &Page, reading: Reading) -> Self {
        let (mut proven, mut unproven) = (Vec::new(), Vec::new());
        proposals::for_each(page, reading, |syntax, drafts| {
            match Evidence::weigh(syntax, &drafts, page, reading) {
                Some(found) if found.solutions > 0 => proven.push(found),
                Some(found) if is_large_or_alone(&found, page, reading) => unproven.push(found),
                _ => {}
            }
        });
        proven.sort_by_key(|found| {
            let loses_ties = found.syntax.has_slot() != reading.complete;
            (!has_size(found, reading), Reverse(found.queens), loses_ties)
        });
        unproven.sort_by_key(|found| (!has_size(found, reading), Reverse(found.wrong_bytes())));
        Self { proven, unproven }
    }

    /// The syntax with the most solutions. One with only wrong boards beats it if those have the size
    /// that was asked for, and the solutions have another or may be chance.
    fn strongest(&self, reading: Reading) -> Option<&Evidence> {
        let (Some(best), Some(wrong)) = (self.proven.first(), self.unproven.first()) else {
            return self.proven.first().or(self.unproven.first());
        };
        let is_chance = best.syntax == Syntax::DigitWords && best.queens <= LONGEST_CHANCE_WORD;
        let is_outweighed = has_size(wrong, reading) && (is_chance || !has_size(best, reading));
        Some(if is_outweighed { wrong } else { best })
    }
}

/// The family whose boards are counted, if the page has any.
pub(super) fn choose(ranking: &Ranking, page: &Page, reading: Reading) -> Result<Option<Family>> {
    let strongest = ranking.strongest(reading);
    let single = match (strongest, reading.size) {
        (_, Some(1)) => single_square(page, reading, |_| true),
        (None, _) => single_square(page, reading, |_| true)
            .filter(|single| has_no_other_numbers(single, page)),
        _ => None,
    };
    let Some(first) = single.as_ref().or(strongest) else { return Ok(None) };
    if first.is_base_tied {
        return Err(Error::UnknownBase { size: first.notation.size });
    }
    let mut examples = first.syntax.drafts(page);
    examples.retain(|draft| match first.solutions {
        0 => looks_like_a_board(&first.syntax, draft, page, reading.size),
        _ => first.syntax.can_prove(draft.size) && draft.is_solution(&first.notation),
    });
    let notation = first.notation.with_size(reading.size.unwrap_or(first.notation.size));
    Ok(Some(Family::new(first.syntax, notation, Role::Counted, page, &examples)))
}

/// The evidence for the board of N = 1, in the first wanted kind that has it. Its one value makes no
/// run, so it is looked for separately.
pub(super) fn single_square(
    page: &Page,
    reading: Reading,
    is_wanted: impl Fn(Kind) -> bool,
) -> Option<Evidence> {
    let kinds = [Kind::Grid('Q'), Kind::Squares, Kind::Pairs, Kind::Numbers];
    kinds.into_iter().filter(|&kind| is_wanted(kind)).find_map(|kind| {
        let syntax = Syntax::SingleSquares { kind, is_expected: reading.size == Some(1) };
        let found = Evidence::weigh(syntax, &syntax.drafts(page), page, reading);
        found.filter(|found| found.solutions > 0)
    })
}

fn has_no_other_numbers(single: &Evidence, page: &Page) -> bool {
    let is_numbers =
        |line: &&str| line.contains(char::is_numeric) && !line.contains(char::is_alphabetic);
    page.text.lines().filter(is_numbers).count() <= single.solutions
}

fn has_size(found: &Evidence, reading: Reading) -> bool {
    reading.size.is_none_or(|size| size == found.notation.size)
}

/// Two or three small numbers are a board only if they are about all that the file has.
fn is_large_or_alone(found: &Evidence, page: &Page, reading: Reading) -> bool {
    let size = found.notation.size;
    if size >= SMALLEST || reading.size == Some(size) {
        return true;
    }
    let is_drawn = matches!(found.syntax.kind(), Kind::Grid('Q' | '♛'));
    let is_plain = |symbol: char| symbol.is_alphanumeric() || symbol == '/' || is_frame(symbol);
    let is_alone = || {
        page.text.chars().all(is_plain)
            && page.text.matches(char::is_alphanumeric).count() <= found.wrong_bytes()
    };
    let is_text = || !page.text.contains(char::REPLACEMENT_CHARACTER);
    (is_drawn && page.is_short_file() && is_text()) || is_alone()
}
