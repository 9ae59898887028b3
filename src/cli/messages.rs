//! Standard error, and showing a user's text safely.

use super::progress::above_bar;
use super::signals;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

/// Prints one line on standard error, with anything that would steer a terminal spelt out. Unlike
/// `eprintln!`, it does not panic if nobody is listening.
pub fn say(message: impl Display) {
    write(printable(message.to_string()) + "\n");
}

/// Prints lines of data on standard error, as safely as [`say`] does, but with their tabs.
pub fn say_data(data: &str) {
    let spell = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
    write(data.lines().map(spell).collect());
}

fn write(text: String) {
    signals::print_interruptibly(move || {
        let _ = above_bar(|| io::stderr().write_all(text.as_bytes()));
    });
}

/// A text or the name of a file, with anything that would steer a terminal spelt out.
pub fn printable(text: impl AsRef<OsStr>) -> String {
    let spell = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    text.as_ref().to_string_lossy().chars().map(spell).collect()
}

/// Control codes, and the marks that reverse the direction of text.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
