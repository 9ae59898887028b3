//! Boards that have lost their start or their end.
//!
//! If a solution loses a queen that stood in a corner, what is left is a solution of the size below.
//! The board itself then shows nothing wrong, and only the text at its ends can.

use super::findings::{Finding, Standing};
use super::page::Page;
use super::sizes::Sizes;
use crate::format::read::draft::Draft;
use crate::format::read::fields::{CLOSERS, QUOTES};
use crate::format::read::lexer::tokens;

/// This many symbols beside a board are compared, which is more than any gap between values has.
const COMPARED_SYMBOLS: usize = 40;
/// A board is compared with this many others, since the first and the last of a list may have ends
/// of their own.
const COMPARED_BOARDS: usize = 40;
/// One queen takes at most this many tokens, counting words such as `row` and `column`.
const TOKENS_OF_A_QUEEN: usize = 6;

/// How a board ends on one side.
#[derive(PartialEq)]
struct End {
    /// How many symbols there are the same as those between two values of the board.
    goes_on: usize,
    /// The kind of the symbol after those.
    next: Option<char>,
}

/// The index of the only solution of a smaller size, if the text at its ends is not like that of the
/// others.
pub(super) fn shortened(page: &Page, findings: &[Finding], sizes: &Sizes) -> Option<usize> {
    let is_odd = |finding: &Finding| {
        let is_grid = !finding.draft.rows.is_empty();
        finding.is_solution() && !is_grid && sizes.is_odd_and_smaller(finding.draft.size)
    };
    let odd = findings.iter().position(is_odd)?;
    (!are_like_others(page, &findings[odd].draft, findings)).then_some(odd)
}

fn are_like_others(page: &Page, draft: &Draft, findings: &[Finding]) -> bool {
    let is_other = |finding: &&Finding| finding.is_solution() && finding.draft.size != draft.size;
    let others =
        || findings.iter().filter(is_other).take(COMPARED_BOARDS).map(|finding| &finding.draft);
    let sides = [start, end];
    others().next().is_none()
        || sides.iter().all(|side| others().any(|other| side(page, other) == side(page, draft)))
}

/// Faults the last board if the file stops in the gap before a further value, as `2,4,1,3,` does.
pub(super) fn fault_cut_gap(page: &Page, findings: &mut [Finding]) {
    let Some((last, earlier)) = findings.split_last_mut() else { return };
    let rest = &page.text[last.draft.span.end..];
    let closes =
        |symbol: char| symbol == '.' || CLOSERS.contains(&symbol) || QUOTES.contains(&symbol);
    if !last.is_solution() || rest.ends_with('\n') || outline(rest.chars()).all(closes) {
        return;
    }
    let is_all_a_gap = end(page, &last.draft).goes_on == outline(rest.chars()).count();
    let is_usual =
        earlier.last().is_some_and(|other| page.text[other.draft.span.end..].starts_with(rest));
    if is_all_a_gap && !is_usual {
        last.draft.spoil("the file ends within the board");
        last.standing = Standing::Wrong;
    }
}

/// Faults a file that ends within brackets. If another board was about to start, the fault is that
/// board's, and otherwise it is the last one's.
pub(super) fn fault_open_brackets(page: &Page, findings: &mut Vec<Finding>, had_fault: bool) {
    const CAUSE: &str = "the file ends before its brackets close";
    let has_fault = had_fault || findings.iter().any(|finding| !finding.is_solution());
    let Some(last) = findings.last_mut() else { return };
    let end = last.draft.span.end;
    let rest = &page.text[end..];
    let is_prose = rest.contains(char::is_alphabetic) && !rest.contains('"');
    let is_of_an_earlier_fault = has_fault && rest.trim_end().ends_with(']');
    if !last.is_solution() || is_prose || is_of_an_earlier_fault {
        return;
    }
    if let Some(offset) = rest.rfind([',', '[']) {
        let mut draft = Draft { span: end + offset..end + offset + 1, ..Draft::default() };
        draft.spoil(CAUSE);
        findings.push(Finding { draft, family: 0, standing: Standing::Scrap });
    } else {
        last.draft.spoil(CAUSE);
        last.standing = Standing::Wrong;
    }
}

fn start(page: &Page, draft: &Draft) -> End {
    let board = &page.text[draft.span.clone()];
    // A file starts as a line does.
    let before = || outline(page.text[..draft.span.start].chars().rev().chain(['\n']));
    let values = tokens(board).take(TOKENS_OF_A_QUEEN).skip(1);
    let shared =
        values.map(|value| shared_length(before(), outline(board[..value.start].chars().rev())));
    let goes_on = shared.max().unwrap_or(0);
    End { goes_on, next: before().nth(goes_on).map(kind) }
}

fn end(page: &Page, draft: &Draft) -> End {
    let board = &page.text[draft.span.clone()];
    let after = || outline(page.text[draft.span.end..].chars());
    let values = tokens(board)
        .take(TOKENS_OF_A_QUEEN)
        .filter(|token| board[..token.end].ends_with(char::is_numeric));
    let shared = values.map(|value| shared_length(after(), outline(board[value.end..].chars())));
    let goes_on = shared.max().unwrap_or(0);
    End { goes_on, next: after().nth(goes_on).map(kind) }
}

/// The first symbols that are no spaces, with all digits alike.
fn outline(symbols: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let marks = symbols.filter(|symbol| !matches!(symbol, ' ' | '\t')).take(COMPARED_SYMBOLS);
    marks.map(|symbol| if symbol.is_ascii_digit() { '0' } else { symbol })
}

fn kind(symbol: char) -> char {
    if symbol.is_alphabetic() { 'w' } else { symbol }
}

fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(symbol, other)| symbol == other).count()
}
