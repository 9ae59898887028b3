//! Pipes, files and signals: the command fails cleanly and loses nothing.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod common;

use common::{assert_refused, file_names, queens, signal, succeeded, text, wait_until};
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

const LIST_4: &str = "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n";

/// The command, after the shell has run `setting`.
fn limited(setting: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &format!("{setting} && exec \"$0\" {arguments}"),
        env!("CARGO_BIN_EXE_queens"),
    ]);
    shell
}

#[test]
fn a_closed_pipe_ends_an_endless_list_silently() {
    let mut child =
        queens("list 20").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    assert_eq!(row, "1,3,5,2,4,13,15,12,18,20,17,9,16,19,8,10,7,14,6,11");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
}

#[test]
fn a_pipe_with_no_reader_is_no_error() {
    for command in ["count 8", "count 1..9 --format csv", "solve 8", "generate man", "bench 8 -q"] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = queens(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
    }
}

#[test]
fn a_full_disk_is_reported() {
    for command in ["list 10", "count 8", "solve 8", "generate bash"] {
        assert_refused(&mut limited("exec >/dev/full", command), &["standard output", "space"]);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("all.csv"), "old").unwrap();
    assert_refused(limited("ulimit -f 8", "list 12 -o all.csv").current_dir(&folder), &["all.csv"]);
    assert_eq!(fs::read_to_string(folder.path().join("all.csv")).unwrap(), "old");
    assert_eq!(file_names(&folder), ["all.csv"]);
}

#[test]
fn a_bad_destination_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    for (command, word) in [
        ("count 30 -o missing/30.csv", "missing"),
        ("count 30 -o .", "folder"),
        ("count 30 -o new/", "no file"),
        ("count 30 --checkpoint state -o ./state", "another name"),
        ("count 30 --checkpoint missing/state", "missing/state"),
    ] {
        assert_refused(queens(command).current_dir(&folder), &[word]);
    }
    assert!(file_names(&folder).is_empty());
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        for command in ["list 30", "count 30", "count 30 --engine backtrack", "bench 30"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("out"), "old").unwrap();
            let mut child =
                queens(command).args(["-o", "out"]).current_dir(&folder).spawn().unwrap();
            wait_until(|| file_names(&folder).len() == 2);
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), Some(status), "{command}");
            assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "old");
            assert_eq!(file_names(&folder), ["out"]);
        }
    }
}

#[test]
fn files_get_the_usual_permissions_and_links_are_followed() {
    let folder = tempfile::tempdir().unwrap();
    let (link, file) = (folder.path().join("link"), folder.path().join("file"));
    let mode = || fs::metadata(&file).unwrap().permissions().mode() & 0o777;
    symlink("file", &link).unwrap();
    succeeded(limited("umask 027", "count 4 -o link").current_dir(&folder).output().unwrap());
    assert_eq!(mode(), 0o640);
    succeeded(limited("umask 022", "list 4 -o link").current_dir(&folder).output().unwrap());
    assert_eq!((mode(), link.is_symlink()), (0o640, true));
    assert_eq!(fs::read_to_string(&file).unwrap(), LIST_4);
}

#[test]
fn a_named_pipe_is_written_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut child = queens("list 4 -o").arg(&pipe).spawn().unwrap();
    assert_eq!(fs::read_to_string(&pipe).unwrap(), LIST_4);
    assert!(child.wait().unwrap().success() && pipe.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn threads_that_cannot_start_are_reported() {
    for command in ["count 8", "list 8", "bench 8"] {
        let mut limited = limited("ulimit -v 4000000", &format!("{command} -j 64"));
        assert_refused(limited.env("RUST_MIN_STACK", "1000000000"), &["cannot start"]);
    }
}

#[test]
fn a_file_too_long_for_a_spreadsheet_earns_a_note() {
    let folder = tempfile::tempdir().unwrap();
    for (limit, noted) in [(1_048_575, false), (1_048_576, true)] {
        let mut list = queens(&format!("list 15 --limit {limit} -o all.csv"));
        let note = text(&list.current_dir(&folder).output().unwrap().stderr);
        assert_eq!(note.contains("--fundamental or --limit"), noted, "{note}");
    }
}
