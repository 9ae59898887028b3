//! Boards laid out in rows, with captions and a legend.

use super::canvas::{self, Anchor, Canvas};
use super::mark::{LEGEND_HEIGHT, Mark, legend};
use super::shape::{INK, MUTED, Placement};
use super::{chessboard, lettering};
use crate::format::{Format, Style, attacks, text};
use crate::{Board, Error, Problem, Result, Square};

const MAX_BOARDS: usize = 500;
const MAX_PIXELS: f64 = 64e6;
/// A queen on a smaller square is a blot.
const MIN_CELL: f64 = 14.0;
const MARGIN: f64 = 12.0;

/// The boards of a picture, kept until their number, and so the layout, is known.
#[derive(Debug)]
pub struct Sheet {
    boards: Vec<(Board, Option<u8>)>,
}

impl Sheet {
    pub fn new(format: Format) -> Result<Self> {
        canvas::check_format(format)?;
        Ok(Self { boards: Vec::new() })
    }

    /// Fails as soon as the picture would pass a limit.
    pub fn add(&mut self, board: &Board, orbit: Option<u8>) -> Result<()> {
        let (held, size) = (self.boards.len(), board.size());
        let (width, height) = Layout::new(size, held + 1).extent(true);
        let capacity = if held == MAX_BOARDS {
            format!("{MAX_BOARDS} boards")
        } else if width * height > MAX_PIXELS {
            format!("{} megapixels, which is {held} boards of size {size}", MAX_PIXELS / 1e6)
        } else {
            self.boards.push((board.clone(), orbit));
            return Ok(());
        };
        Err(Error::PictureFull { most: held, capacity })
    }

    pub fn draw(&self, problem: &Problem, style: &Style) -> Result<Vec<u8>> {
        let (size, count) = (problem.size(), self.boards.len());
        let title = match count {
            0 => format!("No boards of size {size}×{size}"),
            1 => format!("A board of size {size}×{size}"),
            _ => format!("{count} boards of size {size}×{size}"),
        };
        if count == 0 {
            let mut canvas = Canvas::new((400.0, 120.0), &title);
            canvas.text(&title, (200.0, 60.0), 16.0, Anchor::Middle, INK);
            return canvas.finish(style.format);
        }
        let (layout, marks) = (Layout::new(size, count), self.marks(problem, style));
        let (width, height) = layout.extent(!marks.is_empty());
        let mut canvas = Canvas::new((width, height), &title);
        chessboard::define(&mut canvas, problem, layout.cell);
        for (index, (board, orbit)) in self.boards.iter().enumerate() {
            let number = (count > 1).then(|| format!("No. {}", index + 1));
            let orbit = orbit.map(|orbit| format!("orbit {orbit}"));
            let heading: Vec<_> = number.into_iter().chain(orbit).collect();
            canvas.within(Placement::at(layout.corner(index)), |canvas| {
                let shaded = shaded(problem, style, board);
                chessboard::draw(canvas, problem, board, &shaded, layout.cell);
                layout.caption(canvas, &heading.join(", "), &notations(problem, style, board));
            });
        }
        legend(&mut canvas, &marks, (width / 2.0, height - MARGIN - LEGEND_HEIGHT / 2.0));
        canvas.finish(style.format)
    }

    fn marks(&self, problem: &Problem, style: &Style) -> Vec<Mark> {
        let attack = self.boards.iter().any(|(board, _)| !attacks::lines(board).is_empty());
        let shade = self.boards.iter().any(|(board, _)| !shaded(problem, style, board).is_empty());
        let mut marks = Mark::of_puzzle(problem);
        marks.extend(attack.then_some(Mark::ATTACK));
        marks.extend(shade.then_some(Mark::SHADED));
        marks
    }
}

/// Equal tiles, each a board with its coordinates and caption.
struct Layout {
    columns: usize,
    rows: usize,
    cell: f64,
    side: f64,
    /// The room for coordinates, on each side of a board.
    border: f64,
    /// The height of a caption's capitals.
    lettering: f64,
}

impl Layout {
    fn new(size: usize, count: usize) -> Self {
        let (wanted_side, border, lettering) =
            if count == 1 { (560.0, 36.0, 13.0) } else { (208.0, 24.0, 10.0) };
        let cell = (wanted_side / size as f64).floor().max(MIN_CELL);
        let rows = count.isqrt();
        let columns = count.div_ceil(rows);
        Self {
            columns,
            rows: count.div_ceil(columns),
            cell,
            side: cell * size as f64,
            border,
            lettering,
        }
    }

    fn tile(&self) -> (f64, f64) {
        (self.side + 2.0 * self.border, self.side + self.border + 5.0 * self.lettering)
    }

    fn extent(&self, legend: bool) -> (f64, f64) {
        let (width, height) = self.tile();
        let below = if legend { LEGEND_HEIGHT } else { 0.0 };
        (
            self.columns as f64 * width + 2.0 * MARGIN,
            self.rows as f64 * height + 2.0 * MARGIN + below,
        )
    }

    /// The top left corner of a board.
    fn corner(&self, index: usize) -> (f64, f64) {
        let (width, height) = self.tile();
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        (MARGIN + column * width + self.border, MARGIN + row * height + self.lettering)
    }

    /// Writes `heading`, and under it the first of the notations that fits legibly.
    fn caption(&self, canvas: &mut Canvas, heading: &str, notations: &[String]) {
        let (x, mut y) = (self.side / 2.0, self.side + self.border + self.lettering);
        if !heading.is_empty() {
            canvas.text(heading, (x, y), self.lettering, Anchor::Middle, INK);
            y += 1.8 * self.lettering;
        }
        for notation in notations {
            let height = lettering::fit(notation, 0.9 * self.lettering, self.side + self.border);
            if height >= 0.7 * self.lettering {
                return canvas.text(notation, (x, y), height, Anchor::Middle, MUTED);
            }
        }
    }
}

/// The board as squares and, if it can be written so, as the shorter list of numbers.
fn notations(problem: &Problem, style: &Style, board: &Board) -> Vec<String> {
    let written = |format| {
        let mut line = Vec::new();
        text::append(&mut line, &Style { format, ..*style }, problem, board).ok()?;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    };
    [Format::Squares, Format::Csv].into_iter().filter_map(written).collect()
}

/// The squares to shade. A blocked square keeps its own mark.
fn shaded(problem: &Problem, style: &Style, board: &Board) -> Vec<Square> {
    let mut squares = if style.attacks { attacks::squares(board) } else { Vec::new() };
    squares.retain(|square| problem.blocked().binary_search(square).is_err());
    squares
}
