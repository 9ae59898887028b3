//! Pictures, checked by their pixels and their words, and the text grid.
#![cfg(feature = "cli")]

use crate::common::{self, assert_refused, queens, stdout, text};
use queens::format::{Format, Style, Writer, growth_chart, heat_map};
use queens::{Board, Error, Problem, Square};
use tiny_skia::Pixmap;

fn board(size: usize, queens: &str) -> Board {
    Board::new(size, queens.split_whitespace().map(|name| name.parse().unwrap())).unwrap()
}

fn empty(size: usize) -> Problem {
    Problem::new(size).unwrap()
}

fn full_board(size: usize) -> Board {
    Board::new(size, (0..size * size).map(|index| Square::new(index / size, index % size))).unwrap()
}

/// Size 4, with a queen fixed on a2 and d1 blocked.
fn puzzle() -> Problem {
    Problem::new(4).unwrap().place(Square::new(0, 1)).unwrap().block(Square::new(3, 0)).unwrap()
}

fn written(problem: &Problem, style: impl Into<Style>, boards: &[Board]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut writer = Writer::new(&mut out, problem, style.into()).unwrap();
    boards.iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap();
    out
}

/// The words that an SVG letters, in order.
fn words(svg: &str) -> Vec<&str> {
    svg.split("aria-label=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// The colour at a point of a PNG, given in the pixels of its SVG.
fn colour(picture: &Pixmap, x: usize, y: usize) -> [u8; 3] {
    let pixel = picture.pixel(2 * x as u32, 2 * y as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn squares_queens_and_marks_are_where_they_belong() {
    let png = written(&puzzle(), Format::Png, &[board(4, "a2 b4 d4")]);
    let picture = Pixmap::decode_png(&png).unwrap();
    let at = |name: &str, offset: usize| {
        let Square { column, row } = name.parse().unwrap();
        colour(&picture, 48 + 140 * column + offset, 25 + 140 * (3 - row) + offset)
    };
    let (ground, middle) = (|name| at(name, 8), |name| at(name, 70));
    assert!(ground("a1") < ground("b1"), "a1 is dark");
    assert_eq!((ground("a1"), ground("b1")), (ground("c3"), ground("a4")));
    assert!(middle("b4").iter().all(|&channel| channel < 64), "a free queen is black");
    assert_eq!(middle("a2"), [255; 3], "a fixed queen is white");
    assert!(matches!(ground("a2"), [red, _, blue] if red < blue / 2), "on blue");
    assert!(matches!(ground("d1"), [red, _, blue] if red.abs_diff(blue) < 16), "blocked is grey");
    for mark in [ground("b4"), ground("d4"), middle("c4")] {
        assert!(mark[1] < mark[0] / 5 * 3, "an attack is red, not {mark:?}");
    }
}

#[test]
fn a_legend_explains_only_the_marks_in_use() {
    let svg = text(&written(&puzzle(), Format::Svg, &[board(4, "a2 b3")]));
    assert!(words(&svg).ends_with(&["a2 b3", "fixed queen", "blocked", "attack"]));
    let svg = stdout("solve 4 --format svg");
    assert_eq!(words(&svg), ["a", "1", "b", "2", "c", "3", "d", "4", "a2 b4 c1 d3"]);
    assert!(!svg.contains("<text") && !svg.contains("font"));
}

#[test]
fn a_sheet_captions_each_board() {
    let svg = stdout("list 8 --fundamental --format svg");
    let captions = &words(&svg)[16..];
    assert_eq!(captions.len(), 24);
    assert_eq!(captions[..2], ["No. 1, orbit 8", "a1 b5 c8 d6 e3 f7 g2 h4"]);
    assert_eq!(captions[18], "No. 10, orbit 4");
    let svg = stdout("list 20 --limit 2 --format svg");
    assert!(words(&svg).contains(&"1,3,5,2,4,13,15,12,18,20,17,9,16,19,8,10,7,14,6,11"));
}

#[test]
fn no_boards_make_a_picture_that_says_so() {
    assert_eq!(words(&stdout("list 3 --format svg")), ["No boards of size 3×3"]);
    let picture = Pixmap::decode_png(&written(&puzzle(), Format::Png, &[])).unwrap();
    assert!(picture.pixels().iter().any(|pixel| pixel.red() < 64));
}

#[test]
fn the_board_past_a_limit_is_refused_at_once() {
    for (size, most, limit) in [(8, 500, "500 boards"), (200, 6, "64 megapixels")] {
        let (problem, board) = (Problem::new(size).unwrap(), board(size, "a1"));
        let mut writer = Writer::new(Vec::new(), &problem, Format::Png.into()).unwrap();
        (0..most).for_each(|_| writer.write(&board).unwrap());
        let error = writer.write(&board).unwrap_err();
        assert!(error.to_string().contains(limit));
        assert!(matches!(error, Error::PictureFull { most: held, .. } if held == most));
    }
    assert_refused(&mut queens("list 20 --format svg"), &["500", "--limit"]);
}

#[test]
fn heat_maps_darken_with_the_count() {
    let counts = [vec![10, 50], vec![20, 30]];
    let svg = text(&heat_map(&empty(2), &counts, Format::Svg).unwrap());
    assert!(words(&svg).ends_with(&["10", "50", "20", "30", "10", "20", "30", "40", "50"]));
    let picture = Pixmap::decode_png(&heat_map(&empty(2), &counts, Format::Png).unwrap()).unwrap();
    let [a1, b1, b2, a2] = [(60, 400), (350, 400), (350, 100), (60, 100)];
    assert!([a2, b2, b1, a1].map(|(x, y)| colour(&picture, x, y)).is_sorted_by(|a, b| a < b));
}

#[test]
fn heat_maps_take_any_counts_of_a_square_board() {
    for (size, count) in [(1, 1), (3, 0), (32, u128::MAX)] {
        let svg =
            text(&heat_map(&empty(size), &vec![vec![count; size]; size], Format::Svg).unwrap());
        assert_eq!(words(&svg).last().unwrap(), &count.max(1).to_string());
        assert!(!svg.contains("NaN"));
    }
    for counts in [vec![], vec![vec![1, 2]], vec![vec![0; 33]; 33]] {
        assert!(heat_map(&empty(counts.len().max(1)), &counts, Format::Svg).is_err());
    }
    assert!(heat_map(&empty(1), &[vec![1]], Format::Csv).is_err());
}

#[test]
fn a_grid_names_its_attacking_pairs() {
    let grid = |board| text(&written(&puzzle(), Format::Grid, &[board]));
    assert!(grid(board(4, "a2 b4")).ends_with("  a b c d\n"));
    assert!(
        grid(board(4, "a1 b2 c3 c1"))
            .ends_with("d\nattacks: a1-b2, a1-c1, a1-c3, b2-c1, b2-c3, c1-c3\n")
    );
    assert!(grid(full_board(4)).ends_with("a1-d4, a2-a3 and 66 more\n"));
}

#[test]
fn a_coloured_grid_tells_squares_apart() {
    let mut style = Style::from(Format::Grid);
    style.colour = true;
    let grid = text(&written(&puzzle(), style, &[board(4, "a2 b4 d4 c1")]));
    let rows: Vec<Vec<_>> = grid.lines().map(|line| line.split('\x1b').skip(1).collect()).collect();
    assert!(rows[..4].iter().all(|row| row[4] == "[0m"), "colour ends with each line");
    // Dark, light, a free queen, blocked, fixed and attacked.
    let mut kinds = vec![rows[3][0], rows[3][1], rows[3][2], rows[3][3], rows[2][0], rows[0][1]];
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds.len(), 6);
    assert!(grid.ends_with("   a  b  c  d\nattacks: b4-d4\n"));
}

fn with_attacks(format: Format) -> Style {
    let mut style = Style::from(format);
    style.attacks = true;
    style
}

#[test]
fn a_grid_shades_exactly_the_attacked_squares() {
    let mut random = fastrand::Rng::with_seed(13);
    for size in (1..=9).cycle().take(90) {
        let square = |_| Square::new(random.usize(..size), random.usize(..size));
        let board = Board::new(size, (0..size / 2).map(square)).unwrap();
        let problem = Problem::new(size).unwrap();
        let grid =
            text(&written(&problem, with_attacks(Format::Grid), std::slice::from_ref(&board)));
        for (line, row) in grid.lines().zip((0..size).rev()) {
            for (column, symbol) in line.split(' ').skip(1).enumerate() {
                let square = Square::new(column, row);
                let attacked = board.queens().iter().any(|queen| queen.attacks(square));
                let empty = if attacked { "*" } else { "." };
                assert_eq!(symbol, if board.queens().contains(&square) { "Q" } else { empty });
            }
        }
    }
}

#[test]
fn a_picture_shades_attacked_squares_darker_than_any_safe_one() {
    let boards = [board(4, "a2 c1")];
    let picture = Pixmap::decode_png(&written(&puzzle(), with_attacks(Format::Png), &boards));
    let picture = picture.unwrap();
    let red = |name: &str| {
        let Square { column, row } = name.parse().unwrap();
        colour(&picture, 56 + 140 * column, 33 + 140 * (3 - row))[0]
    };
    let darkest_safe = ["b4", "d3", "d4"].map(red).into_iter().min().unwrap();
    assert!(["a1", "a4", "b3", "c4", "d2"].map(red).iter().all(|&value| value < darkest_safe - 50));
    let svg = text(&written(&puzzle(), with_attacks(Format::Svg), &boards));
    assert!(words(&svg).ends_with(&["blocked", "attacked square"]));
}

#[test]
fn show_shades_attacks_only_where_it_draws() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, ". . x\n. . .\nQ . .\n").unwrap();
    let grid = common::succeeded(queens("show --attacks").arg(file.path()).output().unwrap());
    assert_eq!(grid, "3 * . x\n2 * * .\n1 Q * *\n  a b c\n");
    let mut as_csv = queens("show --attacks --format csv");
    assert_refused(as_csv.arg(file.path()), &["--attacks", "--format"]);
}

#[test]
fn the_heat_map_of_a_puzzle_has_marks_in_place_of_counts() {
    let svg = stdout("count 4 --by-square --place a2 --block d1 --format svg");
    assert!(words(&svg).ends_with(&["fixed queen", "blocked"]));
    assert!(!stdout("count 4 --by-square --format svg").contains("fixed queen"));

    let mut counts = vec![vec![5; 4]; 4];
    (counts[0][1], counts[3][0], counts[1][1]) = (99, 0, 7);
    let svg = text(&heat_map(&puzzle(), &counts, Format::Svg).unwrap());
    assert!(words(&svg).ends_with(&["5", "6", "7", "fixed queen", "blocked"]), "the scale");
    assert!(!words(&svg).contains(&"99"));
    let png = heat_map(&puzzle(), &counts, Format::Png).unwrap();
    let picture = Pixmap::decode_png(&png).unwrap();
    assert_eq!(colour(&picture, 48 + 72, 88 + 2 * 144 + 80), [255; 3], "a white queen on a2");
    let [red, _, blue] = colour(&picture, 48 + 3 * 144 + 8, 88 + 3 * 144 + 8);
    assert!(red < 160 && red.abs_diff(blue) < 16, "d1 is grey");
    assert!(heat_map(&puzzle(), &counts[1..], Format::Svg).is_err());
}

#[test]
fn a_range_is_drawn_as_its_growth() {
    let svg = stdout("count 1..12 --format svg");
    let totals = ["14,200", "2,680", "724", "352", "92", "40", "4", "10", "2", "0", "0", "1"];
    assert!(words(&svg).ends_with(&totals), "{:?}", words(&svg));
    let svg = stdout("count 7..9 --fundamental --format svg");
    assert!(words(&svg).ends_with(&["fundamental", "352", "92", "40", "46", "12", "6"]));
    assert!(stdout("count 4..6 --place a2 --format svg").contains("N = 4 to 6, a2 fixed"));
    for range in ["1..1", "2..3", "8..8"] {
        let svg = stdout(&format!("count {range} --fundamental --format svg"));
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{range}");
    }
    assert_refused(&mut queens("count 8 --format svg"), &["A..B", "--by-square"]);
    assert_refused(&mut queens("count 4..8 --estimate --format svg"), &["--estimate", "--format"]);
    assert!(growth_chart(&puzzle(), &[], Format::Svg).is_err());
}

/// Each id of an SVG, with its element or, if that has parts, with all the definitions around it.
fn meanings(svg: &str) -> Vec<(&str, &str)> {
    let blocks = svg.split("<defs>").skip(1).map(|rest| rest.split("</defs>").next().unwrap());
    let lines = blocks.flat_map(|block| block.lines().map(move |line| (block, line)));
    let named = lines.filter_map(|(block, line)| {
        let id = line.split_once(" id=\"")?.1.split('"').next().unwrap();
        Some((id, if line.ends_with("/>") { line } else { block }))
    });
    named.collect()
}

#[test]
fn an_id_means_the_same_in_every_picture() {
    let pictures = [
        "solve 8",
        "solve 4",
        "solve 8 --place b4",
        "solve 8 --block a1",
        "list 4",
        "count 8 --by-square",
        "count 7 --by-square --place b4",
        "count 4..8",
        "trace 4",
    ]
    .map(|command| stdout(&format!("{command} --format svg")));
    let mut known = std::collections::BTreeMap::new();
    for svg in &pictures {
        let meanings = meanings(svg);
        assert_eq!(meanings.len(), svg.matches(" id=").count());
        for &(id, meaning) in &meanings {
            assert!(*known.entry(id).or_insert(meaning) == meaning, "{id} means two things");
        }
        for used in svg.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(meanings.iter().any(|&(id, _)| id == used), "{used} is not defined");
        }
    }
}
