//! File systems that report a full disk late, lack features or have other users lose nothing.
#![cfg(all(feature = "cli", target_os = "linux", target_env = "gnu"))]

use crate::common::{
    assert_refused, ended, file_names, promptly, queens, signal, steps_done, succeeded, text,
    wait_until,
};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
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

/// A folder that everyone may write to, with a copy of the command that everyone may run. Only root
/// can act as other users, so anyone else gets `None`.
fn shared_folder(mode: u32) -> Option<tempfile::TempDir> {
    let folder = tempfile::tempdir().unwrap();
    if folder.path().metadata().unwrap().uid() != 0 {
        eprintln!("skipped: this test needs root");
        return None;
    }
    fs::set_permissions(&folder, Permissions::from_mode(mode)).unwrap();
    // A copy made by this process could still be open for writing in another test's child.
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_queens")).arg(folder.path()).status();
    assert!(copied.unwrap().success());
    Some(folder)
}

fn give_away(path: &Path, user: u32, group: u32, mode: u32) {
    chown(path, Some(user), Some(group)).unwrap();
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn access(path: &Path) -> (u32, u32, u32) {
    let metadata = path.metadata().unwrap();
    (metadata.uid(), metadata.gid(), metadata.mode() & 0o777)
}

fn assert_refused_at_once(command: &mut Command, reason: &str) {
    let output = promptly(command);
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains(reason), "{}", text(&output.stderr));
}

#[test]
fn another_users_file_in_a_sticky_folder_is_refused_before_the_search() {
    let Some(folder) = shared_folder(0o1777) else { return };
    fs::write(folder.path().join("out"), "old").unwrap();
    give_away(&folder.path().join("out"), 1001, 1001, 0o666);
    let mut count = Command::new(folder.path().join("queens"));
    count.args(["count", "30", "-o", "out"]).current_dir(&folder).uid(1002).gid(1002);
    assert_refused_at_once(&mut count, "sticky");
}

#[test]
fn a_mounted_file_is_refused_before_the_search() {
    let Some(folder) = shared_folder(0o700) else { return };
    let unfinished = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1/split.checkpoint");
    fs::copy(unfinished, folder.path().join("file")).unwrap();
    for count in ["count 30 -o file", "count 17 --checkpoint file"] {
        let script = format!("mount --bind file file && exec ./queens {count}");
        let mut apart = Command::new("unshare");
        apart.args(["--mount", "sh", "-c", &script]).current_dir(&folder);
        assert_refused_at_once(&mut apart, "mount point");
    }
}

#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    let Some(folder) = shared_folder(0o777) else { return };
    let state = folder.path().join("state");
    let unfinished = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1/puzzle.checkpoint");
    let resume = "./queens count 16 --place b4 --block a1,p16 --checkpoint state";
    for (user, kept) in [
        ("", (1001, 2000, 0o660)),
        ("--reuid 1002 --regid 1002 --groups 2000", (1002, 2000, 0o660)),
        // Its owner is not of its group, whose rights must not pass to another.
        ("--reuid 1001 --regid 1001 --clear-groups", (1001, 1001, 0o600)),
    ] {
        fs::copy(unfinished, &state).unwrap();
        give_away(&state, 1001, 2000, 0o660);
        let mut count = Command::new("setpriv");
        count.args(user.split_whitespace()).args(resume.split(' ')).current_dir(&folder);
        succeeded(count.output().unwrap());
        assert_eq!(access(&state), kept, "{user}");
    }
}
