//! The note on a table that is too long for a spreadsheet.

use queens::List;
use queens::format::{Format, grouped};

const SPREADSHEET_LINES: u64 = 1_048_576;

/// How to cut a table of `rows` into sheets, if it is too long for one.
pub fn note(list: &List, rows: u64) -> Option<String> {
    let header = u64::from(!list.style.no_header);
    let lines = rows + header;
    if !matches!(list.style.format, Format::Csv | Format::Tsv) || lines <= SPREADSHEET_LINES {
        return None;
    }
    let [lines, most] = [lines, SPREADSHEET_LINES].map(|lines| grouped(lines.into()));
    let excess = format!("{lines} lines are more than the {most} that a spreadsheet holds");
    if list.sample.is_some() {
        return Some(format!("{excess}; try a smaller --sample"));
    }
    let rows_in_sheet = SPREADSHEET_LINES - header;
    let sheets = rows.div_ceil(rows_in_sheet);
    let flags = |sheet: u64| {
        let earlier = sheet * rows_in_sheet;
        let skip = list.skip + u128::from(earlier);
        format!("--skip {skip} --limit {}", rows_in_sheet.min(rows - earlier))
    };
    let mut cuts = vec![flags(0), flags(1)];
    cuts.extend((sheets > 3).then(|| "…".into()));
    cuts.extend((sheets > 2).then(|| flags(sheets - 1)));
    Some(format!("{excess}; these cut it into {sheets} sheets: {}", cuts.join(", ")))
}
