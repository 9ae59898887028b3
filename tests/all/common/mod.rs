//! What the integration tests share.
#![allow(dead_code)]

#[cfg(target_os = "linux")]
pub mod acl;
pub mod notations;

use queens::{List, Options, Problem, Simd, Solution};
use std::process::{Child, Command, ExitStatus, Output};
use std::time::{Duration, Instant};

/// The command, with `arguments` split at spaces.
#[cfg(feature = "cli")]
pub fn queens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments.split_whitespace()).env_remove("RAYON_NUM_THREADS");
    command
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The standard output of a command that must succeed.
#[cfg(feature = "cli")]
pub fn stdout(arguments: &str) -> String {
    succeeded(queens(arguments).output().unwrap())
}

pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, text(&output.stderr));
    text(&output.stdout)
}

/// Checks that a command ended with status 2, no data and a message that has all of `words`.
pub fn assert_refused(command: &mut Command, words: &[&str]) {
    let output = command.output().unwrap();
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{command:?}: {message}");
    assert_eq!(text(&output.stdout), "", "{command:?}");
    assert!(words.iter().all(|word| message.contains(word)), "{command:?}: {message}");
}

/// The published total, classes, half-turn and quarter-turn solutions.
pub fn published(size: usize) -> [u128; 4] {
    let lines = include_str!("../../../src/bench/published-counts.csv").lines();
    let line = lines.filter(|line| !line.starts_with('#')).nth(size).unwrap();
    let numbers: Vec<u128> = line.split(',').map(|field| field.parse().unwrap()).collect();
    numbers[1..].try_into().unwrap()
}

/// Options for each instruction set of this processor.
pub fn every_instruction_set() -> Vec<Options> {
    let options = |simd| {
        let mut options = Options::default();
        options.simd = simd;
        options
    };
    Simd::available().into_iter().map(options).collect()
}

/// The solutions of `problem`, searched for with `options`.
pub fn solutions(problem: &Problem, options: &Options) -> Vec<Solution> {
    List::default().solutions(problem, options).unwrap().map(|item| item.unwrap().0).collect()
}

/// The smallest solution of each class, with the size of the class.
pub fn classes(problem: &Problem) -> Vec<(Solution, u8)> {
    let mut list = List::default();
    list.fundamental = true;
    let items = list.solutions(problem, &Options::default()).unwrap().map(Result::unwrap);
    items.map(|(solution, orbit)| (solution, orbit.unwrap())).collect()
}

/// Every solution in ascending order, by testing every permutation.
pub fn brute_force(size: usize) -> Vec<Vec<usize>> {
    let mut rows: Vec<_> = (0..size).collect();
    let mut found = Vec::new();
    loop {
        if (0..size)
            .all(|right| (0..right).all(|left| rows[left].abs_diff(rows[right]) != right - left))
        {
            found.push(rows.clone());
        }
        let Some(rise) = rows.windows(2).rposition(|pair| pair[0] < pair[1]) else { return found };
        let larger = rows.iter().rposition(|&row| row > rows[rise]).unwrap();
        rows.swap(rise, larger);
        rows[rise + 1..].reverse();
    }
}

/// The distinct images of a solution under turns and reflections, in ascending order.
pub fn images(rows: &[usize]) -> Vec<Vec<usize>> {
    let (mut turned, mut images) = (rows.to_vec(), Vec::new());
    for _ in 0..4 {
        turned = by_row(&turned);
        images.extend([turned.iter().rev().copied().collect(), turned.clone()]);
    }
    images.sort();
    images.dedup();
    images
}

/// The column of each row's queen, top row first.
pub fn by_row(rows: &[usize]) -> Vec<usize> {
    (0..rows.len()).rev().map(|row| rows.iter().position(|&other| other == row).unwrap()).collect()
}

/// Waits for something that another process is about to do.
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("it never happened");
}

/// Waits for a process that has little left to do. One that hangs is killed, and fails the test.
pub fn ended(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(40) {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    panic!("it hangs");
}

/// As `Command::output`, for a command that prints little and must not run on.
pub fn promptly(command: &mut Command) -> Output {
    let piped = std::process::Stdio::piped;
    let mut child = command.stdout(piped()).stderr(piped()).spawn().unwrap();
    ended(&mut child);
    child.wait_with_output().unwrap()
}

/// The command, after the shell has run `setting`.
#[cfg(feature = "cli")]
pub fn limited(setting: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("{setting} && exec \"$0\" {arguments}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_queens")]);
    shell
}

/// Waits until a process has computed for this much longer, however busy the machine is.
pub fn let_work(child: &Child, time: Duration) {
    let used = || {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let user_ticks = status.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap();
        Duration::from_millis(10) * user_ticks.parse().unwrap()
    };
    let goal = used() + time;
    wait_until(|| used() >= goal);
}

/// The steps that a checkpoint holds, if the file is there.
pub fn steps_done(checkpoint: &std::path::Path) -> Option<u64> {
    let document: serde_json::Value =
        serde_json::from_slice(&std::fs::read(checkpoint).ok()?).unwrap();
    Some(document["done"]["below"].as_u64()? + document["done"]["beyond"].as_array()?.len() as u64)
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn file_names(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The command, in `folder`.
#[cfg(feature = "cli")]
pub fn within(folder: impl AsRef<std::path::Path>, arguments: &str) -> Command {
    let mut command = queens(arguments);
    command.current_dir(folder);
    command
}

#[cfg(feature = "cli")]
pub fn run(folder: impl AsRef<std::path::Path>, arguments: &str) -> String {
    succeeded(within(folder, arguments).output().unwrap())
}

/// A stored file with `extra` more solutions in its sums, and a checksum that fits.
pub fn with_extra_solutions(stored: &str, extra: u128) -> String {
    let document: serde_json::Value = serde_json::from_str(stored).unwrap();
    let solutions: u128 = document["sums"]["solutions"].as_str().unwrap().parse().unwrap();
    let entry = |solutions| format!(r#""solutions":"{solutions}""#);
    let unsigned = stored.split_once(r#","checksum""#).unwrap().0;
    let unsigned = unsigned.replace(&entry(solutions), &entry(solutions + extra));
    let checksum = crc32fast::hash(format!("{unsigned}}}").as_bytes());
    format!(r#"{unsigned},"checksum":"{checksum:08x}"}}"#)
}

/// All of a stored record but its format and what did the work.
pub fn result_in(record: &str) -> [serde_json::Value; 3] {
    let record: serde_json::Value = serde_json::from_str(record).unwrap();
    ["count", "shard", "sums"].map(|key| record.get(key).unwrap().clone())
}

/// A copy of the files that a format version stored.
pub fn saved_files(version: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let saved = format!("{}/tests/stored/{version}", env!("CARGO_MANIFEST_DIR"));
    for entry in std::fs::read_dir(saved).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}
