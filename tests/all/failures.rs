//! Pipes, files and limits: the command fails cleanly and loses nothing.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{self, assert_refused, file_names, limited, promptly, queens, succeeded, text};
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Stdio};

const LIST_4: &str = "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n";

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
    for command in
        ["count 8", "count 1..9 --format csv", "solve 8", "generate man", "bench 8 -q", "-h"]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let output = queens(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
    }
}

#[test]
fn a_full_disk_is_reported() {
    for command in ["list 10", "count 8", "solve 8", "generate bash", "--help", "list -h", "-V"] {
        assert_refused(&mut limited("exec >/dev/full", command), &["standard output", "space"]);
    }
}

#[test]
fn a_small_result_that_cannot_be_written_goes_whole_to_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let record = common::run(&folder, "count 9 --shard 0/1 --checkpoint state");
    fs::write(folder.path().join("record"), record).unwrap();
    for (command, flags) in [
        ("count 12", "-o out"),
        ("count 12", "-o out.gz"),
        ("count 12", ">/dev/full"),
        ("count 4..9 --format json", "-o out"),
        ("count 4..9", "-o out.png"),
        ("count 8 --by-square", "-o out.svg"),
        ("count 9 --shard 0/1 --checkpoint state", "-o out"),
        ("merge record", "-o out"),
        ("solve 8", "-o out"),
        ("list 12 --sample 3 --seed 1 --format tsv", "-o out"),
    ] {
        let result = format!(":\n{}error: cannot write to ", common::run(&folder, command));
        let mut failing = limited("ulimit -f 0", &format!("{command} -q {flags}"));
        assert_refused(failing.current_dir(&folder), &[&result]);
    }
    assert_eq!(file_names(&folder).len(), 2);
}

#[test]
fn a_large_or_binary_result_that_cannot_be_written_leaves_only_the_error() {
    for command in ["list 20", "solve 8 --format png"] {
        let message = text(&promptly(&mut limited("exec >/dev/full", command)).stderr);
        assert!(message.starts_with("error: ") && message.lines().count() == 1, "{message}");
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
        ("count 30 --checkpoint state -o /proc/self/cwd/state", "another name"),
        ("count 30 --checkpoint missing/state", "missing/state"),
    ] {
        assert_refused(queens(command).current_dir(&folder), &[word]);
    }
    assert!(file_names(&folder).is_empty());
}

#[test]
fn a_command_never_feeds_on_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.csv"), LIST_4).unwrap();
    symlink("a.csv", folder.path().join("link")).unwrap();
    for command in ["show a.csv --format csv", "show link -o -", "show - <a.csv", "verify a.csv"] {
        let mut appending = limited("ulimit -f 64 && exec >>a.csv", command);
        assert_refused(appending.current_dir(&folder), &["is also the standard output"]);
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), LIST_4);
    }
}

#[test]
fn the_default_memory_keeps_within_the_limits_of_the_process() {
    let command = "count 22 --engine split --shard 0/3000 -j 2";
    let expected = succeeded(queens(command).args(["--memory", "50M"]).output().unwrap());
    for limit in ["ulimit -v 200000", "ulimit -d 100000"] {
        let record = succeeded(promptly(&mut limited(limit, command)));
        assert_eq!(common::result_in(&record), common::result_in(&expected), "{limit}");
    }
}

#[test]
fn messages_spell_out_escape_codes() {
    let name = "no\x1b[31m\r\u{202e}/such";
    let mut threads = queens("count 8");
    threads.env("RAYON_NUM_THREADS", name);
    let commands = ["merge", "count 8 --checkpoint", "count 8 -o", "count", "count 8 --format"];
    let commands = commands.map(|arguments| {
        let mut command = queens(arguments);
        command.arg(name);
        command
    });
    for mut command in commands.into_iter().chain([threads]) {
        let message = text(&command.output().unwrap().stderr);
        assert!(message.contains("/such"), "{message:?}");
        assert!(!message.contains(['\x1b', '\r', '\u{202e}']), "{message:?}");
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
    for (flags, cuts) in [
        ("--limit 1048575", ""),
        ("--limit 1048576 --no-header", ""),
        ("--limit 1048576", "2 sheets: --skip 0 --limit 1048575, --skip 1048575 --limit 1\n"),
        (
            "--skip 4 --no-header",
            "3 sheets: --skip 4 --limit 1048576, --skip 1048580 --limit 1048576, \
             --skip 2097156 --limit 182028\n",
        ),
    ] {
        let mut list = queens(&format!("list 15 {flags} -o all.csv"));
        let note = text(&list.current_dir(&folder).output().unwrap().stderr);
        assert!(note.ends_with(cuts) && note.is_empty() == cuts.is_empty(), "{note}");
    }
}

#[test]
fn a_list_that_no_disk_holds_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    for list in ["list 26", "list 32 --fundamental", "list 27 --place b4 --format fen --skip 9"] {
        // If it is not refused, the limit on a file's size ends it with another error.
        let mut list = limited("ulimit -f 64", &format!("{list} -o all"));
        assert_refused(list.current_dir(&folder), &["would take about", " free"]);
    }
    assert!(file_names(&folder).is_empty());
}
