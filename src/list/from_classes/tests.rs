use super::*;
use crate::board::Packed;
use crate::format::{Format, NumberLines, Style, parquet};
use crate::{Batch, Engine, List, Simd};

fn values(batches: impl Iterator<Item = Batch>) -> Vec<u8> {
    batches.flat_map(|batch| batch.values().to_vec()).collect()
}

#[test]
fn the_list_is_that_of_the_recursive_engine() {
    for size in 4..=12 {
        let problem = Problem::new(size).unwrap();
        let recursive = Options { engine: Engine::Recursive, ..Options::default() };
        let expected =
            values(List::default().batches(&problem, &recursive).unwrap().map(Result::unwrap));
        for simd in Simd::available() {
            // The lower half is kept for the upper only if there is memory for it.
            for memory in [0, u64::MAX] {
                let options = Options { simd, memory, ..Options::default() };
                let made = parts(&problem, &options, |part| part.into_batch()).unwrap();
                assert!(values(made.map(|(batch, _)| batch)) == expected, "{size} {simd}");
            }
        }
    }
}

/// A whole list of the largest sizes takes seconds, so these classes stand in for it.
#[test]
fn some_classes_of_every_size_give_their_images() {
    for size in SIZES {
        let problem = Problem::new(size).unwrap();
        let backend = Backend::new(Simd::Auto).unwrap();
        let backtracker = Backtracker::new(Tree::new(&problem, true), backend, Default::default());
        let (mut frames, mut expected) = (Frames::new(size), Vec::new());
        for row in 0..size as u8 / 2 {
            let prefixes = backtracker.tree.prefixes(&[row], size - 11);
            for prefix in prefixes.iter().step_by(prefixes.len() / 20 + 1) {
                backtracker.visit(prefix, &mut |rows| frames.add(rows));
                expected.extend(backtracker.list(prefix).iter().flat_map(|(rows, _)| images(rows)));
            }
        }
        expected.sort();
        expected.dedup();
        let shelves = Arc::default();
        let rows =
            (0..size as u8).flat_map(|row| bucket::deal(size, row, &frames.images(row), &shelves));
        let buckets: Vec<_> = rows.collect();
        let flipped =
            buckets.iter().rev().map(|bucket| bucket.flipped().with_sorted(|keys| keys.unpack()));
        assert!(values(flipped) == expected.concat(), "{size}");
        assert!(expected.len() > 100, "{size}");
        buckets.iter().step_by(9).for_each(check_packed_output);
        let upright = buckets.into_iter().map(|bucket| bucket.with_sorted(|keys| keys.unpack()));
        assert!(values(upright) == expected.concat(), "{size}");
    }
}

/// Keys give the same text and columns as the bytes that they stand for.
fn check_packed_output(bucket: &Bucket) {
    let (size, first, keys) =
        bucket.flipped().with_sorted(|packed| (packed.size, packed.first, packed.keys.to_vec()));
    let packed = Part::Packed(Packed { size, first, keys: &keys });
    let bytes = Part::Batch(bucket.flipped().with_sorted(|keys| keys.unpack()));
    for zero_based in [false, true] {
        for format in [Format::Csv, Format::Tsv, Format::Json, Format::Jsonl] {
            let numbers = NumberLines::new(&Style { zero_based, ..format.into() }).unwrap();
            // A buffer that has been used gives the same text as a new one.
            let text = |part: &Part, mut buffer: Vec<u8>| {
                let length = numbers.lines(part, &mut buffer);
                (buffer[..length * part.len()].to_vec(), length)
            };
            assert_eq!(text(&packed, vec![b'?'; 5000]), text(&bytes, Vec::new()), "{format:?}");
        }
        let base = u8::from(!zero_based);
        assert_eq!(parquet::columns(&packed, base), parquet::columns(&bytes, base));
    }
}

fn images(rows: &[u8]) -> Vec<Vec<u8>> {
    let top = rows.len() as u8 - 1;
    let mut images = vec![rows.to_vec()];
    for _ in 0..3 {
        let mut turned = vec![0; rows.len()];
        for (column, &row) in images.last().unwrap().iter().enumerate() {
            turned[usize::from(top - row)] = column as u8;
        }
        images.push(turned);
    }
    let mirrored = images.iter().map(|image| image.iter().rev().copied().collect());
    [mirrored.collect(), images].concat()
}

#[test]
fn it_suits_only_long_lists_of_empty_boards_that_fit() {
    let empty = |size| Problem::new(size).unwrap();
    let sizes: Vec<_> = (1..=32).filter(|&size| suits(&empty(size), u128::MAX, u64::MAX)).collect();
    assert_eq!(sizes, [12, 13, 14, 15, 16, 17]);
    assert!(!suits(&empty(12).block("a1".parse().unwrap()).unwrap(), u128::MAX, u64::MAX));
    assert!(suits(&empty(16), 3_000_000, 100 << 20));
    assert!(!suits(&empty(16), 1_000_000, 100 << 20));
    assert!(!suits(&empty(16), 3_000_000, 40 << 20));
}

#[test]
#[ignore = "takes half a minute"]
fn the_largest_lists_are_those_of_the_direct_search() {
    for size in [16, 17] {
        let problem = Problem::new(size).unwrap();
        let [from_classes, direct] = [u64::MAX, 1].map(|memory| {
            let options = Options { memory, ..Options::default() };
            let mut checksum = crc32fast::Hasher::new();
            let batches = List::default().batches(&problem, &options).unwrap();
            batches.for_each(|batch| checksum.update(batch.unwrap().values()));
            checksum.finalize()
        });
        assert_eq!(from_classes, direct, "{size}");
    }
}
