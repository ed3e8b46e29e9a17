//! The figures, and the statistics that go into them.

pub fn add(measure: impl AsRef<str>, figure: impl AsRef<str>) {
    println!("{:<62} {}", measure.as_ref(), figure.as_ref());
}

/// For each of `percents`, the sample that so many lie below.
pub fn percentiles<const N: usize>(
    mut samples: Vec<f64>,
    percents: [usize; N],
) -> anyhow::Result<[f64; N]> {
    anyhow::ensure!(!samples.is_empty(), "nothing was sampled");
    samples.sort_by(f64::total_cmp);
    Ok(percents.map(|percent| samples[(samples.len() * percent / 100).min(samples.len() - 1)]))
}

/// `waits` are in milliseconds.
pub fn waits(waits: Vec<f64>) -> anyhow::Result<String> {
    let count = waits.len();
    let [middle, high, most] = percentiles(waits, [50, 99, 100])?;
    Ok(format!(
        "median {middle:.1} ms, p99 {high:.1} ms, most {most:.1} ms, of {count} keys"
    ))
}
