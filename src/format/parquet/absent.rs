//! The refusals of a build without the feature.

use super::Cell;
use crate::format::Style;
use crate::{Error, Result};
use std::fs::File;
use std::io::{Read, Write};

#[derive(Debug)]
pub(crate) enum Table {}

impl Table {
    pub fn new(_: &Style, _size: usize, _orbits: bool) -> Result<Self> {
        Err(left_out())
    }

    pub fn append(&mut self, _: Vec<Vec<Cell>>, _: &mut dyn Write) -> Result<()> {
        match *self {}
    }

    pub fn push(&mut self, _: &[Cell], _: &mut dyn Write) -> Result<()> {
        match *self {}
    }

    pub fn finish(self, _: &mut dyn Write) -> Result<()> {
        match self {}
    }
}

pub(crate) fn as_csv(_: File) -> Result<Box<dyn Read>> {
    Err(left_out())
}

fn left_out() -> Error {
    Error::Invalid("this build of queens lacks the feature `parquet`".into())
}
