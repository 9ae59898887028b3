//! The integration tests. They are one program, since each would take longer to build than to run.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod bundles;
mod choosing;
mod command;
mod exports;
mod failures;
mod file_systems;
mod hopeless;
mod library;
mod long_runs;
mod messages;
mod pictures;
mod puzzles;
mod recursive;
mod results;
mod search;
mod signals;
mod solve;
mod stored;
mod terminal;
mod trace;
