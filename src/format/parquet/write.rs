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
    width: usize,
    /// The rows of the group so far, in pieces of some rows, each of which is a list of columns.
    pieces: Vec<Vec<Vec<Cell>>>,
    rows: usize,
    passed_on: crc32fast::Hasher,
}

impl Table {
    pub fn new(style: &Style, size: usize, orbits: bool) -> Result<Self, Error> {
        let names = numbers::names(style, size, orbits);
        // Analysts' tools compute in a column's own type, which must hold a product of two values.
        let bits = if size * size <= i16::MAX as usize { 16 } else { 32 };
        let file = start(&names, bits).map_err(io::Error::other)?;
        let passed_on = crc32fast::Hasher::new();
        Ok(Self { file, width: names.len(), pieces: Vec::new(), rows: 0, passed_on })
    }

    /// Adds rows, given as columns.
    pub fn append(
        &mut self,
        mut columns: Vec<Vec<Cell>>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        while !columns[0].is_empty() {
            let fitting = columns[0].len().min(self.room());
            let rest = columns.iter_mut().map(|column| column.split_off(fitting)).collect();
            self.pieces.push(std::mem::replace(&mut columns, rest));
            self.count_rows(fitting, out)?;
        }
        Ok(())
    }

    /// Adds one row.
    pub fn push(&mut self, row: &[Cell], out: &mut dyn Write) -> Result<(), Error> {
        if self.pieces.is_empty() {
            self.pieces.push(vec![Vec::new(); self.width]);
        }
        let piece = self.pieces.last_mut().expect("there is a piece");
        piece.iter_mut().zip(row).for_each(|(column, &cell)| column.push(cell));
        self.count_rows(1, out)
    }

    /// How many more rows the group takes.
    fn room(&self) -> usize {
        CELLS_IN_GROUP / self.width - self.rows
    }

    /// Counts rows that were added, and writes the group if they fill it.
    fn count_rows(&mut self, added: usize, out: &mut dyn Write) -> Result<(), Error> {
        self.rows += added;
        if self.room() == 0 {
            self.end_group().map_err(io::Error::other)?;
            self.pass_on(out)?;
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut dyn Write) -> Result<(), Error> {
        if self.rows > 0 {
            self.end_group().map_err(io::Error::other)?;
        }
        self.file.finish().map_err(io::Error::other)?;
        self.file.flush()?;
        seal::apply(self.passed_on, self.file.inner_mut());
        Ok(out.write_all(self.file.inner())?)
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let columns = self.file.schema_descr().columns();
        let chunks = in_parallel(self.width, |index| {
            let parts: Vec<_> = self.pieces.iter().map(|piece| &piece[index][..]).collect();
            Chunk::new(&columns[index], &parts.concat())
        });
        self.pieces.clear();
        self.rows = 0;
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
        formatter.debug_struct("Table").field("columns", &self.width).finish_non_exhaustive()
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
