//! The figures, and the statistics that go into them.

/// Prints one line of the report.
pub fn print(measure: impl AsRef<str>, figure: impl AsRef<str>) {
    println!("{:<62} {}", measure.as_ref(), figure.as_ref());
}

/// For each of `percents`, the sample that has that percentage of the samples below it.
pub fn percentiles<const N: usize>(
    mut samples: Vec<f64>,
    percents: [usize; N],
) -> anyhow::Result<[f64; N]> {
    anyhow::ensure!(!samples.is_empty(), "nothing was sampled");
    samples.sort_by(f64::total_cmp);
    let last = samples.len() - 1;
    Ok(percents.map(|percent| {
        let index = samples.len() * percent / 100;
        samples[index.min(last)]
    }))
}

/// `waits` are in milliseconds.
pub fn describe_waits(waits: Vec<f64>) -> anyhow::Result<String> {
    let count = waits.len();
    let [median, p99, max] = percentiles(waits, [50, 99, 100])?;
    Ok(format!(
        "median {median:.1} ms, p99 {p99:.1} ms, most {max:.1} ms, of {count} keys"
    ))
}
