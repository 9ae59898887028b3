//! File systems that report a full disk late, lack features or have other users lose nothing.
#![cfg(all(feature = "cli", target_os = "linux", target_env = "gnu"))]

use crate::common::{
    acl, assert_refused, ended, file_names, queens, run, saved_files, signal, stdout, steps_done,
    succeeded, text, wait_until,
};
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static FAULTS: LazyLock<&str> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/common/faults.c");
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
fn a_full_disk_that_shows_only_once_during_a_long_list_is_not_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let mut list = with_fault("first-fsync", "list 15 -o all.csv");
    assert_refused(list.current_dir(&folder), &["No space"]);
    assert!(file_names(&folder).is_empty());
}

#[test]
fn two_runs_without_locks_only_ever_save_whole_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let mut count = with_fault("flock", "count 20 --engine backtrack -j 1 -q --checkpoint");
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

#[test]
fn a_file_system_with_no_modes_links_or_syncing_takes_every_save() {
    let folder = tempfile::tempdir().unwrap();
    let private = folder.path().join("total");
    fs::write(&private, "old").unwrap();
    fs::set_permissions(&private, Permissions::from_mode(0o600)).unwrap();
    let mut count = with_fault("bare", "count 12 --checkpoint state -o total");
    let output = count.current_dir(&folder).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
    assert_eq!(fs::read_to_string(&private).unwrap(), "14200\n");
    assert_eq!(private.metadata().unwrap().mode() & 0o777, 0o600);
    assert!(steps_done(&folder.path().join("state")) > Some(0));
}

fn kept_contents(message: &[u8]) -> String {
    let message = text(message);
    let path = message.trim_end().split_once("the result is kept in ").expect(&message).1;
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_result_that_cannot_take_its_name_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("total"), "old").unwrap();
    let output = with_fault("rename", "count 12 -o total").current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(kept_contents(&output.stderr), "14200\n");
    assert_eq!(fs::read_to_string(folder.path().join("total")).unwrap(), "old");
}

#[test]
fn a_result_whose_folder_has_gone_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let doomed = folder.path().join("doomed");
    fs::create_dir(&doomed).unwrap();
    let mut show = queens("show - --format squares -o doomed/out");
    show.current_dir(&folder).env("TMPDIR", folder.path());
    let mut child = show.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| file_names(&doomed).len() == 1);
    fs::remove_dir_all(&doomed).unwrap();
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"2,4,1,3\n").unwrap();
    assert_eq!(kept_contents(&child.wait_with_output().unwrap().stderr), "a2 b4 c1 d3\n");
}

#[test]
fn a_share_that_refuses_a_full_sync_takes_a_list() {
    let folder = tempfile::tempdir().unwrap();
    succeeded(with_fault("no-full-sync", "list 8 -o all").current_dir(&folder).output().unwrap());
    assert_eq!(fs::read_to_string(folder.path().join("all")).unwrap(), stdout("list 8"));
}

#[test]
fn a_small_result_that_fails_late_goes_to_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    for fault in ["fsync", "close", "rename"] {
        let mut count = with_fault(fault, "count 12 -q -o total");
        assert_refused(count.current_dir(&folder), &["\n14200\nerror: cannot write to total: "]);
    }
}

#[test]
fn a_signal_just_after_the_rename_lets_the_command_finish() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wrong"), "1,2,3,4\n").unwrap();
    for (command, status) in [("list 8", 0), ("verify wrong", 1)] {
        let mut late = with_fault("late-signal", &format!("{command} -o out"));
        assert_eq!(late.current_dir(&folder).status().unwrap().code(), Some(status));
        let expected = queens(command).current_dir(&folder).output().unwrap().stdout;
        assert_eq!(fs::read(folder.path().join("out")).unwrap(), expected);
    }
}

#[test]
fn a_share_that_replaces_no_open_file_takes_every_save() {
    let folder = saved_files("v3");
    for name in ["new", "split.checkpoint"] {
        let mut count = with_fault("smb", &format!("count 17 -q -o total --checkpoint {name}"));
        let output = count.current_dir(&folder).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
        assert_eq!(fs::read_to_string(folder.path().join("total")).unwrap(), "95815104\n");
        assert_eq!(steps_done(&folder.path().join(name)), Some(2752));
    }
}

#[test]
fn a_checkpoint_that_a_share_deletes_under_another_program_is_kept_and_not_called_saved() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let mut count = with_fault("smb", "count 21 --engine backtrack -j 1 --checkpoint state");
    let mut child = count.current_dir(&folder).stderr(Stdio::piped()).spawn().unwrap();
    let mut held = None;
    // A save may replace the file just as it is opened, so this holds each version until one goes.
    wait_until(|| match fs::File::open(&state) {
        Ok(file) => {
            held = Some(file);
            false
        }
        Err(_) => held.is_some(),
    });
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    let mut said = String::new();
    messages.read_line(&mut said).unwrap();
    signal(&child, "TERM");
    ended(&mut child);
    messages.read_to_string(&mut said).unwrap();
    assert!(!said.contains("saved") && !said.contains("stays"), "{said}");
    let kept = said.lines().last().unwrap().split_once("the work is kept in ").expect(&said).1;
    assert!(steps_done(kept.as_ref()) > Some(0));
}

#[test]
fn a_replaced_file_keeps_its_access_control_list_or_its_lack_of_one() {
    let folder = tempfile::tempdir().unwrap();
    let [shared, private] = ["shared", "private"].map(|name| folder.path().join(name));
    for path in [&shared, &private] {
        fs::write(path, "old").unwrap();
        fs::set_permissions(path, Permissions::from_mode(0o640)).unwrap();
    }
    acl::set(&shared, acl::ACCESS, &acl::admitting(1234, 0));
    acl::set(folder.path(), acl::DEFAULT, &acl::admitting(5678, 0));
    run(&folder, "count 8 -o shared");
    run(&folder, "count 8 -o private");
    assert_eq!(acl::of(&shared), Some(acl::admitting(1234, 0)));
    assert_eq!((acl::of(&private), private.metadata().unwrap().mode() & 0o777), (None, 0o640));
}
