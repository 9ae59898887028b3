//! The files in `results/` are current, and the examples in the docs run.
#![cfg(feature = "cli")]

use crate::common::{self, published, stdout};

fn saved(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_quick_results_are_current() {
    assert_eq!(saved("results/solutions-8.csv"), stdout("list 8"));
    assert_eq!(saved("results/fundamental-8.csv"), stdout("list 8 --fundamental"));
    assert!(saved("results/fundamental-8.svg") == stdout("list 8 --fundamental --format svg"));
    let chart =
        common::run(env!("CARGO_MANIFEST_DIR"), "bench --compare results/bench.json --format svg");
    assert!(saved("results/bench.svg") == chart && chart.contains("recursive"));
    assert!(saved("results/counts.csv").starts_with(&stdout("count 1..16 --format csv")));
}

#[test]
fn the_saved_counts_are_the_published_ones() {
    let counts = saved("results/counts.csv");
    assert_eq!(counts.lines().count(), 1 + 22);
    for (size, line) in counts.lines().enumerate().skip(1) {
        let [total, classes, ..] = published(size);
        assert!(line.starts_with(&format!("{size},{total},{classes},")), "{line}");
    }
}

#[test]
fn the_saved_evidence_has_the_published_total() {
    let evidence: serde_json::Value =
        serde_json::from_str(&saved("results/evidence-23.json")).unwrap();
    assert_eq!(evidence["total"], published(23)[0].to_string());
    let subtotals = evidence["by_even_queens"].as_object().unwrap().values();
    let sum: u128 = subtotals.map(|sum| sum.as_str().unwrap().parse::<u128>().unwrap()).sum();
    assert_eq!(sum, published(23)[0]);
}

#[test]
fn transcripts_in_the_docs_are_true() {
    let mut checked = 0;
    for page in ["README.md", "docs/usage.md", "docs/algorithms.md"].map(saved) {
        for block in page.split("```console\n").skip(1) {
            for example in block.split("```").next().unwrap().split("$ queens ").skip(1) {
                let (arguments, shown) = example.split_once('\n').unwrap();
                assert_eq!(stdout(arguments), shown, "queens {arguments}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
#[cfg(feature = "parquet")]
fn every_command_prints_the_bytes_that_it_always_has() {
    let folder = common::saved_files("v2");
    for line in include_str!("../data/outputs.txt").lines().filter(|line| !line.starts_with('#')) {
        let command = line.splitn(3, ' ').last().unwrap();
        let printed = common::run(&folder, command);
        let checksum = crc32fast::hash(printed.as_bytes());
        assert_eq!(format!("{} {checksum:08x} {command}", printed.len()), line);
    }
}
