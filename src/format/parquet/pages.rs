//! The pages of a column, unpacked within a limit. The crate would allocate whatever they claim.

use crate::format::Compression;
use bytes::Bytes;
use parquet::basic::Compression as Codec;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

/// A page of every column is held at once, so the columns share this.
const MEBIBYTES: usize = 256;

pub(super) struct Pages {
    packed: SerializedPageReader<File>,
    codec: Codec,
    most_bytes: usize,
}

impl Pages {
    pub fn is_known(codec: Codec) -> bool {
        matches!(codec, Codec::UNCOMPRESSED | Codec::SNAPPY | Codec::GZIP(_) | Codec::ZSTD(_))
    }

    /// The pages of `chunk`, which is one of so many `columns`.
    pub fn new(file: &Arc<File>, chunk: &ColumnChunkMetaData, columns: usize) -> Result<Self> {
        let as_stored =
            chunk.clone().into_builder().set_compression(Codec::UNCOMPRESSED).build()?;
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        let room = i64::try_from(file.metadata()?.len())?.saturating_sub(start);
        if start < 0 || !(0..=room).contains(&chunk.compressed_size()) {
            return Err(ParquetError::General("a column lies outside the file".into()));
        }
        Ok(Self {
            packed: SerializedPageReader::new(file.clone(), &as_stored, 0, None)?,
            codec: chunk.compression(),
            most_bytes: (MEBIBYTES << 20) / columns,
        })
    }

    /// Unpacks `page`, whose first `stored` bytes are not compressed.
    fn unpack(&self, page: &mut Bytes, stored: usize) -> Result<()> {
        let Some((levels, packed)) = page.split_at_checked(stored) else {
            return Err(ParquetError::General("a page is shorter than its levels".into()));
        };
        let mut plain = levels.to_vec();
        match self.codec {
            _ if packed.is_empty() => {}
            Codec::GZIP(_) => self.decode(Compression::Gzip, packed, &mut plain)?,
            Codec::ZSTD(_) => self.decode(Compression::Zstd, packed, &mut plain)?,
            Codec::SNAPPY => {
                self.check_length(snap::raw::decompress_len(packed).map_err(external)?)?;
                plain.extend(snap::raw::Decoder::new().decompress_vec(packed).map_err(external)?);
            }
            _ => return Ok(()),
        }
        *page = plain.into();
        Ok(())
    }

    fn decode(&self, compression: Compression, packed: &[u8], plain: &mut Vec<u8>) -> Result<()> {
        let decoder = compression.decoder(packed).map_err(external)?;
        self.check_length(decoder.take(self.most_bytes as u64 + 1).read_to_end(plain)?)
    }

    fn check_length(&self, length: usize) -> Result<()> {
        if length > self.most_bytes {
            return Err(external(crate::Error::Limit(format!(
                "the pages of this Parquet file pass the limit of {MEBIBYTES} MiB; \
                 save it with smaller row groups, or as CSV"
            ))));
        }
        Ok(())
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        match &mut page {
            Page::DataPage { buf, .. } => self.unpack(buf, 0)?,
            Page::DataPageV2 { is_compressed: false, .. } => {}
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                self.unpack(buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)?
            }
            Page::DictionaryPage { buf, num_values, .. } => {
                self.unpack(buf, 0)?;
                if *num_values as usize > buf.len() / size_of::<i32>() {
                    return Err(ParquetError::General("a dictionary lacks values".into()));
                }
            }
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}

fn external(error: impl std::error::Error + Send + Sync + 'static) -> ParquetError {
    ParquetError::External(Box::new(error))
}
