//! The flags that the library's messages name when the command shows them.

use queens::Phrase;

/// What the command says in place of the library's plain words.
pub fn for_phrase(phrase: Phrase) -> &'static str {
    match phrase {
        Phrase::Attacks => "--attacks",
        Phrase::Base => "--base",
        Phrase::Block => "--block",
        Phrase::ByColumn => "without --by-row",
        Phrase::ByRow => "with --by-row",
        Phrase::BySquare => "--by-square",
        Phrase::Checkpoint => "--checkpoint",
        Phrase::Classes => "classes (--fundamental, or --format csv or json)",
        Phrase::Complete => "--complete",
        Phrase::Delay => "--delay",
        Phrase::Engine => "--engine",
        Phrase::Format => "--format",
        Phrase::LimitOf => "--limit",
        Phrase::Marks | Phrase::MarksAs => "--marks",
        Phrase::Memory => "--memory",
        Phrase::Mode => "--rate",
        Phrase::Place => "--place",
        Phrase::Puzzle => "--place, --block and --board",
        Phrase::ReportWriter => "queens bench -o FILE.json or FILE.csv",
        Phrase::SampleOf => "--sample",
        Phrase::Simd => "--simd",
        Phrase::Size => "--size",
        Phrase::Threads => "--threads",
        Phrase::ThreadsOf => "-j",
    }
}
