//! The steps as lines of text, each written as soon as it is known.

use super::steps::{Action, Step, Steps};
use crate::Square;
use std::io::{self, Write};

pub fn outline(steps: &mut Steps, out: &mut dyn Write) -> io::Result<()> {
    if steps.summary().finished {
        writeln!(out, "start: dead end, no safe square in {}", steps.order.line_name(0))?;
    }
    while let Some(Step { action, square, depth, dead_end, .. }) = steps.next() {
        // A queen comes off at the indentation at which it went on.
        let indent = "  ".repeat(if action == Action::Place { depth - 1 } else { depth });
        let line = if action == Action::Solution {
            let mut queens = steps.queens().to_vec();
            queens.sort_unstable();
            let names: Vec<_> = queens.iter().map(Square::to_string).collect();
            format!("{indent}{action} {} = {}\n", numbers(steps), names.join(" "))
        } else if dead_end {
            let next = steps.order.line_name(depth);
            format!("{indent}{action} {square}: dead end, no safe square in {next}\n")
        } else {
            format!("{indent}{action} {square}\n")
        };
        out.write_all(line.as_bytes())?;
    }
    writeln!(out, "{}", steps.summary())
}

/// The board as `list` numbers it, by column or by row as the search goes.
pub fn numbers(steps: &Steps) -> String {
    let choice = |queen: &Square| if steps.order.by_row { queen.column } else { queen.row };
    let numbers: Vec<_> =
        steps.queens().iter().map(|queen| (choice(queen) + 1).to_string()).collect();
    numbers.join(",")
}

pub fn csv(steps: &mut Steps, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "step,action,square,depth")?;
    for Step { number, action, square, depth, .. } in steps {
        out.write_all(format!("{number},{action},{square},{depth}\n").as_bytes())?;
    }
    Ok(())
}

pub fn jsonl(steps: &mut Steps, out: &mut dyn Write) -> io::Result<()> {
    for Step { number, action, square, depth, .. } in steps {
        let object = format!(
            r#"{{"step":{number},"action":"{action}","square":"{square}","depth":{depth}}}"#
        );
        out.write_all((object + "\n").as_bytes())?;
    }
    Ok(())
}
