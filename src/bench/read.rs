//! Reading saved reports.

use super::{Saved, sheet};
use crate::{Error, Result};
use encoding_rs_io::DecodeReaderBytes;
use std::io::Read;

const MAX_BYTES: usize = 4 << 20;

impl Saved {
    /// Reads a file of up to 4 MiB with one report or several, as JSON or CSV, and gives each the
    /// `name`. The CSV may have been joined from several files, and saved by a spreadsheet.
    pub fn read(name: &str, source: impl Read) -> Result<Vec<Self>> {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(source).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BYTES {
            return Err(Error::Limit("it has over 4 MiB, too much for benchmark reports".into()));
        }
        // Files that are joined may each bring a byte order mark.
        let text = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
        let is_json = text.trim_start().starts_with('{');
        let mut reports = if is_json { from_json(&text)? } else { sheet::read(&text)? };
        let is_alone = reports.len() == 1;
        for (report, number) in reports.iter_mut().zip(1..) {
            if report.name.is_empty() {
                report.name = if is_alone { name.into() } else { format!("{name} #{number}") };
            }
        }
        Ok(reports)
    }
}

fn from_json(text: &str) -> Result<Vec<Saved>> {
    let reports = serde_json::Deserializer::from_str(text).into_iter();
    reports
        .collect::<serde_json::Result<_>>()
        .map_err(|cause| Error::Invalid(format!("it is no whole report of a benchmark: {cause}")))
}
