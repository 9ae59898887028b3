//! The command: arguments, files, signals and progress, over the library's public API.

mod bench;
mod by_square;
mod common;
mod count;
mod figures;
mod formats;
mod generate;
mod list;
mod merge;
mod output;
mod progress;
mod puzzle;
mod reading;
mod show;
mod signals;
mod solve;
mod table;
mod verify;

use clap::{Parser, Subcommand};
use common::Common;
use std::io::{self, Write};
use std::process::ExitCode;

/// Count, list, solve and check N-Queens solutions
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Count),
    List(list::List),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Show(show::Show),
    Bench(bench::Bench),
    Merge(merge::Merge),
    Generate(generate::Generate),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Done = 0,
    /// The answer is no: no solution, a faulty list or a wrong count.
    No = 1,
    /// Bad arguments, bad input or an I/O failure, already reported.
    Failed = 2,
}

pub fn main() -> ExitCode {
    let Arguments { command, common } = Arguments::parse();
    let outcome = common.start().and_then(|()| match command {
        Command::Count(command) => command.run(&common),
        Command::List(command) => command.run(&common),
        Command::Solve(command) => command.run(&common),
        Command::Verify(command) => command.run(&common),
        Command::Show(command) => command.run(&common),
        Command::Bench(command) => command.run(&common),
        Command::Merge(command) => command.run(&common),
        Command::Generate(command) => command.run(&common),
    });
    signals::exit_if_signalled();
    let verdict = outcome.unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Verdict::Done;
        }
        say(format_args!("error: {error:#}"));
        Verdict::Failed
    });
    ExitCode::from(verdict as u8)
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
fn say(message: impl std::fmt::Display) {
    progress::above_bar(|| {
        let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
    });
}
