//! Pictures. Each is drawn once, as SVG with no font, and a PNG is a rendering of that.

mod canvas;
mod chart;
mod chessboard;
mod heat_map;
mod lettering;
mod sheet;

pub(crate) use chart::speedup_chart;
pub use heat_map::heat_map;
pub(super) use sheet::Sheet;
