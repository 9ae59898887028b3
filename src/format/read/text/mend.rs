//! Putting the parts of a damaged board together again, so that it is one fault with a true cause.

use super::family::Family;
use super::findings::{Finding, Standing};
use super::lists::{Back, Front};
use super::page::Page;
use super::pieces::is_frame;
use super::syntax::Spelling;
use crate::format::read::draft::Draft;
use crate::format::read::fields::{self, CLOSERS, OPENERS, QUOTES};
use crate::format::read::notation::Kind;
use std::ops::Range;

/// A message quotes this many symbols of a scrap, which is enough to find it.
const QUOTED_SYMBOLS: usize = 40;

/// The findings with the scraps among them. Parts of one line become one board.
pub(super) fn mend(
    page: &Page,
    families: &[Family],
    mut findings: Vec<Finding>,
    scraps: Vec<Range<usize>>,
    size: usize,
) -> Vec<Finding> {
    if scraps.is_empty() && findings.iter().all(Finding::is_solution) {
        return findings;
    }
    let scrap = |span| Finding {
        draft: Draft { span, ..Draft::default() },
        family: 0,
        standing: Standing::Scrap,
    };
    findings.extend(scraps.into_iter().map(scrap));
    findings.sort_by_key(|finding| finding.draft.span.start);
    let mut mended: Vec<Finding> = Vec::with_capacity(findings.len());
    for finding in findings {
        match mended.last_mut() {
            Some(last) if are_one_board(last, &finding, page, families, size) => {
                join(last, finding)
            }
            _ => mended.push(finding),
        }
    }
    for finding in mended.iter_mut().filter(|finding| !finding.is_solution()) {
        explain(finding, page, &families[finding.family], size);
    }
    mended
}

fn are_one_board(
    first: &Finding,
    second: &Finding,
    page: &Page,
    families: &[Family],
    size: usize,
) -> bool {
    let Some(between) = page.text.get(first.draft.span.end..second.draft.span.start) else {
        return false;
    };
    if page.text[first.draft.span.clone()].ends_with(CLOSERS)
        || page.text[second.draft.span.clone()].starts_with(OPENERS)
    {
        return false;
    }
    let is_whole = |finding: &Finding| {
        finding.standing != Standing::Scrap && finding.draft.queens_within(size) >= size
    };
    let is_solution = Finding::is_solution;
    if (is_whole(first) && is_whole(second))
        || (is_solution(first) && is_solution(second))
        || between.contains('\n')
    {
        return false;
    }
    let kinds = [first, second].map(|finding| families[finding.family].syntax.kind());
    let is_scrap = first.standing == Standing::Scrap || second.standing == Standing::Scrap;
    match kinds[0] {
        _ if kinds[0] != kinds[1] && !is_scrap => false,
        Kind::Grid(_) => is_scrap && !is_solution(first) && !is_solution(second),
        // Pairs have brackets within a board too.
        Kind::Pairs if !is_whole(first) && !is_whole(second) => {
            first.draft.size + second.draft.size <= size
        }
        _ => !between.contains(CLOSERS) && !between.contains(QUOTES),
    }
}

fn join(first: &mut Finding, second: Finding) {
    let span = first.draft.span.start..second.draft.span.end;
    if first.draft.size < second.draft.size {
        *first = second;
    }
    first.draft.span = span;
    first.standing = Standing::Scrap;
}

/// Reads a list again by its fields, which keeps the places of empty and foreign ones.
fn explain(finding: &mut Finding, page: &Page, family: &Family, size: usize) {
    let is_scrap = finding.standing == Standing::Scrap;
    let span = finding.draft.span.clone();
    let is_plain = matches!(
        family.syntax.spelling(),
        Some(Spelling::List(Front::Nothing, Back::Nothing) | Spelling::Squares)
    );
    if let Some(separator) =
        family.separator.filter(|_| is_plain && (is_scrap || finding.draft.size < size))
    {
        let fields = field_span(page, &span, separator);
        let draft = Draft {
            span: span.clone(),
            ..fields::draft(page.text, fields, family.syntax.kind(), Some(size))
        };
        if 2 * draft.queens_within(size) >= draft.size
            && draft.size > 0
            && !family.is_solution(&draft)
        {
            finding.draft = draft;
            return;
        }
    }
    if is_scrap {
        finding.draft.spoil(unexplained(&page.text[span]));
    }
}

/// `span` without a label, and with the fields that a delimiter joins to its ends.
fn field_span(page: &Page, span: &Range<usize>, separator: char) -> Range<usize> {
    let text = &page.text[span.clone()];
    let label = text.find(|symbol| OPENERS.contains(&symbol) || symbol == ':');
    let label = label.filter(|&end| text[..end].starts_with(char::is_alphabetic));
    if let Some(end) = label {
        let list = text[end + 1..].trim_start().trim_start_matches(OPENERS);
        return span.end - list.len()..span.end;
    }
    let (lead, trail) = (page.lead(span.start), page.trail(span.end));
    let is_in_field = |symbol: char| symbol == separator || !is_frame(symbol);
    let before = lead.len() - lead.trim_end_matches(is_in_field).len();
    let after = trail.len() - trail.trim_start_matches(is_in_field).len();
    let start = if separator != ' ' && lead.ends_with(separator) {
        span.start - before
    } else {
        span.start
    };
    let end =
        if separator != ' ' && trail.starts_with(separator) { span.end + after } else { span.end };
    start..end
}

fn unexplained(text: &str) -> String {
    let start: String = text.trim().chars().take(QUOTED_SYMBOLS).collect();
    let more = if start.len() < text.trim().len() { "…" } else { "" };
    format!("{start:?}{more} stands among the boards, and is no whole board")
}
