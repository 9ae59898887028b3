//! What takes other users or mounts to show. Run these as root, with `cargo test as_root -- --ignored`.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{acl, promptly, succeeded, text};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Output};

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

/// Runs the command in a folder on a file system of its own, which has so many `kibibytes`.
fn on_small_disk(kibibytes: u32, arguments: &str) -> Output {
    let folder = shared_folder(0o700);
    let script = format!(
        "mkdir disk && mount -t tmpfs -o size={kibibytes}k none disk && cd disk && ../queens {arguments}"
    );
    promptly(Command::new("unshare").args(["--mount", "sh", "-c", &script]).current_dir(&folder))
}

#[test]
#[ignore = "needs root"]
fn a_list_is_refused_only_if_it_is_sure_not_to_fit() {
    // These rows of 27 bytes and their header of 39 are 23 bytes under 320 KiB.
    let fitting = on_small_disk(320, "list 12 --skip 2066 -o all.csv && wc -c <all.csv");
    assert_eq!(succeeded(fitting), "327657\n");
    let refused = on_small_disk(320, "list 12 --skip 2065 -o all.csv; ls -A");
    let message = text(&refused.stderr);
    assert!(message.contains("about 328 kB") && message.contains("328 kB free"), "{message}");
    assert_eq!(text(&refused.stdout), "");

    // This one is too long to count first. It takes 82 MB.
    succeeded(on_small_disk(80 << 10, "list 15 -q -o all.csv"));
    let message = text(&on_small_disk(60 << 10, "list 15 -o all.csv").stderr);
    assert!(message.contains("would take about") && message.contains("63 MB free"), "{message}");
}

#[test]
#[ignore = "needs root"]
fn no_list_is_refused_that_is_compressed_limited_or_piped() {
    for arguments in [
        "list 12 -o all.csv.gz",
        "list 12 -o all.csv.zst",
        "list 12 -o all.parquet",
        "list 20 --limit 100 -o all.csv",
        "list 14 --sample 100 --seed 1 -o all.csv",
        "list 12 | wc",
        "list 12 -o /dev/stdout | wc",
    ] {
        let output = on_small_disk(320, arguments);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
    }
}

#[test]
#[ignore = "needs root"]
fn a_total_that_a_full_disk_does_not_take_goes_to_standard_error() {
    let output = on_small_disk(64, "list 12 >filler 2>/dev/null; ../queens count 12 -o total");
    assert!(text(&output.stderr).contains("\n14200\nerror: "), "{}", text(&output.stderr));
    assert_eq!(output.status.code(), Some(2));
}
