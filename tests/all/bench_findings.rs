//! What `bench` says of a machine and of its own run, on real runs and on made-up reports.
#![cfg(feature = "cli")]

use crate::common::{self, queens, stdout, text};
use queens::bench::{self, Comparison, Report};
use queens::format::Format;
use queens::{Engine, Error, Options};
use serde_json::{Value, json};
use std::fs;
use std::time::Duration;

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

/// A report of 16 CPUs. Each point is its threads, its score and its share of a CPU.
pub fn made_up(label: &str, points: &[(usize, f64, f64)]) -> Value {
    let point = |&(threads, score, cpu_share): &(usize, f64, f64)| {
        let (seconds, speedup) = (365_596.0 / score, score / points[0].1);
        json!({
            "threads": threads, "median_seconds": seconds, "min_seconds": seconds,
            "max_seconds": seconds, "speedup": speedup, "efficiency": speedup / threads as f64,
            "solutions_per_second": score, "busy": 1.0, "cpu_share": cpu_share, "core_speed": 1.0,
        })
    };
    json!({
        "n": 14, "engine": "split", "simd": "avx2", "cpu": "Chip", "cores": 16, "version": "0.3.0",
        "tasks": 56, "max_speedup": 20.0, "total": 365_596, "mode": "speed", "memory": 4u64 << 30,
        "results": points.iter().map(point).collect::<Vec<_>>(), "notes": [], "label": label,
        "date": "2026-01-02T03:04:05Z", "cpus": "0-15", "pinned": false,
    })
}

pub fn compared(reports: &[Value]) -> Comparison {
    Comparison::new(Report::read("file", json!(reports).to_string().as_bytes()).unwrap()).unwrap()
}

/// The text, the chart and the page.
pub fn every_form(comparison: &Comparison) -> [String; 3] {
    let chart = text(&comparison.chart(Format::Svg).unwrap());
    [comparison.to_string(), chart, comparison.page().unwrap()]
}

#[test]
fn the_factors_of_a_real_run_multiply_to_its_efficiency() {
    for flags in ["--runs 2", "--runs 1 --engine recursive", "--rate --seconds 0.05"] {
        let report = json(&format!("bench 12 --sweep 1,2,5 {flags} --format json"));
        let figure = |point: &Value, name: &str| point[name].as_f64().unwrap();
        let product = |point: &Value| {
            ["busy", "cpu_share", "core_speed"]
                .map(|name| figure(point, name))
                .iter()
                .product::<f64>()
        };
        for point in report["results"].as_array().unwrap() {
            let expected = product(point) / product(&report["results"][0]);
            assert!((figure(point, "efficiency") / expected - 1.0).abs() < 1e-9, "{report}");
            for share in [figure(point, "busy"), figure(point, "cpu_share")] {
                assert!(share > 0.0 && share < 1.0 + 1e-9, "{report}");
            }
        }
    }
}

#[test]
fn a_short_count_is_repeated_until_its_run_lasts_a_tenth_of_a_second() {
    let point = &json("bench 6 -j 1 --runs 1 --format json")["results"][0];
    let repeats = point["repeats"].as_f64().unwrap();
    assert!(repeats > 1.0, "{point}");
    assert!(repeats * point["median_seconds"].as_f64().unwrap() >= 0.0999, "{point}");
}

/// Two benchmarks on one CPU disturb each other, however quiet or busy the machine is.
#[test]
#[cfg(target_os = "linux")]
fn a_run_beside_another_program_says_everywhere_that_it_was_disturbed() {
    let on_one_cpu = |arguments: &str| {
        let mut command = queens(&format!("bench 12 -j 1 --pin -q {arguments}"));
        command.stdout(std::process::Stdio::null());
        command
    };
    let mut rival = on_one_cpu("--rate --seconds 60").spawn().unwrap();
    common::let_work(&rival, Duration::from_millis(20));
    let folders = ["--runs 3", "--rate --seconds 0.3"].map(|flags| {
        let folder = tempfile::tempdir().unwrap();
        let outputs = "-o r.txt -o r.json -o r.csv -o r.svg -o r.html";
        let _ = on_one_cpu(&format!("{flags} {outputs}")).current_dir(&folder).status();
        folder
    });
    rival.kill().and_then(|()| rival.wait()).unwrap();
    for folder in folders {
        let saved = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let report: Value = serde_json::from_str(&saved("r.json")).unwrap();
        assert_eq!(report["results"][0]["disturbed"], true, "{report}");
        for name in ["r.txt", "r.json", "r.csv", "r.svg", "r.html"] {
            assert!(saved(name).contains("disturbed with -j 1"), "{name}");
        }
        assert!(saved("r.txt").contains("%*"));
        assert!(common::run(&folder, "bench --compare r.csv").contains("disturbed with -j 1"));
    }
}

#[test]
fn a_disturbed_point_is_marked_and_a_crowded_one_is_not() {
    let marked = |points: &[(usize, f64, f64)]| {
        let alone = compared(&[made_up("a", points)]);
        let beside = compared(&[made_up("a", points), made_up("b", &[(1, 1e8, 1.0)])]);
        let forms = [every_form(&alone), every_form(&beside)].concat();
        let table = alone.reports()[0].to_string();
        Vec::from_iter(forms.iter().chain([&table]).map(|form| form.contains("disturbed: ")))
    };
    assert_eq!(marked(&[(1, 1e8, 1.0), (16, 9e8, 0.89)]), [true; 7]);
    assert_eq!(marked(&[(1, 1e8, 1.0), (16, 9e8, 0.9), (17, 9e8, 0.5)]), [false; 7]);
}

#[test]
fn the_finding_and_the_notes_are_in_every_form() {
    let mut report = made_up("a", &[(1, 1e8, 1.0), (64, 16e8, 0.25)]);
    report["notes"] = json!(["the fan was off", "the door was open"]);
    let through_csv =
        Report::read("file", &compared(&[report.clone()]).csv().unwrap()[..]).unwrap();
    for comparison in [compared(&[report]), Comparison::new(through_csv).unwrap()] {
        for form in every_form(&comparison) {
            for words in
                ["falls to 25% on 64 threads", "too few CPUs", "fan was off", "door was open"]
            {
                assert!(form.contains(words), "{words}: {form}");
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_says_when_and_where_it_ran() {
    let report = json(
        "bench 8 -j 1 --runs 1 --engine recursive --task-depth 2 --label lab -q --format json",
    );
    let line = |file: &str, key: &str| {
        let contents = fs::read_to_string(file).unwrap();
        contents.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim().to_owned()
    };
    assert_eq!(report["cpus"], line("/proc/self/status", "Cpus_allowed_list:"));
    let kibibytes = report["total_memory"].as_u64().unwrap() / 1024;
    assert_eq!(format!("{kibibytes} kB"), line("/proc/meminfo", "MemTotal:"));
    assert!(report["os"].as_str().unwrap().ends_with(&line("/proc/sys/kernel/osrelease", "")));
    let date = humantime::parse_rfc3339(report["date"].as_str().unwrap()).unwrap();
    assert!(date.elapsed().unwrap() < Duration::from_secs(3600));
    assert!(
        report["physical_cores"].as_u64() >= Some(1) && report["numa_nodes"].as_u64() >= Some(1)
    );
    assert_eq!(
        [&report["label"], &report["task_depth"], &report["pinned"]],
        [&json!("lab"), &json!(2), &json!(false)]
    );
    assert!(report["notes"].is_array() && report["results"][0]["pinned_cpus"].is_null());
}

#[test]
#[cfg(target_os = "linux")]
fn pinned_copies_give_the_score_of_each_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let table =
        common::run(&folder, "bench 10 --rate --seconds 0.02 --pin --sweep 1,3 -o - -o r.json");
    let report =
        &Report::read("", fs::File::open(folder.path().join("r.json")).unwrap()).unwrap()[0];
    let [one, three] = [0, 1].map(|point| report.results[point].pinned_cpus.clone().unwrap());
    assert_eq!((report.pinned, three.len(), &three[..1]), (Some(true), 3, &one[..]));
    assert!(table.contains(&format!("of each CPU, on 3 threads: {}:", one[0])), "{table}");
}

#[test]
fn a_cancelled_rate_gives_the_whole_seconds_of_its_unfinished_point() {
    let options = Options::default();
    let mut reports = Vec::new();
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            common::wait_until(|| options.progress.fraction() > 1.2 / 600.0);
            options.progress.cancel();
        });
        let long = Duration::from_secs(600);
        bench::rate(8, &[Engine::Auto], &[2], long, &options, |so_far| reports = so_far.to_vec())
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert!(reports[0].results[0].by_second.as_ref().unwrap()[0] > 0.0);
    assert!(reports[0].notes.as_ref().unwrap().concat().contains("stopped before --seconds"));
}

#[test]
fn a_rate_is_charted_by_its_score_and_from_ten_seconds_over_time() {
    for (seconds, is_charted) in [(9, false), (10, true)] {
        let mut report = made_up("a", &[(1, 1e8, 1.0), (2, 2e8, 1.0)]);
        report["mode"] = json!("rate");
        report["results"][1]["by_second"] = json!(vec![2e8; seconds]);
        let [_, chart, page] = every_form(&compared(&[report]));
        assert!(chart.contains("Solutions a second (log scale)") && !chart.contains("NaN"));
        assert_eq!([chart, page].map(|form| form.contains("Score over time")), [is_charted; 2]);
    }
}

#[test]
fn a_comparison_names_only_the_settings_that_differ() {
    let settings = [
        ("memory", json!(64 << 10), ["memory 4 GiB", "memory 64 KiB"]),
        ("pinned", json!(true), ["not pinned", "pinned"]),
        ("cpus", json!("0,2"), ["CPUs 0-15", "CPUs 0,2"]),
        ("task_depth", json!(3), ["task depth 1", "task depth 3"]),
    ];
    for (field, value, _) in &settings {
        let mut reports = ["a", "b"].map(|label| made_up(label, &[(1, 1e8, 1.0)]));
        reports.iter_mut().for_each(|report| report["task_depth"] = json!(1));
        reports[1][field] = value.clone();
        for form in every_form(&compared(&reports)) {
            for (other, _, words) in &settings {
                assert_eq!(words.map(|words| form.contains(words)), [other == field; 2], "{form}");
            }
        }
    }
}

#[test]
fn a_slower_report_fails_unless_a_score_that_decides_is_disturbed() {
    let folder = tempfile::tempdir().unwrap();
    let quiet = [(1, 5e7, 1.0), (2, 1e8, 1.0)];
    for (first, later, code) in [
        (quiet, [(1, 5e7, 1.0), (2, 9e7, 1.0)], 0),
        (quiet, [(1, 5e7, 1.0), (2, 8.9e7, 1.0)], 1),
        (quiet, [(1, 2e7, 0.4), (2, 9e7, 1.0)], 0),
        (quiet, [(1, 2e7, 0.4), (2, 8e7, 1.0)], 1),
        (quiet, [(1, 5e7, 1.0), (2, 6e7, 0.6)], 2),
        (quiet, [(1, 5e7, 1.0), (2, 4e7, 0.4)], 2),
        (quiet, [(1, 2e8, 1.0), (2, 4e7, 0.1)], 0),
        ([(1, 5e7, 1.0), (2, 6e7, 0.6)], quiet, 2),
    ] {
        let reports =
            json!([made_up("old", &first), made_up("same", &first), made_up("new", &later)]);
        fs::write(folder.path().join("all.json"), reports.to_string()).unwrap();
        let output =
            common::within(&folder, "bench --compare all.json --fail-below 0.9").output().unwrap();
        let message = text(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{first:?} {later:?}: {message}");
        assert!(text(&output.stdout).contains("(3) new: "));
        assert!(
            message.contains(["", "of new is under 0.9 times", "was disturbed"][code as usize])
        );
    }
    fs::write(folder.path().join("one.json"), made_up("one", &quiet).to_string()).unwrap();
    let mut alone =
        common::within(&folder, "bench --compare one.json --fail-below 0.9 -q -o one.csv");
    common::assert_refused(&mut alone, &["--fail-below", "second report"]);
}

#[test]
fn the_text_of_large_and_disturbed_machines_fits_eighty_columns() {
    let sweep = [1, 2, 64, 192, 384].map(|threads| (threads, 1e8 * threads as f64 / 3.0, 0.5));
    let mut report = made_up(&"long".repeat(50), &sweep);
    report["cores"] = json!(384);
    report["notes"] = json!(["a note ".repeat(40)]);
    let comparison = compared(&vec![report; 12]);
    for table in [comparison.to_string(), format!("{:#}", comparison.reports()[0])] {
        assert!(
            table.contains("a note") && table.lines().all(|line| line.chars().count() <= 80),
            "{table}"
        );
    }
}
