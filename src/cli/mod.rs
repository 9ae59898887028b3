//! The command: arguments, files, signals and progress, over the library's public API.

mod advice;
mod bench;
mod checkpoint;
mod common;
mod count;
mod destination;
mod engine;
mod exit;
mod formats;
mod generate;
mod guesses;
mod help;
mod list;
mod merge;
mod messages;
mod output;
mod progress;
mod puzzle;
mod reading;
mod report;
mod show;
mod signals;
mod sizes;
mod solve;
mod trace;
mod verify;
#[cfg(windows)]
mod wildcards;

use anyhow::{Context, Result, bail};
use clap::error::ContextKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use common::Common;
use exit::Exit;
use messages::say;
use std::io::{self, Write};
use std::process::ExitCode;

/// Count, list, solve and check N-Queens solutions
///
/// `queens COMMAND -h` shows a command's usual flags, and `queens COMMAND --help` all of them.
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100)]
#[command(after_help = "Examples:
  queens count 15
  queens list 8 --fundamental -o eight.csv
  queens bench 15 --engine recursive,backtrack,split -o report.html")]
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

#[cfg(windows)]
impl Command {
    /// Only the arguments that name several inputs are expanded.
    fn with_wildcards_expanded(mut self) -> Self {
        match &mut self {
            Self::Verify(verify) => wildcards::expand(&mut verify.files),
            Self::Merge(merge) => wildcards::expand(&mut merge.files),
            Self::Bench(bench) => wildcards::expand(&mut bench.compare),
            _ => {}
        }
        self
    }
}

pub fn main() -> ExitCode {
    let outcome = parse().map_or_else(explain_usage, run);
    signals::exit_if_signalled();
    ExitCode::from(outcome.unwrap_or_else(explain_failure) as u8)
}

fn run(Arguments { command, common }: Arguments) -> Result<Exit> {
    common.start()?;
    if common.outputs.len() > 1 && !matches!(command, Command::Bench(_)) {
        bail!("--output is given more than once; only `queens bench` fills several files");
    }
    #[cfg(windows)]
    let command = command.with_wildcards_expanded();
    let holds_nothing = matches!(
        command,
        Command::Solve(_) | Command::Trace(_) | Command::Merge(_) | Command::Generate(_)
    );
    if holds_nothing && common.memory.is_some() {
        common.note("--memory changes nothing here; it is for count, list, bench and verify");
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
        Command::Generate(command) => command.run(program(), &common),
    }
}

fn program() -> clap::Command {
    help::tailored(Arguments::command())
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
    let command = program().mut_args(set).mut_subcommands(|command| command.mut_args(set));
    Arguments::from_arg_matches(&command.try_get_matches_from(guesses::arguments())?)
}

fn takes_a_digit_for_a_flag(error: &clap::Error) -> bool {
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    matches!(argument.as_bytes(), [b'-', b'0'..=b'9', ..])
}

/// Prints the help, the version or what is wrong with the arguments.
fn explain_usage(usage: clap::Error) -> Result<Exit> {
    if let Some(message) = guesses::explain(&usage) {
        bail!(message);
    }
    if usage.use_stderr() {
        usage.to_string().lines().for_each(say);
        return Ok(Exit::Failed);
    }
    let printed = usage.print().and_then(|()| io::stdout().flush());
    printed.map(|()| Exit::Done).context("cannot write to standard output")
}

fn explain_failure(error: anyhow::Error) -> Exit {
    if output::is_closed_pipe(&error) {
        return Exit::Done;
    }
    say(format_args!("error: {}", advice::explain(&error)));
    match error.downcast_ref() {
        Some(queens::Error::FailedCheck(_)) => Exit::No,
        _ => Exit::Failed,
    }
}
