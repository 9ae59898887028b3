//! The steps of `trace` against a search with no masks, and its profile, text and pictures.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, published, queens, stdout, text};
use queens::trace::{Action, Trace, View};
use queens::{Error, Options, Problem, Square};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

fn empty(size: usize) -> Problem {
    Problem::new(size).unwrap()
}

fn whole_tree(by_row: bool) -> Trace {
    let mut trace = Trace::default();
    trace.all = true;
    trace.by_row = by_row;
    trace
}

/// The empty boards to N = 9, and puzzles, some of which have no solution.
fn problems() -> Vec<Problem> {
    let mut random = fastrand::Rng::with_seed(13);
    let mut problems: Vec<_> = (1..=9).map(empty).collect();
    for size in (1..=8).cycle().take(200) {
        let mut puzzle = empty(size);
        for _ in 0..random.usize(1..2 * size) {
            let square = Square::new(random.usize(..size), random.usize(..size));
            let mark = if random.u8(..6) == 0 { Problem::place } else { Problem::block };
            puzzle = mark(puzzle.clone(), square).unwrap_or(puzzle);
        }
        problems.push(puzzle);
    }
    problems
}

/// An action, its square, the depth and whether it is a dead end.
type PlainStep = (Action, Square, usize, bool);

fn safe_squares(problem: &Problem, by_row: bool, queens: &[Square]) -> Vec<Square> {
    let (size, line) = (problem.size(), queens.len());
    let squares = (0..size).filter(|_| line < size).map(|choice| match by_row {
        true => Square::new(choice, size - 1 - line),
        false => Square::new(line, choice),
    });
    let free = squares.filter(|square| !problem.blocked().contains(square));
    free.filter(|&square| !queens.iter().chain(problem.placed()).any(|queen| queen.attacks(square)))
        .collect()
}

fn plain_steps(problem: &Problem, by_row: bool, earlier: &[Square]) -> Vec<PlainStep> {
    let mut steps = Vec::new();
    for square in safe_squares(problem, by_row, earlier) {
        let queens = [earlier, &[square]].concat();
        let below = plain_steps(problem, by_row, &queens);
        let solved = queens.len() == problem.size();
        steps.push((Action::Place, square, queens.len(), below.is_empty() && !solved));
        steps.extend(solved.then_some((Action::Solution, square, queens.len(), false)));
        steps.extend(below);
        steps.push((Action::Remove, square, earlier.len(), false));
    }
    steps
}

#[test]
fn the_steps_are_those_of_a_search_with_no_masks() {
    for problem in problems() {
        for (by_row, all) in [(false, true), (true, true), (false, false), (true, false)] {
            let mut expected = plain_steps(&problem, by_row, &[]);
            let first_solution = expected.iter().position(|step| step.0 == Action::Solution);
            expected
                .truncate(first_solution.filter(|_| !all).map_or(usize::MAX, |index| index + 1));
            let mut trace = whole_tree(by_row);
            trace.all = all;
            let mut steps = trace.steps(&problem).unwrap();
            let found: Vec<_> = steps
                .by_ref()
                .map(|step| (step.action, step.square, step.depth, step.dead_end))
                .collect();
            assert!(found == expected, "{problem:?} {trace:?}");
            assert!(steps.summary().finished && steps.next().is_none());
            assert_eq!(steps.summary().steps, expected.len() as u64);
        }
    }
}

#[test]
fn a_trace_ends_on_the_board_of_list_or_of_solve() {
    for problem in problems() {
        let first_listed = problem.solutions().unwrap().next();
        for (by_row, expected) in [(false, first_listed), (true, problem.solve())] {
            let mut trace = Trace::default();
            trace.by_row = by_row;
            let mut steps = trace.steps(&problem).unwrap();
            steps.by_ref().for_each(drop);
            let mut queens = steps.queens().to_vec();
            queens.sort();
            let expected: Vec<_> =
                expected.iter().flat_map(|solution| solution.squares()).collect();
            assert_eq!(queens, expected, "{problem:?}");
        }
    }
}

#[test]
fn the_profile_is_the_tally_of_the_steps() {
    // From N = 10 the tree is wide enough to be cut into tasks.
    let wide = [empty(10), empty(11), empty(11).block(Square::new(7, 2)).unwrap()];
    for problem in problems().into_iter().chain(wide) {
        for trace in [whole_tree(false), whole_tree(true)] {
            let mut tally = vec![0; problem.size()];
            let places = trace.steps(&problem).unwrap().filter(|step| step.action == Action::Place);
            places.for_each(|step| tally[step.depth - 1] += 1);
            let profile = trace.profile(&problem, &Options::default()).unwrap();
            assert_eq!(profile.placements(), tally, "{problem:?}");
        }
    }
}

#[test]
#[ignore = "takes several seconds"]
fn the_profile_of_sixteen_has_the_published_total() {
    let profile = Trace::default().profile(&empty(16), &Options::default()).unwrap();
    assert_eq!(profile.placements().iter().sum::<u128>(), 1_141_190_302);
    assert_eq!(profile.placements()[15], published(16)[0]);
}

#[test]
fn a_profile_can_be_cancelled() {
    let options = Options::default();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| Trace::default().profile(&empty(32), &options));
        std::thread::sleep(Duration::from_millis(30));
        options.progress.cancel();
        assert!(matches!(running.join().unwrap(), Err(Error::Cancelled)));
    });
}

#[test]
fn the_profile_in_each_format() {
    let csv = "depth,placements\n1,8\n2,42\n3,140\n4,344\n5,568\n6,550\n7,312\n8,92\n";
    assert_eq!(stdout("trace 8 --profile --format csv -j 3"), csv);
    let json = "[{\"depth\":1,\"placements\":2},{\"depth\":2,\"placements\":0}]\n";
    assert_eq!(stdout("trace 2 --profile --format json"), json);
    assert!(stdout("trace 8 --profile").ends_with("    8          92\ntotal        2056\n"));
    let svg = stdout("trace 9 --profile --format svg");
    assert!(svg.contains("8,393 in all") && svg.contains("aria-label=\"2,292\""));
    let output = queens("trace 12 --profile --progress always").output().unwrap();
    assert!(text(&output.stderr).contains("profile 12: 100.0% done"));
}

#[test]
fn eight_queens_take_the_textbook_number_of_steps() {
    let ending = "solution 1,5,8,6,3,7,2,4 = a1 b5 c8 d6 e3 f7 g2 h4\n\
                  219 steps: 113 queens placed, 42 dead ends, 1 solution\n";
    assert!(stdout("trace 8").ends_with(ending));
    assert!(stdout("trace 8 --by-row").contains(&stdout("solve 8 --format squares")));
    assert!(stdout("trace 8 --all").ends_with("2056 queens placed, 644 dead ends, 92 solutions\n"));
}

#[test]
fn steps_as_data() {
    let csv = "step,action,square,depth\n1,place,a1,1\n2,solution,a1,1\n3,remove,a1,0\n";
    assert_eq!(stdout("trace 1 --all --format csv"), csv);
    let jsonl = stdout("trace 4 --by-row --format jsonl");
    let third: serde_json::Value = serde_json::from_str(jsonl.lines().nth(2).unwrap()).unwrap();
    assert_eq!(
        third,
        serde_json::json!({"step": 3, "action": "remove", "square": "c3", "depth": 1})
    );
}

#[test]
fn with_no_solution_every_dead_end_is_shown_and_the_status_is_1() {
    for (arguments, dead_ends) in
        [("3", 3), ("4 --place a1", 2), ("4 --block d1,d2,d3,d4", 6), ("4 --block a1,a2,a3,a4", 1)]
    {
        let output = queens(&format!("trace {arguments}")).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert_eq!(text(&output.stdout).matches(": dead end").count(), dead_ends, "{arguments}");
        assert!(text(&output.stderr).contains("no solution"));
    }
}

#[test]
fn a_limit_is_no_verdict_unless_the_search_ends_within_it() {
    assert!(stdout("trace 2 --limit 3").contains("\nstopped after 3 steps: 2 queens placed"));
    assert_eq!(queens("trace 2 --limit 4").output().unwrap().status.code(), Some(1));
    assert_eq!(stdout("trace 8 --limit 0 --format csv"), "step,action,square,depth\n");
}

#[test]
fn an_endless_trace_starts_at_once_and_ends_with_its_reader() {
    let mut child = queens("trace 32 --all").stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "place a1");
    assert!(child.wait().unwrap().success());
}

#[test]
fn nonsense_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        ("33", &["1 to 32"][..]),
        ("8 --all -o tree.svg", &["2,000", "--limit"]),
        ("32 -o steps.gif", &["2,000", "--limit"]),
        ("8 --all --limit 2001 -o tree.png", &["2,000", "--limit"]),
        ("8 --delay 100", &["--delay", "gif"]),
        ("8 --delay 19 -o steps.gif", &["--delay", "20"]),
        ("8 --delay 60001 -o steps.gif", &["--delay", "60000"]),
        ("8 --profile --limit 5", &["--profile", "--limit"]),
        ("8 --profile -o steps.gif", &["--profile", "gif"]),
        ("8 --format json", &["--profile", "jsonl"]),
        ("8 -o steps.pdf", &[".pdf", "--format"]),
    ] {
        assert_refused(queens(&format!("trace {arguments}")).current_dir(&folder), words);
    }
    assert!(common::file_names(&folder).is_empty());
    assert!(matches!(Trace::default().steps(&empty(33)), Err(Error::Limit(_))));
}

/// The numbers that follow `name="` on the lines that draw a queen of a tree.
fn circle_values(svg: &str, name: &str) -> Vec<f64> {
    let circles = svg.lines().filter(|line| line.starts_with("<circle") && line.contains("stroke"));
    let values =
        circles.filter_map(|line| line.split_once(&format!(" {name}=\""))?.1.split_once('"'));
    values.map(|(value, _)| value.parse().unwrap()).collect()
}

#[test]
fn a_tree_has_each_placement_apart_from_the_others() {
    for search in ["1", "4 --all", "6 --all", "8", "8 --all --limit 2000", "32 --limit 300"] {
        let svg = stdout(&format!("trace {search} --format svg"));
        let csv = stdout(&format!("trace {search} --format csv"));
        let [xs, ys, radii] = ["cx", "cy", "r"].map(|name| circle_values(&svg, name));
        assert_eq!(xs.len(), csv.matches("place").count(), "{search}");
        for second in 0..xs.len() {
            for first in 0..second {
                let distance = (xs[first] - xs[second]).hypot(ys[first] - ys[second]);
                assert!(distance > 2.0 * radii[first], "{search}");
            }
        }
    }
}

#[test]
fn a_tree_marks_its_dead_ends_and_solutions() {
    let svg = stdout("trace 6 --all --format svg");
    let crosses = svg.matches(r##"<path stroke="#c41a1a""##).count();
    let crowns = svg.matches(r##"<path fill="#17653a""##).count();
    assert_eq!((crosses, crowns), (46 + 1, 4 + 1), "each has one more in the legend");
}

/// What a player shows, and for how many hundredths of a second.
struct Screen {
    pixels: Vec<[u8; 3]>,
    delay: u16,
}

const SCREEN_WIDTH: usize = 1000;

fn play(file: &[u8]) -> Vec<Screen> {
    let mut decoder = gif::Decoder::new(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let mut pixels = vec![[0; 3]; SCREEN_WIDTH * usize::from(decoder.height())];
    let mut screens = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let corner = usize::from(frame.top) * SCREEN_WIDTH + usize::from(frame.left);
        let width = usize::from(frame.width);
        for (index, &entry) in frame.buffer.iter().enumerate() {
            if Some(entry) != frame.transparent {
                pixels[corner + index / width * SCREEN_WIDTH + index % width] =
                    palette[usize::from(entry)];
            }
        }
        screens.push(Screen { pixels: pixels.clone(), delay: frame.delay });
    }
    screens
}

/// The board of size 4 on a screen, top row first: `Q`, `*` shaded, `-` dead end, or `.`.
fn board_on(screen: &Screen) -> String {
    let mut board = String::new();
    for row in 0..4 {
        for column in 0..4 {
            let corner = (24 + 144 * row) * SCREEN_WIDTH + 44 + 144 * column;
            let ground = screen.pixels[corner + 8 * SCREEN_WIDTH + 8];
            let middle = screen.pixels[corner + 78 * SCREEN_WIDTH + 72];
            board.push(match ground {
                _ if middle[0] < 64 => 'Q',
                [_, 0..50, _] => '-',
                [0..125, _, _] => '*',
                _ => '.',
            });
        }
        board.push('/');
    }
    board
}

#[test]
fn the_animation_shows_each_step_and_pauses_on_solutions() {
    let mut trace = whole_tree(false);
    trace.delay = Duration::from_millis(96);
    trace.limit = Some(15);
    let mut file = Vec::new();
    trace.write(&empty(4), View::Gif, &mut file).unwrap();
    let screens = play(&file);
    let delays: Vec<_> = screens.iter().map(|screen| screen.delay).collect();
    assert_eq!(delays, [&[10; 13][..], &[200, 10, 200]].concat());
    assert_eq!(board_on(&screens[0]), "..../..../..../..../");
    assert_eq!(board_on(&screens[1]), "*..*/*.*./**../Q***/");
    assert_eq!(board_on(&screens[2]), "**-*/*Q-*/**-./Q*-*/");
    assert_eq!(board_on(&screens[3]), board_on(&screens[1]));
    assert_eq!(board_on(&screens[13]), ".Q../...Q/Q.../..Q./");
}

#[test]
fn the_animation_of_eight_queens_is_small() {
    let output = queens("trace 8 --format gif").output().unwrap();
    assert!(output.stdout.starts_with(b"GIF89a") && output.stdout.len() < 2_000_000);
}

#[test]
fn the_saved_animation_is_current() {
    let saved = play(include_bytes!("../../results/trace-4.gif"));
    let fresh = play(&queens("trace 4 --delay 900 --format gif").output().unwrap().stdout);
    assert_eq!(saved.len(), fresh.len());
    for (saved, fresh) in saved.iter().zip(fresh) {
        // Processors may round the edges of shapes differently.
        let mut channels = saved.pixels.as_flattened().iter().zip(fresh.pixels.as_flattened());
        assert!(saved.delay == fresh.delay && channels.all(|(old, new)| old.abs_diff(*new) < 64));
    }
}

#[test]
fn the_transcripts_for_teachers_are_true() {
    let blocks = include_str!("../../docs/teaching.md").split("```console\n$ queens ").skip(1);
    let examples: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(!examples.is_empty());
    for (arguments, shown) in examples.iter().map(|example| example.split_once('\n').unwrap()) {
        assert_eq!(stdout(arguments), shown);
    }
}
