//! Pictures. Each is drawn once, as shapes with no font, which become SVG or the pixels of a PNG or
//! a GIF.

mod axes;
mod bars;
pub(crate) mod benchmark;
pub(crate) mod canvas;
pub(crate) mod chessboard;
#[cfg(feature = "gif")]
pub(crate) mod film;
mod growth;
mod heat_map;
pub(crate) mod lettering;
pub(crate) mod mark;
#[cfg(feature = "png")]
mod raster;
pub(crate) mod shape;
mod sheet;
pub(crate) mod svg;
pub(crate) mod wording;

pub(crate) use bars::depth_chart;
pub use growth::{growth_chart, timed_growth_chart};
pub use heat_map::heat_map;
pub(super) use sheet::Sheet;
