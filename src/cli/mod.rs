//! The command: arguments, files, signals and progress, over the library's public API.

mod bench;
mod by_square;
mod common;
mod count;
mod evidence;
mod figures;
mod flags;
mod formats;
mod generate;
mod growth;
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
mod trace;
mod verify;

use anyhow::{Context, Result};
use clap::error::ContextKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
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
    Trace(trace::Trace),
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
    queens::Phrase::reword(flags::for_phrase);
    let outcome = parse().map_or_else(explain_usage, run);
    signals::exit_if_signalled();
    ExitCode::from(outcome.unwrap_or_else(report) as u8)
}

fn run(Arguments { command, common }: Arguments) -> Result<Verdict> {
    common.start()?;
    let has_no_tables = matches!(
        command,
        Command::List(list::List { skip: None, sample: None, .. })
            | Command::Solve(_)
            | Command::Trace(_)
            | Command::Merge(_)
            | Command::Generate(_)
    );
    if has_no_tables && common.memory.is_some() {
        common.note(
            "--memory changes nothing here; it is for count, bench, verify, and a list that skips \
             or samples",
        );
    }
    match command {
        Command::Count(command) => command.run(&common),
        Command::List(command) => command.run(&common),
        Command::Solve(command) => command.run(&common),
        Command::Trace(command) => command.run(&common),
        Command::Verify(command) => command.run(&common),
        Command::Show(command) => command.run(&common),
        Command::Bench(command) => command.run(&common),
        Command::Merge(command) => command.run(&common),
        Command::Generate(command) => command.run(&common),
    }
}

/// A negative number counts as a value, so that it is refused as one and not as an unknown flag.
fn parse() -> Result<Arguments, clap::Error> {
    match parse_with(|argument| argument.allow_negative_numbers(true)) {
        // To clap, `-1..5` and `-1G` are no numbers. But to allow every hyphen from the start would
        // make a value of a misspelt flag.
        Err(error) if takes_a_digit_for_a_flag(&error) => {
            Err(parse_with(|argument| argument.allow_hyphen_values(true)).err().unwrap_or(error))
        }
        parsed => parsed,
    }
}

/// Parses the command line, with `setting` on every argument that takes a value.
fn parse_with(setting: fn(Arg) -> Arg) -> Result<Arguments, clap::Error> {
    let set = |argument: Arg| match argument.get_action().takes_values() {
        true => setting(argument),
        false => argument,
    };
    let command = Arguments::command().mut_args(set).mut_subcommands(|it| it.mut_args(set));
    Arguments::from_arg_matches(&command.try_get_matches()?)
}

fn takes_a_digit_for_a_flag(error: &clap::Error) -> bool {
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    matches!(argument.as_bytes(), [b'-', b'0'..=b'9', ..])
}

/// Prints the help, the version or what is wrong with the arguments.
fn explain_usage(usage: clap::Error) -> Result<Verdict> {
    if usage.use_stderr() {
        usage.to_string().lines().for_each(say);
        return Ok(Verdict::Failed);
    }
    let printed = usage.print().and_then(|()| io::stdout().flush());
    printed.map(|()| Verdict::Done).context("cannot write to standard output")
}

fn report(error: anyhow::Error) -> Verdict {
    if output::is_closed_pipe(&error) {
        return Verdict::Done;
    }
    say(format_args!("error: {error:#}"));
    match error.downcast_ref() {
        Some(queens::Error::FailedCheck(_)) => Verdict::No,
        _ => Verdict::Failed,
    }
}

/// Prints one line on standard error, with anything that would steer a terminal spelt out. Unlike
/// `eprintln!`, it does not panic if nobody is listening.
fn say(message: impl std::fmt::Display) {
    let line = reading::printable(message.to_string()) + "\n";
    progress::above_bar(|| {
        let _ = io::stderr().write_all(line.as_bytes());
    });
}
