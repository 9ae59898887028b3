//! What `count`, `list` and `generate` print, and what they refuse.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, queens, stdout, succeeded, text};
use serde_json::{Value, json};

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

#[test]
fn counts_in_each_format() {
    assert_eq!(stdout("count 8"), "92\n");
    assert_eq!(stdout("count 8 --fundamental"), "12\n");
    assert_eq!(
        stdout("count 1..3").split_whitespace().collect::<Vec<_>>(),
        ["n", "total", "1", "1", "2", "0", "3", "0"]
    );
    let header = "n,total,fundamental,orbit_8,orbit_4,orbit_2,orbit_1\n";
    assert_eq!(stdout("count 8 --format csv"), format!("{header}8,92,12,11,1,0,0\n"));
    let five = json!({"n": 5, "total": 10, "fundamental": 2, "orbit_8": 1, "orbit_4": 0, "orbit_2": 1, "orbit_1": 0});
    assert_eq!(json("count 5 --format json"), five);
    assert_eq!(json("count 5..5 --format json"), json!([five]));
    assert_eq!(json("count 3..6 --format json")[2], five);
    assert_eq!(stdout("count 8 --place b4,d5 --format csv"), "n,total,fundamental\n8,2,2\n");
    assert_eq!(json("count 8 --estimate --format json")["total"], 92.0);
}

#[test]
fn time_adds_a_last_column_or_a_line_of_its_own() {
    let is_time = |seconds: &str| seconds.parse::<f64>().unwrap() >= 0.0;
    for (flags, separator) in [("--format csv", ','), ("", ' '), ("--fundamental", ' ')] {
        let timed = stdout(&format!("count 4..9 --time {flags}"));
        let rows = timed.lines().map(|line| line.rsplit_once(separator).unwrap());
        let (rest, times): (Vec<_>, Vec<_>) =
            rows.map(|(rest, time)| (rest.trim_end(), time)).unzip();
        assert_eq!(rest.join("\n") + "\n", stdout(&format!("count 4..9 {flags}")));
        assert!(times[0] == "seconds" && times[1..].iter().copied().all(is_time), "{timed}");
    }
    let object = stdout("count 8 --time --format json");
    assert!(is_time(object.split_once(r#","seconds":"#).unwrap().1.strip_suffix("}\n").unwrap()));

    let output = queens("count 8 --time -q").output().unwrap();
    let said = text(&output.stderr);
    assert!(is_time(said.strip_prefix("counted in ").unwrap().strip_suffix(" s\n").unwrap()));
    assert_eq!(succeeded(output), "92\n");

    let has_panel = |flags| stdout(&format!("count 4..9 --format svg {flags}")).contains("Time (");
    assert!(has_panel("--time") && !has_panel(""));
}

#[test]
fn a_range_may_have_a_hyphen_and_has_one_progress() {
    assert_eq!(stdout("count 1-9"), stdout("count 1..9"));
    assert_eq!(stdout("count 1..=9"), stdout("count 1..9"));
    for (flags, label) in [("", "count 4..9: "), ("--estimate", "estimate 4..9: ")] {
        let output = queens(&format!("count 4-9 --progress always {flags}")).output().unwrap();
        let log = text(&output.stderr);
        assert!(log.lines().all(|line| line.starts_with(label)), "{log}");
        assert!(log.lines().last().unwrap().contains("100.0% done"), "{log}");
    }
}

#[test]
fn a_bare_progress_flag_means_always_wherever_it_stands() {
    for (command, is_shown) in [
        ("count 8 --progress", true),
        ("count --progress 8", true),
        ("--progress count 8", true),
        ("count 8 --progress -j 1", true),
        ("count --progress never 8", false),
        ("count 8 --progress=never", false),
    ] {
        let output = queens(command).output().unwrap();
        assert_eq!(text(&output.stderr).contains("100.0% done"), is_shown, "{command}");
        assert_eq!(succeeded(output), "92\n");
    }
}

#[test]
fn first_guesses_are_told_what_to_type() {
    let folder = tempfile::tempdir().unwrap();
    let either_list = &["all solutions are the default", "--fundamental"][..];
    for (command, words) in [
        ("count 8 --unique", either_list),
        ("list --distinct 8", either_list),
        ("8", &["`queens count 8`", "`queens list 8`"]),
        ("1-15", &["`queens count 1-15`"]),
        ("export 8", &["list 8 -o FILE"]),
        ("export", &["list N -o FILE"]),
        ("cuont 8", &["count"]),
        ("list 8 -o out.html", &[".html", "--format"]),
        ("count 8 -o out.HTML", &[".HTML", "--format"]),
        ("solve 8 -o out.pdf", &[".pdf", "--format"]),
        ("generate man -o queens.html", &[".html"]),
    ] {
        assert_refused(&mut common::within(&folder, command), words);
    }
    assert!(!text(&queens("count 8 --unique").output().unwrap().stderr).contains("--quiet"));
    common::run(&folder, "list 8 --format csv -o out.html");
    assert_eq!(common::file_names(&folder), ["out.html"]);
}

#[test]
fn the_flags_of_puzzle_files_wait_for_the_long_help() {
    for command in ["count", "list"] {
        let [short, long] = ["-h", "--help"].map(|flag| stdout(&format!("{command} {flag}")));
        assert!(short.contains("--place") && short.contains("--fundamental"), "{short}");
        for flag in ["--board", "--base", "--marks"] {
            assert!(!short.contains(flag) && long.contains(flag), "{flag}: {short}");
        }
    }
}

#[test]
fn an_estimate_of_nothing_has_no_sign() {
    for format in ["text", "csv", "json"] {
        let flags = format!("--estimate --fundamental --format {format}");
        let estimate = stdout(&format!("count 4 --block a1,a2,a3,a4 {flags}"));
        assert!(!estimate.replace("e-", "").contains("-0"), "{estimate}");
    }
}

#[test]
fn counts_by_square() {
    let table = " 4  0  1  0  0\n 3  0  0  0  1\n 2  1  0  0  0\n 1  0  0  1  0\n    a  b  c  d\n";
    assert_eq!(stdout("count 4 --by-square --place a2"), table);
    let csv = stdout("count 8 --by-square --format csv");
    assert!(csv.starts_with("column,row,solutions\n1,1,4\n1,2,8\n1,3,16\n1,4,18\n"));
    assert!(stdout("count 8 --by-square --format svg").contains("<svg"));
}

#[test]
fn lists_in_each_style() {
    assert_eq!(stdout("list 1 --fundamental"), "q1,orbit\n1,1\n");
    assert_eq!(stdout("list 2") + &stdout("list 3"), "q1,q2\nq1,q2,q3\n");
    assert_eq!(stdout("list 4 --zero-based --no-header"), "1,3,0,2\n2,0,3,1\n");
    assert_eq!(stdout("list 4 --by-row --limit 1"), "row1,row2,row3,row4\n2,4,1,3\n");
    assert_eq!(stdout("list 4 --limit 0"), "q1,q2,q3,q4\n");
    assert_eq!(stdout("list 4 --format jsonl"), "[2,4,1,3]\n[3,1,4,2]\n");
    assert_eq!(stdout("list 8 --limit 1 --format squares"), "a1 b5 c8 d6 e3 f7 g2 h4\n");
    assert_eq!(
        stdout("list 8 --limit 1 --by-row --format matrix"),
        stdout("solve 8 --format matrix")
    );
    assert_eq!(stdout("list 8 --place b4,d5 --no-header"), "6,4,1,5,8,2,7,3\n7,4,2,5,8,1,3,6\n");
}

#[test]
fn threads_and_instruction_sets_change_no_byte() {
    for command in ["list 13", "list 13 --fundamental", "count 1..14 --format csv"] {
        let expected = stdout(&format!("{command} -j 1 --simd scalar"));
        assert!(stdout(&format!("{command} -j 128")) == expected, "{command}");
    }
}

#[test]
fn thousands_of_threads_are_cut_down_with_a_note() {
    let output = queens("count 12 -j 4096").output().unwrap();
    assert!(text(&output.stderr).starts_with("note: 4096 threads"));
    assert_eq!(succeeded(output), "14200\n");
}

#[test]
fn piped_output_has_no_escape_codes() {
    for command in ["list 8 --format grid", "count 14", "solve 8"] {
        let output =
            queens(command).args(["--progress", "always"]).env("TERM", "xterm").output().unwrap();
        let log = text(&output.stderr);
        assert!(log.contains("% done") && log.contains("left"), "{log}");
        assert!(!(log + &succeeded(output)).contains(['\x1b', '\r']));
        assert_eq!(text(&queens(command).output().unwrap().stderr), "");
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    for what in ["bash", "zsh", "fish", "man"] {
        let generated = stdout(&format!("generate {what}"));
        assert!(generated.contains("checkpoint") && generated.contains("verify"), "{what}");
    }
}

#[test]
fn the_manual_has_each_example_of_the_help_on_a_line() {
    let manual = stdout("generate man").replace("\\-", "-");
    let unfilled: Vec<_> = manual.split("\n.nf\n").skip(1).flat_map(str::lines).collect();
    for command in COMMANDS {
        let help = stdout(&format!("{command} --help"));
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            assert!(unfilled.contains(&example), "{example}");
        }
    }
}

const COMMANDS: [&str; 9] =
    ["count", "list", "solve", "trace", "verify", "show", "bench", "merge", "generate"];

#[test]
fn every_help_has_one_layout_and_only_the_flags_of_its_command() {
    for command in COMMANDS {
        let [short, long] = ["-h", "--help"].map(|flag| stdout(&format!("{command} {flag}")));
        assert!(long.contains("  -o, --output <FILE>\n          Write"), "{long}");
        assert!(long.contains("\nExamples:\n  queens "), "{long}");
        assert!(short.contains("--output") && !short.contains("--simd"), "{short}");
        let searches = ["count", "list", "verify", "bench"].contains(&command);
        assert_eq!(long.contains("--simd <SET>"), searches, "{command}");
        assert_eq!(long.contains("--memory <SIZE>"), searches, "{command}");
        assert_eq!(long.contains("--threads <T>"), command != "generate", "{command}");
    }
    for flag in ["-h", "--help"] {
        assert_eq!(stdout(flag).split_once("Examples:\n").unwrap().1.lines().count(), 3);
    }
    assert_eq!(stdout("-j 1 --simd scalar count 8"), "92\n");
}

#[test]
fn a_closing_line_says_what_was_written_where_and_in_what_time() {
    let folder = tempfile::tempdir().unwrap();
    let said = |arguments: &str| {
        let output = common::within(&folder, arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}");
        text(&output.stderr)
    };
    for (command, what) in [
        ("list 11 -o a.csv", "2,680 solutions written to a.csv in "),
        ("show a.csv --limit 3 -o b.fen", "3 boards written to b.fen in "),
        ("verify a.csv -o b.json", "1 report written to b.json in "),
        ("count 4..8 -o b.csv", "5 counts written to b.csv in "),
        ("count 8 --by-square -o b.svg", "1 chart written to b.svg in "),
        ("solve 8 -o b.svg", "1 solution written to b.svg in "),
        ("trace 4 -o b.txt", "13 steps written to b.txt in "),
    ] {
        let log = said(&format!("{command} --progress always"));
        let last_line = log.lines().last().unwrap();
        assert!(last_line.starts_with(what) && last_line.ends_with(" s"), "{log}");
        assert_eq!(said(command), "");
    }
    assert!(!said("list 4 -o - --progress always").contains("written"));
}

#[test]
fn an_idle_memory_limit_earns_a_note() {
    for (command, noted) in [("list 4", false), ("solve 4", true), ("count 12", false)] {
        let output = queens(command).args(["--memory", "1G"]).output().unwrap();
        assert_eq!(text(&output.stderr).starts_with("note: --memory"), noted, "{command}");
        assert_eq!(succeeded(output), stdout(command));
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    let foreign = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    assert_refused(queens("count 8 --simd").arg(foreign), &[foreign, "--simd"]);
    assert_refused(queens("count 8").env("RAYON_NUM_THREADS", "many"), &["RAYON_NUM_THREADS"]);
    for (command, words) in [
        ("count 0", &["1 to 32"][..]),
        ("count -1", &["1 to 32"]),
        ("count -1..5", &["'-1..5'", "1 to 32"]),
        ("count 8 --shard -1/2", &["not a shard"]),
        ("count 8 --memory -1G", &["above zero"]),
        ("count --fundamentl 8", &["unexpected argument", "--fundamental"]),
        ("list -8", &["1 to 32"]),
        ("solve -1", &["1 to 1,000,000"]),
        ("count 8 -j -1", &["1 to 4096"]),
        ("list 8 --limit -1", &["invalid value '-1'", "--limit"]),
        ("count 30..33", &["1 to 32"]),
        ("count 9..4", &["4..9"]),
        ("list 4..15", &["one size", "range"]),
        ("list 4-15", &["one size", "range"]),
        ("count 9-4", &["4..9"]),
        ("count 8 --time --estimate", &["--time", "--estimate"]),
        ("count 8 --time --shard 0/2", &["--time", "--shard"]),
        ("count 8 --time --by-square", &["--time", "--by-square"]),
        ("solve 4..15", &["one size", "range"]),
        ("trace 4..5", &["one size", "range"]),
        ("list 0", &["1 to 32"]),
        ("list 33", &["1 to 32"]),
        ("list 9999999", &["1 to 32"]),
        ("count 8 -j 0", &["1 to 4096"]),
        ("count 8 -j 4097", &["1 to 4096"]),
        ("count 8 --place a1,c3", &["a1", "c3", "attack"]),
        ("count 8 --place a1 --block a1", &["a1", "blocked"]),
        ("count 4..8 --place h1", &["h1", "off the board"]),
        ("count 8 --place a1 --engine bundle", &["--engine bundle", "--place"]),
        ("count 8 --by-square --engine split", &["--engine split", "--by-square"]),
        ("count 8 --by-square --fundamental", &["--by-square", "--fundamental"]),
        ("count 8 --format svg", &["--by-square"]),
        ("count 4..8 --shard 0/2", &["--shard", "range"]),
        ("count 8 --shard 2/2", &["0 ≤ I < M"]),
        ("count 8 --shard 0/2 --format csv", &["--shard", "--format"]),
        ("count 8 --estimate --shard 0/2", &["--estimate", "--shard"]),
        ("count 28 --memory 1K", &["--memory"]),
        ("count 8 -q --progress always", &["--quiet", "--progress"]),
        ("list 8 --format fen --zero-based", &["--zero-based"]),
        ("list 8 --format jsonl --no-header", &["--no-header"]),
        ("list 8 -o boards.xlsx", &[".xlsx", "--format"]),
    ] {
        assert_refused(queens(command).current_dir(std::env::temp_dir()), words);
    }
}
