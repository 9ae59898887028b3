//! What `bench` measures, and how it compares saved reports.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, queens, stdout, succeeded, text};
use queens::bench::{self, Comparison, Mode, Report};
use queens::format::Format;
use queens::{Engine, Error, Options};
use serde_json::{Value, json};
use std::fs;
use std::time::Duration;

const RELEASE_JSON: &str = include_str!("../stored/v1/bench.json");
const RELEASE_CSV: &str = include_str!("../stored/v1/bench.csv");

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

fn read(file: impl AsRef<[u8]>) -> Vec<Report> {
    Report::read("file", file.as_ref()).unwrap()
}

fn table(file: impl AsRef<[u8]>) -> String {
    Comparison::new(read(file)).unwrap().to_string()
}

fn svg(reports: Vec<Report>) -> queens::Result<String> {
    Ok(text(&Comparison::new(reports)?.chart(Format::Svg)?))
}

#[test]
fn a_benchmark_reports_each_point() {
    let report =
        json("bench 13 --sweep 2,1 --runs 2 --engine backtrack --simd scalar --format json");
    assert_eq!(
        (&report["n"], &report["engine"], &report["simd"]),
        (&json!(13), &json!("backtrack"), &json!("scalar"))
    );
    assert_eq!(report["tasks"], json("count 13 --engine backtrack --shard 0/1")["count"]["tasks"]);
    // Of its thousands of tasks, no one is half of the work.
    assert!(report["max_speedup"].as_f64().unwrap() > 2.0, "{report}");
    let (first, second) = (&report["results"][0], &report["results"][1]);
    assert_eq!((&first["threads"], &second["threads"]), (&json!(1), &json!(2)));
    let seconds = |point: &Value| point["median_seconds"].as_f64().unwrap();
    let speedup = second["speedup"].as_f64().unwrap();
    assert!((speedup * seconds(second) / seconds(first) - 1.0).abs() < 1e-9, "{report}");

    let csv = stdout("bench 12 -j 3 --format csv");
    let header = "n,engine,simd,cpu,cores,version,tasks,max_speedup,threads,median_seconds,\
                  min_seconds,max_seconds,speedup,efficiency,solutions_per_second,\
                  mode,memory,serial_fraction,busy,cpu_share,core_speed,disturbed,repeats,\
                  pinned_cpus,by_second,notes,label,date,os,cpus,physical_cores,numa_nodes,\
                  total_memory,caches,task_depth,pinned\n12,split,";
    assert!(csv.starts_with(header) && csv.lines().count() == 2, "{csv}");
    assert!(stdout("bench 8 --sweep 1,2 --format svg").contains("<svg"));
    assert!(stdout("bench 2 -j 1").contains("0 solutions"));
}

#[test]
fn a_rate_adds_up_its_copies() {
    let report = json("bench --rate --seconds 0.05 --sweep 1,2 --memory 64M --format json");
    assert_eq!((&report["n"], &report["total"]), (&json!(14), &json!(365_596)));
    assert_eq!((&report["mode"], &report["memory"]), (&json!("rate"), &json!(64 << 20)));
    let figure = |name: &str| report["results"][1][name].as_f64().unwrap();
    let sum = 365_596.0 / figure("min_seconds") + 365_596.0 / figure("max_seconds");
    assert!((figure("solutions_per_second") / sum - 1.0).abs() < 1e-9, "{report}");
    assert_eq!(json("bench 8 -j 1 --format json")["mode"], "speed");
}

#[test]
fn every_copy_finishes_a_count_however_short_the_point() {
    let options = Options::default();
    let moment = Duration::from_nanos(1);
    let report = &bench::rate(13, &[Engine::Auto], &[64], moment, &options, |_| {}).unwrap()[0];
    assert!(report.results[0].max_seconds.is_finite() && report.wrong_count.is_none());
    assert_eq!(options.progress.fraction(), 1.0);
}

#[test]
fn a_cancelled_rate_has_reported_its_finished_points() {
    let options = Options::default();
    let mut reported = 0;
    let outcome = bench::rate(
        8,
        &[Engine::Auto],
        &[1, 2, 3],
        Duration::from_millis(1),
        &options,
        |reports| {
            reported = reports[0].results.len();
            if reported == 2 {
                options.progress.cancel();
            }
        },
    );
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(reported, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_rate_prints_its_finished_points() {
    use std::os::unix::process::ExitStatusExt;
    let mut command = queens("bench 10 --rate --seconds 0.3 --format csv --sweep");
    let sweep: Vec<_> = [1].into_iter().chain(16..99).map(|threads| threads.to_string()).collect();
    command.arg(sweep.join(",")).stdout(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    common::wait_until(|| common::file_names(format!("/proc/{}/task", child.id())).len() > 16);
    common::signal(&child, "INT");
    assert_eq!(common::ended(&mut child).signal(), Some(nix::libc::SIGINT));
    let report = &read(child.wait_with_output().unwrap().stdout)[0];
    assert_eq!((report.mode, report.results[0].threads), (Mode::Rate, 1));
}

#[test]
fn notes_say_what_to_change() {
    for (command, words) in [
        ("bench 4 -j 500 --runs 1", "only take turns; end --sweep at"),
        ("bench 16 -j 1 --rate --seconds 0.001", "outlasted --seconds"),
    ] {
        let notes = text(&queens(command).output().unwrap().stderr);
        assert!(notes.contains(words), "{notes}");
    }
}

#[test]
fn the_reports_of_the_release_are_compared() {
    let mut command = queens("bench --compare bench.json bench.csv");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1"));
    let expected = "\
N = 14: the threads share one count

(1) bench.json: engine split, queens 0.1.0
    AMD EPYC, 2 cores, avx512
(2) bench.csv: engine split, queens 0.1.0
    AMD EPYC, 2 cores, scalar

                   (1)                     (2)
 threads   solutions/s  speed-up   solutions/s  speed-up
       1       1.940e8      1.00       1.251e8      1.00
       2       3.222e8      1.66       1.169e8      0.93
    best       3.222e8                 1.251e8
over (1)          1.00                    0.39
";
    assert_eq!(succeeded(command.output().unwrap()), expected);
    let csv = succeeded(command.args(["--format", "csv"]).output().unwrap());
    let last_row = RELEASE_CSV.lines().last().unwrap();
    let (_, added) = csv.split_once(&format!("{last_row},speed,,")).expect(&csv);
    assert!(added.starts_with("1.139") && added.ends_with(",bench.csv\n"), "{csv}");
    assert_eq!(table(csv), expected);
}

#[test]
fn joined_files_give_each_report() {
    let rows = |csv: &str| csv.split_once('\n').unwrap().1.to_owned();
    let fresh = stdout("bench 8 --rate --seconds 0.001 --sweep 1,2 --memory 1G --format csv");
    let old = (14, Mode::Speed, 0, 2);
    let new = (8, Mode::Rate, 1 << 30, 2);
    let other = rows(RELEASE_CSV).replace("AMD EPYC", "Other");
    let mut sorted: Vec<_> = RELEASE_CSV.lines().chain(other.lines()).collect();
    sorted.swap(2, 3);
    for (file, expected) in [
        (format!("{RELEASE_CSV}{fresh}"), [old, new]),
        (format!("{RELEASE_CSV}{}", rows(&fresh)), [old, new]),
        (format!("{fresh}{}", rows(RELEASE_CSV)), [new, old]),
        (format!("{RELEASE_CSV}{}", rows(RELEASE_CSV)), [old, old]),
        (format!("\u{feff}{RELEASE_CSV}\u{feff}{RELEASE_CSV}"), [old, old]),
        (sorted.join("\n"), [old, old]),
        (RELEASE_JSON.repeat(2), [old, old]),
        (format!("[{RELEASE_JSON},{RELEASE_JSON}]"), [old, old]),
        (format!("[{RELEASE_JSON}]{RELEASE_JSON}"), [old, old]),
    ] {
        let reports = read(&file);
        let found: Vec<_> = reports
            .iter()
            .map(|report| (report.n, report.mode, report.memory, report.results.len()))
            .collect();
        assert_eq!(found, expected, "{file}");
        assert_eq!(reports[1].name, "file #2");
    }
}

#[test]
fn a_spreadsheet_changes_nothing() {
    let continental = RELEASE_CSV.replace(',', ";").replace('.', ",").replace("0,1,0", "0.1.0");
    let tabbed = format!("\u{feff}{}", RELEASE_CSV.replace(',', "\t"));
    for file in [
        continental.into_bytes(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("Machines,,\n\n{RELEASE_CSV},,,\n").replace('\n', ",\r\n").into_bytes(),
        RELEASE_CSV.replace("125066194.12839267", "1.2507E+08").into_bytes(),
    ] {
        assert_eq!(table(&file), table(RELEASE_CSV), "{}", text(&file));
    }
}

#[test]
fn other_work_and_damaged_reports_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ours"), RELEASE_JSON).unwrap();
    let with_field = |field: &str| RELEASE_JSON.replacen('{', &format!("{{{field},"), 1);
    for (file, words) in [
        (RELEASE_CSV.replace("\n14,", "\n15,"), "ours has N = 14, but theirs has N = 15"),
        ("[]".into(), "neither"),
        (with_field(r#""mode": "rate""#), "theirs has mode rate"),
        (with_field(r#""wrong_count": 8"#), "void"),
        (RELEASE_JSON.replace("194005606", "-1"), "impossible"),
        (RELEASE_JSON[..300].into(), "no whole report"),
        (RELEASE_CSV[..RELEASE_CSV.len() - 12].into(), "line 3: the file is cut off"),
        (RELEASE_CSV.replace("116926962.06612457", "NaN"), "line 3: solutions_per_second"),
        (RELEASE_CSV.lines().next().unwrap().into(), "no results"),
        (stdout("list 4"), "neither"),
        (" ".repeat(5 << 20), "4 MiB"),
    ] {
        fs::write(folder.path().join("theirs"), file).unwrap();
        let mut command = queens("bench --compare ours theirs");
        assert_refused(command.current_dir(&folder), &["theirs", words]);
    }
}

#[test]
fn the_text_of_a_report_stays_text() {
    let mut reports = read(RELEASE_JSON);
    reports[0].cpu = "=1+1 <b>&\u{1b}[2J\n\u{202e}\u{ffff}".into();
    reports[0].version = " @SUM(A1)".into();
    reports[0].name = r"-it's C:\a,b".into();
    let comparison = Comparison::new(reports.clone()).unwrap();
    let spelt = r"\u{1b}[2J\n\u{202e}\u{ffff}";
    assert!(comparison.to_string().contains(&format!("=1+1 <b>&{spelt}, 2")));
    let csv = text(&comparison.csv().unwrap());
    assert!(csv.contains(&format!(",'=1+1 <b>&{spelt},2,' @SUM(A1),")), "{csv}");
    assert!(csv.ends_with(",\"'-it's C:\\a,b\"\n"), "{csv}");
    assert_eq!(read(csv)[0].name, reports[0].name);
    assert!(svg(reports).unwrap().contains(&format!("=1+1 &lt;b&gt;&amp;{spelt}")));
    assert!(comparison.chart(Format::Png).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_chart_ranks_up_to_twelve_machines() {
    let machine = |number: u32| {
        let mut report = read(RELEASE_JSON).remove(0);
        report.cpu = format!("Chip {number} {}", "of a very long name ".repeat(9));
        report.results[1].solutions_per_second = 1.234e9 * f64::from(number);
        report
    };
    let chart = svg((1..=12).map(machine).collect()).unwrap();
    let place = |number| chart.find(&format!("aria-label=\"Chip {number} of")).unwrap();
    assert!((1..=12).rev().map(place).is_sorted());
    assert!(chart.contains("\"14.8G\"") && chart.contains("...") && !chart.contains("NaN"));
    assert!(matches!(svg((1..=13).map(machine).collect()), Err(Error::Limit(_))));
    assert!(matches!(svg(vec![machine(0), machine(1)]), Err(Error::Invalid(_))));
    for impossible in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e300] {
        let [mut slow, mut timeless] = [machine(1), machine(1)];
        slow.results[1].speedup = impossible;
        timeless.results[1].min_seconds = impossible;
        for report in [slow, timeless] {
            assert!(matches!(svg(vec![report]), Err(Error::Invalid(_))), "{impossible}");
        }
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    for (command, words) in [
        ("bench 33", &["1 to 32"][..]),
        ("bench 12..15", &["one size", "range"]),
        ("bench 8 --task-depth 2", &["--task-depth", "--engine recursive"]),
        ("bench 8 --sweep 1,2 -j 2", &["--sweep", "--threads"]),
        ("bench 8 --runs 0", &["--runs"]),
        ("bench 8 --seconds 1", &["--seconds", "--rate"]),
        ("bench 8 --rate --runs 2", &["--runs", "--rate"]),
        ("bench 8 --rate --seconds 0", &["--seconds"]),
        ("bench 8 --rate --seconds nan", &["--seconds"]),
        ("bench --rate --sweep 1,64 --memory 64K", &["-j 64", "1 KiB", "--memory"]),
        ("bench --rate --engine backtrack -j 64 --memory 64K", &["-j 64", "--memory"]),
        ("bench 8 --compare a", &["--compare", "[N]"]),
        ("bench --compare a --rate", &["--compare", "--rate"]),
        ("-j 2 bench --compare a", &["--compare", "--threads"]),
        ("bench --compare missing.json", &["missing.json"]),
        ("bench --compare a --pin", &["--compare", "--pin"]),
        ("bench --compare a --label b", &["--compare", "--label"]),
        ("bench --compare a --timeline b.svg", &["--compare", "--timeline"]),
        ("bench --compare a b --fail-below 0", &["--fail-below", "above zero"]),
        ("bench 8 --fail-below 0.9", &["--fail-below", "--compare"]),
        ("bench 8 --rate --timeline a.svg", &["--rate", "--timeline"]),
        ("bench 8 --timeline a.json", &["--timeline", ".svg, .png or .csv"]),
        ("bench 8 --label=", &["--label"]),
        ("bench 12 --engine recursive --task-depth 1,2,3,4,5,6,7,8,9,10 --format svg", &["chart"]),
    ] {
        assert_refused(&mut queens(command), words);
    }
}

const ENGINES: &str = "bench 11 --engine recursive,backtrack,split --sweep 1,2";

#[test]
fn several_engines_give_a_report_each_in_every_format() {
    let reports = json(&format!("{ENGINES} --runs 2 --format json"));
    let engines: Vec<_> = reports.as_array().unwrap().iter().map(|each| &each["engine"]).collect();
    assert_eq!(engines, ["recursive", "backtrack", "split"]);
    assert_eq!((&reports[0]["tasks"], &reports[0]["simd"]), (&json!(11), &json!("scalar")));
    let [first, second] = [0, 1].map(|index| &reports[0]["results"][index]);
    assert!(first["serial_fraction"].is_null() && first["seconds"].as_array().unwrap().len() == 2);
    let expected = 2.0 / second["speedup"].as_f64().unwrap() - 1.0;
    assert!((second["serial_fraction"].as_f64().unwrap() - expected).abs() < 1e-9);

    let csv = stdout(&format!("{ENGINES} --format csv"));
    assert_eq!(csv.lines().count(), 1 + 3 * 2);
    assert_eq!(read(csv).len(), 3);
    let chart = stdout(&format!("{ENGINES} --format svg"));
    for words in ["Time of a count", "Speed-up", "Efficiency", "recursive (scalar, 11 tasks)"] {
        assert!(chart.contains(words), "{words}");
    }
    assert_eq!(
        json("bench 9 --engine recursive,split --rate --seconds 0.01 --format json")[1]["n"],
        9
    );
}

#[test]
fn runs_take_turns_across_engines_and_points() {
    let mut order = Vec::new();
    let mut seen = std::collections::HashMap::new();
    let engines = [Engine::Backtrack, Engine::Split];
    let note_the_run = |reports: &[Report]| {
        for report in reports {
            for point in &report.results {
                let turn = format!("{}{}", &report.engine[..1], point.threads);
                if seen.insert(turn.clone(), point.seconds.len()) != Some(point.seconds.len()) {
                    order.push(turn);
                }
            }
        }
    };
    bench::run(8, &engines, &[1, 2], 2, &Options::default(), note_the_run).unwrap();
    assert_eq!(order, ["b1", "s1", "b2", "s2", "s2", "b2", "s1", "b1"]);
}

#[test]
fn the_tasks_of_the_first_column_cap_the_speedup_and_deeper_ones_lift_the_cap() {
    let ceiling = |depth: usize| {
        let command =
            format!("bench 11 --engine recursive --task-depth {depth} -j 1 --format json");
        json(&command)["max_speedup"].as_f64().unwrap()
    };
    assert!(ceiling(1) <= 11.0 && ceiling(3) > 11.0);
}

#[test]
fn a_saved_run_gives_its_own_chart_and_its_table_goes_to_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let output = common::within(&folder, &format!("{ENGINES} -o run.json")).output().unwrap();
    let table = text(&output.stderr);
    assert!(
        table.contains("Engine recursive: 11 tasks") && table.contains("solutions/s"),
        "{table}"
    );
    let quiet = common::within(&folder, &format!("{ENGINES} -q -o run.csv")).output().unwrap();
    assert_eq!(text(&quiet.stderr), "");
    for saved in ["run.json", "run.csv"] {
        let chart = common::run(&folder, &format!("bench --compare {saved} --format svg"));
        assert!(chart.contains("Efficiency") && chart.contains("split ("), "{saved}");
    }
    let fresh = bench::run(8, &[Engine::Auto], &[1, 2], 2, &Options::default(), |_| {}).unwrap();
    let chart = text(&fresh[0].chart(Format::Svg).unwrap());
    assert_eq!(svg(read(fresh[0].csv().unwrap())).unwrap(), chart);
}

#[test]
fn every_sweep_labels_its_largest_run_and_marks_each_point() {
    let many: Vec<_> = (1..=192).map(|threads| (threads, threads as f64 * 0.75)).collect();
    for points in [&[(1, 1.0)][..], &[(8, 1.0)], &[(1, 1.0), (2, 0.4)], &many] {
        let mut report = read(RELEASE_JSON).remove(0);
        let model = report.results[0].clone();
        report.results.clear();
        for &(threads, speedup) in points {
            let mut point = model.clone();
            (point.threads, point.speedup) = (threads, speedup);
            report.results.push(point);
        }
        let chart = svg(vec![report]).unwrap();
        assert!(chart.contains(&format!("aria-label=\"{}\"", points[points.len() - 1].0)));
        assert!(!chart.contains("NaN"));
        let markers = chart.matches("M-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0z").count();
        assert_eq!(markers, 3 * points.len() + 1, "in three panels and the key");
    }
}

#[test]
fn text_fits_eighty_columns() {
    let mut reports = read(RELEASE_JSON.repeat(7));
    reports[0].cpu = "A processor of a very long name ".repeat(4);
    reports[1].engine = "recursive".into();
    reports[0].results[0].max_seconds = 123_456.0;
    let tables =
        [stdout(ENGINES), reports[0].to_string(), Comparison::new(reports).unwrap().to_string()];
    for table in tables {
        assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
    }
}
