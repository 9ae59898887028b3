//! One column of a row group: a dictionary of its range of values, and one page of indices.
//!
//! Indices take 4, 8 or 16 bits, so that zstd sees whole ones in each byte and finds their runs.
//! Each page is a zstd frame with a checksum, which every reader tests.

use super::{Cell, NULL};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// Values are bit-packed in groups of this many.
const GROUP: usize = 8;

pub(super) struct Chunk {
    pub pages: Bytes,
    pub summary: ColumnCloseResult,
}

impl Chunk {
    pub fn new(column: &ColumnDescPtr, cells: &[Cell]) -> Result<Self> {
        let values = without_nulls(cells);
        let range = range(&values);
        let mut sink = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut sink);
        let dictionary = writer.write_page(dictionary_page(range.clone())?)?;
        let data = writer.write_page(data_page(cells, &values, range.clone())?)?;
        let pages = Bytes::from(sink.into_inner()?);

        let [least, most] = [range.start(), range.end()]
            .map(|&bound| (!values.is_empty()).then_some(i32::from(bound)));
        let nulls = (cells.len() - values.len()) as u64;
        let metadata = ColumnChunkMetaData::builder(column.clone())
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
            .set_num_values(cells.len() as i64)
            .set_total_compressed_size(pages.len() as i64)
            .set_total_uncompressed_size(
                (dictionary.uncompressed_size + data.uncompressed_size) as i64,
            )
            .set_dictionary_page_offset(Some(0))
            .set_data_page_offset(data.offset as i64)
            .set_statistics(Statistics::int32(least, most, None, Some(nulls), false))
            .build()?;
        let summary = ColumnCloseResult {
            bytes_written: pages.len() as u64,
            rows_written: cells.len() as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(Self { pages, summary })
    }
}

fn without_nulls(cells: &[Cell]) -> Cow<'_, [Cell]> {
    match cells.contains(&NULL) {
        true => cells.iter().copied().filter(|&cell| cell != NULL).collect(),
        false => cells.into(),
    }
}

fn range(values: &[Cell]) -> RangeInclusive<Cell> {
    let most = values.iter().copied().fold(0, Cell::max);
    values.iter().copied().fold(most, Cell::min)..=most
}

fn dictionary_page(range: RangeInclusive<Cell>) -> Result<CompressedPage> {
    let num_values = range.len() as u32;
    let plain: Vec<_> = range.flat_map(|value| u32::from(value).to_le_bytes()).collect();
    let buf = compress(&plain)?;
    let page =
        Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
    Ok(CompressedPage::new(page, plain.len()))
}

fn data_page(
    cells: &[Cell],
    values: &[Cell],
    range: RangeInclusive<Cell>,
) -> Result<CompressedPage> {
    let levels = definition_levels(cells, values.len() < cells.len());
    let mut plain = (levels.len() as u32).to_le_bytes().to_vec();
    plain.extend(levels);
    append_indices(&mut plain, values, range);
    let page = Page::DataPage {
        buf: compress(&plain)?,
        num_values: cells.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    Ok(CompressedPage::new(page, plain.len()))
}

/// A bit for each cell, set unless it is null: one repeated run, or one bit-packed run.
fn definition_levels(cells: &[Cell], has_nulls: bool) -> Vec<u8> {
    let mut levels = Vec::new();
    if !has_nulls {
        append_varint(&mut levels, cells.len() << 1);
        levels.push(1);
        return levels;
    }
    start_packed_run(&mut levels, cells.len());
    for group in cells.chunks(GROUP) {
        levels.push(group.iter().rfold(0, |bits, &cell| bits << 1 | u8::from(cell != NULL)));
    }
    levels
}

/// The width of an index, and then all of them as one bit-packed run.
fn append_indices(out: &mut Vec<u8>, values: &[Cell], range: RangeInclusive<Cell>) {
    let least = *range.start();
    let bits: u8 = match range.len() {
        ..=16 => 4,
        17..=256 => 8,
        _ => 16,
    };
    out.push(bits);
    if values.is_empty() {
        return;
    }
    start_packed_run(out, values.len());
    let end = out.len() + values.len().div_ceil(GROUP) * usize::from(bits);
    match bits {
        4 => {
            let (pairs, odd) = values.as_chunks();
            out.extend(pairs.iter().map(|[low, high]| ((high - least) << 4 | (low - least)) as u8));
            out.extend(odd.iter().map(|value| (value - least) as u8));
        }
        8 => out.extend(values.iter().map(|value| (value - least) as u8)),
        _ => out.extend(values.iter().flat_map(|value| (value - least).to_le_bytes())),
    }
    out.resize(end, 0);
}

fn start_packed_run(out: &mut Vec<u8>, values: usize) {
    append_varint(out, values.div_ceil(GROUP) << 1 | 1);
}

fn append_varint(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn compress(plain: &[u8]) -> Result<Bytes> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    compressor.include_checksum(true)?;
    Ok(compressor.compress(plain)?.into())
}
