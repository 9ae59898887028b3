//! One column of numbers, or of lists of them, as fields of CSV.

use super::pages::Pages;
use parquet::basic::Type as PhysicalType;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{DataType, DoubleType, FloatType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::iter::Peekable;
use std::vec::IntoIter;

pub(super) trait Column {
    /// Decodes up to so many more rows, and says how many there were.
    fn load(&mut self, rows: usize) -> Result<usize>;
    /// Appends the fields of the next loaded row, each with a comma after it.
    fn append(&mut self, out: &mut Vec<u8>) -> io::Result<()>;
}

/// `column` must hold numbers.
pub(super) fn open(column: ColumnDescPtr, pages: Pages) -> Box<dyn Column> {
    match column.physical_type() {
        PhysicalType::INT32 => Numbers::<Int32Type>::boxed(column, pages),
        PhysicalType::INT64 => Numbers::<Int64Type>::boxed(column, pages),
        PhysicalType::FLOAT => Numbers::<FloatType>::boxed(column, pages),
        _ => Numbers::<DoubleType>::boxed(column, pages),
    }
}

/// A value that can be a field.
trait Number: Display + Sized {
    /// pandas keeps a column with gaps as floats. Whole ones print without a fraction.
    fn append(self, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "{self}")
    }
}

/// Nearly every value is a small one of this type, and `write!` is slow for those.
impl Number for i32 {
    fn append(self, out: &mut Vec<u8>) -> io::Result<()> {
        let digit = |value: i32| b'0' + value as u8;
        match self {
            0..10 => out.push(digit(self)),
            10..100 => out.extend([digit(self / 10), digit(self % 10)]),
            _ => write!(out, "{self}")?,
        }
        Ok(())
    }
}

impl Number for i64 {}
impl Number for f32 {}
impl Number for f64 {}

struct Numbers<T: DataType> {
    reader: ColumnReaderImpl<T>,
    /// A field whose level is not `present` is null, and has no entry in `values`.
    levels: IntoIter<i16>,
    present: i16,
    /// For each field of a list, 0 if it starts a row.
    repeats: Peekable<IntoIter<i16>>,
    values: IntoIter<T::T>,
}

impl<T: DataType<T: Number>> Numbers<T> {
    fn boxed(column: ColumnDescPtr, pages: Pages) -> Box<dyn Column> {
        Box::new(Self {
            present: column.max_def_level(),
            reader: ColumnReaderImpl::new(column, Box::new(pages)),
            levels: IntoIter::default(),
            repeats: IntoIter::default().peekable(),
            values: IntoIter::default(),
        })
    }
}

impl<T: DataType<T: Number>> Column for Numbers<T> {
    fn load(&mut self, rows: usize) -> Result<usize> {
        let (mut levels, mut repeats, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (rows, ..) =
            self.reader.read_records(rows, Some(&mut levels), Some(&mut repeats), &mut values)?;
        self.levels = levels.into_iter();
        self.repeats = repeats.into_iter().peekable();
        self.values = values.into_iter();
        Ok(rows)
    }

    fn append(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        loop {
            self.repeats.next();
            if self.levels.next().is_some_and(|level| level != self.present) {
                // A row of empty fields would be no row at all.
                out.extend(b"null,");
            } else {
                self.values.next().ok_or(ErrorKind::UnexpectedEof)?.append(out)?;
                out.push(b',');
            }
            if self.repeats.peek().is_none_or(|&repeat| repeat == 0) {
                return Ok(());
            }
        }
    }
}
