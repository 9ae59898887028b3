//! Counting by bundles: its totals, its subtotals, its stored files and `merge --evidence`.
#![cfg(feature = "cli")]

use crate::common::{
    assert_refused, every_instruction_set, published, run, saved_files, stdout, steps_done, text,
    with_extra_solutions, within,
};
use queens::{Count, Engine, Error, Evidence, Options, Problem, Record, Shard};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

fn by_bundles(size: usize, options: &Options) -> Count {
    let mut options = options.clone();
    options.engine = Engine::Bundle;
    Count::new(&Problem::new(size).unwrap(), &options).unwrap()
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// Tries every row in every column, and tallies the solutions by their queens on even squares.
fn brute_subtotals(size: usize, rows: &mut Vec<usize>, subtotals: &mut BTreeMap<usize, u128>) {
    let column = rows.len();
    if column == size {
        let even = (0..size).filter(|&column| (column + rows[column]).is_multiple_of(2)).count();
        *subtotals.entry(even).or_default() += 1;
    }
    for row in 0..size {
        if (0..column).all(|left| rows[left] != row && rows[left].abs_diff(row) != column - left) {
            rows.push(row);
            brute_subtotals(size, rows, subtotals);
            rows.pop();
        }
    }
}

#[test]
fn totals_and_classes_match_the_published_ones_on_every_instruction_set() {
    for options in every_instruction_set() {
        for size in 1..=17 {
            let counts = by_bundles(size, &options).fundamental(true).run().unwrap();
            let [total, classes, ..] = published(size);
            let context = format!("N = {size}, {}", options.simd);
            assert_eq!((counts.total, counts.fundamental), (total, Some(classes)), "{context}");
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn totals_up_to_22_match_the_published_ones() {
    for size in 18..=22 {
        assert_eq!(by_bundles(size, &Options::default()).run().unwrap().total, published(size)[0]);
    }
}

#[test]
fn subtotals_match_brute_force() {
    for size in 1..=12 {
        let mut expected = BTreeMap::new();
        brute_subtotals(size, &mut Vec::new(), &mut expected);
        let count = by_bundles(size, &Options::default());
        let records = (0..3).map(|index| {
            let record = count.run_shard(Shard::new(index, 3).unwrap(), None).unwrap();
            (index, Record::from_json(record.to_json().as_bytes()).unwrap())
        });
        assert_eq!(Evidence::gather(records).unwrap().by_even_queens, Some(expected), "N = {size}");
    }
}

#[test]
fn the_least_memory_gives_the_same_record_and_less_is_refused() {
    let mut options = Options::default();
    let shard = Shard::new(77, 2000).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let record =
        |options: &Options| one_thread.install(|| by_bundles(23, options).run_shard(shard, None));
    let expected = record(&options).unwrap();
    options.memory = 1;
    let Err(Error::Memory { needed, .. }) = record(&options) else { panic!("it was not refused") };
    options.memory = needed - 1;
    assert!(matches!(record(&options), Err(Error::Memory { .. })));
    options.memory = needed;
    assert_eq!(record(&options).unwrap(), expected);
}

#[test]
fn the_largest_board_starts_and_can_be_cancelled() {
    let options = Options::default();
    let count = by_bundles(32, &options);
    let counting = std::thread::spawn(move || count.run());
    std::thread::sleep(Duration::from_millis(700));
    options.progress.cancel();
    assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
}

#[test]
fn auto_picks_bundles_for_large_empty_boards_only() {
    let engine = |problem: &str| {
        let record = stdout(&format!("count {problem} --shard 999999999998/999999999999"));
        parsed(&record)["count"]["engine"].clone()
    };
    assert_eq!([engine("20"), engine("21"), engine("30")], ["split", "bundle", "bundle"]);
    assert_ne!(engine("21 --place a1"), "bundle");
    let folder = tempfile::tempdir().unwrap();
    assert_refused(&mut within(&folder, "count 8 --engine bundle --place a1"), &["empty boards"]);
    assert_refused(&mut within(&folder, "count 8 --engine bundle --by-square"), &["--by-square"]);
}

#[test]
fn saved_records_hold_what_this_release_counts() {
    let folder = saved_files("v2");
    for line in fs::read_to_string(folder.path().join("records.jsonl")).unwrap().lines() {
        let saved = Record::from_json(line.as_bytes()).unwrap();
        assert_eq!(saved.to_json().trim_end(), line);
        let count = &parsed(line)["count"];
        let size = count["n"].as_u64().unwrap() as usize;
        let again = by_bundles(size, &Options::default()).fundamental(count["fundamental"] == true);
        assert_eq!(again.run_shard(saved.shard(), None).unwrap(), saved);
    }
}

#[test]
fn saved_checkpoints_resume_and_keep_their_earlier_work() {
    let folder = saved_files("v2");
    for (name, arguments) in [
        ("bundle-17", "17 --fundamental --shard 0/1"),
        ("bundle-21", "21 --shard 5/101"),
        ("bundle-28", "28 --shard 3000017/3500017"),
    ] {
        let checkpoint = folder.path().join(format!("{name}.checkpoint"));
        let earlier = parsed(&fs::read_to_string(&checkpoint).unwrap())["work"][0].clone();
        let restored = steps_done(&checkpoint);
        let command = format!("count {arguments} --checkpoint {name}.checkpoint");
        let record = run(&folder, &command);
        let saved =
            parsed(&fs::read_to_string(folder.path().join(format!("{name}.json"))).unwrap());
        assert_eq!(parsed(&record)["sums"], saved["sums"]);
        assert!(steps_done(&checkpoint) > restored);

        let work = parsed(&record)["work"].as_array().unwrap().clone();
        let checks = |work: &Value| work["spot_checks"].as_u64().unwrap();
        assert_eq!(work[0]["processor"], earlier["processor"]);
        assert!(checks(&work[0]) >= checks(&earlier));
        assert!(work.iter().map(checks).sum::<u64>() > checks(&earlier));
        assert_eq!(run(&folder, &command), record);
    }
}

#[test]
fn merge_says_which_shards_another_engine_must_redo() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..5 {
        run(&folder, &format!("count 13 --engine split --shard {index}/5 -o s{index}"));
        run(&folder, &format!("count 13 --engine bundle --shard {index}/5 -o b{index}"));
    }
    for (command, words) in [
        ("merge s0 b1 s2 s3 b4", "again with --engine split: 1,4"),
        ("merge s0 s1 b2 b3 b4 --evidence", "again with --engine bundle: 0-1"),
        ("merge s0 b0 b1 b2 b3 b4", "leave out the records that are not from --engine bundle"),
    ] {
        assert_refused(&mut within(&folder, command), &[words]);
    }
}

#[test]
fn the_evidence_has_subtotals_work_checks_and_confirmations() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flags) in [("a", "0/2"), ("b", "1/2"), ("again", "1/2 --simd scalar")] {
        run(&folder, &format!("count 12 --engine bundle --fundamental --shard {flags} -o {name}"));
    }
    let report = parsed(&run(&folder, "merge --evidence a b again --format json"));
    let mut subtotals = BTreeMap::new();
    brute_subtotals(12, &mut Vec::new(), &mut subtotals);
    let subtotals: BTreeMap<_, _> = subtotals.iter().map(|(k, sum)| (k, sum.to_string())).collect();
    assert_eq!(report["by_even_queens"], json!(subtotals));
    for (key, value) in [
        ("n", json!(12)),
        ("total", json!("14200")),
        ("shards", json!(2)),
        ("confirmed_shards", json!(1)),
    ] {
        assert_eq!(report[key], value);
    }
    let machines = report["machines"].as_array().unwrap();
    assert_eq!(machines.last().unwrap()["simd"], "scalar");
    let checks: u64 = machines.iter().map(|machine| machine["spot_checks"].as_u64().unwrap()).sum();
    assert!(checks >= 3 && report["spot_checks"] == checks && report["core_seconds"].is_number());
    assert_eq!(report["checks"].as_array().unwrap().len(), 3);

    let shown = run(&folder, "merge --evidence a b");
    assert!(
        shown.starts_with("N = 12 has 14200 solutions\nshards       2, of which 0 "),
        "{shown}"
    );
    assert_refused(&mut within(&folder, "merge a b again"), &["again repeats shard 1/2"]);
    assert_refused(&mut within(&folder, "merge --evidence b again"), &["missing: 0"]);
    assert_refused(&mut within(&folder, "merge --evidence a b --format csv"), &["--evidence"]);
}

#[test]
fn records_that_disagree_are_both_named_and_so_are_subtotals_that_do_not_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let record = run(&folder, "count 12 --engine bundle --shard 0/1");
    fs::write(folder.path().join("right"), &record).unwrap();
    fs::write(folder.path().join("wrong"), with_extra_solutions(&record, 8)).unwrap();
    for (command, words) in [
        ("merge --evidence right wrong", "right and wrong disagree on shard 0/1"),
        ("merge wrong", "the subtotals add up"),
    ] {
        let output = within(&folder, command).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), String::new()));
        assert!(text(&output.stderr).contains(words), "{}", text(&output.stderr));
    }
}

#[test]
fn what_version_1_does_not_hold_is_null() {
    let folder = saved_files("v2");
    let total = stdout("count 16 --place c7");
    let expected = json!({
        "n": 16, "total": total.trim(), "by_even_queens": null, "shards": 1, "confirmed_shards": 0,
        "spot_checks": null, "core_seconds": null, "machines": null,
        "checks": [],
    });
    assert_eq!(parsed(&run(&folder, "merge --evidence sound-puzzle.json --format json")), expected);

    run(&folder, "count 12 --engine split --shard 0/1 -o new");
    let report = parsed(&run(&folder, "merge --evidence new --format json"));
    assert_eq!(report["checks"], json!(["the total is a multiple of 4"]));
    assert!(report["by_even_queens"].is_null() && report["machines"].is_array());
}
