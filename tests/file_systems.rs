//! Network file systems that report a full disk late, or have no locks, lose nothing.
#![cfg(all(feature = "cli", target_os = "linux", target_env = "gnu"))]

mod common;

use common::{
    assert_refused, ended, file_names, queens, signal, steps_done, succeeded, text, wait_until,
};
use std::fs;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static FAULTS: LazyLock<&str> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/faults.c");
    let library = concat!(env!("CARGO_TARGET_TMPDIR"), "/faults.so");
    let built = Command::new("cc").args(["-shared", "-fPIC", "-o", library, source]).status();
    assert!(built.unwrap().success());
    library
});

fn with_fault(fault: &str, arguments: &str) -> Command {
    let mut command = queens(arguments);
    command.env("LD_PRELOAD", *FAULTS).env("FAULT", fault);
    command
}

#[test]
fn a_full_disk_that_shows_late_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all.csv"), "old").unwrap();
    for fault in ["fsync", "close"] {
        for command in ["list 8 -o all.csv", "count 8 --checkpoint state"] {
            assert_refused(with_fault(fault, command).current_dir(&folder), &["No space"]);
            assert_eq!(fs::read_to_string(folder.path().join("all.csv")).unwrap(), "old");
            assert_eq!(file_names(&folder), ["all.csv"]);
        }
    }
}

#[test]
fn two_runs_without_locks_only_ever_save_whole_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let mut count = with_fault("flock", "count 20 --engine backtrack -j 1 --checkpoint");
    count.arg(&state).stderr(Stdio::piped());
    let first = count.spawn().unwrap();
    wait_until(|| state.exists());
    let children = [first, count.spawn().unwrap()];
    let mut versions = vec![fs::read(&state).unwrap()];
    wait_until(|| {
        versions.push(fs::read(&state).unwrap());
        versions.dedup();
        versions.len() > 4
    });
    children.iter().for_each(|child| signal(child, "TERM"));
    let warnings = children.map(|mut child| {
        ended(&mut child);
        text(&child.wait_with_output().unwrap().stderr)
    });
    assert!(versions.iter().all(|version| version.ends_with(b"}\n")), "a save was not whole");
    assert_eq!(warnings, ["", ""]);
    assert!(steps_done(&state) > Some(0));
}

#[test]
fn a_resumed_count_removes_the_hidden_file_of_a_killed_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = queens("count 8 --checkpoint state");
    succeeded(count.current_dir(&folder).output().unwrap());
    let hidden = |name: &str| format!(".queens-{:08x}AbCdEf", crc32fast::hash(name.as_bytes()));
    for name in ["state", "another"] {
        fs::write(folder.path().join(hidden(name)), "{").unwrap();
    }
    succeeded(count.output().unwrap());
    let mut left = file_names(&folder);
    left.sort();
    assert_eq!(left, [hidden("another"), "state".into()]);
}
