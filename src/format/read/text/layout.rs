//! What a file has shown so far, and the reading of one more page by it.

use super::content::Scale;
use super::counts::Counts;
use super::customs::Customs;
use super::ends;
use super::family::{Family, Role};
use super::findings::{Finding, Findings, Standing};
use super::mend::mend;
use super::page::Page;
use super::pieces::{self, Piece};
use super::scraps::{Account, Audit};
use super::sizes::Sizes;
use super::survey::survey;
use super::syntax::SMALLEST;
use crate::format::read::boards::Boards;
use crate::format::read::notation::Notation;
use crate::format::read::reading::Reading;
use crate::format::read::screen::count_bytes;
use crate::{Error, Problem, Result};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Layout {
    reading: Reading,
    /// The first family gives the file its notation and its usual size.
    families: Vec<Family>,
    customs: Customs,
    /// The counted solutions of the pages before.
    sizes: Sizes,
    /// The size of the last solution.
    last_size: usize,
    is_first_page: bool,
    follows_board: bool,
    has_fault: bool,
    /// How many square brackets the earlier pages left open.
    open_brackets: isize,
}

/// A page with every byte accounted for.
pub(super) struct ReadPage {
    pub findings: Vec<Finding>,
    skipped: Vec<usize>,
    /// The counted solutions up to its end.
    sizes: Sizes,
}

impl Layout {
    /// The layout of a file whose first boards are on `page`, if any are.
    pub fn of(page: &Page, reading: Reading) -> Result<Option<Self>> {
        let mut families = Vec::new();
        survey(page, reading, &mut families)?;
        let Some(size) = families.first().map(|first| first.notation.size) else { return Ok(None) };
        Problem::new(size)?;
        Ok(Some(Self {
            reading,
            families,
            customs: Customs::default(),
            sizes: Sizes::default(),
            last_size: size,
            is_first_page: true,
            follows_board: false,
            has_fault: false,
            open_brackets: 0,
        }))
    }

    pub fn notation(&self) -> Notation {
        self.families[0].notation
    }

    pub fn read(&mut self, page: &Page) -> Result<ReadPage> {
        let (mut findings, mut pieces) = self.cut_up(page);
        if !self.is_first_page && self.may_hide_boards(page, &pieces) {
            survey(page, self.reading, &mut self.families)?;
            (findings, pieces) = self.cut_up(page);
        }
        let sizes = self.sizes_with(&findings, page);
        if self.is_first_page {
            self.check_size(&sizes)?;
        }
        let counted = findings.iter().filter(|finding| self.is_counted(finding)).count();
        self.customs.learn(page, &findings, &pieces, counted);
        let Account { scraps, skipped } = self.audit(page, &findings, &sizes).account(&pieces);
        let mut findings = mend(page, &self.families, findings, scraps, self.notation().size);
        if page.is_last && self.notation().kind.is_listed() {
            ends::fault_cut_gap(page, &mut findings);
        }
        if page.is_last && self.open_brackets + open_brackets(page.text) > 0 {
            ends::fault_open_brackets(page, &mut findings, self.has_fault);
        }
        Ok(ReadPage { findings, skipped, sizes })
    }

    /// The boards of `page` that end by `cut`, where the next page will start.
    pub fn take(&mut self, page: &Page, read: ReadPage, cut: usize) -> Boards {
        let mut boards = Boards::new(self.notation());
        boards.skipped_lines = read.skipped.partition_point(|&start| start < cut) as u64;
        let shortened = ends::shortened(page, &read.findings, &read.sizes);
        let mut line_at = page.line_counter();
        self.follows_board = false;
        for (index, finding) in read.findings.into_iter().enumerate() {
            let Range { start, end } = finding.draft.span;
            if end > cut {
                break;
            }
            self.follows_board = end == cut && finding.standing != Standing::Scrap;
            let size = self.size_of(&finding, shortened == Some(index), &read.sizes);
            let is_right = finding.is_solution() && size == finding.draft.size;
            let is_counted = self.is_counted(&finding);
            if is_counted && finding.is_solution() {
                self.sizes.add(finding.draft.size);
            }
            self.has_fault |= !is_right;
            if is_right {
                self.last_size = size;
            }
            if is_counted || !is_right {
                let notation = self.families[finding.family].notation.with_size(size);
                boards.push(finding.draft, line_at(start), notation);
            }
        }
        self.open_brackets += open_brackets(&page.text[..cut]);
        self.is_first_page = false;
        boards
    }

    /// The counted solutions up to the end of `page`. One that touches the end may go on, and is left
    /// out.
    fn sizes_with(&self, findings: &[Finding], page: &Page) -> Sizes {
        let mut sizes = self.sizes.clone();
        for finding in findings {
            let is_whole = page.is_last || finding.draft.span.end < page.text.len();
            if is_whole && finding.is_solution() && self.is_counted(finding) {
                sizes.add(finding.draft.size);
            }
        }
        sizes
    }

    fn audit<'a>(&'a self, page: &'a Page, findings: &[Finding], sizes: &'a Sizes) -> Audit<'a> {
        let size = sizes.all().fold(self.notation().size, usize::max);
        Audit {
            scale: Scale { page, families: &self.families, customs: &self.customs, size },
            counts: Counts { sizes, is_first_page: self.is_first_page },
            boards: findings.len(),
            follows_board: self.follows_board,
        }
    }

    fn cut_up(&self, page: &Page) -> (Vec<Finding>, Vec<Piece>) {
        let Findings(findings) = Findings::on(page, &self.families, self.sizes.all());
        let pieces = pieces::between(page, &findings, self.follows_board);
        (findings, pieces)
    }

    /// Whether the unusual text between the boards has enough symbols or numbers to be a board in a
    /// notation that has not been seen yet.
    fn may_hide_boards(&self, page: &Page, pieces: &[Piece]) -> bool {
        let unusual = pieces
            .iter()
            .filter(|piece| piece.span.end < page.text.len() && !self.customs.has_shape(piece));
        let mut lines_with_numbers = 0;
        for text in unusual.map(|piece| piece.text(page)) {
            let letters = text.matches(char::is_alphabetic).count();
            let others = text.chars().filter(|symbol| !symbol.is_whitespace()).count() - letters;
            lines_with_numbers +=
                usize::from(text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == 'Q'));
            if (others >= SMALLEST && others >= letters)
                || lines_with_numbers >= self.notation().size
            {
                return true;
            }
        }
        false
    }

    fn is_counted(&self, finding: &Finding) -> bool {
        self.families[finding.family].role == Role::Counted
    }

    fn has_one_size(&self) -> bool {
        self.reading.size.is_some() || !self.reading.several_sizes
    }

    fn check_size(&self, sizes: &Sizes) -> Result<()> {
        match sizes.tie() {
            Some([one, other]) if self.has_one_size() && self.reading.size.is_none() => {
                Err(Error::UnknownSize(format!("as many have N = {one} as have N = {other}")))
            }
            _ => Ok(()),
        }
    }

    /// The size that a finding is judged at.
    fn size_of(&self, finding: &Finding, is_shortened: bool, sizes: &Sizes) -> usize {
        let draft = &finding.draft;
        if self.has_one_size() {
            return self.notation().size;
        }
        let is_whole = || {
            let is_on_board = draft.queens_within(draft.size) == draft.queens.len();
            is_on_board && draft.damage.is_none() && Problem::new(draft.size).is_ok()
        };
        match finding.standing {
            Standing::Solution if sizes.is_stray(draft.size) || is_shortened => {
                sizes.all().find(|&size| size != draft.size).expect("there are two sizes")
            }
            Standing::Solution => draft.size,
            Standing::Wrong if sizes.admits(draft.size, is_whole()) => draft.size,
            Standing::Wrong | Standing::Scrap => self.last_size,
        }
    }
}

fn open_brackets(text: &str) -> isize {
    count_bytes(text, |byte| byte == b'[') as isize
        - count_bytes(text, |byte| byte == b']') as isize
}
