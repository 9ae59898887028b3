//! Reading saved reports.

mod row;
mod spreadsheet;

use super::Report;
use crate::system::read_small_text;
use crate::{Error, Result};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::io::Read;

const MAX_BYTES: u64 = 4 << 20;

impl Report {
    /// Reads a file of up to 4 MiB with one report or several, as JSON or CSV, and gives the
    /// `name` to each that has no label. The CSV may have been joined from several files, and saved
    /// by a spreadsheet.
    pub fn read(name: &str, mut source: impl Read) -> Result<Vec<Self>> {
        Self::read_from(name, &mut source)
    }

    fn read_from(name: &str, source: &mut dyn Read) -> Result<Vec<Self>> {
        let Some(text) = read_small_text(source, MAX_BYTES)? else {
            return Err(Error::Limit("it has over 4 MiB, too much for benchmark reports".into()));
        };
        // Files that are joined may each bring a byte order mark.
        let text = text.replace('\u{feff}', "");
        let is_json = text.trim_start().starts_with(['{', '[']);
        let mut reports = if is_json { from_json(&text)? } else { spreadsheet::read(&text)? };
        reports.iter_mut().for_each(Report::fill_in_derived);
        give_names(&mut reports, name);
        Ok(reports)
    }
}

/// Names each report that has no name yet by its label, or else by its file. Those that would share
/// a name get their place in the file too.
fn give_names(reports: &mut [Report], file: &str) {
    let mut uses: HashMap<Option<String>, usize> = HashMap::new();
    reports.iter().for_each(|report| *uses.entry(report.label.clone()).or_default() += 1);
    for (report, place) in reports.iter_mut().zip(1..) {
        if report.name.is_empty() {
            let name = report.label.as_deref().unwrap_or(file);
            let is_alone = uses[&report.label] == 1;
            report.name = if is_alone { name.into() } else { format!("{name} #{place}") };
        }
    }
}

/// Objects or arrays of them, one after another.
fn from_json(text: &str) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if rest.starts_with('[') {
            reports.extend(take_value::<Vec<Report>>(&mut rest)?);
        } else {
            reports.push(take_value(&mut rest)?);
        }
    }
    if reports.is_empty() { Err(Error::NoBenchmark) } else { Ok(reports) }
}

/// The value at the start of `text`, which must not be blank.
fn take_value<T: DeserializeOwned>(text: &mut &str) -> Result<T> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().ok_or(Error::NoBenchmark)?;
    *text = text[values.byte_offset()..].trim_start();
    value.map_err(|cause| Error::Invalid(format!("it is no whole report of a benchmark: {cause}")))
}
