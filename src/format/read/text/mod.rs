//! Free text: boards among whatever else a program prints.
//!
//! The text is read a `page` at a time, in four steps.
//!
//! 1. The page is cut into `run`s. A run is values with the same text between them, such as the
//!    numbers of `2,4,1,3` or the cells of `. Q . .`.
//! 2. A `syntax` is one way to make boards of runs, as `lists` or as `grids`. The `survey` tries all
//!    the `proposals`, and keeps each syntax for which there is `evidence`. That is then a `family`.
//! 3. Each family finds its boards, the `findings`: first the solutions, and then the wrong boards
//!    that are written like them.
//! 4. The text between the boards is cut into `pieces`. The `customs` say which are usual. Any other
//!    that touches a board is judged in `scraps`, and `mend` makes an invalid board of each scrap.
//!
//! The `layout` carries what is known from one page to the next. A puzzle's `lone_grid` and the
//! `preface` of a table use the same parts.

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
mod lone_grid;
mod mend;
mod page;
mod pieces;
mod preface;
mod prefix;
mod proposals;
mod run;
mod scraps;
mod sides;
mod sizes;
mod stacking;
mod survey;
mod symbols;
mod syntax;
#[cfg(test)]
mod tests;
mod trims;

pub(super) use lone_grid::LoneGrid;
pub(super) use preface::wrong_boards_above_table;
pub(super) use symbols::is_sure_queen;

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
/// A first page with few solutions or none grows to this length, in case more follow and show how
/// the boards are meant.
const LONGEST_SEARCH: usize = 2 << 20;
/// A first page has enough solutions if they fill one byte in this many. Chance makes far fewer.
const BYTES_FOR_EACH_OF_A_SOLUTION: usize = 100;
/// A page may grow to this length to hold one long board. That is more than the longest line.
const LONGEST_PAGE: usize = 24 << 20;
/// The largest board as pairs has two million values, and a page that has grown to hold it may have
/// half as many more.
const MOST_VALUES: usize = 3_100_000;

pub(super) struct Text {
    reading: Reading,
    layout: Option<Layout>,
    page_length: usize,
    has_solution: bool,
    is_finished: bool,
    /// The lines of the pages without a board that have been read since boards were last given.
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
    /// Reads `page_length` bytes at a time. A list takes [`PAGE`], and a puzzle all of its file.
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
    if page.is_last || bytes * BYTES_FOR_EACH_OF_A_SOLUTION >= page.text.len() {
        return false;
    }
    let is_in_one_run =
        || page.start_of_open_run().is_some_and(|start| start < page.text.len() / 2);
    page.text.len() < LONGEST_SEARCH
        || (bytes > 0 && page.text.len() < LONGEST_PAGE && is_in_one_run())
}

/// Where the next page starts: after the last board that is surely whole or, if there is none, before
/// anything that may begin a board. The answer is `None` if most of the page would have to be read
/// again, and the page must then grow.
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
