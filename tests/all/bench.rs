//! What `bench` measures, and how it compares saved reports.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, queens, stdout, succeeded, text};
use queens::bench::{self, Comparison, Mode, Saved};
use queens::format::Format;
use queens::{Error, Options};
use serde_json::{Value, json};
use std::fs;
use std::time::Duration;

const RELEASE_JSON: &str = include_str!("../stored/v1/bench.json");
const RELEASE_CSV: &str = include_str!("../stored/v1/bench.csv");

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

fn read(file: impl AsRef<[u8]>) -> Vec<Saved> {
    Saved::read("file", file.as_ref()).unwrap()
}

fn table(file: impl AsRef<[u8]>) -> String {
    Comparison::new(read(file)).unwrap().to_string()
}

fn svg(reports: Vec<Saved>) -> queens::Result<String> {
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
                  mode,memory\n12,split,";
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
    let report = bench::rate(13, &[64], Duration::from_nanos(1), &options, |_| {}).unwrap();
    assert!(report.results[0].max_seconds.is_finite() && report.wrong_count.is_none());
    assert_eq!(options.progress.fraction(), 1.0);
}

#[test]
fn a_cancelled_rate_has_reported_its_finished_points() {
    let options = Options::default();
    let mut reported = 0;
    let outcome = bench::rate(8, &[1, 2, 3], Duration::from_millis(1), &options, |report| {
        reported = report.results.len();
        if reported == 2 {
            options.progress.cancel();
        }
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(reported, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_rate_prints_its_finished_points() {
    use std::os::unix::process::ExitStatusExt;
    let mut command = queens("bench 10 --rate --seconds 0.3 --format csv --sweep");
    let sweep: Vec<_> = [1].into_iter().chain(16..99).map(|it| it.to_string()).collect();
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
        ("bench 4 -j 1", "use a larger N, or --rate"),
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
N = 14, engine split, mode speed

     cpu       cores  simd    version  report
(1)  AMD EPYC  2      avx512  0.1.0    bench.json
(2)  AMD EPYC  2      scalar  0.1.0    bench.csv

solutions_per_second
 threads      (1)      (2)
       1  1.940e8  1.251e8
       2  3.222e8  1.169e8
    best  3.222e8  1.251e8
over (1)     1.00     0.39
";
    assert_eq!(succeeded(command.output().unwrap()), expected);
    let csv = succeeded(command.args(["--format", "csv"]).output().unwrap());
    let last_row = RELEASE_CSV.lines().last().unwrap();
    assert!(csv.ends_with(&format!("{last_row},speed,,bench.csv\n")), "{csv}");
    assert_eq!(table(csv), expected);
}

#[test]
fn joined_files_give_each_report() {
    let rows = |csv: &str| csv.split_once('\n').unwrap().1.to_owned();
    let fresh = stdout("bench 8 --rate --seconds 0.001 --sweep 1,2 --memory 1G --format csv");
    let old = (14, Mode::Speed, None, 2);
    let new = (8, Mode::Rate, Some(1 << 30), 2);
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
    ] {
        let reports = read(&file);
        let found: Vec<_> =
            reports.iter().map(|it| (it.n, it.mode, it.memory, it.results.len())).collect();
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
        (RELEASE_CSV.replace("split", "backtrack"), "theirs has engine backtrack"),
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
    let mut command = queens("bench --compare ours --format json");
    assert_refused(command.current_dir(&folder), &["--compare", "json"]);
}

#[test]
fn the_text_of_a_report_stays_text() {
    let mut reports = read(RELEASE_JSON);
    reports[0].cpu = "=1+1 <b>&\u{1b}[2J\n\u{202e}\u{ffff}".into();
    reports[0].version = " @SUM(A1)".into();
    reports[0].name = r"-it's C:\a,b".into();
    let comparison = Comparison::new(reports.clone()).unwrap();
    let spelt = r"\u{1b}[2J\n\u{202e}\u{ffff}";
    assert!(comparison.to_string().contains(&format!("=1+1 <b>&{spelt}  2")));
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
    assert!(matches!(svg(vec![machine(0)]), Err(Error::Invalid(_))));
}

#[test]
fn nonsense_is_refused_by_name() {
    for (command, words) in [
        ("bench 33", &["1 to 32"][..]),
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
    ] {
        assert_refused(&mut queens(command), words);
    }
}
