//! Keeping a report's text from acting on what shows it.

/// What makes a spreadsheet take a cell for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// `text`, with whatever cannot be seen spelt out: it could steer a terminal, or break XML.
pub(crate) fn visible(text: &str) -> String {
    /// These can be seen, but `escape_debug` would escape them too.
    const PLAIN: [char; 4] = ['"', '\'', '\\', '\u{a0}'];
    let pieces = text.split_inclusive(PLAIN).map(|piece| {
        let (start, end) = piece.split_at(piece.trim_end_matches(PLAIN).len());
        format!("{}{end}", start.escape_debug())
    });
    pieces.collect()
}

/// `text` as a cell of CSV, with whatever cannot be seen spelt out. An apostrophe keeps a spreadsheet
/// from running it as a formula.
///
/// ```
/// assert_eq!(queens::format::to_cell("=1+1\n"), r"'=1+1\n");
/// ```
pub fn to_cell(text: &str) -> String {
    let text = visible(text);
    // A lone hyphen is no formula, and is the name of standard input.
    if is_formula(&text) && text != "-" { format!("'{text}") } else { text }
}

/// The text of a cell, without that apostrophe.
pub(crate) fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS)
}
