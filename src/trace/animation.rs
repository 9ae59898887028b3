//! The search as a GIF: the board on the left, and on the right what is happening to it.

use super::order::SearchOrder;
use super::steps::{Action, Step, Steps, Summary};
use super::text;
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::film::{Film, Sprite};
use crate::format::picture::mark::{self, Mark};
use crate::format::picture::shape::Attribute::{Fill, NoFill, Stroke};
use crate::format::picture::shape::{Attribute, Colour, INK, MUTED, Placement, WHITE};
use crate::format::picture::{chessboard, lettering};
use crate::format::{attacks, counted};
use crate::{Board, Error, Result, Square};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Players slow a frame of under 20 ms down to 100.
const DELAYS: RangeInclusive<Duration> = Duration::from_millis(20)..=Duration::from_secs(60);
/// A solution, and the last frame, stay for this many steps, and at least for `MIN_PAUSE`.
const PAUSE_STEPS: u32 = 5;
const MIN_PAUSE: Duration = Duration::from_secs(2);

const EXTENT: (f64, f64) = (1000.0, 640.0);
const BOARD_CORNER: (f64, f64) = (44.0, 24.0);
const BOARD_SIDE: usize = 576;
const PANEL_LEFT: f64 = 652.0;
const PANEL_WIDTH: f64 = 332.0;

const QUEEN: Mark = Mark {
    name: "queen",
    ground: &[NoFill],
    pen: &[Fill(INK), Stroke(INK), Attribute::width(1.5)],
    figure: mark::QUEEN,
};
const SOLVED: Mark =
    Mark { name: "queen of a solution", ground: &[Fill(Colour(0x7fd49a))], ..QUEEN };
const TRIED: Mark =
    Mark { name: "tried and taken back", pen: &[Stroke(INK), Attribute::width(2.2)], ..QUEEN };
const DEAD_END: Mark = Mark {
    name: "dead end",
    ground: &[Fill(Colour(0xa81414))],
    pen: &[Fill(WHITE)],
    figure: "M20 41h60v18h-60z",
};

pub fn draw(steps: &mut Steps, delay: Duration) -> Result<Vec<u8>> {
    if !DELAYS.contains(&delay) {
        return Err(Error::Delay(delay));
    }
    let last = steps.clone().count() as u64;
    let mut stage = Stage::new(&steps.order)?;
    // For the line being filled and each before it, the queens that were taken back from it.
    let mut tried = vec![Vec::new()];
    let mut step = None;
    loop {
        let scene = Scene { steps, step, tried: &tried[tried.len() - 1] };
        stage.set_board(&scene.marks()?)?;
        stage.set_caption(&scene.caption(last))?;
        let pauses = scene.is_solution() || steps.summary().steps == last;
        stage.film.show(if pauses { MIN_PAUSE.max(delay * PAUSE_STEPS) } else { delay })?;

        step = steps.next();
        let Some(Step { action, square, depth, .. }) = step else { return stage.film.finish() };
        tried.resize(depth + 1, Vec::new());
        if action == Action::Remove {
            tried[depth].push(square);
        }
    }
}

/// The search after one step, or before the first.
struct Scene<'a> {
    steps: &'a Steps,
    step: Option<Step>,
    /// The queens that were taken back from the line being filled.
    tried: &'a [Square],
}

impl Scene<'_> {
    fn is_solution(&self) -> bool {
        self.step.is_some_and(|step| step.action == Action::Solution)
    }

    fn is_dead_end(&self) -> bool {
        self.step.map_or(self.steps.summary().finished, |step| step.dead_end)
    }

    fn marks(&self) -> Result<HashMap<Square, Mark>> {
        let (order, queens) = (&self.steps.order, self.steps.queens());
        let problem = &order.problem;
        let mut marks = HashMap::new();
        let mut put =
            |mark, squares: &[Square]| marks.extend(squares.iter().map(|&square| (square, mark)));
        if !self.is_solution() {
            let board = Board::new(order.size(), queens.iter().chain(problem.placed()).copied())?;
            put(Mark::SHADED, &attacks::squares(&board));
        }
        put(Mark::BLOCKED, problem.blocked());
        if self.is_dead_end() {
            let line = (0..order.size()).map(|choice| order.square(queens.len(), choice));
            put(DEAD_END, &line.collect::<Vec<_>>());
        }
        put(TRIED, self.tried);
        put(if self.is_solution() { SOLVED } else { QUEEN }, queens);
        put(Mark::FIXED, problem.placed());
        Ok(marks)
    }

    /// A text for each of the `CAPTION_LINES`.
    fn caption(&self, last: u64) -> [String; 5] {
        let Summary { steps, placed, solutions, finished, .. } = self.steps.summary();
        let order = &self.steps.order;
        let headline = match self.step {
            None => "Start".into(),
            Some(Step { action: Action::Solution, .. }) => format!("Solution {solutions}"),
            Some(Step { action: Action::Place, square, .. }) => format!("Place {square}"),
            Some(Step { action: Action::Remove, square, .. }) => format!("Remove {square}"),
        };
        let is_fixed = self.step.is_some_and(|step| order.problem.placed().contains(&step.square));
        let remark = if self.is_solution() {
            text::numbers(self.steps)
        } else if self.is_dead_end() {
            format!("No safe square in {}", order.line_name(self.steps.queens().len()))
        } else if finished {
            "Nothing is left to try".into()
        } else if is_fixed {
            "A fixed queen: no other choice".into()
        } else {
            String::new()
        };
        let placed = format!("{} so far", counted(placed, "placement"));
        [
            format!("Step {steps} of {last}"),
            headline,
            remark,
            placed,
            counted(solutions, "solution"),
        ]
    }
}

/// A line of the panel: the level of its middle, and the height of its capitals.
#[derive(Clone, Copy)]
struct Line {
    y: f64,
    height: f64,
    ink: Colour,
}

const HEADING_LINES: [Line; 3] = [
    Line { y: 42.0, height: 22.0, ink: INK },
    Line { y: 80.0, height: 14.0, ink: MUTED },
    Line { y: 108.0, height: 14.0, ink: MUTED },
];
const CAPTION_LINES: [Line; 5] = [
    Line { y: 170.0, height: 14.0, ink: MUTED },
    Line { y: 214.0, height: 30.0, ink: INK },
    Line { y: 260.0, height: 15.0, ink: INK },
    Line { y: 316.0, height: 14.0, ink: MUTED },
    Line { y: 344.0, height: 14.0, ink: MUTED },
];

/// The film, and what is on its next frame.
struct Stage {
    film: Film,
    size: usize,
    cell: f64,
    /// By whether it is dark and by the name of its mark, how a square looks.
    squares: HashMap<(bool, Option<&'static str>), Sprite>,
    caption: [String; 5],
}

impl Stage {
    fn new(order: &SearchOrder) -> Result<Self> {
        let size = order.size();
        let cell = (BOARD_SIDE / size) as f64;
        let mut explained = Mark::of_puzzle(&order.problem);
        explained.extend([Mark::SHADED, DEAD_END, TRIED]);
        let mut samples = Vec::new();
        for &mark in explained.iter().chain(&[QUEEN, SOLVED]) {
            samples.extend([false, true].map(|is_dark| draw_square(is_dark, Some(mark), cell)));
        }
        let film = Film::new(&backdrop(order, cell, &explained), &samples)?;
        Ok(Self { film, size, cell, squares: HashMap::new(), caption: Default::default() })
    }

    fn set_board(&mut self, marks: &HashMap<Square, Mark>) -> Result<()> {
        for square in attacks::all_squares(self.size) {
            let is_dark = (square.column + square.row).is_multiple_of(2);
            let mark = marks.get(&square).copied();
            let sprite = match self.squares.entry((is_dark, mark.map(|mark| mark.name))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.film.sprite(&draw_square(is_dark, mark, self.cell))?)
                }
            };
            let x = BOARD_CORNER.0 + square.column as f64 * self.cell;
            let y = BOARD_CORNER.1 + (self.size - 1 - square.row) as f64 * self.cell;
            self.film.paste(sprite, (x, y));
        }
        Ok(())
    }

    fn set_caption(&mut self, caption: &[String; 5]) -> Result<()> {
        for ((text, shown), line) in caption.iter().zip(&mut self.caption).zip(CAPTION_LINES) {
            if text != shown {
                let reach = (0.9 * line.height).ceil();
                let mut strip = Canvas::new((PANEL_WIDTH, 2.0 * reach), text);
                Line { y: reach, ..line }.write(&mut strip, text, 0.0);
                let sprite = self.film.sprite(&strip)?;
                self.film.paste(&sprite, (PANEL_LEFT, line.y - reach));
                shown.clone_from(text);
            }
        }
        Ok(())
    }
}

fn draw_square(is_dark: bool, mark: Option<Mark>, cell: f64) -> Canvas {
    let mut canvas = Canvas::new((cell, cell), "");
    let paint = if is_dark { chessboard::DARK } else { chessboard::LIGHT };
    canvas.path(paint, &format!("M0 0H{cell}V{cell}H0z"));
    if let Some(mark) = mark {
        mark.draw(&mut canvas, (0.0, 0.0), cell);
    }
    canvas
}

impl Line {
    /// Writes `text` in a panel that starts at `left`, in smaller letters if it is too long.
    fn write(self, canvas: &mut Canvas, text: &str, left: f64) {
        const PADDING: f64 = 4.0;
        let height = lettering::fit(text, self.height, PANEL_WIDTH - 2.0 * PADDING);
        canvas.text(text, (left + PADDING, self.y), height, Anchor::Start, self.ink);
    }
}

/// What every frame has: the board's edge and coordinates, the heading and the legend.
fn backdrop(order: &SearchOrder, cell: f64, marks: &[Mark]) -> Canvas {
    let mut canvas = Canvas::new(EXTENT, "");
    chessboard::define(&mut canvas, &order.problem, cell);
    canvas.within(Placement::at(BOARD_CORNER), chessboard::draw_empty);
    let heading = ["Backtracking", &order.board_name(), order.direction()];
    for (text, line) in heading.into_iter().zip(HEADING_LINES) {
        line.write(&mut canvas, text, PANEL_LEFT);
    }
    for (index, mark) in marks.iter().rev().enumerate() {
        mark.explain(&mut canvas, (PANEL_LEFT + 4.0, 585.0 - 40.0 * index as f64), 30.0);
    }
    canvas
}
