//! The kinds of figure, and which panels each has.

use super::lanes::{self, Lanes};
use super::series::{DISTURBED, IDEAL, MOST_SERIES, Series, pen};
use super::{Figure, key, panels};
use crate::format::picture::canvas::Canvas;
use crate::{Error, Result};

const RUN_PANEL: f64 = 490.0;
const MACHINE_PANEL: f64 = 620.0;

impl Figure {
    /// Engines on one machine: their time or with `by_score` their score, their speed-up and their
    /// efficiency. Each then has a panel of its factors, and one of its score over time if it ran long.
    pub fn of_run(all: &[Series], by_score: bool) -> Result<Self> {
        check(all)?;
        let entry = |pen, name, details| key::entry(pen, name, details, RUN_PANEL);
        let entries = all.iter().enumerate();
        let mut key: Vec<_> =
            entries.map(|(rank, series)| entry(pen(rank), &series.name, &series.details)).collect();
        key.push(entry(IDEAL, "ideal", ""));
        key.extend(disturbed_entry(all));

        let first = if by_score && has_scores(all) { panels::score } else { panels::time };
        let mut panels: Vec<_> =
            [first, panels::speedup, panels::efficiency].map(|draw| draw(RUN_PANEL, all)).into();
        panels.extend(all.iter().filter_map(|series| panels::factors(RUN_PANEL, series)));
        let ranked = all.iter().enumerate();
        panels
            .extend(ranked.filter_map(|(rank, series)| panels::over_time(RUN_PANEL, rank, series)));
        let columns = if panels.len() == 4 { 2 } else { 3 };
        Ok(Self { key, panels, columns })
    }

    /// Score and speed-up, under a key that ranks the machines by their best scores.
    pub fn of_machines(mut all: Vec<Series>) -> Result<Self> {
        check(&all)?;
        if !has_scores(&all) {
            return Err(Error::Invalid(
                "a chart needs scores above zero; write text or csv".into(),
            ));
        }
        all.sort_by(|left, right| right.best_score().total_cmp(&left.best_score()));
        // A dozen of these would bury the lines.
        all.iter_mut().for_each(|series| series.ceiling = None);
        let ranked = all.iter().enumerate();
        let mut key: Vec<_> =
            ranked.map(|(rank, series)| key::ranked_entry(rank, series, MACHINE_PANEL)).collect();
        key.extend(disturbed_entry(&all));
        let panels = [panels::score, panels::speedup].map(|draw| draw(MACHINE_PANEL, &all));
        Ok(Self { key, panels: panels.into(), columns: 2 })
    }

    /// A panel for each count, one under the other. There is at least one.
    pub fn of_timelines(counts: &[Lanes]) -> Self {
        let key = lanes::KEY.map(|(pen, name)| key::entry(pen, name, "", RUN_PANEL));
        Self { key: key.into(), panels: counts.iter().map(Lanes::panel).collect(), columns: 1 }
    }
}

fn disturbed_entry(all: &[Series]) -> Option<Canvas> {
    let mut samples = all.iter().flat_map(|series| &series.samples);
    let entry = || key::entry(DISTURBED, "disturbed: does not measure the machine", "", RUN_PANEL);
    samples.any(|sample| sample.is_disturbed).then(entry)
}

/// A board with no solution scores zero, which a logarithmic axis lacks.
fn has_scores(all: &[Series]) -> bool {
    all.iter().flat_map(|series| &series.samples).all(|sample| sample.score > 0.0)
}

fn check(all: &[Series]) -> Result<()> {
    /// No machine gives a time or a speed-up beyond these, and an axis could not span one.
    const DRAWABLE: std::ops::Range<f64> = 1e-12..1e12;
    if all.len() > MOST_SERIES {
        let given = all.len();
        let message =
            format!("a chart takes {MOST_SERIES} reports, not {given}; write text or csv");
        return Err(Error::Limit(message));
    }
    let samples = all.iter().flat_map(|series| &series.samples);
    let mut values =
        samples.clone().flat_map(|sample| [sample.seconds.all(), sample.speedup.all()]).flatten();
    let mut factors = samples.filter_map(|sample| sample.factors).flatten();
    if !values.all(|value| DRAWABLE.contains(&value)) || factors.any(|factor| factor > DRAWABLE.end)
    {
        let message = "a chart needs times and speed-ups above zero; write text or csv";
        return Err(Error::Invalid(message.into()));
    }
    Ok(())
}
