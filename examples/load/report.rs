//! The table of figures, and the statistics that go into it.

use parking_lot::Mutex;
use std::fmt;

#[derive(Default)]
pub struct Report(Mutex<Vec<[String; 3]>>);

impl Report {
    pub fn add(&self, measure: impl Into<String>, figure: String, target: &str) {
        let measure = measure.into();
        eprintln!("  {measure}: {figure}");
        self.0.lock().push([measure, figure, target.into()]);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.0.lock().clone();
        rows.insert(0, ["MEASURE", "FIGURE", "TARGET"].map(Into::into));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let (first, second) = (width(0), width(1));
        rows.iter().try_for_each(|[measure, figure, target]| {
            writeln!(f, "{}", format!("{measure:<first$}  {figure:<second$}  {target}").trim_end())
        })
    }
}

/// For each of `percents`, the sample that so many lie below.
pub fn percentiles<const N: usize>(mut samples: Vec<f64>, percents: [usize; N]) -> anyhow::Result<[f64; N]> {
    anyhow::ensure!(!samples.is_empty(), "nothing was sampled");
    samples.sort_by(f64::total_cmp);
    Ok(percents.map(|percent| samples[(samples.len() * percent / 100).min(samples.len() - 1)]))
}
