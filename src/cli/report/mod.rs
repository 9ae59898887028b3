//! The one way from a result to text, CSV, JSON or a chart. Each file here is one kind of result.

pub mod by_square;
pub mod counts;
pub mod estimate;
pub mod evidence;
mod printer;
pub mod profile;
pub mod verdict;

pub use printer::{Printable, Printer, ReportFormat, TableFormat, csv, json};
