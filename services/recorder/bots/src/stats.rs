//! The little statistics that the bots need.

/// The item with the middle value; of two, the higher.
pub fn median_by<T>(mut items: Vec<T>, value: impl Fn(&T) -> f64) -> Option<T> {
    items.sort_by(|a, b| value(a).total_cmp(&value(b)));
    let middle = items.len() / 2;
    items.into_iter().nth(middle)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    median_by(values.into_iter().collect(), |value| *value)
}

/// Wilson's 95% interval for a share. With no trials it is everything.
pub fn wilson(successes: u32, trials: u32) -> (f64, f64) {
    const Z: f64 = 1.96;
    if trials == 0 {
        return (0.0, 1.0);
    }
    let n = f64::from(trials);
    let share = f64::from(successes) / n;
    let centre = share + Z * Z / (2.0 * n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
}

/// Close to a standard normal draw, from sums alone so that it is the same on every machine.
pub fn normal(rng: &mut fastrand::Rng) -> f64 {
    (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0
}

#[cfg(test)]
mod tests {
    use super::wilson;

    #[test]
    fn wilson_matches_published_intervals() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (0, 0, 0.0, 1.0)]
        {
            let interval = wilson(successes, trials);
            assert!((interval.0 - low).abs() < 1e-4 && (interval.1 - high).abs() < 1e-4, "{interval:?}");
        }
    }
}
