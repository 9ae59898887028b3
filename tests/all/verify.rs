//! `queens verify`, and the check behind it.
#![cfg(feature = "cli")]

use crate::common::{assert_refused, published, queens, stdout, text};
use queens::format::{Reader, Reading};
use queens::verify::{Checks, check};
use queens::{Error, Options, Problem};
use serde_json::{Value, json};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A folder of files to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = queens(arguments);
        command.current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code().unwrap(), text(&output.stdout))
    }
}

/// The exit code and the JSON report for one file.
fn verify(list: &str, flags: &str) -> (i32, Value) {
    let (code, out) =
        Folder::with(&[("list", list)]).run(&format!("verify list --format json {flags}"));
    (code, serde_json::from_str(&out).unwrap())
}

const FAULTY: &str = "Five queens\n0 2 4 1 3\n\n1 3 0 4 2\n0 2 4 1 3\n4 2 0 3 1\n0 2 4\n";

#[test]
fn full_lists_have_the_published_counts() {
    for size in 1..=9 {
        let [total, classes, ..] = published(size).map(|count| count as u64);
        for (flags, boards) in [("", total), ("--fundamental", classes)] {
            let list = stdout(&format!("list {size} {flags}"));
            let (code, report) = verify(&list, &format!("--complete {flags}"));
            let found =
                ["n", "boards", "valid", "distinct", "classes"].map(|key| report[key].as_u64());
            assert_eq!(found, [size as u64, boards, boards, boards, classes].map(Some));
            assert_eq!((code, &report["complete"], &report["ok"]), (0, &json!(true), &json!(true)));
        }
    }
}

#[test]
fn exactly_the_solutions_are_valid() {
    let boards =
        (0..6usize.pow(6)).map(|code| [0, 1, 2, 3, 4, 5].map(|at| code / 6usize.pow(at) % 6));
    let list: String = boards.map(|rows| format!("{rows:?}\n")).collect();
    let (code, report) = verify(&list, "");
    assert_eq!((code, &report["boards"], &report["valid"]), (1, &json!(46_656), &json!(4)));
    assert_eq!(report["invalid"].as_array().unwrap().len(), 1000);
}

#[test]
fn the_text_report_speaks_the_notation_of_the_file() {
    let (code, report) = Folder::with(&[("list", FAULTY)]).run("verify list --complete");
    let expected = "\
list:4: 1,3,0,4,2: the 1 in place 1 and the 4 in place 4 share a diagonal
list:5: 0,2,4,1,3: a duplicate of line 2
list:7: the line has 3 values instead of 5
list: FAILED
  read as   N = 5, lists by column, from 0
  boards    5: 3 valid, 2 invalid, 1 duplicate
  distinct  2
  classes   1
  skipped   1 line
  complete  no, 2 of 10 solutions
  missing   0,3,1,4,2
";
    assert_eq!((code, &report[..expected.len()]), (1, expected));
}

#[test]
fn a_missing_solution_is_a_fault_only_if_asked() {
    let (code, report) = verify("a2 b4 c1 d3\n", "");
    assert_eq!((code, &report["complete"], &report["ok"]), (0, &json!(false), &json!(true)));
    let (code, report) = verify("a2 b4 c1 d3\n", "--complete");
    assert_eq!((code, &report["missing"]), (1, &json!(["a3 b1 c4 d2"])));
}

#[test]
fn large_boards_are_complete_or_not_only_if_asked() {
    let board = stdout("solve 18 --format jsonl");
    assert_eq!(verify(&board, "").1["complete"], Value::Null);
    assert_eq!(verify(&board, "--complete").1["complete"], json!(false));
    let board = stdout("solve 40 --format jsonl");
    assert!(verify(&board, "--complete").1["error"].as_str().unwrap().contains("1 to 32"));
    let (code, report) = verify(&board.repeat(2), "");
    assert_eq!((code, &report["duplicates"][0]["line"]), (1, &json!(2)));
}

#[test]
fn fundamental_compares_up_to_symmetry() {
    assert_eq!(verify("3,1,4,2\n", "--fundamental --complete").0, 0);
    let (code, report) = verify("3,1,4,2\n2,4,1,3\n", "--fundamental");
    let reason = "2,4,1,3: a duplicate of line 1, rotated or reflected";
    assert_eq!((code, &report["duplicates"]), (1, &json!([{"line": 2, "reason": reason}])));
}

#[test]
fn boards_must_fit_the_puzzle() {
    let nauck = "6,4,1,5,8,2,7,3\n7,4,2,5,8,1,3,6\n";
    assert_eq!(verify(nauck, "--place b4,d5 --complete").0, 0);
    let reason = |flags| verify(nauck, flags).1["invalid"][0]["reason"].to_string();
    assert!(reason("--place a6").contains("fixed queen on a6 is missing"));
    assert!(reason("--block h6").contains("h6 is on a blocked square"));
    assert_eq!(verify("1,3,5,2,4\n", "--place a5 --by-row").0, 0);
    assert_eq!(verify("1,3,5,2,4\n", "--place a5").0, 1);
}

#[test]
fn a_board_file_sets_the_puzzle_and_its_size() {
    let folder = Folder::with(&[("grid", "....\n....\nx...\n....\n"), ("list", "3,1,4,2\n")]);
    assert_eq!(folder.run("list --board grid"), (0, "q1,q2,q3,q4\n3,1,4,2\n".into()));
    assert_eq!(folder.run("verify list --board grid --complete").0, 0);
    assert_refused(&mut folder.command("list 5 --board grid"), &["grid", "N = 4, not 5"]);
    assert_refused(&mut folder.command("list --board grid --place a2"), &["a2", "blocked"]);
    assert_refused(&mut folder.command("list --board lost"), &["--board lost"]);
}

#[test]
fn several_files_go_on_past_one_that_cannot_be_read() {
    let folder = Folder::with(&[("good", "2,4,1,3\n"), ("bad", FAULTY), ("essay", "Sorry\n")]);
    assert_eq!(folder.run("verify bad good").0, 1);
    let (code, out) = folder.run("verify essay lost good --format json");
    let reports: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &reports[2]["ok"], &reports[1]["ok"]), (2, &json!(true), &json!(false)));
    assert!(reports[0]["error"].as_str().unwrap().contains("no board"));

    assert_eq!(folder.run("verify bad essay -o marks.csv"), (2, String::new()));
    let marks = std::fs::read_to_string(folder.0.path().join("marks.csv")).unwrap();
    let rows: Vec<_> = marks.lines().collect();
    assert!(rows[0].starts_with("file,n,boards,valid,distinct,classes,skipped_lines,complete,ok,"));
    assert!(rows[1].starts_with("bad,5,5,3,2,1,1,false,false,4 7,"), "{marks}");
    assert!(rows[2].starts_with("essay,,,,,,,,false,"), "{marks}");
}

#[cfg(unix)]
#[test]
fn names_and_contents_stay_text() {
    let name = "=1+1\x1b[2J\u{9b}";
    let folder = Folder::with(&[(name, ". Q . .\n. \x07 . Q\nQ . . .\n. . Q .\n")]);
    for format in ["text", "csv", "json"] {
        let output =
            folder.command("verify --format").args([format, name, "\x07"]).output().unwrap();
        let shown = text(&output.stdout) + &text(&output.stderr);
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
        assert_eq!(shown.contains("\n'=1+1"), format == "csv");
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let folder = Folder::with(&[("bad", &"1,2,3,4\n".repeat(5000)), ("good", "2,4,1,3\n")]);
    for (files, code) in [("good", 0), ("bad", 1), ("bad lost", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("verify {files}"));
        assert_eq!(
            command.stdout(writer).stderr(Stdio::null()).status().unwrap().code(),
            Some(code)
        );
    }
}

#[test]
fn contradictions_and_limits_are_refused_by_name() {
    let folder = Folder::with(&[("list", &stdout("list 9")), ("squares", "a2 b4 c1 d3\n")]);
    for (arguments, word) in [
        ("list --memory 1k", "--memory"),
        ("list --size 8", "--size"),
        ("list --by-row", "--by-row"),
        ("list --base 2", "--base"),
        ("squares --base 0", "--base"),
        ("list -o list", "--output"),
        ("list -o report.svg", "--format"),
        ("- --board -", "only once"),
    ] {
        assert_refused(&mut folder.command(&format!("verify {arguments}")), &[word]);
    }
}

#[test]
fn cancelling_stops_the_reading() {
    let list = "1,2,3,4\n".repeat(100_000);
    let reader = Reader::new(list.as_bytes(), Reading::default()).unwrap();
    let (options, mut faults) = (Options::default(), 0);
    let outcome = check(reader, &Problem::new(4).unwrap(), Checks::default(), &options, |_| {
        faults += 1;
        options.progress.cancel();
    });
    assert!(matches!(outcome, Err(Error::Cancelled)) && faults < 100_000);
}

#[test]
fn nothing_that_looks_like_a_board_passes_unjudged() {
    for (list, boards, line) in [
        ("[[2,4,1,3],[1,1]]\n", 2, 1),
        ("[[2,4,1,3],[],[3,1,4,2]]\n", 3, 1),
        ("[\n[2,4,1,3],\n[3,1,4,2],\n", 3, 3),
        ("[[2,4,1,3],[3,1,4,2", 2, 1),
        ("[[2,4,1,3", 1, 1),
        ("[[],[2,4,1,3]]", 2, 1),
        ("[[2,4,1,3],{}]", 2, 1),
        ("[[2,4,1,3],[3,1,4,2,[1]]]", 2, 1),
        ("[2,4,1,3] [3,1]\n", 2, 1),
        ("[2,4,1,3]\n[3]\n", 2, 2),
        ("2,4,1,3\n3,9\n", 2, 2),
        ("2,4,1,3\n9,9,9,9\n", 2, 2),
        ("Solution 1: 2 4 1 3\nSolution 2: 2\n", 2, 2),
        ("[\"1Q2/3Q/Q3/2Q1\", \"Q3/Q3/Q3/Q3\"]", 2, 1),
        ("q1,q2,q3,q4\n2,4,1,3\n3,1,4,2,x,1,1\n", 2, 3),
        ("q1,q2,q3,q4\n2,4,1,3\nKilled\n", 2, 3),
        ("a b c d\n2 4 1 3\n3 1 x x\n", 2, 3),
        ("q1,q2,q3,q4,orbit\n2,4,1,3,8\n", 1, 2),
        ("q1,q2,q3,q4,orbit\n2,4,1,3\n", 1, 2),
        ("1,5,8,6,3,7,2,4\n1,5,8,9\n", 2, 2),
        ("2,4,1,3\n3,1,4,2,\"9\"\n", 2, 2),
        ("2 4 1 3\n3\n3 1 4 2\n", 3, 2),
        ("2 4 1 3\n3 1 4 2 oops\n", 2, 2),
        ("2,4,1,3\nx,3,1,4,2\n", 2, 2),
        ("2,4,1,3\n3,1\n4,2\n", 3, 2),
        ("[[2,4,1,3],3]\n", 2, 1),
        ("135023\n", 1, 1),
        ("Row 1, col 1\nRow 1, col 2\nRow 4, col 3\nRow 2, col 4\n", 1, 1),
        ("a2 b4 c1 d3\na3 b1 c4 d2 x\n", 2, 2),
    ] {
        let (code, report) = verify(list, "");
        let found = (code, &report["boards"], &report["invalid"][0]["line"]);
        assert_eq!(found, (1, &json!(boards), &json!(line)), "{list}");
    }
    let (code, report) = verify("Program crashed\nx\n", "--size 8");
    assert!(code == 2 && report["error"].as_str().unwrap().contains("no board"));
}

#[test]
fn the_orbits_of_a_puzzle_count_only_what_fits_it() {
    let list = stdout("list 8 --block a1,b2 --fundamental");
    assert_eq!(verify(&list, "--block a1,b2 --fundamental --complete").0, 0);
    assert_eq!(verify(&list, "").0, 1);
}

#[test]
fn a_size_or_a_number_in_front_is_no_part_of_a_board() {
    // With its 6, this would be a right board of seven queens.
    let (code, report) = verify("6\n1 3 5 0 2 4\n", "");
    assert_eq!((code, &report["n"]), (0, &json!(6)));

    // The tenth number, as digits, would be a short board from 0.
    let words = "02413 03142 13024 14203 20314 24130 30241 31420 41302 42031".split(' ');
    for mark in [".", ")", ":", ""] {
        let lines = words.clone().zip(1..).map(|(word, number)| format!("{number}{mark} {word}\n"));
        assert_eq!(verify(&lines.collect::<String>(), "--complete").0, 0, "{mark}");
    }
}

#[test]
fn boards_of_several_sizes_are_judged_each_at_its_own() {
    let list = |size| stdout(&format!("list {size} --no-header"));
    let (code, report) = verify(&(list(4) + &list(5) + &list(6)), "");
    let found = ["n", "sizes", "valid", "complete"].map(|key| report[key].clone());
    assert_eq!((code, found), (0, [json!(5), json!([4, 5, 6]), json!(16), json!(true)]));
    for flags in ["--size 5", "--complete", "--block a1"] {
        assert_eq!(verify(&(list(4) + &list(5)), flags).1["sizes"], json!([5]));
    }
    let (code, report) = verify(&(list(8) + "2,4,1,3\n"), "");
    assert_eq!((code, &report["sizes"]), (1, &json!([8])));
    // Behind an index, these would be right boards of two sizes.
    assert_eq!(verify("1,4,2,5,3,1\n5,3,1,4,2\n", "").0, 1);

    let folder = Folder::with(&[("four", &list(4)), ("five", &list(5))]);
    let note = text(&folder.command("verify four five").output().unwrap().stderr);
    assert!(note.contains("N = 4 and 5") && note.contains("--size"), "{note}");
}

#[test]
fn the_csv_counts_duplicates_and_gives_the_first_fault() {
    let folder = Folder::with(&[("list", "2 4 1 3\n2 4 1 3\n3 1 4\n2 4 1 3\n")]);
    let (_, report) = folder.run("verify list --format csv");
    assert!(report.contains(",error,duplicates,first_fault\n"), "{report}");
    assert!(report.ends_with(",,2,\"2,4,1,3: a duplicate of line 1\"\n"), "{report}");
}

#[test]
fn a_board_that_fits_the_other_way_names_by_row() {
    let reason = |flags| verify("1,3,5,2,4\n", flags).1["invalid"][0]["reason"].to_string();
    assert!(reason("--place a5").contains("with --by-row"));
    assert!(reason("--place a1 --by-row").contains("without --by-row"));
    assert!(!reason("--place a3").contains("--by-row"));
}

#[test]
fn the_flags_for_a_board_file_reach_every_command() {
    let marks = ".....\n.....\n.....\n*....\n.....\n";
    let folder = Folder::with(&[("marks", marks), ("pair", "(1,2)"), ("list", "a2 b4 c1 d3 e5")]);
    let listed = |flags: &str| folder.run(&format!("list 5 --format squares {flags}"));
    assert_eq!(listed("--board marks"), listed("--place a2"));
    assert_eq!(listed("--board marks --marks blocked"), listed("--block a2"));
    assert_eq!(listed("--board pair --base 0"), listed("--place b3"));
    let note = |flags| text(&folder.command(flags).output().unwrap().stderr);
    assert!(note("count --board marks").contains("--marks blocked"));
    assert!(!note("count --board marks --marks queens").contains("--marks"));
    assert_eq!(folder.run("count 6 --board pair --base 1 --by-row"), (0, "1\n".into()));
    let solved = folder.run("solve 4 --board pair --base 1 --by-row --format squares");
    assert_eq!(solved, (0, "a2 b4 c1 d3\n".into()));
    assert_eq!(folder.run("verify list --size 5 --board pair --base 1").0, 0);
    assert_refused(&mut folder.command("count 5 --base 1"), &["--base"]);
    assert_refused(&mut folder.command("count --board marks --by-row"), &["--by-row"]);
    assert_refused(&mut folder.command("count --board list --marks queens"), &["--marks"]);
}

/// The exit code, the number of valid boards, and the lines of the invalid ones.
fn verdict(list: &str, flags: &str) -> (i32, u64, Vec<u64>) {
    let (code, report) = verify(list, flags);
    let invalid = report["invalid"].as_array().unwrap_or_else(|| panic!("{list}{report}"));
    (
        code,
        report["valid"].as_u64().unwrap(),
        invalid.iter().map(|fault| fault["line"].as_u64().unwrap()).collect(),
    )
}

#[test]
fn every_notation_in_a_file_is_judged() {
    let lists = ["[2, 4, 1, 3]\n", "[3, 1, 4, 2]\n"];
    let grids = [". Q . .\n. . . Q\nQ . . .\n. . Q .\n", ". . Q .\nQ . . .\n. . . Q\n. Q . .\n"];
    let both =
        |lists: [&str; 2], grids: [&str; 2]| [lists[0], grids[0], lists[1], grids[1]].concat();
    assert_eq!(verdict(&both(lists, grids), "--complete"), (0, 2, vec![]));
    assert_eq!(verdict(&both(lists, ["2 4 1 3\n", "3 1 4 2\n"]), "--complete"), (0, 2, vec![]));
    let diagonal = "Q . . .\n. Q . .\n. . Q .\n. . . Q\n";
    for wrong in [diagonal, &". . . .\n".repeat(4), &diagonal.replace('Q', "1").replace('.', "0")] {
        assert_eq!(verdict(&both(lists, [wrong; 2]), ""), (1, 2, vec![2, 7]), "{wrong}");
    }
    assert_eq!(verdict(&both(lists, [grids[0], diagonal]), ""), (1, 2, vec![7]));
    assert_eq!(verdict(&both(["[2, 4, 1]\n"; 2], grids), ""), (1, 2, vec![1, 6]));
    assert_eq!(verdict(&both(["[0, 0, 0, 0]\n"; 2], grids), ""), (1, 2, vec![1, 6]));
    assert_eq!(verdict("[2,4,1,3] a1 b2 c3 d4\n[3,1,4,2] a3 b1 c4 d2\n", ""), (1, 2, vec![1]));
}

#[test]
fn a_notation_that_starts_late_in_a_long_file_is_judged_too() {
    let lists = stdout("list 12 --format jsonl") + "The same again, drawn:\n";
    let grids = stdout("list 12 --format grid --limit 3");
    assert_eq!(verdict(&format!("{lists}{grids}"), "--complete"), (0, 14_200, vec![]));
    let wrong = grids.replacen('Q', ".", 1);
    assert_eq!(verdict(&format!("{lists}{wrong}"), ""), (1, 14_200, vec![14_202]));
}

#[test]
fn what_touches_a_board_is_explained_or_invalid() {
    let five = "1 3 5 2 4\n1 4 2 5 3\n";
    for line in [
        "2 solutions",
        "5",
        "2",
        "N = 5",
        "Solving for 5 by 5",
        "0.25",
        "1 2 3 4 5 6",
        "-----",
        "2 4 then it crashed",
        "1.5 2.5 3.5",
        "None",
    ] {
        assert_eq!(verdict(&format!("{five}{line}\n"), ""), (0, 2, vec![]), "{line}");
    }
    for line in ["3", "2 4", "2,?,1,4]", "24", "2 4 1 then it crashed", "third: 1 1 1 1 1"] {
        assert_eq!(verdict(&format!("{five}{line}\n"), ""), (1, 2, vec![3]), "{line}");
    }
    assert_eq!(verdict("1. 1 2 3 4\n2. 2 4 1 3\n3. 3 1 4 2\n", "--complete"), (1, 2, vec![1]));
    let debugging = "try 1\ntry 1 3\n1 3 5 2 4\ntry 1 4 2 5\n1 4 2 5 3\n";
    assert_eq!(verdict(debugging, "").0, 1);
}

#[test]
fn there_is_a_board_unless_the_problem_has_none() {
    for (list, flags, code) in [
        ("q1,q2,q3,q4,q5\n", "", 1),
        ("", "--size 5", 1),
        ("[]\n", "--size 20", 1),
        ("q1,q2,q3\n", "--complete", 0),
        ("", "--size 3 --complete", 0),
        ("[]\n", "--size 3 --complete", 0),
        ("No solutions\n", "--size 2", 0),
        ("", "--size 4 --place a1", 0),
    ] {
        let (found, report) = verify(list, flags);
        assert_eq!(
            (found, &report["boards"], &report["complete"]),
            (code, &json!(0), &json!(code == 0)),
            "{list}{flags}"
        );
    }
    let (_, report) = Folder::with(&[("list", "q1,q2,q3,q4\n")]).run("verify list");
    assert!(report.starts_with("list: there is no board"), "{report}");
    assert_eq!(verdict("q1,q2,q3", "--complete"), (1, 0, vec![1]));
}

#[test]
fn a_file_without_a_solution_lists_its_wrong_boards() {
    for list in ["1,2,2,3\n2,2,2,2\n", "[-1, -1, -1, -1]\n[-1, -1, -1, -1]\n", "1 2 3\n3 2 1\n"] {
        assert_eq!(verdict(list, ""), (1, 0, vec![1, 2]), "{list}");
        assert_eq!(verify(list, "").1["complete"], json!(false), "{list}");
    }
}

#[test]
fn one_board_beside_three_of_another_size_is_a_stray() {
    let fives = |limit| stdout(&format!("list 5 --no-header --limit {limit}"));
    assert_eq!(verdict(&(fives(2) + "2,4,1,3\n"), ""), (0, 3, vec![]));
    assert_eq!(verdict(&(fives(3) + "2,4,1,3\n"), ""), (1, 3, vec![4]));
    assert_eq!(verdict(&(fives(3) + "2,4,1,3\n3,1,4,2\n"), ""), (0, 5, vec![]));
    assert_eq!(verdict(&(fives(2) + "2,4,1,3"), ""), (1, 2, vec![3]));
    let sizes = ["1", "4", "5"].map(|size| stdout(&format!("list {size} --format jsonl"))).concat();
    assert_eq!(verify(&sizes, "").1["sizes"], json!([1, 4, 5]));
}

#[test]
fn a_first_slot_that_is_always_0_is_unused() {
    let with_slot = |size| stdout(&format!("list {size} --format jsonl")).replace('[', "[0,");
    assert_eq!(verdict(&with_slot(8), ""), (0, 92, vec![]));
    // These are solutions of seven queens too, but not all of them.
    assert_eq!(verify(&with_slot(6), "").1["n"], json!(7));
    assert_eq!(verdict(&with_slot(6), "--complete"), (0, 4, vec![]));
    assert_eq!(verdict(&with_slot(6), "--complete --size 7").0, 1);
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let folder = Folder::with(&[("bases", "2,4,1,3\n2,0,3,1\n"), ("squares", "b2 d4\n")]);
    assert_refused(&mut folder.command("verify bases"), &["--base 0"]);
    assert_refused(&mut folder.command("verify squares"), &["--size N"]);
    assert_refused(&mut folder.command("count --board squares"), &["give N"]);
}
