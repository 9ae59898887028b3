//! A signal ends the command at once, and loses nothing.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{
    ended, file_names, let_work, limited, queens, signal, steps_done, text, wait_until,
};
use nix::libc;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

/// Without its limit, this would be refused as too long for the disk.
const ENDLESS_LIST: &str = "list 30 --limit 1000000000";

fn assert_dies_cleanly(command: &str, name: &str, number: i32) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    // Whatever started the tests may have had some signals ignored.
    let shell = limited("ulimit -c 0", &format!("{command} -o out"));
    let mut heeding = Command::new("env");
    heeding.args(["--default-signal", "sh"]).args(shell.get_args());
    let mut child = heeding.current_dir(&folder).spawn().unwrap();
    wait_until(|| file_names(&folder).len() == 2);
    signal(&child, name);
    assert_eq!(ended(&mut child).signal(), Some(number), "{command}: {name}");
    assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "old");
    assert_eq!(file_names(&folder), ["out"], "{command}: {name}");
}

#[test]
fn every_command_dies_of_a_signal_and_leaves_only_the_old_file() {
    for command in [
        ENDLESS_LIST,
        "count 30",
        "count 30 --engine backtrack",
        "count 30 --engine recursive",
        "bench 30",
    ] {
        assert_dies_cleanly(command, "INT", libc::SIGINT);
        assert_dies_cleanly(command, "TERM", libc::SIGTERM);
    }
}

#[test]
fn the_signals_of_terminals_and_schedulers_leave_no_hidden_file() {
    for (name, number) in [
        ("USR1", libc::SIGUSR1),
        ("USR2", libc::SIGUSR2),
        ("XCPU", libc::SIGXCPU),
        ("ALRM", libc::SIGALRM),
        ("HUP", libc::SIGHUP),
        ("QUIT", libc::SIGQUIT),
    ] {
        assert_dies_cleanly(ENDLESS_LIST, name, number);
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = limited("trap '' HUP", &format!("{ENDLESS_LIST} -o out"))
        .current_dir(&folder)
        .spawn()
        .unwrap();
    wait_until(|| file_names(&folder).len() == 1);
    signal(&child, "HUP");
    let_work(&child, Duration::from_millis(200));
    signal(&child, "TERM");
    assert_eq!(ended(&mut child).signal(), Some(libc::SIGTERM));
}

#[test]
fn a_signal_saves_the_work_since_the_last_save() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let mut count = queens("count 20 --engine backtrack -j 1 -q --checkpoint");
    let mut child = count.arg(&state).spawn().unwrap();
    // The intervals double, so after four saves the next is over a second and a half away.
    let mut saved = Some(0);
    for _ in 0..4 {
        wait_until(|| steps_done(&state) > saved);
        saved = steps_done(&state);
    }
    let_work(&child, Duration::from_millis(300));
    signal(&child, "TERM");
    assert_eq!(ended(&mut child).signal(), Some(libc::SIGTERM));
    assert!(steps_done(&state) > saved);
    assert_eq!(file_names(&folder), ["state"]);
}

/// Interrupts a benchmark of hundreds of points once it has reached the third.
fn interrupted_bench(flags: &str) -> Output {
    let sweep: Vec<_> = (1..500).map(|threads| threads.to_string()).collect();
    let mut bench = queens(&format!("bench 13 --engine backtrack {flags} --sweep"));
    bench.arg(sweep.join(",")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = bench.spawn().unwrap();
    wait_until(|| file_names(format!("/proc/{}/task", child.id())).len() > 8);
    signal(&child, "INT");
    ended(&mut child);
    child.wait_with_output().unwrap()
}

#[test]
fn an_interrupted_bench_prints_its_finished_points() {
    let output = interrupted_bench("--format json");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["total"], 73_712);
    assert_eq!(report["results"][1]["threads"], 2);
    assert_eq!(output.status.signal(), Some(libc::SIGINT));

    let folder = tempfile::tempdir().unwrap();
    let output = interrupted_bench(&format!("-o {}/report.json", folder.path().display()));
    assert!(text(&output.stderr).contains("solutions/s\n      1 "), "{}", text(&output.stderr));
    assert!(file_names(&folder).is_empty());
}
