//! A table, written a row group at a time.

use super::chunk::Chunk;
use super::{Cell, seal};
use crate::Error;
use crate::format::{Style, numbers};
use crate::run::in_parallel;
use parquet::basic::{LogicalType, Repetition, Type as PhysicalType};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{Type, TypePtr};
use std::fmt;
use std::io::{self, Write};

/// A row group is held until it is full. Its size depends on the columns alone, as the bytes must.
const CELLS_IN_GROUP: usize = 1 << 23;

pub(crate) struct Table {
    /// The crate's writer must be `Send`, and the caller's need not be, so a buffer lies between.
    file: SerializedFileWriter<Vec<u8>>,
    group: Vec<Vec<Cell>>,
    passed_on: crc32fast::Hasher,
}

impl Table {
    pub fn new(style: &Style, size: usize, orbits: bool) -> Result<Self, Error> {
        let names = numbers::names(style, size, orbits);
        // Analysts' tools compute in a column's own type, which must hold a product of two values.
        let bits = if size * size <= i16::MAX as usize { 16 } else { 32 };
        let file = start(&names, bits).map_err(io::Error::other)?;
        Ok(Self { file, group: vec![Vec::new(); names.len()], passed_on: Default::default() })
    }

    /// Adds rows, given as a slice of each column.
    pub fn append(&mut self, columns: &[&[Cell]], out: &mut dyn Write) -> Result<(), Error> {
        let full = CELLS_IN_GROUP / self.group.len();
        let mut start = 0;
        while start < columns[0].len() {
            let end = columns[0].len().min(start + full - self.group[0].len());
            for (held, column) in self.group.iter_mut().zip(columns) {
                held.extend_from_slice(&column[start..end]);
            }
            if self.group[0].len() == full {
                self.end_group().map_err(io::Error::other)?;
                self.pass_on(out)?;
            }
            start = end;
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        if !self.group[0].is_empty() {
            self.end_group().map_err(io::Error::other)?;
        }
        self.file.finish().map_err(io::Error::other)?;
        self.file.flush()?;
        seal::apply(self.passed_on, self.file.inner_mut());
        Ok(out.write_all(self.file.inner())?)
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let columns = self.file.schema_descr().columns();
        let chunks =
            in_parallel(columns.len(), |index| Chunk::new(&columns[index], &self.group[index]));
        self.group.iter_mut().for_each(Vec::clear);
        let mut group = self.file.next_row_group()?;
        for chunk in chunks {
            let Chunk { pages, summary } = chunk?;
            group.append_column(&pages, summary)?;
        }
        group.close().map(drop)
    }

    fn pass_on(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.file.flush()?;
        self.passed_on.update(self.file.inner());
        out.write_all(self.file.inner())?;
        self.file.inner_mut().clear();
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Table").field("columns", &self.group.len()).finish_non_exhaustive()
    }
}

fn start(names: &[String], bits: i8) -> Result<SerializedFileWriter<Vec<u8>>, ParquetError> {
    let fields = names.iter().map(|name| field(name, bits)).collect::<Result<_, _>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    let properties = WriterProperties::builder().set_created_by(seal::blank()).build();
    SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())
}

fn field(name: &str, bits: i8) -> Result<TypePtr, ParquetError> {
    Type::primitive_type_builder(name, PhysicalType::INT32)
        .with_logical_type(Some(LogicalType::integer(bits, true)))
        .with_repetition(Repetition::OPTIONAL)
        .build()
        .map(TypePtr::new)
}
