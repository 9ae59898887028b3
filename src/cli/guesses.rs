//! What people type before they have read the help.

use super::common::split_range;
use super::progress::When;
use clap::ValueEnum;
use clap::error::{ContextKind, ErrorKind};
use std::ffi::OsString;

/// The command line, with each bare `--progress` spelt out. Otherwise `count --progress 8` would take
/// the size for its value.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let flags = arguments.iter().take_while(|&argument| argument != "--").count();
    for index in 0..flags {
        let next = arguments.get(index + 1).and_then(|next| next.to_str());
        let has_value = next.is_some_and(|next| When::from_str(next, false).is_ok());
        if arguments[index] == "--progress" && !has_value {
            arguments[index] = "--progress=always".into();
        }
    }
    arguments
}

/// What to say in place of clap's own error, if the mistake is a common one.
pub fn explain(error: &clap::Error) -> Option<String> {
    match error.kind() {
        ErrorKind::UnknownArgument => for_flag(&error.get(ContextKind::InvalidArg)?.to_string()),
        ErrorKind::InvalidSubcommand => {
            for_command(&error.get(ContextKind::InvalidSubcommand)?.to_string())
        }
        _ => None,
    }
}

/// People mean either list by these, so neither is a flag.
fn for_flag(flag: &str) -> Option<String> {
    ["--unique", "--distinct"].contains(&flag).then(|| {
        format!(
            "there is no {flag}: all solutions are the default, and --fundamental gives one for \
             each class under rotation and reflection"
        )
    })
}

fn for_command(command: &str) -> Option<String> {
    let advice = if command == "export" {
        let next = std::env::args_os().skip_while(|argument| argument != command).nth(1);
        let size = next.and_then(|next| next.into_string().ok()).filter(|next| is_number(next));
        format!("`queens list {} -o FILE`, such as all.csv", size.as_deref().unwrap_or("N"))
    } else if is_number(command) {
        format!("`queens count {command}` or `queens list {command}`")
    } else {
        split_range(command).filter(|&(first, last)| is_number(first) && is_number(last))?;
        format!("`queens count {command}`")
    };
    Some(format!("there is no command {command}; try {advice}"))
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}
