//! A table of numbers as a stream of CSV, so that its rows are judged as any others are.

use super::column::{self, Column};
use super::layout::Layout;
use super::pages::Pages;
use super::{guard, seal};
use crate::{Error, Problem};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::Arc;

/// Enough to be worth a call into the crate, and their text stays in the cache.
const CELLS_IN_BATCH: usize = 1 << 16;
/// The rows whose lists show the size. They may be long, and are all held at once.
const FIRST_LISTS: usize = 16;

/// The rows of `file` under a header. A cut or damage is an error, here or in a later read.
pub(crate) fn as_csv(file: File) -> Result<Box<dyn Read>, Error> {
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    seal::check(&file, metadata.file_metadata()).map_err(explain)?;
    let rows = metadata.row_groups().iter().map(|group| i128::from(group.num_rows()));
    if rows.sum::<i128>() != metadata.file_metadata().num_rows().into() {
        return Err(explain(miscounted()).into());
    }
    let layout = Layout::of(metadata.file_metadata())?;
    let mut chunks = metadata.row_groups().iter().flat_map(|group| group.columns());
    if let Some(chunk) = chunks.find(|chunk| !Pages::is_known(chunk.compression())) {
        return Err(Error::Invalid(format!(
            "this Parquet file is compressed with {:?}; save it with snappy, zstd or gzip",
            chunk.compression_codec()
        )));
    }
    let mut rows = Rows {
        file: Arc::new(file),
        metadata,
        rows_in_batch: layout.size.map_or(FIRST_LISTS, |size| CELLS_IN_BATCH.div_ceil(size)),
        layout,
        groups_begun: 0,
        columns: Vec::new(),
        rows_left: 0,
        text: Cursor::default(),
    };
    let first_lines = guarded(|| rows.next_lines())?;
    let size = rows.layout.size.or(commonest_length(&first_lines, rows.layout.places.len() - 1));
    let size = size.ok_or(Error::NoBoard)?;
    Problem::new(size)?;
    rows.rows_in_batch = CELLS_IN_BATCH.div_ceil(size);
    rows.text = Cursor::new([rows.layout.header(size).into_bytes(), first_lines].concat());
    Ok(Box::new(rows))
}

/// The commonest number of fields in `lines`, less those of the `other` columns.
fn commonest_length(lines: &[u8], others: usize) -> Option<usize> {
    let mut tally = BTreeMap::new();
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        *tally.entry(line.split(|&byte| byte == b',').count() - others).or_insert(0) += 1;
    }
    tally.into_iter().max_by_key(|&(_, rows)| rows).map(|(length, _)| length)
}

struct Rows {
    file: Arc<File>,
    metadata: ParquetMetaData,
    layout: Layout,
    rows_in_batch: usize,
    groups_begun: usize,
    /// The columns of the current row group.
    columns: Vec<Box<dyn Column>>,
    rows_left: usize,
    text: Cursor<Vec<u8>>,
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.text = Cursor::new(guarded(|| self.next_lines())?);
        }
        self.text.read(buffer)
    }
}

impl Rows {
    /// A batch of rows, or nothing at the end.
    fn next_lines(&mut self) -> Result<Vec<u8>> {
        while self.rows_left == 0 || self.columns.is_empty() {
            for mut column in self.columns.drain(..) {
                if column.load(1)? > 0 {
                    return Err(miscounted());
                }
            }
            if self.groups_begun == self.metadata.num_row_groups() {
                return Ok(Vec::new());
            }
            self.begin_group()?;
        }
        let rows = self.rows_left.min(self.rows_in_batch);
        self.rows_left -= rows;
        for column in &mut self.columns {
            if column.load(rows)? < rows {
                return Err(miscounted());
            }
        }
        let mut lines = Vec::new();
        for _ in 0..rows {
            for column in &mut self.columns {
                column.append(&mut lines)?;
            }
            lines.pop();
            lines.push(b'\n');
        }
        Ok(lines)
    }

    fn begin_group(&mut self) -> Result<()> {
        let group = self.metadata.row_group(self.groups_begun);
        self.groups_begun += 1;
        self.rows_left = group.num_rows().try_into()?;
        for &place in &self.layout.places {
            let chunk = group.column(place);
            let pages = Pages::new(&self.file, chunk, self.layout.places.len())?;
            self.columns.push(column::open(chunk.column_descr_ptr(), pages));
        }
        Ok(())
    }
}

/// Does `work`, in which the crate may meet damage that it does not check for, and panic.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> io::Result<T> {
    let undecodable = || ParquetError::General("it cannot be decoded".into());
    guard::catching(work).unwrap_or_else(|| Err(undecodable())).map_err(explain)
}

fn miscounted() -> ParquetError {
    ParquetError::General("its counts of rows disagree".into())
}

fn explain(error: ParquetError) -> io::Error {
    let cause = match error {
        ParquetError::External(limit) if limit.is::<Error>() => return io::Error::other(limit),
        ParquetError::NYI(layout) => {
            let layout = layout.replace(char::is_control, " ");
            return io::Error::other(format!(
                "this Parquet file has a layout that is not read: {layout}"
            ));
        }
        ParquetError::External(cause) => cause.to_string(),
        ParquetError::General(cause) | ParquetError::EOF(cause) => cause,
        other => other.to_string(),
    };
    let cause = cause.replace(char::is_control, " ");
    io::Error::new(ErrorKind::InvalidData, format!("this Parquet file is cut or damaged: {cause}"))
}
