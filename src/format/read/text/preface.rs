//! The free text above the header of a table.

use super::family::{Family, Role};
use super::findings::Findings;
use super::lists::{Back, Front};
use super::page::Page;
use super::run::{Gap, Pattern};
use super::scraps::counts_as_skipped;
use super::survey::survey;
use super::syntax::{Alphabet, Decoding, Spelling, Syntax};
use crate::Result;
use crate::format::read::boards::Boards;
use crate::format::read::fields;
use crate::format::read::notation::Notation;
use crate::format::read::reading::Reading;
use crate::format::read::source::Window;

/// The wrong boards in `window`, which stands above a table in `notation` with `delimiter` between
/// its cells. The table's rows are the boards that are counted, so a solution here is passed over.
pub(in crate::format::read) fn wrong_boards_above_table(
    window: Window,
    notation: Notation,
    delimiter: u8,
) -> Result<Boards> {
    let page = Page::new(window);
    let pattern = Pattern::of(Gap::loose(&[delimiter]));
    let spelling = Spelling::List(Front::Nothing, Back::Nothing);
    let syntax =
        Syntax::Runs(Alphabet::Numbers, pattern, Decoding::Queens { spelling, every: None });
    // The table is the first family, so that whatever is written like one of its rows is a board.
    let mut families = vec![Family::new(syntax, notation, Role::Counted, &page, &[])];
    let reading =
        Reading { size: Some(notation.size), by_row: notation.by_row, ..Reading::default() };
    survey(&page, reading, &mut families)?;

    let mut boards = Boards::new(notation);
    let skipped = |text: &str| text.lines().filter(|line| counts_as_skipped(line)).count() as u64;
    boards.skipped_lines = skipped(page.text);
    let Findings(findings) = Findings::on(&page, &families, std::iter::empty());
    for finding in findings {
        let span = finding.draft.span.clone();
        let is_right = finding.is_solution() || finding.draft.origin_of_solution().is_some();
        if is_right || fields::is_comment(page.lead(span.start)) {
            continue;
        }
        let lines = skipped(&page.text[span.clone()]);
        boards.skipped_lines = boards.skipped_lines.saturating_sub(lines);
        let own_notation = families[finding.family].notation.with_size(notation.size);
        boards.push(finding.draft, page.line_at(span.start), own_notation);
    }
    Ok(boards)
}
