//! Reports as figures.

use super::timeline::{Part, Timeline};
use super::{Comparison, Mode, Point, Report, differences, words};
use crate::format::picture::benchmark::{Figure, Lanes, Measure, Sample, Series, Stretch};
use crate::format::picture::wording::duration;
use crate::format::visible::visible;
use crate::format::{Format, counted};
use crate::{Error, Result, Square};

impl Comparison {
    /// A chart of up to 12 reports, in [`Format::Svg`] or [`Format::Png`], with the findings and the
    /// notes under it. Different engines on one machine get their time or rate, their speed-up, and
    /// their efficiency with its factors. Other reports get their score and speed-up.
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        self.sheet(self.figure()?, &self.subtitle(), format)
    }

    /// Which thread ran which task in one count of each report's last point, in [`Format::Svg`],
    /// [`Format::Png`] or [`Format::Csv`]. Only the reports of a [`run`](super::run) have that, and
    /// not once they are saved.
    pub fn timeline(&self, format: Format) -> Result<Vec<u8>> {
        let lacking = || Error::Invalid("these reports have no timeline".into());
        let figure = self.timeline_figure().ok_or_else(lacking)?;
        if format == Format::Csv {
            return super::csv::write_timelines(self.reports());
        }
        let subtitle = format!("The tasks on their threads; {}", self.source());
        self.sheet(figure, &subtitle, format)
    }

    fn sheet(&self, figure: Figure, subtitle: &str, format: Format) -> Result<Vec<u8>> {
        let remarks: Vec<_> = self.remarks().iter().map(|remark| visible(remark)).collect();
        figure.sheet(&words::title(&self.reports()[0]), &visible(subtitle), &remarks).finish(format)
    }

    /// The machine and the release of one run.
    fn source(&self) -> String {
        let Report { label, cpu, cores, version, .. } = &self.reports()[0];
        let label = label.as_ref().map_or(String::new(), |label| format!("{label}: "));
        format!("{label}{cpu}, {}, queens {version}", counted(*cores, "core"))
    }

    pub(super) fn subtitle(&self) -> String {
        let Report { engine, mode, .. } = &self.reports()[0];
        if self.is_one_run() {
            let bars = match mode {
                Mode::Speed => "medians, with bars from the fastest run to the slowest",
                Mode::Rate => "a copy on each thread, with bars from the fastest to the slowest",
            };
            format!("{}; {bars}", self.source())
        } else if self.all_agree_in(|report| &report.engine) {
            format!("Engine {engine}; {}", mode.in_words())
        } else {
            format!("Several engines; {}", mode.in_words())
        }
    }

    pub(super) fn figure(&self) -> Result<Figure> {
        let reports = self.reports();
        let is_one_run = self.is_one_run();
        let mut all = Vec::new();
        for ((report, title), settings) in
            reports.iter().zip(self.titles()).zip(differences::of(reports))
        {
            let (name, details) = match is_one_run {
                true => (
                    format!("{} ({}, {})", report.engine, report.simd, words::tasks(report)),
                    settings,
                ),
                false => self.machine_entry(report, settings),
            };
            let [title, name, details] =
                [title, name, details.join(", ")].map(|text| visible(&text));
            all.push(Series {
                title,
                name,
                details,
                ceiling: ceiling(report),
                samples: samples(report),
            });
        }
        match is_one_run {
            true => Figure::of_run(&all, reports[0].mode == Mode::Rate),
            false => Figure::of_machines(all),
        }
    }

    /// The name and the details of one of several machines in a key.
    fn machine_entry(&self, report: &Report, settings: Vec<String>) -> (String, Vec<String>) {
        let mut details = vec![counted(report.cores, "core"), report.simd.clone()];
        if !self.all_agree_in(|report| &report.engine) {
            details.push(report.engine.clone());
        }
        if !self.all_agree_in(|report| &report.version) {
            details.push(format!("version {}", report.version));
        }
        details.extend(settings);
        details.push(report.name.clone());
        (report.cpu.clone(), details)
    }

    pub(super) fn timeline_figure(&self) -> Option<Figure> {
        let titled = self.reports().iter().zip(self.titles());
        let counts: Vec<_> = titled
            .filter_map(|(report, title)| Some(lanes(report, report.timeline.as_ref()?, &title)))
            .collect();
        (!counts.is_empty()).then(|| Figure::of_timelines(&counts))
    }
}

impl Report {
    /// The chart of a run, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        Comparison::new(vec![self.clone()])?.chart(format)
    }
}

/// The ceiling is over one thread, and holds only for threads that share a count.
fn ceiling(report: &Report) -> Option<f64> {
    (report.mode == Mode::Speed && report.results[0].threads == 1).then_some(report.max_speedup)
}

fn samples(report: &Report) -> Vec<Sample> {
    let copies = |threads: usize| if report.mode == Mode::Rate { threads as f64 } else { 1.0 };
    let baseline = &report.results[0];
    let sample = |point: &Point| {
        let speedup_at = |seconds: f64| {
            copies(point.threads) / copies(baseline.threads) * baseline.median_seconds / seconds
        };
        Sample {
            threads: point.threads,
            seconds: Measure {
                value: point.median_seconds,
                range: [point.min_seconds, point.max_seconds],
            },
            speedup: Measure {
                value: point.speedup,
                range: [point.max_seconds, point.min_seconds].map(speedup_at),
            },
            score: point.solutions_per_second,
            factors: point.factors(),
            is_disturbed: point.is_disturbed(),
            by_second: point.by_second.clone().unwrap_or_default(),
        }
    };
    report.results.iter().map(sample).collect()
}

fn lanes(report: &Report, timeline: &Timeline, title: &str) -> Lanes {
    let stretch = |(part, seconds)| match part {
        Part::Task(task) => {
            // At this depth, a task is one square of the first column.
            let square = (report.task_depth == Some(1)).then(|| Square::new(0, task as usize));
            Stretch { seconds, is_task: true, label: square.map(|square| square.to_string()) }
        }
        _ => Stretch { seconds, is_task: false, label: None },
    };
    let (threads, seconds) = (timeline.threads(), timeline.seconds());
    let tasks = words::tasks(report);
    Lanes {
        title: visible(&format!(
            "{title}: {tasks} on {} in {}",
            counted(threads, "thread"),
            duration(seconds)
        )),
        is_disturbed: report.point(threads).is_some_and(Point::is_disturbed),
        seconds,
        threads: (0..threads).map(|thread| timeline.lane(thread).map(stretch).collect()).collect(),
    }
}
