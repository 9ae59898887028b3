//! Keeping a report's text from acting on what shows it.

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// `text`, with whatever cannot be seen spelt out: it could steer a terminal, or break XML.
pub(super) fn visible(text: &str) -> String {
    /// These can be seen, but `escape_debug` would escape them too.
    const PLAIN: [char; 4] = ['"', '\'', '\\', '\u{a0}'];
    let pieces = text.split_inclusive(PLAIN).map(|piece| {
        let (start, end) = piece.split_at(piece.trim_end_matches(PLAIN).len());
        format!("{}{end}", start.escape_debug())
    });
    pieces.collect()
}

/// `text` for CSV. An apostrophe keeps it from being a formula.
pub(super) fn to_cell(text: &str) -> String {
    let text = visible(text);
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// The text of a cell, without that apostrophe.
pub(super) fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS)
}
