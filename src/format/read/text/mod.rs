//! Free text, read by runs.
//!
//! 1. A `page` is lexed once. A `run` is values of one alphabet with the same text between them.
//! 2. A `syntax` decodes the runs of one pattern, as `lists` or as `grids`. The `survey` tries the
//!    `proposals` for a page, and each for which there is `evidence` becomes a `family`.
//! 3. The families make their `findings`: first the solutions, then what is set out like them.
//! 4. The `pieces` between those are usual by the file's `customs`, or are explained by their
//!    `content`, or else are `scraps`, which `mend` makes into invalid boards.
//!
//! The `layout` carries what is known from one page to the next.

mod alphabets;
mod content;
mod counts;
mod customs;
mod ends;
mod evidence;
mod family;
mod findings;
mod first_family;
mod grids;
mod layout;
mod lists;
mod mend;
mod page;
mod pieces;
mod proposals;
mod run;
mod scraps;
mod sides;
mod sizes;
mod stacking;
mod survey;
mod symbols;
mod syntax;
mod trims;

pub(super) use symbols::QUEENS;

use super::boards::Boards;
use super::notation::Notation;
use super::reading::Reading;
use super::source::Source;
use crate::{Error, Result};
use findings::{Finding, Standing};
use layout::Layout;
use page::Page;

/// The text that is read at one time: many boards, whose values still fit in the cache.
pub(super) const PAGE: usize = 1 << 17;
/// A first page with hardly a solution grows to this, in case solutions follow and show the base.
const LONGEST_SEARCH: usize = 2 << 20;
/// A first page is believed if a hundredth of it is solutions. Chance makes far fewer.
const MOST_BYTES_FOR_A_SOLVED_ONE: usize = 100;
/// A page grows to this for one long board, which is more than a line may take.
const LONGEST_PAGE: usize = 24 << 20;
/// The largest board as pairs has two million values, and a page may run half as far again.
const MOST_VALUES: usize = 3_100_000;

pub(super) struct Text {
    reading: Reading,
    layout: Option<Layout>,
    page_length: usize,
    has_solution: bool,
    is_finished: bool,
    /// The lines of pages that had no board, since the last boards.
    pub skipped_lines: u64,
}

/// What became of a page.
enum Outcome {
    /// Its text up to `cut` is done with.
    Read {
        cut: usize,
        boards: Option<Boards>,
    },
    TooShort,
}

impl Text {
    pub fn new(reading: Reading, page_length: usize) -> Self {
        Self {
            reading,
            layout: None,
            page_length,
            has_solution: false,
            is_finished: false,
            skipped_lines: 0,
        }
    }

    /// How the boards are written, once there has been one.
    pub fn notation(&self) -> Option<Notation> {
        self.layout.as_ref().map(Layout::notation)
    }

    pub fn has_solution(&self) -> bool {
        self.has_solution
    }

    /// The boards of the next page, from the first page that has any.
    pub fn next_boards(&mut self, source: &mut Source) -> Result<Option<Boards>> {
        let mut length = self.page_length;
        while !self.is_finished {
            let page = Page::new(source.bytes(length)?);
            let is_last = page.is_last;
            let Outcome::Read { cut, boards } = self.read(&page)? else {
                length += length / 2;
                continue;
            };
            source.advance(cut);
            self.is_finished = is_last;
            length = self.page_length;
            if let Some(mut boards) = boards {
                boards.skipped_lines += std::mem::take(&mut self.skipped_lines);
                return Ok(Some(boards));
            }
        }
        Ok(None)
    }

    fn read(&mut self, page: &Page) -> Result<Outcome> {
        if page.text.len() > MOST_VALUES
            && page.lexed().numbers.len() + page.lexed().squares.len() > MOST_VALUES
        {
            let line = page.line_at(page.settled);
            return Err(Error::Limit(format!(
                "line {line} is in a run of too many values for a board; N must be from 1 to 1,000,000"
            )));
        }
        if page.ends_in_a_long_run() {
            return Ok(Outcome::TooShort);
        }
        let layout = match &self.layout {
            Some(known) => Some(known.clone()),
            None => Layout::of(page, self.reading)?,
        };
        let Some(mut layout) = layout else { return Ok(self.skip(page)) };
        let read = layout.read(page)?;
        let has_solution = read.findings.iter().any(Finding::is_solution);
        if self.layout.is_none() && shows_too_little(page, &read.findings) {
            return Ok(Outcome::TooShort);
        }
        let Some(cut) = cut(page, &read.findings) else { return Ok(Outcome::TooShort) };
        let boards = layout.take(page, read, cut);
        self.layout = Some(layout);
        self.has_solution |= has_solution;
        Ok(Outcome::Read { cut, boards: Some(boards) })
    }

    /// Passes over a page before the first board.
    fn skip(&mut self, page: &Page) -> Outcome {
        let Some(cut) = cut(page, &[]) else { return Outcome::TooShort };
        let lines = page.text[..cut].split('\n');
        self.skipped_lines += lines.filter(|line| scraps::counts_as_skipped(line)).count() as u64;
        Outcome::Read { cut, boards: None }
    }
}

/// Whether a first page has too few solutions to go by. Among the numbers of one long list, a few
/// spell small solutions by chance.
fn shows_too_little(page: &Page, findings: &[Finding]) -> bool {
    let solutions = findings.iter().filter(|finding| finding.is_solution());
    let bytes: usize = solutions.map(|finding| finding.draft.span.len()).sum();
    if page.is_last || bytes * MOST_BYTES_FOR_A_SOLVED_ONE >= page.text.len() {
        return false;
    }
    let is_in_one_run =
        || page.start_of_open_run().is_some_and(|start| start < page.text.len() / 2);
    page.text.len() < LONGEST_SEARCH
        || (bytes > 0 && page.text.len() < LONGEST_PAGE && is_in_one_run())
}

/// Where the next page starts: after the last board that is surely whole, or else before anything
/// that may begin one. Nothing if that would leave most of the page to read again.
fn cut(page: &Page, findings: &[Finding]) -> Option<usize> {
    if page.is_last {
        return Some(page.text.len());
    }
    // The first lines of a long board look like scraps until the rest has come.
    let is_scrap = |finding: &Finding| finding.standing == Standing::Scrap;
    let open_run = findings.iter().any(is_scrap).then(|| page.start_of_open_run()).flatten();
    let (mut cut, mut end) = (0, 0);
    for (index, finding) in findings.iter().enumerate() {
        end = end.max(finding.draft.span.end);
        // Boards that stand side by side overlap, and stay together.
        let is_apart = findings.get(index + 1).is_none_or(|next| next.draft.span.start >= end);
        let may_go_on = is_scrap(finding) && open_run.is_some_and(|start| start < end);
        if end <= page.settled && is_apart && !may_go_on {
            cut = end;
        }
    }
    if cut > 0 {
        return Some(cut);
    }
    if page.text.len() >= LONGEST_PAGE {
        return Some(page.settled);
    }
    let starts =
        findings.iter().map(|finding| finding.draft.span.start).chain(page.start_of_open_run());
    let limit = starts.fold(page.settled, usize::min);
    let half = page.text.len() / 2;
    let line_start =
        page.text[..limit].rfind('\n').map(|end| end + 1).filter(|&start| start > half);
    line_start.or(Some(limit).filter(|&limit| limit > half))
}
