//! The reader, on lists and grids as other programs print them and as people save them.

use queens::format::{Entry, Reader, Reading, read_puzzle};
use queens::{Board, Error, Problem, Square};
use std::io::{self, Read};

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    let shown = String::from_utf8_lossy(text.as_ref());
    let reader = Reader::new(text.as_ref(), Reading::default());
    reader.unwrap_or_else(|error| panic!("{shown}: {error}")).map(Result::unwrap).collect()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    Reader::new(text.as_ref(), Reading::default()).unwrap_err().to_string()
}

fn problem(text: impl AsRef<[u8]>) -> Result<Problem, Error> {
    Ok(read_puzzle(text.as_ref(), Reading::default())?.problem)
}

fn board(size: usize, squares: &str) -> Board {
    Board::new(size, squares.split(' ').map(|name| name.parse().unwrap())).unwrap()
}

#[track_caller]
fn assert_both_solutions(text: impl AsRef<[u8]>) {
    let found: Vec<_> =
        entries(&text).into_iter().map(|entry| (entry.board, entry.damage)).collect();
    let expected = [(board(4, "a2 b4 c1 d3"), None), (board(4, "a3 b1 c4 d2"), None)];
    assert_eq!(found, expected, "{}", String::from_utf8_lossy(text.as_ref()));
}

const LISTS: &[&str] = &[
    "2 4 1 3\n3 1 4 2",
    "Q1\n2 4 1 3\n3 1 4 2",
    "1\t3\t0\t2\n2\t0\t3\t1\n",
    "2,4,1,3,\n3,1,4,2,\n",
    ",2,4,1,3,,\n,3,1,4,2,,\n",
    "N\t4\nboard\t2\t4\t1\t3\nboard\t3\t1\t4\t2\nTotal\t2\n",
    "2,4,1,3,0.5\n3,1,4,2,0.6\nTotal,2\n",
    "2-4-1-3\n3-1-4-2\n",
    "2413. Found\n3142. Found\n",
    "2 -> 4 -> 1 -> 3\n3 -> 1 -> 4 -> 2\n",
    "N = 4\n1\n2 4 1 3\n2\n3 1 4 2\nNodes: 2,057\n2 solutions in 0.5 s\n",
    "1. 2 4 1 3\n2. 3 1 4 2\n",
    "1) 2, 4, 1, 3.\n2) 3, 1, 4, 2.\n",
    "#1 2 4 1 3\n#2 3 1 4 2\n",
    "Solution 1 of 2 is 2 4 1 3 after 5 ms\nSolution 2 of 2 is 3 1 4 2 after 7 ms\n",
    "2024-01-02 10:00:01,003 INFO start\n2024-01-02 10:00:01,004 INFO got (2, 4, 1, 3)\n\
     2024-01-02 10:00:02,001 INFO got (3, 1, 4, 2)\n",
    "[[1, 3, 0, 2], [2, 0, 3, 1]]\n",
    "[[1 3 0 2]\n [2 0 3 1]]\n",
    "[1. 3. 0. 2.]\n[2. 0. 3. 1.]\n",
    "[\n  [\n    2,\n    4,\n    1,\n    3\n  ],\n  [\n    3,\n    1,\n    4,\n    2\n  ]\n]\n",
    "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]\n[2, 0, 3, 1]\n",
    "{\"n\": 4, \"rows\": [2, 4, 1, 3]}\n{\"n\": 4, \"rows\": [3, 1, 4, 2]}\n",
    "[1] 2 4 1 3\n[1] 3 1 4 2\n",
    "```csv\nq1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n```\n",
    "[2] [4] [1] [3]\n[3] [1] [4] [2]\n",
    "q1=2 q2=4 q3=1 q4=3\nq1=3 q2=1 q3=4 q4=2\n",
    "Row 1: Col 2; Row 2: Col 0; Row 3: Col 3; Row 4: Col 1\nRow 1: Col 1; Row 2: Col 3; Row 3: Col 0; Row 4: Col 2\n",
    "[2, 4,\n 1, 3]\n[3, 1, 4,\n 2]\n",
    "[2,4,1,3]\n[3,1,4,2]\nNone\n",
    "4 2\n2 4 1 3\n3 1 4 2\n",
    "note,q1,q2,q3,q4\n\"two\nlines\",2,4,1,3\n,3,1,4,2\n",
    "[|2; 4; 1; 3|]\n[|3; 1; 4; 2|]\n",
    "[(0, 1), (1, 3), (2, 0), (3, 2)]\n[(0, 2), (1, 0), (2, 3), (3, 1)]\n",
    "[[(1,2),(2,4),(3,1),(4,3)],[(1,3),(2,1),(3,4),(4,2)]]\n",
    "{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: 3, 3: 1}\n",
    "0,1,2,3\n1,3,0,2\n2,0,3,1\n",
    ",0,1,2,3\n7,1,3,0,2\n5,2,0,3,1\n",
    "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n",
    "1,2,4,1,3\n2,3,1,4,2\n",
    "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 2 4 1 3\n\"2\" 3 1 4 2\n",
    "who,Queen 1,Queen 2,Queen 3,Queen 4,ms\n\"Lee, A\",2,4,1,3,5\nBo 2,3,1,4,2,1\n",
    "c1,c2,c3,c4\n2,4,1,3\n3,1,4,2\n",
    "q2,q1,q4,q3\n4,2,3,1\n1,3,2,4\n",
    "\t0\t1\t2\t3\n0\t1\t3\t0\t2\n1\t2\t0\t3\t1\n",
    "2\t\t4\t\t1\t\t3\n3\t\t1\t\t4\t\t2\n",
    "row1,row2,row3,row4\n2,4,1,3\nrow1,row2,row3,row4\n3,1,4,2\n",
    "| a | b | c | d |\n|---|---|---|---|\n| 2 | 4 | 1 | 3 |\n| 3 | 1 | 4 | 2 |\n",
    "Q1\n2,4,1,3,valid\n3,1,4,2,valid\n",
    "1: Qc1, Qa2, Qd3, Qb4\n2: ['A3', 'B1', 'C4', 'D2']\n",
    "[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]\n12/25/2024\n2q1/q3/3q/1q2\n",
    "\x1b[32m2 4 1 3\x1b[0m\n３，１，４，２\n",
    "No. 1: 2413\nNo. 2: 3142\nFound 2 in 2024\n",
    "c1a2d3b4\nB1D2A3C4\n",
    "2\n4\n1\n3\n\n3\n1\n4\n2\n",
    "4\n 1 3 0\n 2\n4\n 2 0 3 1\n",
    "[2 4 1 3; 3 1 4 2]\n",
    "1>2 4 1 3\n1>3 1 4 2\n",
    "Board [1]: [2,4,1,3]\nBoard [2]: [3,1,4,2]\n2",
    "2 4 1 3\n3 1 4 2\nN=4",
    "2 4 1 3\n3 1 4 2\n2",
    "[[1,[2,4,1,3]],[2,[3,1,4,2]]]",
    "[[[2,4,1,3],1],[[3,1,4,2],2]]",
    "[[\"first\",[2,4,1,3]],[\"second\",[3,1,4,2]]]",
    "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\n",
    "X = [1-2,2-4,3-1,4-3] ;\nX = [1/3,2/1,3/4,4/2] ;\nno\n",
    "0 1 1 3 2 0 3 2\n0 2 1 0 2 3 3 1\n",
    "Row 2, col 1\nRow 4, col 2\nRow 1, col 3\nRow 3, col 4\n\n\
     Row 3, col 1\nRow 1, col 2\nRow 4, col 3\nRow 2, col 4\n",
    "[\"a2 b4 c1 d3\", \"a3 b1 c4 d2\"]\n",
    "{\n \"n\": 4,\n \"count\": 2,\n \"all\": [[2,4,1,3],\n[3,1,4,2]]\n}\n",
    "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0\n0 0 1 0 1 0 0 0 0 0 0 1 0 1 0 0\n",
    "v -1 2 -3 -4 -5 -6 -7 8 9 -10\nv -11 -12 -13 -14 15 -16 0\n\
     SAT\n-1 -2 3 -4 5 -6 -7 -8 -9 -10 -11 12 -13 14 -15 -16 0\n",
    "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n\n[2 rows x 4 columns]\n",
    "test: ok. 2 passed; 0 failed; 1 ignored; 0 measured\n2 4 1 3\n3 1 4 2\n",
    "2:4:1:3\n3:1:4:2\n",
    "2,4,1,3 3,1,4,2\n",
    "2 4 1 3   3 1 4 2\n",
    "n,a,b,c,d\n4,2,4,1,3\n4,3,1,4,2\n",
    "{0=1, 1=3, 2=0, 3=2}\n{0=>2, 1=>0, 2=>3, 3=>1}\n",
    "[{0 1} {1 3} {2 0} {3 2}]\n[{0 2} {1 0} {2 3} {3 1}]\n",
    "q1 = 2\nq2 = 4\nq3 = 1\nq4 = 3\nq1 = 3\nq2 = 1\nq3 = 4\nq4 = 2\n",
    "q[0] = 1\nq[1] = 3\nq[2] = 0\nq[3] = 2\n\nq[0] = 2\nq[1] = 0\nq[2] = 3\nq[3] = 1\n",
    "- [2, 4, 1, 3]\n- [3, 1, 4, 2]\n\n| N | 1 | 2 | 3 | 4 |\n| Boards | 1 | 10 | 40 | 92 |\n",
];

const GRIDS: &[&str] = &[
    "0,1e0,0,0\n,,,\n0,0,0,1\n1,0,0,0\n0,0,1,0\n\n0,0,1,0\n1,0,0,0\n0,0,0,1\n \n0,1,0,0\n",
    "######\n#.Q..#\n#...Q#\n#Q...#\n#..Q.#\n######\n#..Q.#\n#Q...#\n#...Q#\n#.Q..#\n######\n",
    "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .\nA . . Q .\nB Q . . .\nC . . . Q\nD . Q . .\n",
    "O D O O\nO O O D\nD O O O\nO O D O\n\nO O D O\nD O O O\nO O O D\nO D O O\n",
    ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..\n",
    "1 5 1 1\n1 1 1 5\n5 1 1 1\n1 1 5 1\n\n1 1 5 1\n5 1 1 1\n1 1 1 5\n1 5 1 1\n",
    "False True False False\nFalse False False True\nTrue False False False\nFalse False True False\n\n\
     False False True False\nTrue False False False\nFalse False False True\nFalse True False False\n",
    "| |(@)| | |\n| | | |(@)|\n|(@)| | | |\n| | |(@)| |\n\n| | |(@)| |\n|(@)| | | |\n| | | |(@)|\n| |(@)| | |\n",
    "-Q--\n----\n---Q\n----\nQ---\n----\n--Q-\n----\n\n--Q-\n----\nQ---\n----\n---Q\n----\n-Q--\n----\n",
    "0100\n0001\n1000\n0010\n10\n0010\n1000\n0001\n0100\n0.001\n",
    "- X - -\n- - - X\nX - - -\n- - X -\n-------\n- - X -\nX - - -\n- - - X\n- X - -\n----\n",
    "#o##\n\n###o\n\no###\n\n##o#\n\n\n##o#\n\no###\n\n###o\n\n#o##\n",
    "[['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]\n",
    "1: [[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]\n2: [[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]\n",
    "  0 1 2 3\n0 0 0 1 0\n1 1 0 0 0\n2 0 0 0 1\n3 0 1 0 0\n\
     \x20 0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0\n",
    "⬜♛⬜⬛\n⬛⬜⬛♛\n♛⬛⬜⬛\n⬛⬜♛⬜\n\n⬜⬛♛⬛\n♛⬜⬛⬜\n⬜⬛⬜♛\n⬛♛⬛⬜\n",
    ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,\n",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n\n\
     [ ][ ][Q][ ]\n[Q][ ][ ][ ]\n[ ][ ][ ][Q]\n[ ][Q][ ][ ]\n",
    ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n",
    "0 1 0 0 | 0 0 1 0\n0 0 0 1 | 1 0 0 0\n1 0 0 0 | 0 0 0 1\n0 0 1 0 | 0 1 0 0\n",
    "1 . . Q .\n2 Q . . .\n3 . . . Q\n4 . Q . .\n\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n",
    "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]\n[0 0 1 0; 1 0 0 0; 0 0 0 1; 0 1 0 0]\n",
    ".Q../...Q/Q.../..Q.\n..Q./Q.../...Q/.Q..\n",
    ". Q . . 4\n. . . Q 3\nQ . . . 2\n. . Q . 1\n\n. . Q . 4\nQ . . . 3\n. . . Q 2\n. Q . . 1\n",
    "|___|_Q_|___|___|\n|___|___|___|_Q_|\n|_Q_|___|___|___|\n|___|___|_Q_|___|\n\n\
     |___|___|_Q_|___|\n|_Q_|___|___|___|\n|___|___|___|_Q_|\n|___|_Q_|___|___|\n",
    "INFO _ Q _ _\nINFO _ _ _ Q\nINFO Q _ _ _\nINFO _ _ Q _\nINFO\n\
     INFO _ _ Q _\nINFO Q _ _ _\nINFO _ _ _ Q\nINFO _ Q _ _\n",
];

#[test]
fn lists_and_grids_of_other_programs() {
    LISTS.iter().chain(GRIDS).for_each(assert_both_solutions);
}

#[test]
fn a_grid_is_the_same_board_in_a_list_and_as_a_puzzle() {
    let from_0 = ["0", "1", "2", "3"];
    let labels =
        [[""; 4], from_0, ["1", "2", "3", "4"], ["4", "3", "2", "1"], ["3", "2", "1", "0"]];
    let symbols: [[&[u8]; 2]; 7] = [
        [b".", b"Q"],
        [b"0", b"1"],
        [b".", b"1"],
        [b"0", b"Q"],
        [b"-", b"*"],
        [b"\xB7", b"Q"],
        [b"False", b"True"],
    ];
    for (labels, [empty, queen]) in
        labels.iter().flat_map(|labels| symbols.map(|two| (labels, two)))
    {
        let is_first_on_top = ["0", "1"].contains(&labels[0]);
        let (whole, partial) =
            if is_first_on_top { ("a3 b1 c4 d2", "b1") } else { ("a2 b4 c1 d3", "b4") };
        for gap in [" ", ",", " | "] {
            let grid = |queens: usize| {
                let mut text = Vec::new();
                for (row, column) in [1, 3, 0, 2].into_iter().enumerate() {
                    let cell = |own| if own == column && row < queens { queen } else { empty };
                    let label = Some(labels[row].as_bytes()).filter(|label| !label.is_empty());
                    let cells: Vec<_> = label.into_iter().chain((0..4).map(cell)).collect();
                    text.extend(cells.join(gap.as_bytes()));
                    text.push(b'\n');
                }
                text
            };
            let shown = String::from_utf8_lossy(&grid(4)).into_owned();
            let placed = |queens| problem(grid(queens)).expect(&shown).placed().to_vec();
            let listed: Vec<_> = entries(grid(4)).into_iter().map(|entry| entry.board).collect();
            assert_eq!(listed, [board(4, whole)], "{shown}");
            assert_eq!(placed(4), board(4, whole).queens(), "{shown}");
            assert_eq!(placed(1), board(4, partial).queens(), "{shown}");
        }
    }
}

#[test]
fn a_stray_quote_swallows_no_row() {
    for rows in [
        "2,4,1,3,\"open\n3,1,4,2,\n",
        "2,4,1,3,\"open\n3,1,4,2,\"closed\"\n",
        "2,4,1,3,\"open\n3,1,4,2,closed\"\n",
        "2,4,1,3,\"open\n\"3\",\"1\",\"4\",\"2\",\n",
        "2,4,1,3,\n# run 2,\"fast\n3,1,4,2,\"",
        "2,4,1,3,\"say \"\"1\"\",\nor 2\"\n3,1,4,2,5\" wide\n",
    ] {
        assert_both_solutions(format!("q1,q2,q3,q4,note\n{rows}"));
    }
    // Notes of two lines meet the end of a chunk, with a stray quote before them.
    let rows = "3,1,4,2,\"one line,\nand the next\"\n".repeat(20_000);
    let found = entries(format!("q1,q2,q3,q4,note\n2,4,1,3,\"open\n{rows}"));
    assert_eq!((found.len(), found[20_000].line), (20_001, 40_001));
    assert!(found.iter().all(|entry| entry.damage.is_none() && entry.board.is_solution()));
}

#[test]
fn a_puzzle_that_ends_in_nuls_is_refused() {
    assert!(problem("6\na2 c6\n\0\0\0\0").unwrap_err().to_string().contains("line 3"));
    assert!(problem("6\na2 c6\n\0").is_ok());
}

#[test]
fn ruled_grids_with_blank_squares() {
    for (rule, bar) in [("+---+---+---+---+", "|"), ("├───┼───┼───┼───┤", "│")]
    {
        let mut text = String::new();
        for columns in [[1, 3, 0, 2], [2, 0, 3, 1]] {
            for (queen, row) in columns.into_iter().zip((1..=4).rev()) {
                let cells = [0, 1, 2, 3].map(|column| if column == queen { " Q " } else { "   " });
                text += &format!("  {rule}\n{row} {bar}{}{bar} {row}\n", cells.join(bar));
            }
            text += &format!("  {rule}\n    a   b   c   d\n");
        }
        assert_both_solutions(&text);
        // Code page 437 draws the same lines with bytes that are not UTF-8.
        let old = |c| match c {
            '│' => 0xB3,
            '─' => 0xC4,
            '┼' => 0xC5,
            '├' => 0xC3,
            '┤' => 0xB4,
            _ => c as u8,
        };
        assert_both_solutions(text.chars().map(old).collect::<Vec<_>>());
    }
}

#[test]
fn encodings_line_ends_titles_and_empty_rows_change_nothing() {
    for text in LISTS.iter().chain(GRIDS) {
        for end in ["\r\n", "\r", "\r\r\n"] {
            assert_eq!(entries(text.replace('\n', end)), entries(text), "{text}");
        }
        for mark in ["", "\u{FEFF}"].into_iter().filter(|mark| text.is_ascii() || !mark.is_empty())
        {
            let marked = format!("{mark}{text}");
            assert_both_solutions(&marked);
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_both_solutions(marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
            }
        }
        assert_both_solutions(format!("Exercise 3: the 4 queens, 2024\n\n{text}\n\n;;;;\n"));
        assert_both_solutions([b"L\xF6sungen\n", text.as_bytes()].concat());
    }
}

#[test]
fn separators_and_quotes_change_nothing() {
    let tables = [
        "2,4,1,3\n3,1,4,2",
        "Title,,,\n,,,\nq1,q2,q3,q4\n2,4,1,3\n,,,\n3,1,4,2",
        "id,q1,q2,q3,q4,orbit\n1,2,4,1,3,2\n2,3,1,4,2,2",
        "a2,b4,c1,d3\na3,b1,c4,d2",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n,,,\n0,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0",
    ];
    for text in tables {
        for separator in [";", "\t", ", ", " | "] {
            assert_both_solutions(text.replace(',', separator));
        }
        assert_both_solutions(format!("\"{}\"", text.replace('\n', "\"\n\"")));
        assert_both_solutions(format!(
            "\"{}\"",
            text.replace('\n', "\"\n\"").replace(',', "\";\"")
        ));
    }
}

#[test]
fn a_damaged_board_is_never_skipped_or_mended() {
    let numbers =
        "Try 1: [2, 4, 6, 1, 3, 5]\n3,6,2,5,1,4\n4,1,5,2,6,3\nTry 4: [5, 3, 1, 6, 4, 2]\n";
    let squares = "a2 b4 c1 d3\na3 b1 c4 d2\n";
    let (fen, grid) = ("1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n", ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n");
    let matrix = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n";
    for (sound, damaged, reason) in [
        (numbers, "2,4,6", "3 values instead of 6"),
        (numbers, "Try 5: [2", "1 value instead of 6"),
        (numbers, "2,4,6,1,3,5,4", "7 values instead of 6"),
        (numbers, "2,4,6,1,3,5,x", "7 values instead of 6"),
        (numbers, "x,4,6,1,3,5", "value 1 is not a whole number"),
        (numbers, "2,4,oops,1,3,5", "value 3 is not a whole number"),
        ("2 4 6 1 3 5\n", "2 4 oops 1 3 5", "value 3 is not a whole number"),
        (numbers, "2,4,6.5,1,3,5", "value 3 is not a whole number"),
        (numbers, "1,3,5,0,2,4", "the 0 in place 4 is off the board"),
        (numbers, "2,4,-6,1,3,5", "the -6 in place 3 is off the board"),
        (numbers, "2,4,99999999999999999999,1,3,5", "in place 3 is off the board"),
        ("02 04 06 01 03 05\n", "02 04 06 01 03", "5 values instead of 6"),
        ("02 04 06 01 03 05\n", "02 04", "2 values instead of 6"),
        (squares, "a2 b4 c1 e3", "e3 is off the board"),
        (squares, "a2 b4 c1 d3 d3", "5 values instead of 4"),
        (squares, "a2 b4 c1 c1", "named twice"),
        (fen, "1Q2/3Q/Q3", "3 ranks instead of 4"),
        (fen, "1Q2/3Q/Q4/2Q1", "rank 2 has 5 squares"),
        (fen, "1Q2/3K/Q3/2Q1", "'K' is not a queen"),
        (matrix, "0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", "line 7 has the unknown symbol '2'"),
        (grid, ". Q . .\n. . . Q", "ends after 2 of 4 rows"),
        (grid, ". Q . .\n. . . Q\nQ . .\n. . Q .", "line 8 has 3 squares"),
        (grid, ". Q . .\n. ? . Q\nQ . . .\n. . Q .", "line 7 has the unknown symbol '?'"),
    ] {
        let found = entries(format!("{sound}{damaged}\n\n{sound}"));
        let faulty: Vec<_> = found.iter().filter(|entry| entry.damage.is_some()).collect();
        assert_eq!((found.len(), faulty.len()), (2 * entries(sound).len() + 1, 1), "{damaged}");
        assert_eq!(faulty[0].line, sound.lines().count() as u64 + 1, "{damaged}");
        assert!(faulty[0].damage.as_ref().unwrap().contains(reason), "{faulty:?}");
    }
}

#[test]
fn a_lone_board_may_be_partial_or_have_a_timing_or_a_title() {
    for (text, expected) in [
        ("2,4,1,3,0.25\n", board(4, "a2 b4 c1 d3")),
        ("[1,[2,4,1,3]]\n", board(4, "a2 b4 c1 d3")),
        ("0,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n", board(4, "b4")),
        ("#...\n....\n..#.\n....\n", board(4, "a4 c2")),
        ("N = 1\nQ\n", board(1, "a1")),
        ("N = 1\n|Q|\n", board(1, "a1")),
        ("Solution 1: [1]\n", board(1, "a1")),
    ] {
        let found: Vec<_> =
            entries(text).into_iter().map(|entry| (entry.board, entry.damage)).collect();
        assert_eq!(found, [(expected, None)], "{text}");
    }
}

#[test]
fn a_scrap_after_a_board_or_in_an_array_is_damage() {
    let lists = ["2,4,1,3\n3,1,4,2", "a2 b4 c1 d3\na3 b1 c4 d2"];
    let tails = lists.iter().flat_map(|list| [format!("{list},*\n"), format!("{list}:9\n")]);
    let scraps = ["\"4/4\"", "\"not yet\"", "7", "*"];
    let arrays = scraps.map(|scrap| format!("[\"1Q2/3Q/Q3/2Q1\", {scrap}]\n"));
    for text in tails.chain(arrays) {
        let damaged: Vec<_> = entries(&text).iter().map(|entry| entry.damage.is_some()).collect();
        assert_eq!(damaged, [false, true], "{text}");
    }
}

#[test]
fn the_cut_end_of_a_file_is_a_faulty_board() {
    for text in [
        "q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,3) q(2",
        "#1: (1,2) (2,4) (3,1) (4,3)\n#2: (1",
        "(1, 2)\n(2, 4)\n(3, 1)\n(4, 3)\n\n(1",
        "[\"1Q2/3Q/Q3/2Q1\", \"2",
        "Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .\n\nRow 0: .",
    ] {
        let is_right = |entry: &Entry| entry.damage.is_none() && entry.board.is_solution();
        let verdicts: Vec<_> = entries(text).iter().map(is_right).collect();
        assert_eq!(verdicts, [true, false], "{text}");
    }
}

#[test]
fn a_slip_that_leaves_the_queens_in_place_is_damage_too() {
    for text in [
        "1 2\n2 4\n3 1\n4 3\n\n1 3\n2 2 1\n3 4\n4 2\n",
        "Qs = [2,4,1,3]\nQs = [3,1,4,2 2]\n",
        "2,4,1,3\n3,1,4,2 x\n",
        "2\t4\t1\t3\nerror\t3\t1\t4\t2\n",
        "| 2 | 4 | 1 | 3 |\n| error | 3 | 1 | 4 | 2 |\n",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n\n0,,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0\n",
    ] {
        let is_right = |entry: &&Entry| entry.damage.is_none() && entry.board.is_solution();
        let found = entries(text);
        assert!(found.len() > 1 && found.iter().filter(is_right).count() == 1, "{text}");
    }
}

#[test]
fn attacked_squares_are_empty() {
    let shaded = "4 * Q * *\n3 * * * .\n2 . * . *\n1 . * . .\n  a b c d\n";
    let queen = Problem::new(4).unwrap().place(Square::new(1, 3)).unwrap();
    let blocked = queen.clone().block(Square::new(3, 0)).unwrap();
    for (text, puzzle) in [(shaded.into(), queen), (shaded.replace(".\n  a", "x\n  a"), blocked)] {
        let [entry] = &entries(&text)[..] else { panic!("{text}") };
        assert_eq!((&entry.board, &entry.damage), (&board(4, "b4"), &None), "{text}");
        assert_eq!(entry.blocked, puzzle.blocked(), "{text}");
        assert_eq!(problem(&text).unwrap(), puzzle, "{text}");
    }
    let stray = problem(&b"Q...\n..*.\n....\n....\n"[..]).unwrap_err();
    assert!(stray.to_string().contains("no queen attacks"), "{stray}");
}

#[test]
fn a_wrong_board_is_not_taken_for_a_header() {
    for text in ["1,2,3,4\n2,4,1,3\n", "0,1,2,3\n0,1,3,2\n", "[0,1,2,3]\n[1,3,0,2]\n"] {
        assert_eq!(entries(text)[0].board, board(4, "a1 b2 c3 d4"), "{text}");
    }
    assert_eq!(entries("a1,a2,a3,a4\n")[0].board, board(4, "a1 a2 a3 a4"));
}

#[test]
fn a_header_may_not_change_the_meaning_of_the_columns() {
    for header in ["row1,row2,row3,row4", "q4,q3,q2,q1"] {
        let text = format!("q1,q2,q3,q4\n2,4,1,3\n{header}\n2,4,1,3\n");
        let last = Reader::new(text.as_bytes(), Reading::default()).unwrap().last().unwrap();
        assert!(last.unwrap_err().to_string().contains("line 3"));
    }
}

#[test]
fn a_doubt_is_an_error_that_a_setting_settles() {
    let first = |text: &str, size, base| {
        let mut reading = Reading::default();
        (reading.size, reading.base) = (size, base);
        let entry = Reader::new(text.as_bytes(), reading)?.next().unwrap()?;
        Ok((entry.board.size(), entry.damage))
    };
    let two_bases = "2,4,1,3\n2,0,3,1\n";
    assert!(matches!(first(two_bases, None, None), Err(Error::UnknownBase { size: 4 })));
    assert_eq!(first(two_bases, None, Some(1)).unwrap(), (4, None));
    for text in ["2,4,1,3\n1,3,5,2,4\n", "2,4,1,3,,\n", "b2 d4\n"] {
        assert!(matches!(first(text, None, None), Err(Error::UnknownSize(_))), "{text}");
        assert_eq!(first(text, Some(4), None).unwrap(), (4, None), "{text}");
    }
    // With no solution in them, these are wrong boards as they stand.
    assert_eq!(first("1,2,4,1,3\n", None, None).unwrap(), (5, None));
    assert_eq!(first("1,2,4,1,3\n", Some(4), None).unwrap(), (4, None));
    assert!(entries("1,2,2,3\n")[0].notation.is_base_assumed);
    let rivals = ".A.B\n.B.A\nA..B\n.BA.\n".replace("", " ");
    assert!(problem(&rivals).unwrap_err().to_string().contains("write it as Q"));
    assert!(refusal(&rivals).contains("write it as Q"));
}

#[test]
fn files_without_boards_are_refused() {
    for text in [
        "",
        "\n\n",
        "92\n",
        "Q1\nNot done\n",
        "Not done\nrow 1, column 3\n",
        "Parts a b\nNot done\n",
        "2\n40\n1\n3\n",
        "No\n",
        "Program crashed\nx\n",
        "Solutions: 0\n",
        "Total\n1\n",
        "=1+1\n",
        "=1\n",
        "@1\n",
        "...\n-----\n0.001\n",
    ] {
        assert!(refusal(text).contains("no board"), "{text}");
    }
    assert!(refusal(b"PK\x03\x04").contains("CSV"));
    assert!(refusal("<svg d=\"2 4 1 3\">").contains("picture"));
}

#[test]
fn boards_after_the_head_are_read_by_the_same_rules() {
    let text = "log line\n".repeat(300_000) + &"2,4,1,3\n".repeat(1500) + "1,3,0,2\n";
    let mut reader = Reader::new(text.as_bytes(), Reading::default()).unwrap();
    let last = reader.by_ref().last().unwrap().unwrap();
    assert_eq!((last.line, reader.skipped_lines()), (301_501, 300_000));
    assert!(last.damage.unwrap().contains("off the board"));
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let mut endless = io::repeat(b'1').take(u64::MAX);
    let error = Reader::new(b"2,4,1,3\n".chain(&mut endless), Reading::default()).unwrap_err();
    assert!(
        matches!(&error, Error::Limit(text) if text.contains("line 2") && text.contains("16 MiB"))
    );
    assert!(u64::MAX - endless.limit() < 17 << 20);
}

#[test]
fn puzzles() {
    let puzzle = |queens: &[Square], blocked: &[Square]| {
        let problem = queens.iter().copied().try_fold(Problem::new(4).unwrap(), Problem::place);
        blocked.iter().copied().try_fold(problem.unwrap(), Problem::block).unwrap()
    };
    let (b4, c1, a2) = (Square::new(1, 3), Square::new(2, 0), Square::new(0, 1));
    for (text, expected) in [
        (". Q . .\n. . . .\n. . . .\n. . x .\n", puzzle(&[b4], &[c1])),
        (".1..\n....\n....\n..X.\n", puzzle(&[b4], &[c1])),
        ("0,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n", puzzle(&[b4], &[])),
        ("Title,,,\n,,,\n0,1,0,0\n0,0,0,0\n,,,\n0,0,0,0\n0,0,x,0\n", puzzle(&[b4], &[c1])),
        ("0,1,0,0,\n0,0,0,0,\n0,0,0,0,\n0,0,x,0,\n", puzzle(&[b4], &[c1])),
        ("....\n....\nx...\n..x.\n", puzzle(&[], &[a2, c1])),
        ("4 . . . .\n3 . . . .\n2 x . . .\n1 . . . .\n  a b c d\n", puzzle(&[], &[a2])),
        ("....\n....\n....\n....\n", puzzle(&[], &[])),
        (". . . .\n. . . .\n# . . .\n# . . .\n", puzzle(&[], &[a2, Square::new(0, 0)])),
        ("$ note\nletting n = 4\nletting blocks = [[1,3],\n[2, 1],\n]", puzzle(&[], &[a2, c1])),
        ("language ESSENCE' 1.0\nletting n be 4\nletting blocks be []\n", puzzle(&[], &[])),
    ] {
        assert_eq!(problem(text).unwrap(), expected, "{text}");
    }
    let centre = Problem::new(5).unwrap().place(Square::new(2, 3)).unwrap();
    let sheet = ",,,,\n,,Q,,\n,,,,\n,,,,\n,,,,\n";
    assert_eq!(problem(sheet.replace(',', "\t").as_bytes()).unwrap(), centre);
    assert!(problem(sheet.replace('\n', ",note\n").replacen(",note", "", 1).as_bytes()).is_err());
    assert_eq!(problem(&b"xxxx\nxx.x\nxxxx\nxxxx"[..]).unwrap().blocked().len(), 15);
    for (text, reason) in [
        ("Q...\n.Q..\n....\n....\n", "a4 and b3 attack"),
        ("#..Q\n....\n..#.\n....\n", "unknown symbol '#'"),
        ("Q...\n....\n....\n", "3 of 4 rows"),
        ("Total\n1\n", "no board"),
        ("n/a,0,0,0,0\n0,0,0,0,0\n0,0,1,0,0\n0,0,0,0,0\n0,0,0,0,0\n", "line 1 has 4 squares"),
        ("0,0,0,0\n0,2,0,0\n0,0,0,1\n0,0,0,0\n", "unknown symbol '2'"),
        (GRIDS[4], "second board starts on line 5"),
        ("letting n = 4\nletting blocks = [[0,1]]", "block 1"),
        ("letting n = 4\nletting blocks = [[1,1],[2,", "letting blocks"),
        ("letting n = 4\nletting init = [[1,1]]\nletting k = 2", "may set only"),
        ("letting n = 4\nletting blocks = ", "letting blocks"),
        ("letting n = 4\nletting blocks = [[\"a\",\"b\"]]", "may set only"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "`numdiags` is not 1"),
    ] {
        let message = problem(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn puzzles_as_lists_and_as_csplib_079() {
    let read = |text: &str, size, base, by_row| {
        let mut reading = Reading::default();
        (reading.size, reading.base, reading.by_row) = (size, base, by_row);
        read_puzzle(text.as_bytes(), reading)
            .map(|puzzle| puzzle.problem)
            .map_err(|error| error.to_string())
    };
    let fixed = Problem::new(6).unwrap().place(Square::new(0, 1)).unwrap();
    let fixed = fixed.place(Square::new(2, 5)).unwrap();
    for (text, size, base, by_row) in [
        ("a2 c6\n", Some(6), None, false),
        ("6\na2\nc6\n", None, None, false),
        ("[(0, 1), (2, 5)]", Some(6), None, false),
        ("% fixed\nqueen(1,2).\nqueen(3,6).\n", Some(6), None, false),
        ("N = 6\n1 2\n3 6\n", None, None, false),
        ("6\n2 0 6 0 0 0\n", None, None, false),
        ("[1, -1, 5, -1, -1, -1]", None, None, false),
        ("[1, null, 5, null, null, null]", None, Some(0), false),
        ("3,0,0,0,1,0", Some(6), None, true),
        ("letting n = 6\nletting init = [[1,0],[5,2]]", None, None, false),
        (",,Q,,,\n,,,,,\n,,,,,\n,,,,,\nQ,,,,,\n,,,,,\n", None, None, false),
        (
            "\t\tQ\t\t\t\n\t\t\t\t\t\n\t\t\t\t\t\n\t\t\t\t\t\nQ\t\t\t\t\t\n\t\t\t\t\t\n",
            None,
            None,
            false,
        ),
        ("xxQxxx\nxxxxxx\nxxxxxx\nxxxxxx\nQxxxxx\nxxxxxx\n", None, None, false),
        ("1 ......\n2 Q.....\n3 ......\n4 ......\n5 ......\n6 ..Q...\n", None, None, false),
    ] {
        assert_eq!(read(text, size, base, by_row), Ok(fixed.clone()), "{text}");
    }
    let diagonals = read("n = 4\nnumdiags = 2\ndiags = [[1, 1], [5, 0]]", None, None, false);
    assert_eq!(diagonals.unwrap().blocked(), board(4, "a2 a3 b1 b4").queens());
    for (text, size, reason) in [
        ("a2 c6\n", None, "cannot tell the size"),
        ("a2\nk9\n", Some(6), "k9 is off the board"),
        ("_ 6 _ 5 _ _\n", Some(6), "value 1 is not a whole number"),
        ("a2 c0\n", Some(6), "not a square"),
        ("(1,2) (3,5)", Some(6), "cannot tell the base"),
        ("a2\nand one more at c6\n", Some(6), "not a square"),
        ("6\na2 c6\n", Some(7), "N = 6, not 7"),
        ("queen(0,1).\nblocked(2,5).\n", Some(6), "blocked squares"),
    ] {
        let message = read(text, size, None, false).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn an_array_or_a_table_without_end_is_read_as_it_comes() {
    /// The first part, and then the second over and over.
    struct Endless(&'static [u8], &'static [u8]);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0 = if self.0.is_empty() { self.1 } else { self.0 };
            self.0.read(buffer)
        }
    }
    for source in [Endless(b"[\n", b"[2,4,1,3],\n"), Endless(b"q1\tq2\tq3\tq4\n", b"2\t4\t1\t3\n")]
    {
        let entries = Reader::new(source, Reading::default()).unwrap().take(50_000);
        let expected = (board(4, "a2 b4 c1 d3"), None);
        let sound = entries.map(Result::unwrap).map(|entry| (entry.board, entry.damage));
        assert_eq!(sound.filter(|found| *found == expected).count(), 50_000);
    }
}

#[test]
fn one_long_token_takes_no_stack() {
    assert!(refusal("ab.cd".repeat(100_000)).contains("no board"));
    assert_eq!(entries("2-".repeat(200_000) + "2")[0].board.queens().len(), 200_001);
}

#[test]
fn the_shortcut_under_a_header_agrees_with_the_lexer() {
    let rows = "2,4,1,3\n02,4,1,3\n2,4,1\n2,4,1,3,3\n2,,1,3\n2,4,1,\n2,4,1,99999999999\n7\n";
    let quoted = format!("\"{}\"", rows.trim().replace(',', "\",\"").replace('\n', "\"\n\""));
    let under_header = |rows| entries(format!("q1,q2,q3,q4\n{rows}"));
    assert_eq!(under_header(rows), under_header(&quoted));
    assert_eq!(under_header(rows).len(), 8);
}

#[test]
fn the_times_of_a_log_are_no_boards() {
    for line in ["2026-01-01 12:00:01,123 start", "Elapsed 00:00:01", "Took: 0:00:01", "1:02:03"] {
        let log = format!("{line}\n").repeat(200);
        assert!(refusal(&log).contains("no board"), "{line}");
        assert_both_solutions(log + "2,4,1,3\n3,1,4,2\n");
    }
    let colons = entries("2:4:6:8:10:12:1:3:5:7:9:11\n");
    assert!(colons[0].damage.is_none() && colons[0].board.is_solution());
}

#[test]
fn a_smaller_board_is_not_cut_out_of_a_wrong_or_a_partial_one() {
    assert_eq!(entries("[7,null,4,2,0,5,3,1]\n")[0].board, board(8, "a8 c5 d3 e1 f6 g4 h2"));
    assert_eq!(entries("4,6,2,1,3,5,,0\n")[0].board, board(8, "a5 b7 c3 d2 e4 f6 h1"));
    for text in ["7,5,1,4,0,3,6,2\n", "8,6,2,5,1,4,7,3\n"] {
        assert_eq!(entries(text)[0].board, board(8, "a8 b6 c2 d5 e1 f4 g7 h3"), "{text}");
    }
}
