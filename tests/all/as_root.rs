//! What takes other users or mounts to show. Run these as root, with `cargo test as_root -- --ignored`.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{acl, promptly, succeeded, text};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// A folder that everyone may write to, with a copy of the command that everyone may run.
fn shared_folder(mode: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(folder.path().metadata().unwrap().uid(), 0, "this test needs root");
    fs::set_permissions(&folder, Permissions::from_mode(mode)).unwrap();
    // A copy made by this process could still be open for writing in another test's child.
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_queens")).arg(folder.path()).status();
    assert!(copied.unwrap().success());
    folder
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
#[ignore = "needs root"]
fn another_users_file_in_a_sticky_folder_is_refused_before_the_search() {
    let folder = shared_folder(0o1777);
    fs::write(folder.path().join("out"), "old").unwrap();
    give_away(&folder.path().join("out"), 1001, 1001, 0o666);
    let mut count = Command::new(folder.path().join("queens"));
    count.args(["count", "30", "-o", "out"]).current_dir(&folder).uid(1002).gid(1002);
    assert_refused_at_once(&mut count, "sticky");
}

#[test]
#[ignore = "needs root"]
fn a_mounted_file_is_refused_before_the_search() {
    let folder = shared_folder(0o700);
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
#[ignore = "needs root"]
fn a_replaced_file_keeps_its_owner_and_group() {
    let folder = shared_folder(0o777);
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

#[test]
#[ignore = "needs root"]
fn an_access_control_list_gives_another_group_nothing() {
    let folder = shared_folder(0o777);
    let out = folder.path().join("out");
    fs::write(&out, "old").unwrap();
    give_away(&out, 1001, 2000, 0o660);
    acl::set(&out, acl::ACCESS, &acl::admitting(1002, 6));
    let mut count = Command::new(folder.path().join("queens"));
    count.args(["count", "8", "-o", "out"]).current_dir(&folder).uid(1002).gid(1002);
    succeeded(count.output().unwrap());
    assert_eq!((access(&out).1, acl::of(&out)), (1002, Some(acl::admitting(1002, 0))));
}

#[test]
#[ignore = "needs root"]
fn a_finished_checkpoint_answers_from_a_folder_that_is_read_only() {
    let folder = shared_folder(0o755);
    for user in [0, 1002] {
        let mut count = Command::new(folder.path().join("queens"));
        count.args(["count", "8", "--checkpoint", "state"]).current_dir(&folder).uid(user);
        assert_eq!(succeeded(count.output().unwrap()), "92\n");
    }
}
