//! The files that `bench` fills: several at once, the page, the timeline, and reports read back.
#![cfg(feature = "cli")]

use crate::bench_findings::{compared, every_form, made_up};
use crate::common::{self, assert_refused, file_names, run, text, within};
use queens::bench::{Comparison, Report};
use serde_json::{Value, json};
use std::fs;

#[test]
fn one_run_fills_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let outputs = "-o r.json -o r.csv -o r.svg -o r.html -o r.png --timeline t.svg";
    let flags = "--engine recursive,split --task-depth 1,2,2 --sweep 1,2 --runs 1";
    assert_eq!(run(&folder, &format!("bench 10 {flags} {outputs}")), "");
    let saved = |name: &str| text(&fs::read(folder.path().join(name)).unwrap());
    let reports: Vec<Value> = serde_json::from_str(&saved("r.json")).unwrap();
    let methods = reports.iter().map(|report| [&report["task_depth"], &report["tasks"]]);
    assert_eq!(json!(Vec::from_iter(methods.take(2))), json!([[1, 10], [2, 72]]));
    assert_eq!((reports.len(), &reports[2]["task_depth"]), (3, &Value::Null));
    assert_eq!(run(&folder, "bench --compare r.csv --format svg"), saved("r.svg"));
    assert!(saved("r.png").contains("PNG"));

    for name in ["recursive at depth 1", "recursive at depth 2", "split"] {
        assert!(saved("r.svg").contains(&format!("Where the time went: {name}")), "{name}");
        assert!(saved("t.svg").contains(&format!("aria-label=\"{name}: ")), "{name}");
    }
    let page = saved("r.html");
    let headings = ["Finding", "Chart", "Table", "Timeline", "Machine"];
    assert!(headings.iter().all(|heading| page.contains(&format!("<h2>{heading}</h2>"))));
    assert!(
        ["<script", "src=", "href=\"http", "url(", "@import"]
            .iter()
            .all(|other| !page.contains(other))
    );
    assert!(
        run(&folder, "bench --compare r.json r.csv --format html").contains("times the score of")
    );
}

#[test]
fn every_output_is_checked_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, words) in [
        ("-o a.json -o missing/b.csv", "missing"),
        ("-o a.json -o b.pdf", ".pdf"),
        ("-o a.json -o ./a.json", "another name"),
        ("-o a.csv --timeline a.csv", "another name"),
        ("-o a.csv --timeline missing/t.csv", "--timeline"),
        ("-o a.json -o b.csv --format csv", "--format"),
    ] {
        let output = common::promptly(&mut within(&folder, &format!("bench 30 {flags}")));
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(text(&output.stderr).contains(words), "{flags}: {}", text(&output.stderr));
    }
    assert_refused(&mut within(&folder, "count 8 -o a.csv -o b.csv"), &["--output", "bench"]);
    assert!(file_names(&folder).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_fails_does_not_cost_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let output = within(&folder, "bench 8 -j 1 --runs 1 -o /dev/full -o r.json").output().unwrap();
    assert_eq!((output.status.code(), file_names(&folder)), (Some(2), vec!["r.json".into()]));
}

#[test]
fn the_timeline_has_each_task_once_and_one_at_a_time_on_a_thread() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--engine recursive,split --task-depth 1,3 --sweep 1,3 --runs 1";
    let reports = run(&folder, &format!("bench 12 {flags} --format json --timeline t.csv"));
    let timeline = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(timeline.starts_with("engine,task_depth,thread,task,start,end\n"));
    for report in Report::read("", reports.as_bytes()).unwrap() {
        let depth = report.task_depth.map_or(String::new(), |depth| depth.to_string());
        let prefix = format!("{},{depth},", report.engine);
        let (mut tasks, mut free_from) = (Vec::new(), [0.0; 3]);
        for row in timeline.lines().filter_map(|line| line.strip_prefix(&prefix)) {
            let cells: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
            let [thread, task, start, end] = cells[..] else { panic!("{row}") };
            assert!(free_from[thread as usize] <= start && start <= end, "{row}");
            free_from[thread as usize] = end;
            tasks.push(task as u64);
        }
        tasks.sort();
        assert_eq!(tasks, Vec::from_iter(0..report.tasks), "{prefix}");
    }
}

#[test]
fn the_timeline_names_the_tasks_of_the_first_column() {
    let folder = tempfile::tempdir().unwrap();
    for (depth, has_names) in [(1, true), (2, false)] {
        let flags = format!("--engine recursive --task-depth {depth} -j 1 --runs 1");
        run(&folder, &format!("bench 12 {flags} --timeline t.svg"));
        let picture = fs::read_to_string(folder.path().join("t.svg")).unwrap();
        // On a busy machine one task can take so long that the others have no room for their names.
        let is_named = |row| picture.contains(&format!("aria-label=\"a{row}\""));
        assert_eq!((1..=12).any(is_named), has_names);
        assert!(picture.contains("aria-label=\"thread 0\"") && !is_named(0) && !is_named(13));
    }
}

#[test]
fn csv_keeps_all_that_json_does_even_under_an_older_header() {
    let mut report = made_up("a, \"b\"", &[(1, 1e8, 1.0), (2, 1.5e8, 0.75)]);
    let fields = json!({
        "notes": ["one; two", "three"], "os": "Linux, kernel 6", "cpus": "0-7,16", "pinned": true,
        "physical_cores": 8, "numa_nodes": 2, "total_memory": 1u64 << 40, "task_depth": 3,
        "caches": {"L1": 32768, "L3": 1 << 25},
    });
    report.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let fields = json!({"repeats": 7, "pinned_cpus": [4, 0], "by_second": [1.5e8, 1.25e8]});
    report["results"][1].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let original = compared(&[report]).reports()[0].clone();
    let csv = text(&original.csv().unwrap());

    let old_header = include_str!("../stored/v1/bench.csv").lines().next().unwrap();
    let joined = format!("{old_header}\n{}", csv.split_once('\n').unwrap().1);
    for file in [csv.replace("true", "TRUE"), joined] {
        assert_eq!(
            json!(Report::read("file", file.as_bytes()).unwrap()),
            json!([original]),
            "{file}"
        );
    }
}

#[test]
fn the_reports_of_every_release_compare_with_a_new_one() {
    for (version, name) in
        [("v1", "bench"), ("v2", "bench"), ("v2", "rate"), ("v3", "bench"), ("v3", "rate")]
    {
        let folder = common::saved_files(version);
        let old = fs::read_to_string(folder.path().join(format!("{name}.json"))).unwrap();
        let old: Value = serde_json::from_str(&old).unwrap();
        let flags = if name == "rate" { "--rate --seconds 0.01" } else { "--runs 1" };
        run(&folder, &format!("bench {} -j 1 {flags} --label new -o new.json", old["n"]));
        let compare = format!("bench --compare {name}.json {name}.csv new.json");
        run(&folder, &format!("{compare} -o all.json -o all.html -o all.png"));
        let all: Value =
            serde_json::from_slice(&fs::read(folder.path().join("all.json")).unwrap()).unwrap();
        for (field, value) in
            old.as_object().unwrap().iter().filter(|(field, _)| *field != "results")
        {
            assert_eq!(&all[0][field], value, "{version} {field}");
        }
        let unknown = [&all[0]["notes"], &all[1]["date"], &all[0]["results"][0]["busy"]];
        assert!(unknown.iter().all(|value| value.is_null()) && all[2]["report"] == "new");
        assert_eq!(run(&folder, "bench --compare all.json"), run(&folder, &compare));
    }
}

#[test]
fn a_label_stays_text_everywhere() {
    let label = "=1+1<script>\u{1b}[2J";
    let mut report = made_up(label, &[(1, 1e8, 1.0)]);
    for field in ["os", "date", "cpus"] {
        report[field] = json!(label);
    }
    report["notes"] = json!([label]);
    report["caches"] = json!({ label: 1024 });
    let other = made_up("other", &[(1, 1e8, 1.0)]);
    for comparison in [compared(&[report.clone()]), compared(&[report, other])] {
        let [table, chart, page] = every_form(&comparison);
        let csv = text(&comparison.csv().unwrap());
        for form in [table, format!("{:#}", comparison.reports()[0]), csv.clone()] {
            assert!(form.contains(r"=1+1<script>\u{1b}[2J") && !form.contains('\u{1b}'), "{form}");
        }
        for form in [chart, page] {
            assert!(form.contains(r"=1+1&lt;script&gt;\u{1b}[2J"), "{form}");
            assert!(!form.contains("<script") && !form.contains('\u{1b}'), "{form}");
        }
        assert!(!csv.contains(",="), "{csv}");
        let again = Comparison::new(Report::read("file", csv.as_bytes()).unwrap()).unwrap();
        assert!(again.reports()[0].name.starts_with("=1+1"));
    }
}
