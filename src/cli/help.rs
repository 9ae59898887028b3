//! Which flags each command's help shows.

use clap::{Arg, Command};

/// These appear under `--help`, but not under `-h`.
const RARE_FLAGS: [&str; 9] =
    ["base", "delay", "fail_below", "marks", "memory", "seconds", "shard", "simd", "task_depth"];

/// The further flags of puzzle files that wait for `--help` in the commands that people meet first.
fn puzzle_file_flags(command: &str) -> &'static [&'static str] {
    match command {
        "count" => &["board", "by_row"],
        "list" => &["board"],
        _ => &[],
    }
}

/// The common flags that a command takes and has no use for.
fn idle_flags(command: &str) -> &'static [&'static str] {
    match command {
        "solve" | "trace" | "show" | "merge" => &["memory", "simd"],
        "generate" => &["memory", "simd", "threads", "progress"],
        _ => &[],
    }
}

/// Gives each command its own copy of the common flags, so that it can hide those that it ignores.
pub fn tailored(program: Command) -> Command {
    let common: Vec<_> =
        program.get_arguments().filter(|flag| flag.is_global_set()).cloned().collect();
    program.mut_args(|flag| flag.hide(true)).mut_subcommands(|command| {
        let idle = idle_flags(command.get_name());
        let of_puzzle_files = puzzle_file_flags(command.get_name());
        let own = common.iter().map(|flag| flag.clone().hide(is_among(flag, idle)));
        command.args(own).mut_args(|flag| {
            let is_rare = is_among(&flag, &RARE_FLAGS) || is_among(&flag, of_puzzle_files);
            flag.hide_short_help(is_rare)
        })
    })
}

fn is_among(flag: &Arg, names: &[&str]) -> bool {
    names.contains(&flag.get_id().as_str())
}
