//! The search tree as a picture: a level for each line, and time running from left to right.

use super::order::SearchOrder;
use super::steps::{Action, Steps};
use crate::format::Format;
use crate::format::picture::canvas::{Anchor, Canvas};
use crate::format::picture::lettering;
use crate::format::picture::mark::{self, LEGEND_HEIGHT, Mark};
use crate::format::picture::shape::Attribute::{Fill, NoFill, Stroke};
use crate::format::picture::shape::{Attribute, Colour, INK, MUTED, Shape, WHITE};
use crate::{Result, Square};

/// The room for the names of the levels, for the heading, and on the other sides.
const LEFT: f64 = 108.0;
const TOP: f64 = 96.0;
const MARGIN: f64 = 20.0;
const MIN_WIDTH: f64 = 640.0;
/// A tree is spread over about this much, the shape of a slide, unless its nodes need more.
const WANTED_WIDTH: f64 = 900.0;
const WANTED_HEIGHT: f64 = 440.0;

const GREEN: Colour = Colour(0x17653a);
const DEAD_END: Mark = Mark {
    name: "dead end",
    ground: &[NoFill],
    pen: &[Stroke(Colour(0xc41a1a)), Attribute::width(15.0)],
    figure: "M25 25l50 50m0-50l-50 50",
};
const SOLUTION: Mark = Mark {
    name: "solution",
    ground: &[NoFill],
    pen: &[Fill(Colour(0x17653a))],
    figure: mark::QUEEN,
};

/// The empty board, or a queen.
#[derive(Default)]
struct Vertex {
    queen: Option<Square>,
    depth: usize,
    children: Vec<usize>,
    /// How the branch ends, if it ends here.
    end: Option<Mark>,
    leads_to_solution: bool,
    /// In slots from the left. Each leaf has a slot of its own.
    position: f64,
}

pub fn draw(steps: &mut Steps, format: Format) -> Result<Vec<u8>> {
    let mut tree = grow(steps);
    let leaves = arrange(&mut tree);
    let order = &steps.order;
    let layout = Layout::new(leaves, order.size());
    let title = format!("Search tree: {}", order.board_name());
    let mut canvas = Canvas::new((layout.width, layout.height), &title);
    canvas.heading(&title, &steps.summary().to_string());
    layout.levels(&mut canvas, order);
    // The paths to solutions go on top of the others.
    for bold in [false, true] {
        layout.edges(&mut canvas, &tree, bold);
    }
    for vertex in &tree {
        layout.vertex(&mut canvas, vertex);
    }
    let mut marks = vec![DEAD_END, SOLUTION];
    marks.retain(|&mark| tree.iter().any(|vertex| vertex.end == Some(mark)));
    mark::legend(&mut canvas, &marks, (layout.width / 2.0, layout.height - MARGIN));
    canvas.finish(format)
}

/// The vertices in the order that the search reaches them.
fn grow(steps: &mut Steps) -> Vec<Vertex> {
    let stuck_at_once = steps.summary().finished;
    let mut tree = vec![Vertex { end: stuck_at_once.then_some(DEAD_END), ..Vertex::default() }];
    let mut path = vec![0];
    for step in steps {
        let latest = path[path.len() - 1];
        match step.action {
            Action::Place => {
                let index = tree.len();
                tree[latest].children.push(index);
                path.push(index);
                tree.push(Vertex {
                    queen: Some(step.square),
                    depth: step.depth,
                    end: step.dead_end.then_some(DEAD_END),
                    ..Vertex::default()
                });
            }
            Action::Remove => path.truncate(step.depth + 1),
            Action::Solution => {
                tree[latest].end = Some(SOLUTION);
                path.iter().for_each(|&index| tree[index].leads_to_solution = true);
            }
        }
    }
    tree
}

/// Puts the leaves side by side and each parent amid its children. Returns the number of leaves.
fn arrange(tree: &mut [Vertex]) -> f64 {
    let mut leaves = 0.0;
    for leaf in tree.iter_mut().filter(|vertex| vertex.children.is_empty()) {
        leaf.position = leaves + 0.5;
        leaves += 1.0;
    }
    for index in (0..tree.len()).rev() {
        let children = &tree[index].children;
        if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
            tree[index].position = (tree[first].position + tree[last].position) / 2.0;
        }
    }
    leaves
}

/// Lengths in pixels.
struct Layout {
    width: f64,
    height: f64,
    slot: f64,
    /// The distance between two levels.
    drop: f64,
    radius: f64,
    /// The height of the capitals in a vertex.
    lettering: f64,
}

impl Layout {
    fn new(leaves: f64, size: usize) -> Self {
        let longest_name = Square::new(size - 1, size - 1).to_string().len() as f64;
        let least_radius = 3.0 + 4.0 * longest_name;
        let slot = even((WANTED_WIDTH / leaves).clamp(2.0 * least_radius + 2.0, 110.0));
        let drop = (WANTED_HEIGHT / size as f64).clamp(3.6 * least_radius, 90.0).round();
        let radius = (slot / 2.0 - 1.0).min(drop * 0.3).max(least_radius).round();
        let width = (LEFT + leaves * slot + MARGIN).max(MIN_WIDTH);
        Self {
            width,
            height: TOP + size as f64 * drop + 3.0 * radius + MARGIN + LEGEND_HEIGHT,
            slot: (width - LEFT - MARGIN) / leaves,
            drop,
            radius,
            lettering: 0.86 * radius,
        }
    }

    fn level(&self, depth: usize) -> f64 {
        TOP + depth as f64 * self.drop
    }

    fn middle(&self, vertex: &Vertex) -> (f64, f64) {
        ((LEFT + vertex.position * self.slot).round(), self.level(vertex.depth))
    }

    fn levels(&self, canvas: &mut Canvas, order: &SearchOrder) {
        for line in 0..order.size() {
            let y = self.level(line + 1);
            if line % 2 == 0 {
                let top = y - self.drop / 2.0;
                let band = format!("M0 {top}h{}v{}H0z", self.width, self.drop);
                canvas.path(&[Fill(Colour(0xf3f4f6))], &band);
            }
            canvas.text(&order.line_name(line), (MARGIN, y), 11.0, Anchor::Start, MUTED);
        }
    }

    /// An edge stays between two levels, and within its parent's slots, so it crosses nothing.
    fn edges(&self, canvas: &mut Canvas, tree: &[Vertex], bold: bool) {
        let mut data = String::new();
        for parent in tree {
            let (x, y) = self.middle(parent);
            let start = if parent.queen.is_some() { y + self.radius } else { y };
            let children = parent.children.iter().map(|&index| &tree[index]);
            for child in children.filter(|child| child.leads_to_solution == bold) {
                let (child_x, child_y) = self.middle(child);
                data += &format!("M{x} {start}L{child_x} {}", child_y - self.radius);
            }
        }
        let (ink, width) = if bold { (GREEN, 3.5) } else { (MUTED, 1.2) };
        canvas.path(&[Stroke(ink), Attribute::width(width)], &data);
    }

    fn vertex(&self, canvas: &mut Canvas, vertex: &Vertex) {
        let (x, y) = self.middle(vertex);
        let radius = if vertex.queen.is_some() { self.radius } else { 4.0 };
        let circle = |attributes| Shape::Circle { attributes, middle: (x, y), radius };
        if let Some(queen) = vertex.queen {
            let [fill, rim, ink] =
                if vertex.leads_to_solution { [GREEN, GREEN, WHITE] } else { [WHITE, MUTED, INK] };
            canvas.add(circle(vec![Fill(fill), Stroke(rim)]));
            let name = queen.to_string();
            let height = lettering::fit(&name, self.lettering, 1.5 * radius);
            canvas.text(&name, (x, y), height, Anchor::Middle, ink);
        } else {
            canvas.add(circle(vec![Fill(INK)]));
        }
        if let Some(mark) = vertex.end {
            let cell = even(self.radius * if mark == SOLUTION { 2.1 } else { 1.5 });
            mark.draw(canvas, (x - cell / 2.0, y + radius + 1.0), cell);
        }
    }
}

/// The nearest even number, which has a middle in whole pixels.
fn even(length: f64) -> f64 {
    (length / 2.0).round() * 2.0
}
