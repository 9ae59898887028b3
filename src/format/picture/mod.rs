//! Pictures. Each is drawn once, as SVG with no font, and a PNG or a GIF is a rendering of that.

mod axes;
mod bars;
pub(crate) mod canvas;
pub(crate) mod chessboard;
#[cfg(feature = "gif")]
pub(crate) mod film;
mod growth;
mod heat_map;
mod key;
pub(crate) mod lettering;
pub(crate) mod machines;
pub(crate) mod mark;
mod sheet;
mod speedup;
pub(crate) mod wording;

pub(crate) use bars::depth_chart;
pub use growth::growth_chart;
pub use heat_map::{heat_map, puzzle_heat_map};
pub(super) use sheet::Sheet;
pub(crate) use speedup::speedup_chart;
