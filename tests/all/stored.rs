//! What earlier releases stored opens whole, no doubtful sum is given, and only runs confirm.
#![cfg(all(feature = "cli", feature = "parquet", target_os = "linux"))]

use crate::common::{
    assert_refused, ended, result_in, run, saved_files, signal, stdout, steps_done, succeeded,
    text, wait_until, within,
};
use queens::Record;
use serde_json::Value;
use std::fs;
use std::process::Stdio;
use tempfile::TempDir;

const LOPSIDED: &str = "count 19 --place o4,q8,s2";
const LOPSIDED_TOTAL: &str = "701084\n";

/// The standard output and the notes of a command that must succeed.
fn run_with_notes(folder: &TempDir, arguments: &str) -> (String, String) {
    let output = within(folder, arguments).output().unwrap();
    let notes = text(&output.stderr);
    (succeeded(output), notes)
}

fn evidence(folder: &TempDir, files: &str) -> (Value, String) {
    let (json, notes) = run_with_notes(folder, &format!("merge --evidence {files} --format json"));
    (serde_json::from_str(&json).unwrap(), notes)
}

#[test]
fn saved_lists_open_whole() {
    let folder = saved_files("v2");
    for extension in "csv tsv json jsonl parquet csv.gz csv.zst squares fen grid matrix".split(' ')
    {
        let shown = run(&folder, &format!("show list-7.{extension} --format csv"));
        assert_eq!(shown, stdout("list 7"), "{extension}");
        run(&folder, &format!("verify list-7.{extension} --complete"));
    }
    run(&folder, "verify classes-9.parquet --fundamental --complete");
    for (file, command) in [
        ("classes-9.parquet", "list 9 --fundamental"),
        ("by-row-7.parquet", "list 7 --by-row"),
        ("solve-300.parquet", "solve 300"),
    ] {
        let shown = run(&folder, &format!("show {file} --format squares"));
        assert_eq!(shown, stdout(&format!("{command} --format squares")), "{file}");
    }
}

#[test]
fn saved_parquet_converts_with_every_column() {
    for (version, file, list, flags) in [
        ("v2", "classes-9", "list 9 --fundamental", ""),
        ("v3", "classes-9", "list 9 --fundamental", ""),
        ("v3", "list-7", "list 7", ""),
        ("v3", "by-row-7", "list 7", "--by-row --zero-based"),
        ("v3", "solve-300", "solve 300", ""),
    ] {
        let folder = saved_files(version);
        run(&folder, &format!("show {file}.parquet {flags} -o converted.parquet"));
        let shown = run(&folder, &format!("show converted.parquet {flags} --format csv"));
        assert_eq!(shown, stdout(&format!("{list} {flags} --format csv")), "{version} {file}");
    }
}

#[test]
fn checkpoints_of_version_3_resume_to_their_saved_records() {
    let folder = saved_files("v3");
    for (name, count) in [
        ("split", "count 17"),
        ("bundle", "count 17 --fundamental"),
        ("backtrack", "count 15 --fundamental"),
        ("puzzle-split", "count 17 --place c7 --block a1,q17"),
        ("puzzle-classes", "count 15 --place b4 --fundamental"),
    ] {
        let done = steps_done(&folder.path().join(format!("{name}.checkpoint"))).unwrap();
        let resume = format!("{count} --shard 0/1 --checkpoint {name}.checkpoint");
        let (record, notes) = run_with_notes(&folder, &resume);
        assert!(done > 0 && notes.contains(&format!("which holds {done} of")), "{notes}");
        let saved = fs::read_to_string(folder.path().join(format!("{name}.json"))).unwrap();
        assert_eq!(result_in(&record), result_in(&saved));
        assert_eq!(Record::from_json(saved.as_bytes()).unwrap().to_json(), saved);
        assert_eq!(run(&folder, &format!("merge {name}.json")), stdout(count));
    }
}

#[test]
fn records_of_version_3_merge_with_new_ones_that_confirm_them() {
    let folder = saved_files("v3");
    run(&folder, "count 14 --engine bundle --shard 1/3 -o new");
    assert_eq!(run(&folder, "merge third-0.json new third-2.json"), "365596\n");
    let (report, _) = evidence(&folder, "third-0.json third-1.json third-2.json new");
    assert_eq!((&report["total"], &report["confirmed_shards"]), (&"365596".into(), &1.into()));
}

#[test]
fn saved_benchmarks_open_whole() {
    ["v2", "v3"].into_iter().for_each(check_saved_benchmarks);
    let folder = saved_files("v3");
    for file in ["engines.json", "engines.csv"] {
        let table = run(&folder, &format!("bench --compare {file}"));
        assert!(table.contains("#1: engine recursive") && table.contains("#3: engine split"));
    }
}

fn check_saved_benchmarks(version: &str) {
    let folder = saved_files(version);
    let contents = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let has_rows_of = |table: &str, name: &str| {
        contents(name).lines().skip(1).all(|row| table.lines().any(|line| line.starts_with(row)))
    };
    for name in ["bench", "rate"] {
        let table = run(&folder, &format!("bench --compare {name}.json {name}.csv --format csv"));
        let report: Value = serde_json::from_str(&contents(&format!("{name}.json"))).unwrap();
        let score = report["results"][1]["solutions_per_second"].as_f64().unwrap();
        assert!(table.contains(&format!(",{}", score.trunc())), "{table}");
        assert!(has_rows_of(&table, &format!("{name}.csv")), "{table}");
        assert_eq!(table.lines().count(), 5);
    }
    let again = run(&folder, "bench --compare compared.csv");
    assert_eq!(again, run(&folder, "bench --compare bench.json bench.csv"));
}

#[test]
fn a_checkpoint_that_may_be_miscounted_starts_again() {
    let folder = saved_files("v2");
    let command = format!("{LOPSIDED} --checkpoint miscounted.checkpoint");
    let (total, notes) = run_with_notes(&folder, &command);
    assert_eq!(total, LOPSIDED_TOTAL);
    assert!(notes.contains("starting again") && notes.contains("miscount"), "{notes}");
    let (total, notes) = run_with_notes(&folder, &command);
    assert_eq!(total, LOPSIDED_TOTAL);
    assert!(notes.contains("resuming") && notes.contains("769 of 769"), "{notes}");
}

#[test]
fn records_that_may_be_miscounted_are_named_as_shards_to_run_again() {
    let folder = saved_files("v2");
    let old = "miscounted-0.json miscounted-1.json miscounted-2.json";
    for merge in ["merge", "merge --evidence"] {
        assert_refused(&mut within(&folder, &format!("{merge} {old}")), &["miscount", ": 0-2"]);
    }
    run(&folder, &format!("{LOPSIDED} --engine split --shard 1/3 -o new-1"));
    assert_refused(&mut within(&folder, &format!("merge {old} new-1")), &["missing: 0,2"]);
    run(&folder, &format!("{LOPSIDED} --engine split --shard 0/3 -o new-0"));
    run(&folder, &format!("{LOPSIDED} --engine split --shard 2/3 -o new-2"));
    assert_eq!(run(&folder, &format!("merge {old} new-0 new-1 new-2")), LOPSIDED_TOTAL);

    let whole = fs::read(folder.path().join("miscounted-whole.json")).unwrap();
    let record = Record::from_json(&whole[..]).unwrap();
    assert_eq!(record.counts(), None);
    assert_eq!(Record::from_json(record.to_json().as_bytes()).unwrap().counts(), None);
}

#[test]
fn records_that_the_faulty_join_cannot_have_touched_keep_their_work() {
    let folder = saved_files("v2");
    assert_eq!(run(&folder, "merge lopsided-backtrack.json"), LOPSIDED_TOTAL);
    assert_eq!(run(&folder, "merge sound-puzzle.json"), stdout("count 16 --place c7"));
    let mut one_task = within(&folder, "merge lopsided-one-task.json");
    assert_refused(&mut one_task, &["no record; missing: 0-499,501-768"]);
}

#[test]
fn records_of_every_version_merge() {
    let folder = saved_files("v1");
    let records = fs::read_to_string(folder.path().join("records.jsonl")).unwrap();
    for line in records.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let (size, engine) = (&record["count"]["n"], record["count"]["engine"].as_str().unwrap());
        let shard: queens::Shard = record["shard"].as_str().unwrap().parse().unwrap();
        if size.as_u64() > Some(16) || shard.count() > 8 {
            continue;
        }
        let classes = if record["count"]["fundamental"] == true { "--fundamental" } else { "" };
        let count = format!("count {size} --engine {engine} {classes}");
        let mut merge = String::from("merge");
        for index in 0..shard.count() {
            run(&folder, &format!("{count} --shard {index}/{} -o {index}", shard.count()));
            merge += &format!(" {index}");
        }
        fs::write(folder.path().join(shard.index().to_string()), line).unwrap();
        return assert_eq!(run(&folder, &merge), stdout(&count));
    }
    panic!("no record is of a small count");
}

#[test]
fn only_another_run_confirms_a_shard() {
    for engine in ["bundle", "split", "backtrack"] {
        let folder = tempfile::tempdir().unwrap();
        let count = format!("count 12 --engine {engine} --shard 0/1");
        run(&folder, &format!("{count} --checkpoint state -o first"));
        run(&folder, &format!("{count} --checkpoint state -o reprint"));
        run(&folder, &format!("{count} -o second"));
        fs::copy(folder.path().join("first"), folder.path().join("copy")).unwrap();
        let (alone, notes) = evidence(&folder, "first");
        assert_eq!((&alone["confirmed_shards"], notes.as_str()), (&0.into(), ""));
        for repeat in ["first", "copy", "reprint"] {
            let (report, notes) = evidence(&folder, &format!("first {repeat}"));
            assert_eq!(report, alone, "{engine}, {repeat}");
            assert!(notes.starts_with(&format!("note: {repeat} ")), "{notes}");
        }
        let (confirmed, notes) = evidence(&folder, "first second");
        assert_eq!((&confirmed["confirmed_shards"], notes.as_str()), (&1.into(), ""));
        assert_eq!(evidence(&folder, "first second copy second").0, confirmed);
    }
}

#[test]
fn two_ends_of_one_copied_checkpoint_confirm_nothing() {
    for (version, name, count) in
        [("v1", "split", "count 17"), ("v2", "bundle-17", "count 17 --fundamental")]
    {
        let folder = saved_files(version);
        let name = format!("{name}.checkpoint");
        fs::copy(folder.path().join(&name), folder.path().join("copy")).unwrap();
        run(&folder, &format!("{count} --shard 0/1 --checkpoint {name} -o a"));
        run(&folder, &format!("{count} --shard 0/1 --checkpoint copy -o b"));
        assert_eq!(evidence(&folder, "a b").0["confirmed_shards"], 0);
    }
}

#[test]
fn older_records_confirm_only_if_they_show_two_runs() {
    let folder = saved_files("v2");
    run(&folder, "count 14 --engine bundle --shard 0/1 -o new");
    for (files, confirmed) in [
        ("bundle-14-first.json bundle-14-first.json", 0),
        ("bundle-14-first.json bundle-14-second.json", 0),
        ("bundle-14-first.json bundle-14-scalar.json", 1),
        ("bundle-14-first.json new", 1),
        ("sound-puzzle.json sound-puzzle.json", 0),
    ] {
        assert_eq!(evidence(&folder, files).0["confirmed_shards"], confirmed, "{files}");
    }
}

#[test]
fn a_count_says_what_it_saved_and_what_it_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let mut done = None;
    for _ in 0..2 {
        let mut count = within(&folder, "count 21 --engine backtrack -j 1 --checkpoint state");
        let mut child = count.stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| steps_done(&state) > done.or(Some(0)));
        signal(&child, "TERM");
        ended(&mut child);
        let notes = text(&child.wait_with_output().unwrap().stderr);
        let resumed = format!("resuming from state, which holds {} of", done.unwrap_or(0));
        assert_eq!(notes.contains(&resumed), done.is_some(), "{notes}");
        done = steps_done(&state);
        assert!(notes.contains(&format!("saved {} of", done.unwrap())), "{notes}");
    }
}
