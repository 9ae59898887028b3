//! The integration tests. They are one program, since each would take longer to build than to run.

mod common;

mod as_root;
mod bench;
mod bench_files;
mod bench_findings;
mod bundles;
mod choosing;
mod command;
mod damage;
mod exports;
mod failures;
mod file_systems;
mod hopeless;
mod library;
mod long_runs;
mod messages;
mod pictures;
mod puzzles;
mod reading;
mod recursive;
mod results;
mod round_trips;
mod search;
mod show;
mod signals;
mod solve;
mod stored;
mod surroundings;
mod terminal;
mod trace;
mod verdicts;
mod verify;
