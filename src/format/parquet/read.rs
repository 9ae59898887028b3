//! A table of numbers as a stream of CSV, so that its rows are judged as any others are.

use super::pages::Pages;
use super::seal;
use crate::Error;
use parquet::basic::Type as PhysicalType;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{DataType, DoubleType, FloatType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

const CELLS_IN_BATCH: usize = 1 << 16;
/// What pandas calls an index without a name. In its CSV that field is empty.
const UNNAMED_INDEX: &str = "__index_level_0__";

/// The rows of `file` under a header. A cut or damage is an error, here or in a later read.
pub(crate) fn as_csv(file: File) -> Result<Box<dyn Read>, Error> {
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    seal::check(&file, metadata.file_metadata()).map_err(explain)?;
    let rows = metadata.row_groups().iter().map(|group| i128::from(group.num_rows()));
    if rows.sum::<i128>() != metadata.file_metadata().num_rows().into() {
        return Err(explain(miscounted()).into());
    }
    let columns = metadata.file_metadata().schema_descr().columns();
    columns.iter().try_for_each(|column| check_type(column))?;
    let mut chunks = metadata.row_groups().iter().flat_map(|group| group.columns());
    if let Some(chunk) = chunks.find(|chunk| !Pages::is_known(chunk.compression())) {
        return Err(Error::Invalid(format!(
            "this Parquet file is compressed with {:?}; save it with snappy, zstd or gzip",
            chunk.compression_codec()
        )));
    }
    let text = Cursor::new(header(columns)?);
    let file = Arc::new(file);
    Ok(Box::new(Rows { file, metadata, groups_begun: 0, columns: Vec::new(), rows_left: 0, text }))
}

fn check_type(column: &ColumnDescriptor) -> Result<(), Error> {
    use PhysicalType::{DOUBLE, FLOAT, INT32, INT64};
    let is_number = matches!(column.physical_type(), INT32 | INT64 | FLOAT | DOUBLE);
    // A decimal with a fraction is stored as a larger integer.
    if is_number && column.max_rep_level() == 0 && column.type_scale() <= 0 {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "the column {:?} of this Parquet file does not hold one plain number a row; \
         leave it out, or save the boards as CSV or JSON",
        column.path().string()
    )))
}

fn header(columns: &[ColumnDescPtr]) -> io::Result<Vec<u8>> {
    let names = columns.iter().map(|column| column.name());
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(names.map(|name| if name == UNNAMED_INDEX { "" } else { name }))?;
    line.into_inner().map_err(|error| error.into_error())
}

struct Rows {
    file: Arc<File>,
    metadata: ParquetMetaData,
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
        let rows = self.rows_left.min(CELLS_IN_BATCH.div_ceil(self.columns.len()));
        self.rows_left -= rows;
        for column in &mut self.columns {
            if column.load(rows)? < rows {
                return Err(miscounted());
            }
        }
        let mut lines = Vec::new();
        for row in 0..rows {
            for column in &mut self.columns {
                column.append(row, &mut lines)?;
                lines.push(b',');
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
        for chunk in group.columns() {
            let pages = Pages::new(&self.file, chunk, group.num_columns())?;
            let column = chunk.column_descr_ptr();
            self.columns.push(match column.physical_type() {
                PhysicalType::INT32 => Numbers::<Int32Type>::boxed(column, pages),
                PhysicalType::INT64 => Numbers::<Int64Type>::boxed(column, pages),
                PhysicalType::FLOAT => Numbers::<FloatType>::boxed(column, pages),
                _ => Numbers::<DoubleType>::boxed(column, pages),
            });
        }
        Ok(())
    }
}

trait Column {
    /// Decodes up to so many more rows, and says how many there were.
    fn load(&mut self, rows: usize) -> Result<usize>;
    /// Appends the field of a loaded row. They must be asked for in order.
    fn append(&mut self, row: usize, out: &mut Vec<u8>) -> io::Result<()>;
}

struct Numbers<T: DataType> {
    reader: ColumnReaderImpl<T>,
    /// A row whose level is not `present` is null, and has no entry in `values`.
    levels: Vec<i16>,
    present: i16,
    values: std::vec::IntoIter<T::T>,
}

impl<T: DataType> Numbers<T> {
    fn boxed(column: ColumnDescPtr, pages: Pages) -> Box<dyn Column> {
        let present = column.max_def_level();
        let reader = ColumnReaderImpl::<T>::new(column, Box::new(pages));
        Box::new(Self { reader, levels: Vec::new(), present, values: Vec::new().into_iter() })
    }
}

impl<T: DataType> Column for Numbers<T> {
    fn load(&mut self, rows: usize) -> Result<usize> {
        let mut values = Vec::new();
        self.levels.clear();
        let read = self.reader.read_records(rows, Some(&mut self.levels), None, &mut values)?;
        self.values = values.into_iter();
        Ok(read.0)
    }

    fn append(&mut self, row: usize, out: &mut Vec<u8>) -> io::Result<()> {
        if self.levels.get(row).is_some_and(|&level| level != self.present) {
            return Ok(());
        }
        // pandas keeps a column with gaps as floats. Whole ones print without a fraction.
        write!(out, "{}", self.values.next().ok_or(ErrorKind::UnexpectedEof)?)
    }
}

/// Does `work`, in which the crate may meet damage that it does not check for, and panic.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> io::Result<T> {
    let undecodable = || ParquetError::General("it cannot be decoded".into());
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(undecodable())).map_err(explain)
}

fn miscounted() -> ParquetError {
    ParquetError::General("its counts of rows disagree".into())
}

fn explain(error: ParquetError) -> io::Error {
    let cause = match error {
        ParquetError::External(limit) if limit.is::<Error>() => return io::Error::other(limit),
        ParquetError::External(cause) => cause.to_string(),
        ParquetError::General(cause) | ParquetError::EOF(cause) => cause,
        other => other.to_string(),
    };
    let cause = cause.replace(char::is_control, " ");
    io::Error::new(ErrorKind::InvalidData, format!("this Parquet file is cut or damaged: {cause}"))
}
