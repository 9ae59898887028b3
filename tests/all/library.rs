//! What a Rust caller does with solutions, boards, names, serde and cancelled lists.

use crate::common::{self, brute_force, images, published};
use queens::{Board, Count, Counts, Error, List, Options, Problem, Solution, Square};
use serde::de::DeserializeOwned;
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::Debug;

fn problem(size: usize) -> Problem {
    Problem::new(size).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn refusal<T: DeserializeOwned + Debug>(json: serde_json::Value) -> String {
    serde_json::from_str::<T>(&json.to_string()).expect_err(&json.to_string()).to_string()
}

#[test]
fn rows_make_a_solution_exactly_if_brute_force_finds_them() {
    for size in 1..=5usize {
        let solutions = brute_force(size);
        // Every list of rows, with one row more than the board has.
        for code in 0..(size + 1).pow(size as u32) {
            let digits = (0..size as u32).map(|place| code / (size + 1).pow(place) % (size + 1));
            let rows: Vec<_> = digits.collect();
            match Solution::from_rows(rows.as_slice()) {
                Ok(solution) => assert!(solutions.contains(&rows) && solution.rows() == rows),
                Err(error) => {
                    assert!(!solutions.contains(&rows) && matches!(error, Error::Invalid(_)))
                }
            }
        }
    }
    assert!(matches!(Solution::from_rows([]), Err(Error::Limit(_))));
    assert!(matches!(Solution::try_from(vec![0; 1_000_001]), Err(Error::Limit(_))));
    assert!(matches!(Solution::from_rows([usize::MAX]), Err(Error::Invalid(_))));
}

#[test]
fn a_board_is_a_solution_exactly_if_it_has_n_queens_at_peace() {
    let mut found = 0;
    for set in 0..=u16::MAX {
        let indices = (0..16).filter(|index| set >> index & 1 == 1);
        let queens: Vec<_> = indices.map(|index| Square::new(index / 4, index % 4)).collect();
        let at_peace = queens.iter().all(|one| queens.iter().all(|&other| !one.attacks(other)));
        let board = Board::new(4, queens.clone()).unwrap();
        assert_eq!(board.is_solution(), at_peace && queens.len() == 4, "{board}");
        let solution = Solution::try_from(&board).ok();
        assert_eq!(solution.as_ref().map(Board::from), board.is_solution().then_some(board));
        found += u128::from(solution.is_some());
    }
    assert_eq!(found, published(4)[0]);
}

#[test]
fn solutions_parse_from_squares_and_from_rows() {
    for size in [1, 8, 27, 100_000] {
        let solution = problem(size).solve().unwrap();
        assert_eq!(solution.to_string().parse::<Solution>().unwrap(), solution);
        assert_eq!(format!("{:?}", solution.rows()).parse::<Solution>().unwrap(), solution);
    }
    for text in ["D3, a2,c1 b4", "2,4,1,3\r\n", "[2,4,1,3]", " 1 3 0 2 "] {
        assert_eq!(text.parse::<Solution>().unwrap().rows(), [1, 3, 0, 2], "{text}");
    }
    for (text, cause) in [
        ("", "needs squares or rows"),
        ("[]", "needs squares or rows"),
        ("a2 b4 c1", "b4 is off the 3×3 board"),
        ("a2 b4 c1 c1", "in 3 of 4"),
        ("a2 b4 c3 d1", "b4 and c3 attack each other"),
        ("a2 b4 1 3", "\"1\" is not a square"),
        ("2 4 c1 d3", "\"c1\" is not the number of a row"),
        ("[2,4,1,3", "\"[2\" is not"),
        ("2,4,-1,3", "\"-1\" is not"),
        ("2,4,0,3", "off the 4×4 board"),
    ] {
        let message = text.parse::<Solution>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn images_and_orbits_match_the_fundamental_list() {
    for size in 1..=9 {
        let mut classes = BTreeMap::new();
        for solution in problem(size).solutions().unwrap() {
            let mut different = solution.images().map(|image| image.rows().to_vec()).to_vec();
            different.sort();
            different.dedup();
            assert_eq!(different, images(solution.rows()));
            assert_eq!(usize::from(solution.orbit()), different.len());
            classes.insert(solution.smallest_image(), solution.orbit());
        }
        assert_eq!(Vec::from_iter(classes), common::classes(&problem(size)));
    }
}

#[test]
fn images_come_as_clockwise_turns_and_then_their_mirrors() {
    let solution = problem(8).solutions().unwrap().next().unwrap();
    let images = solution.images();
    let corners = images.map(|image| {
        image.squares().find(|queen| queen.column % 7 == 0 && queen.row % 7 == 0).unwrap()
    });
    assert_eq!(corners, ["a1", "a8", "h8", "h1", "h1", "h8", "a8", "a1"].map(square));
}

#[test]
fn a_board_prints_as_its_grid_while_it_has_one() {
    let board = Board::new(3, ["a1", "c3"].map(square)).unwrap();
    assert_eq!(board.to_string(), "3 . . Q\n2 . . .\n1 Q . .\n  a b c\nattacks: a1-c3");
    assert_eq!(Board::new(200, []).unwrap().to_string().lines().count(), 201);
    let huge = Board::new(1_000_000, ["a1", "b3"].map(square)).unwrap();
    assert_eq!(huge.to_string(), "a1 b3");
}

/// The choices that the command lists when `flag` is given a wrong one.
#[cfg(feature = "cli")]
fn choices_of(flag: &str) -> String {
    let output = common::queens(&format!("{flag} wrong")).output().unwrap();
    let message = common::text(&output.stderr);
    let (_, rest) = message.split_once("possible values: ").unwrap();
    rest.split_once(']').unwrap().0.to_owned()
}

#[cfg(feature = "cli")]
fn assert_parses<T>(flag: &str)
where
    T: std::str::FromStr<Err = Error> + ToString + Debug,
{
    let choices = choices_of(flag);
    for name in choices.split(", ") {
        assert_eq!(name.parse::<T>().unwrap().to_string(), name);
    }
    let Err(Error::Invalid(message)) = "wrong".parse::<T>() else { panic!("{flag}") };
    assert!(message.starts_with("\"wrong\"") && message.ends_with(&format!("of {choices}")));
}

#[test]
#[cfg(feature = "cli")]
fn names_are_those_of_the_command() {
    use queens::{Engine, Simd, format::Format};
    assert_parses::<Engine>("count 8 --engine");
    assert_parses::<Simd>("count 8 --simd");
    assert_parses::<Format>("list 8 --format");
    assert_eq!("ndjson".parse::<Format>().unwrap(), Format::Jsonl);
}

#[test]
fn solutions_are_stored_as_rows_and_checked() {
    let solution = Solution::from_rows([1, 3, 0, 2]).unwrap();
    assert_eq!(serde_json::to_string(&solution).unwrap(), "[1,3,0,2]");
    assert_eq!(serde_json::from_str::<Solution>("[1,3,0,2]").unwrap(), solution);
    assert!(refusal::<Solution>(json!([0, 1])).contains("attack"));
    assert!(refusal::<Solution>(json!([u64::MAX])).contains("off the 1×1 board"));
    assert!(refusal::<Solution>(json!([])).contains("N must be"));
}

#[test]
fn problems_are_stored_by_square_and_checked() {
    let puzzle = problem(8).place(square("b4")).unwrap().block(square("a1")).unwrap();
    let stored = r#"{"size":8,"placed":["b4"],"blocked":["a1"]}"#;
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Problem>(stored).unwrap(), puzzle);
    assert_eq!(serde_json::from_str::<Problem>(r#"{"size":8}"#).unwrap(), problem(8));
    for (json, cause) in [
        (json!({"size": 0}), "N must be"),
        (json!({"size": u64::MAX}), "N must be"),
        (json!({"size": 65, "blocked": ["a1"]}), "a puzzle takes"),
        (json!({"size": 8, "placed": ["a1", "b2"]}), "attack"),
        (json!({"size": 8, "placed": ["a1"], "blocked": ["a1"]}), "blocked square"),
        (json!({"size": 8, "blocked": ["i1"]}), "off the board"),
        (json!({"size": 8, "placed": ["4b"]}), "not a square"),
        (json!({"size": 8, "place": ["b4"]}), "unknown field"),
    ] {
        assert!(refusal::<Problem>(json).contains(cause), "{cause}");
    }
}

#[test]
fn every_kind_of_counts_reads_back() {
    for size in 1..=12 {
        for problem in [problem(size), problem(size).block(square("a1")).unwrap()] {
            for fundamental in [false, true] {
                let count = Count::new(&problem, &Options::default()).unwrap();
                let counts = count.fundamental(fundamental).run().unwrap();
                let stored = serde_json::to_string(&counts).unwrap();
                assert_eq!(serde_json::from_str::<Counts>(&stored).unwrap(), counts);
            }
        }
    }
}

#[test]
fn large_totals_survive_json() {
    for total in [(1u128 << 53) + 1, (1 << 64) + 1, (1 << 117) + 1] {
        let stored = json!({
            "size": 32, "puzzle": true, "total": total.to_string(), "fundamental": null,
            "orbits": null,
        });
        let counts: Counts = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(counts.total, total);
        assert_eq!(serde_json::to_value(counts).unwrap(), stored);
    }
}

#[test]
fn impossible_counts_are_refused() {
    let most = u128::MAX.to_string();
    let sound = json!({
        "size": 8, "puzzle": false, "total": "92", "fundamental": "12",
        "orbits": ["11", "1", "0", "0"],
    });
    assert_eq!(serde_json::from_value::<Counts>(sound.clone()).unwrap().fundamental, Some(12));
    for changes in [
        json!({"size": 0}),
        json!({"size": 33}),
        json!({"size": 4}),
        json!({"total": "100"}),
        json!({"total": most}),
        json!({"total": "ninety-two"}),
        json!({"total": "93", "fundamental": null, "orbits": null}),
        json!({"fundamental": "13"}),
        json!({"fundamental": null}),
        json!({"orbits": null}),
        json!({"orbits": [most, most, most, most]}),
        json!({"orbits": ["11", "0", "0", "4"], "fundamental": "15"}),
        json!({"total": "4", "orbits": ["0", "3", "0", "0"], "fundamental": "3"}),
        json!({"puzzle": true}),
        json!({"puzzle": true, "orbits": null, "fundamental": "11"}),
        json!({"puzzle": true, "orbits": null, "fundamental": "93"}),
    ] {
        let mut stored = sound.clone();
        stored.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert!(serde_json::from_value::<Counts>(stored).is_err(), "{changes}");
    }
}

#[test]
fn a_cancelled_list_ends_in_an_error_and_a_whole_one_does_not() {
    let mut sample = List::default();
    sample.sample = Some(5000);
    for list in [List::default(), sample] {
        let options = Options::default();
        let mut ended = list.solutions(&problem(12), &options).unwrap();
        let whole = ended.by_ref().collect::<Result<Vec<_>, _>>().unwrap();
        assert_eq!(whole.len() as u128, list.sample.unwrap_or(published(12)[0]));

        let mut cut = list.solutions(&problem(12), &options).unwrap();
        let mut items = Vec::from_iter(cut.next());
        options.progress.cancel();
        items.extend(cut);
        assert!(matches!(items.pop(), Some(Err(Error::Cancelled))));
        let start: Vec<_> = items.into_iter().map(Result::unwrap).collect();
        assert!(start.len() < whole.len() && whole.starts_with(&start));
        assert!(ended.next().is_none());
    }
}
