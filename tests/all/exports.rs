//! TSV, JSON, Parquet and compressed files: written, read back, cut and damaged.
//! `scripts/test-exports.py` checks them with other programs.
#![cfg(all(feature = "cli", feature = "parquet", unix))]

use crate::common::{
    assert_refused, ended, file_names, limited, promptly, queens, run, signal, stdout, succeeded,
    text, wait_until, within,
};
use queens::format::{Compression, Compressor, Format, Reader, Reading, Style, Writer};
use queens::{Board, List, Options, Problem};
use std::fs::{self, File};
use std::io::Write;
use tempfile::tempdir;

const PACKED: [&str; 3] = ["a.csv.gz", "a.csv.zst", "a.parquet"];

fn listed(list: &List, problem: &Problem, options: &Options) -> Vec<u8> {
    let mut out = Vec::new();
    list.write(problem, options, &mut out).unwrap();
    out
}

fn compressed(bytes: &[u8], compression: Compression) -> Vec<u8> {
    let mut out = Compressor::new(Vec::new(), compression).unwrap();
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

fn boards(file: &[u8]) -> queens::Result<Vec<Board>> {
    Reader::new(file, Reading::default())?.map(|entry| Ok(entry?.board)).collect()
}

/// A list as gzip, zstd and Parquet.
fn packed(size: usize) -> [Vec<u8>; 3] {
    let problem = Problem::new(size).unwrap();
    let mut list = List::default();
    let csv = listed(&list, &problem, &Options::default());
    list.style.format = Format::Parquet;
    let parquet = listed(&list, &problem, &Options::default());
    [compressed(&csv, Compression::Gzip), compressed(&csv, Compression::Zstd), parquet]
}

#[test]
fn tsv_and_json_are_spelt_so() {
    assert_eq!(stdout("list 4 --format tsv"), "q1\tq2\tq3\tq4\n2\t4\t1\t3\n3\t1\t4\t2\n");
    let flags = "--fundamental --no-header --zero-based";
    assert_eq!(stdout(&format!("list 4 --format tsv {flags}")), "1\t3\t0\t2\t2\n");
    assert_eq!(stdout("list 4 --format json"), "[\n[2,4,1,3],\n[3,1,4,2]\n]\n");
    assert_eq!(stdout("list 4 --format json --skip 1"), "[\n[3,1,4,2]\n]\n");
    assert_eq!(stdout("list 4 --format json --fundamental"), "[\n[2,4,1,3]\n]\n");
    assert_eq!(stdout("list 3 --format json"), "[\n]\n");
}

#[test]
fn lists_have_the_bytes_of_the_plain_writer() {
    let mut problems: Vec<_> = [1, 2, 5, 9, 10, 13].map(|n| Problem::new(n).unwrap()).into();
    // These leave a long prefix, or many columns after a short one.
    for (size, fixed) in [(32, 0..23), (32, 9..32), (25, 4..20)] {
        let empty = Problem::new(size).unwrap();
        let solution = empty.solve().unwrap();
        let mut queens = solution.squares().filter(|queen| fixed.contains(&queen.column));
        problems.push(queens.try_fold(empty, Problem::place).unwrap());
    }
    for problem in &problems {
        for format in [Format::Csv, Format::Tsv, Format::Json, Format::Jsonl, Format::Parquet] {
            for (zero_based, by_row) in [(false, false), (true, true)] {
                let mut list = List::default();
                list.limit = Some(900);
                list.style = Style::from(format);
                list.style.zero_based = zero_based;
                list.style.by_row = by_row;
                let mut expected = Vec::new();
                let mut writer = Writer::new(&mut expected, problem, list.style).unwrap();
                for item in list.solutions(problem, &Options::default()).unwrap() {
                    writer.write(&Board::from(&item.unwrap().0)).unwrap();
                }
                writer.finish().unwrap();
                let found = listed(&list, problem, &Options::default());
                assert!(found == expected, "{problem:?} {list:?}");
            }
        }
    }
}

#[test]
fn every_export_reads_back_by_its_content() {
    let folder = tempdir().unwrap();
    let names = ["a.tsv", "a.json", "a.json.GZ", "a.fen.zst", "a.grid.gz", "a.zst"];
    for name in names.into_iter().chain(PACKED) {
        run(&folder, &format!("list 8 -o {name}"));
        fs::rename(folder.path().join(name), folder.path().join("file")).unwrap();
        run(&folder, "verify file --complete");
        assert_eq!(run(&folder, "show file --format csv"), stdout("list 8"), "{name}");
        let mut piped = within(&folder, "show - --format csv");
        piped.stdin(File::open(folder.path().join("file")).unwrap());
        assert_eq!(succeeded(piped.output().unwrap()), stdout("list 8"), "{name}");

        fs::write(folder.path().join("puzzle"), "q1,q2,q3,q4,q5,q6,q7,q8\n,4,,5,8,,,\n").unwrap();
        run(&folder, &format!("show puzzle -o {name}"));
        let solved = run(&folder, &format!("list --board {name}"));
        assert_eq!(solved, stdout("list 8 --place b4,d5,e8"), "{name}");
    }
}

#[test]
fn parquet_keeps_orbits_direction_and_size() {
    let folder = tempdir().unwrap();
    run(&folder, "list 9 --fundamental -o a.parquet");
    run(&folder, "verify a.parquet --fundamental --complete");
    run(&folder, "list 7 --by-row --zero-based -o a.parquet");
    assert_eq!(run(&folder, "show a.parquet --format fen"), stdout("list 7 --by-row --format fen"));
    run(&folder, "list 3 -o a.parquet");
    assert_eq!(run(&folder, "show a.parquet --format csv"), "q1,q2,q3\n");
    run(&folder, "solve 1000 -o a.parquet");
    assert_eq!(run(&folder, "show a.parquet"), stdout("solve 1000"));
}

#[test]
fn bytes_do_not_depend_on_the_threads() {
    let folder = tempdir().unwrap();
    for name in PACKED {
        // Each is more than one row group, or several chunks.
        let rows = if name == "a.parquet" { 600_000 } else { 110_000 };
        let files = ["-j 1", "-j 3 --memory 1M"].map(|flags| {
            run(&folder, &format!("list 15 --limit {rows} {flags} -o {name}"));
            fs::read(folder.path().join(name)).unwrap()
        });
        assert!(files[0] == files[1], "{name}");
    }
}

#[test]
fn a_list_made_from_classes_has_the_bytes_of_the_direct_search() {
    for command in [
        "list 12 --format json",
        "list 12 --format fen --by-row",
        "list 13 --by-row --format tsv --zero-based",
        "list 13 --skip 1500 --limit 20000",
        "list 14 --format parquet",
        "list 15 --format parquet --skip 7 --limit 1100000",
    ] {
        let [from_classes, on_one_thread, direct] = ["-j 3", "-j 1", "--memory 1K"].map(|flags| {
            let output = queens(&format!("{command} {flags}")).output().unwrap();
            assert!(output.status.success() && output.stdout.len() > 100_000, "{command}");
            output.stdout
        });
        assert!(from_classes == direct && on_one_thread == direct, "{command}");
    }
}

#[test]
fn every_command_compresses_its_text() {
    let folder = tempdir().unwrap();
    for command in ["count 4..6", "solve 5", "trace 4", "trace 5 --profile", "list 12"] {
        let plain = stdout(&format!("{command} --format csv"));
        for (name, compression) in
            [("a.csv.gz", Compression::Gzip), ("a.csv.zst", Compression::Zstd)]
        {
            run(&folder, &format!("{command} -o {name}"));
            let file = fs::read(folder.path().join(name)).unwrap();
            assert!(file == compressed(plain.as_bytes(), compression), "{command} -o {name}");
        }
    }
}

#[test]
fn a_cut_file_is_an_error() {
    for file in packed(6) {
        assert_eq!(boards(&file).unwrap().len(), 4);
        for length in 4..file.len() {
            let error = boards(&file[..length]).unwrap_err().to_string();
            assert!(error.contains("cut or damaged"), "{length}: {error}");
        }
    }
}

#[test]
fn a_long_compressed_file_has_no_place_where_a_cut_looks_whole() {
    let text = listed(&List::default(), &Problem::new(13).unwrap(), &Options::default());
    let mut unpacked = Vec::new();
    let gzip = compressed(&text, Compression::Gzip);
    std::io::copy(&mut flate2::read::GzDecoder::new(&gzip[..]), &mut unpacked).unwrap();
    assert!(unpacked == text, "the first member holds it all");
    let zstd = compressed(&text, Compression::Zstd);
    assert_eq!(zstd::zstd_safe::find_frame_compressed_size(&zstd), Ok(zstd.len()));
}

#[test]
fn damage_is_an_error_or_changes_no_board() {
    for file in packed(5) {
        let whole = boards(&file).unwrap();
        for index in 4..file.len() {
            for flipped in [1, 2, 0x10, 0x80, 0xff] {
                let mut damaged = file.clone();
                damaged[index] ^= flipped;
                if let Ok(found) = boards(&damaged) {
                    assert!(
                        found == whole,
                        "byte {index} of {} ^ {flipped}: {found:?}",
                        file.len()
                    );
                }
            }
        }
    }
}

#[test]
fn damaged_parquet_without_our_checksum_shows_no_panic() {
    let folder = tempdir().unwrap();
    let [.., mut file] = packed(5);
    let creator = file.windows(6).rposition(|window| window == b"queens").unwrap();
    file[creator] = b'Q';
    assert_eq!(boards(&file).unwrap().len(), 10);
    // These are the headers of the first column's pages.
    for index in 4..80 {
        let mut damaged = file.clone();
        damaged[index] ^= 2;
        fs::write(folder.path().join("a"), damaged).unwrap();
        let output = within(&folder, "show a --format csv --no-header").output().unwrap();
        assert!(!text(&output.stderr).contains("panic"), "{index}: {}", text(&output.stderr));
        assert!(output.status.code() == Some(2) || text(&output.stdout).lines().count() == 10);
    }
}

#[test]
fn what_is_sound_but_not_read_is_not_called_damage() {
    let [gzip, _, parquet] = packed(5);
    let mut wide = zstd::Encoder::new(Vec::new(), 1).unwrap();
    wide.window_log(28).unwrap();
    wide.write_all(b"2,4,1,3\n").unwrap();
    wide.flush().unwrap();
    for (file, cause) in [
        (compressed(&parquet, Compression::Gzip), "compressed Parquet"),
        (compressed(&gzip, Compression::Zstd), "compressed twice"),
        (wide.finish().unwrap(), "window"),
        (
            foreign_parquet("required int32 x; required int32 y;", &[&[1, 2], &[2, 1]]),
            "no run of columns",
        ),
    ] {
        let error = boards(&file).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("damaged"), "{error}");
    }
}

/// A table as another program would write it. A repeated column has four values in each row.
fn foreign_parquet(fields: &str, columns: &[&[i32]]) -> Vec<u8> {
    use parquet::data_type::Int32Type;
    let schema =
        parquet::schema::parser::parse_message_type(&format!("message table {{ {fields} }}"));
    let mut writer = parquet::file::writer::SerializedFileWriter::new(
        Vec::new(),
        schema.unwrap().into(),
        Default::default(),
    )
    .unwrap();
    let mut group = writer.next_row_group().unwrap();
    for values in columns {
        let mut column = group.next_column().unwrap().unwrap();
        let typed = column.typed::<Int32Type>();
        let is_list = typed.get_descriptor().max_rep_level() > 0;
        let present = vec![1; values.len()];
        let repeats: Vec<_> = (0..values.len()).map(|place| i16::from(place % 4 > 0)).collect();
        typed
            .write_batch(values, is_list.then_some(&present[..]), is_list.then_some(&repeats[..]))
            .unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_parquet_schema_is_never_a_board() {
    let plain = |names: &str| {
        names.split(' ').map(|name| format!("required int32 {name};")).collect::<String>()
    };
    // The first row is wrong, as a header of bare numbers would be.
    let [a, b, c, d]: [&[i32]; 4] = [&[0, 1], &[1, 3], &[2, 0], &[3, 2]];
    let index: &[i32] = &[7, 9];
    let expected = boards(b"[0,1,2,3]\n[1,3,0,2]\n").unwrap();
    for (fields, columns) in [
        (plain("0 1 2 3"), &[a, b, c, d][..]),
        (plain("0 1 2 3 __index_level_0__"), &[a, b, c, d, index]),
        (plain("0 1 __index_level_0__ 3 2"), &[a, b, index, d, c]),
        (plain("id column_0 column_1 column_2 column_3"), &[index, a, b, c, d]),
        (plain("id") + "repeated int32 rows;", &[index, &[0, 1, 2, 3, 1, 3, 0, 2]]),
    ] {
        assert_eq!(boards(&foreign_parquet(&fields, columns)).unwrap(), expected, "{fields}");
    }
}

#[test]
fn a_line_without_end_meets_the_limit() {
    let folder = tempdir().unwrap();
    for compression in [Compression::Gzip, Compression::Zstd] {
        let gigabytes = compressed(&vec![b'1'; 1 << 20], compression).repeat(4000);
        fs::write(folder.path().join("bomb"), gigabytes).unwrap();
        let output = promptly(limited("ulimit -d 300000", "verify bomb -j 1").current_dir(&folder));
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains("16 MiB"), "{}", text(&output.stderr));
    }
}

#[test]
fn a_failure_leaves_the_old_file() {
    for name in PACKED {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), "old").unwrap();
        let mut command = limited("ulimit -f 8", &format!("list 12 -o {name}"));
        assert_refused(command.current_dir(&folder), &[name]);
        assert_eq!(file_names(&folder), [name]);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
    }
}

#[test]
fn names_that_promise_something_else_are_refused() {
    let folder = tempdir().unwrap();
    for (command, word) in [
        ("list 8 -o a.npy", ".npy"),
        ("list 8 -o a.arrow", ".arrow"),
        ("list 8 -o a.GIF", ".GIF"),
        ("list 8 -o a.csv.xz", ".xz"),
        ("list 8 -o a.tar.gz", ".tar"),
        ("list 8 -o a.gz.gz", ".gz"),
        ("list 8 -o a.parquet.zst", "compressed already"),
        ("list 8 --format png -o a.gz", "compressed already"),
        ("list 8 -o a.json --no-header", "--no-header"),
        ("count 8 -o a.parquet", ".parquet"),
        ("solve 1001 -o a.parquet", "1000"),
    ] {
        assert_refused(&mut within(&folder, command), &[word]);
    }
    assert!(file_names(&folder).is_empty());
    run(&folder, "list 8 --format csv -o a.npy");
    assert_eq!(fs::read_to_string(folder.path().join("a.npy")).unwrap(), stdout("list 8"));
}

#[test]
fn a_signal_leaves_the_old_file() {
    for name in PACKED {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), "old").unwrap();
        let mut child = within(&folder, &format!("list 19 -j 1 -o {name}")).spawn().unwrap();
        wait_until(|| {
            let mut files = fs::read_dir(&folder).unwrap();
            files.any(|file| file.unwrap().metadata().unwrap().len() > 1000)
        });
        signal(&child, "TERM");
        assert!(!ended(&mut child).success());
        assert_eq!(file_names(&folder), [name]);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_govern_the_compression_of_every_command() {
    let folder = tempdir().unwrap();
    run(&folder, "list 13 -o 13.csv");
    for command in ["trace 30 --all", "show 13.csv --format matrix"] {
        let threads_with = |workers: usize| {
            let mut compressing = within(&folder, &format!("{command} -j {workers} -o a.gz"));
            let mut child = compressing.spawn().unwrap();
            wait_until(|| {
                let mut files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
                files.any(|file| file.file_name() != "13.csv" && file.metadata().unwrap().len() > 0)
            });
            let threads = file_names(format!("/proc/{}/task", child.id())).len();
            signal(&child, "TERM");
            ended(&mut child);
            threads
        };
        assert_eq!(threads_with(5) - threads_with(1), 4, "{command}");
    }
}
