//! Checkpoints, shards and `merge`, through the command.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{
    assert_refused, file_names, published, result_in, run, saved_files, stdout, steps_done, text,
    wait_until, with_extra_solutions, within,
};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use tempfile::TempDir;

/// Files that format version 1 stored. They must never change, and must always give these answers.
const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1");

fn add_solutions(path: &Path, extra: u128) {
    fs::write(path, with_extra_solutions(&fs::read_to_string(path).unwrap(), extra)).unwrap();
}

#[test]
fn a_count_killed_fifty_times_gives_the_published_total() {
    let (mut random, sets) = (fastrand::Rng::with_seed(8), queens::Simd::available());
    let mut kills = 0;
    for (size, engine) in [(19, "split"), (19, "bundle"), (17, "backtrack")].into_iter().cycle() {
        let folder = tempfile::tempdir().unwrap();
        let command = format!("count {size} --engine {engine} --format csv --checkpoint state");
        let mut done = 0;
        for _ in 0..25 {
            let (threads, simd) = (random.usize(1..6), sets[random.usize(..sets.len())]);
            let mut count = within(&folder, &format!("{command} -q -j {threads} --simd {simd}"));
            let mut child = count.stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(random.u64(..400)));
            child.kill().unwrap();
            match child.wait().unwrap().code() {
                Some(status) => assert_eq!(status, 0),
                None => kills += 1,
            }
            let now = steps_done(&folder.path().join("state")).unwrap_or(0);
            assert!(now >= std::mem::replace(&mut done, now));
        }
        let [total, classes, ..] = published(size);
        assert!(run(&folder, &command).contains(&format!("\n{size},{total},{classes},")));
        if kills >= 50 {
            break;
        }
    }
}

#[test]
fn a_held_checkpoint_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (state, command) =
        (folder.path().join("state"), "count 21 --engine backtrack --checkpoint state");
    let mut child = within(&folder, command).spawn().unwrap();
    wait_until(|| steps_done(&state) > Some(0));
    assert_refused(&mut within(&folder, command), &["state", "in use"]);
    std::os::unix::fs::symlink("state", folder.path().join("link")).unwrap();
    assert_refused(&mut within(&folder, &command.replace("state", "link")), &["link", "in use"]);
    child.kill().unwrap();
    child.wait().unwrap();

    // The killed run blocks nobody, and the next one removes what it left.
    fs::remove_file(&state).unwrap();
    assert_eq!(run(&folder, "count 8 --checkpoint state"), "92\n");
    assert_eq!(file_names(&folder).len(), 2);
}

#[test]
fn a_count_outlives_saves_that_fail() {
    let folder = tempfile::tempdir().unwrap();
    let (home, away) = (folder.path().join("home"), folder.path().join("away"));
    fs::create_dir(&home).unwrap();
    // Visiting these solutions takes hours, so the count cannot end first.
    let command = "count 21 --engine backtrack --checkpoint home/state -j 1";
    let mut child = within(&folder, command).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| home.join("state").exists());
    fs::rename(&home, &away).unwrap();
    let mut warning = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut warning).unwrap();
    assert!(warning.starts_with("warning: cannot save the checkpoint home/state"), "{warning}");
    let kept = steps_done(&away.join("state")).unwrap();
    fs::rename(&away, &home).unwrap();
    wait_until(|| steps_done(&home.join("state")) > Some(kept));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn saved_checkpoints_resume_with_their_restored_sums() {
    let folder = saved_files("v1");
    for (arguments, answer) in [
        ("17 --checkpoint split.checkpoint", "95815104\n"),
        ("18 --fundamental --checkpoint classes.checkpoint", "83263591\n"),
        ("16 --engine backtrack --checkpoint backtrack.checkpoint", "14772512\n"),
        (
            "16 --place b4 --block a1,p16 --checkpoint puzzle.checkpoint",
            &stdout("count 16 --place b4 --block a1,p16"),
        ),
    ] {
        let path = folder.path().join(arguments.rsplit(' ').next().unwrap());
        let restored = steps_done(&path).unwrap();
        assert_eq!(run(&folder, &format!("count {arguments}")), answer);
        assert!(0 < restored && restored < steps_done(&path).unwrap());
        let finished = fs::read(&path).unwrap();
        assert_eq!(run(&folder, &format!("count {arguments}")), answer);
        assert_eq!(fs::read(&path).unwrap(), finished);
    }
}

#[test]
fn a_resumed_count_adds_to_the_saved_sum_and_does_not_start_again() {
    let folder = saved_files("v1");
    add_solutions(&folder.path().join("split.checkpoint"), 8000);
    let total = run(&folder, "count 17 --checkpoint split.checkpoint");
    assert_eq!(total, format!("{}\n", published(17)[0] + 8000));
}

fn assert_impossible(folder: &TempDir, command: &str, reason: &str) {
    let output = within(folder, command).output().unwrap();
    let message = text(&output.stderr);
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), String::new()), "{command}");
    assert!(message.contains("impossible") && message.contains(reason), "{command}: {message}");
}

#[test]
fn an_impossible_total_is_withheld() {
    for (flags, extra, merge_flags, reason) in [
        ("--engine split", 1, "", "multiple of 4"),
        ("--engine split", 2, "-o total", "multiple of 4"),
        ("--engine split", 4, "--format csv", "half turn"),
        ("--engine split --fundamental", 4, "", "half turn"),
        ("--engine backtrack", 4, "", "half turn"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run(&folder, &format!("count 13 {flags} --shard 0/2 -o first"));
        run(&folder, &format!("count 13 {flags} --shard 1/2 -o second"));
        add_solutions(&folder.path().join("second"), extra);
        assert_impossible(&folder, &format!("merge first second {merge_flags}"), reason);
        assert!(!folder.path().join("total").exists());

        let count = format!("count 13 {flags} {merge_flags} --checkpoint state");
        run(&folder, &count);
        add_solutions(&folder.path().join("state"), extra);
        assert_impossible(&folder, &count, reason);
    }
}

#[test]
fn saved_shards_of_large_boards_resume_to_their_saved_records() {
    let folder = saved_files("v1");
    for (name, arguments) in [
        ("shard-21", "21 --shard 5/31"),
        ("shard-24", "24 --shard 9001/31253"),
        ("shard-28", "28 --shard 50000017/100000007"),
        ("shard-puzzle", "20 --place c7 --block a1,t20 --shard 11/211"),
    ] {
        let record = fs::read_to_string(format!("{SAVED}/{name}.json")).unwrap();
        let command = format!("count {arguments} --checkpoint {name}.checkpoint");
        assert_eq!(result_in(&run(&folder, &command)), result_in(&record));
    }
}

#[test]
fn saved_records_have_the_sums_that_this_release_counts() {
    for line in fs::read_to_string(format!("{SAVED}/records.jsonl")).unwrap().lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let (count, shard) = (&record["count"], record["shard"].as_str().unwrap());
        let fundamental = if count["fundamental"] == true { "--fundamental" } else { "" };
        let (size, engine) = (&count["n"], count["engine"].as_str().unwrap());
        let written =
            stdout(&format!("count {size} --engine {engine} --shard {shard} {fundamental}"));
        assert_eq!(result_in(&written), result_in(line));
        assert_eq!(queens::Record::from_json(line.as_bytes()).unwrap().to_json().trim_end(), line);
    }
}

#[test]
fn another_counts_checkpoint_is_refused_untouched() {
    let folder = saved_files("v1");
    for (arguments, reason) in [
        ("16", "N = 17, not N = 16"),
        ("17 --engine backtrack", "--engine split"),
        ("17 --fundamental", "--fundamental"),
        ("17 --place a1", "--place"),
        ("17 --shard 0/2", "shard 0/1"),
    ] {
        let command = format!("count {arguments} --checkpoint split.checkpoint");
        assert_refused(&mut within(&folder, &command), &["split.checkpoint", reason]);
    }
    let contents = |folder: &Path| fs::read(folder.join("split.checkpoint")).unwrap();
    assert_eq!(contents(folder.path()), contents(SAVED.as_ref()));
}

#[test]
fn damaged_files_are_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let record = run(&folder, "count 12 --shard 0/1 --checkpoint whole");
    let checkpoint = fs::read_to_string(folder.path().join("whole")).unwrap();
    let cases =
        [("count 12 --checkpoint bad", &checkpoint, &record), ("merge bad", &record, &checkpoint)];
    for (command, good, other_kind) in cases {
        for (contents, reason) in [
            (String::new(), "cut short"),
            (good[..good.len() / 2].into(), "cut short"),
            (good.replace("14200", "14201"), "checksum"),
            (good.replace("\"n\":12", "\"n\":13"), "checksum"),
            (good.replace("\"version\":3", "\"version\":4"), "newer"),
            ("q1,q2\n".into(), "not a"),
            (other_kind.clone(), "it is a "),
        ] {
            fs::write(folder.path().join("bad"), &contents).unwrap();
            assert_refused(&mut within(&folder, command), &["bad", reason]);
            assert_eq!(text(&fs::read(folder.path().join("bad")).unwrap()), contents);
        }
    }
    for index in 0..record.len() - 1 {
        let mut flipped = record.clone().into_bytes();
        flipped[index] ^= 1;
        assert!(queens::Record::from_json(&flipped[..]).is_err(), "{}", text(&flipped));
    }
}

#[test]
fn merge_prints_what_count_would_and_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..6 {
        run(&folder, &format!("count 13 --shard {index}/6 -o s{index}"));
        run(&folder, &format!("count 9 --block a1 --fundamental --shard {index}/6 -o p{index}"));
    }
    for format in ["text", "csv", "json"] {
        let merged = run(&folder, &format!("merge s5 s0 s1 s2 s3 s4 --format {format}"));
        assert_eq!(merged, stdout(&format!("count 13 --format {format}")));
        let merged = run(&folder, &format!("merge p0 p1 p2 p3 p4 p5 --format {format}"));
        assert_eq!(merged, stdout(&format!("count 9 --block a1 --fundamental --format {format}")));
    }
    run(&folder, "count 13 --shard 0/5 -o fifth");
    fs::copy(folder.path().join("s1"), folder.path().join("copy")).unwrap();
    for (command, words) in [
        ("merge s0 s2", &["missing: 1,3-5"][..]),
        ("merge s0 s1 s2 s3 s4 s5 copy", &["copy repeats shard 1/6", "s1"]),
        ("merge p0 s1 s2 s3 s4 s5", &["p0 does not belong", "N = 9"]),
        ("merge fifth s1 s2 s3 s4 s5", &["fifth does not belong", "5 shards"]),
        ("merge s0 absent", &["absent"]),
        ("merge s0 s1 s2 s3 s4 s5 -o s3", &["s3"]),
    ] {
        assert_refused(&mut within(&folder, command), words);
    }
}

#[test]
fn records_merge_as_windows_saves_them() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |shard| format!("\u{feff}{}", stdout(&format!("count 9 --shard {shard}/2")));
    let utf16 = saved(0).replace('\n', "\r\n");
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("redirected"), utf16).unwrap();
    fs::write(folder.path().join("edited"), saved(1)).unwrap();
    assert_eq!(run(&folder, "merge redirected edited"), format!("{}\n", published(9)[0]));
}
