//! Estimates with 95% intervals. The unit is the doc: runs of one doc are not independent.

use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    /// `None` when there is too little to tell.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// Whether the interval lies wholly on one side of zero.
    pub fn is_clear_of_zero(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }

    fn around(value: f64, centre: f64, margin: f64, (least, most): (f64, f64)) -> Self {
        Self { value, interval: Some(((centre - margin).max(least), (centre + margin).min(most))) }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let (above, below) = (values.get(values.len() / 2)?, values[(values.len() - 1) / 2]);
    Some((above + below) / 2.0)
}

/// Wilson's interval on the mean of the docs' own rates, at Korn and Graubard's effective sample size.
///
/// That size is the number of docs when each has one run or its runs agree, and at most the number of `runs`.
pub fn pass_rate(rates: &[f64], runs: usize) -> Option<Estimate> {
    let (docs, rate) = (rates.len() as f64, Some(mean(rates)).filter(|_| !rates.is_empty())?);
    let spread = rate * (1.0 - rate);
    let size = match rates.len() > 1 && spread > 0.0 {
        true => {
            let design_size = (spread / (squares(rates) / (docs - 1.0) / docs)).min(runs as f64);
            (design_size * (Z / student(rates.len() - 1)).powi(2)).max(docs)
        }
        false => docs,
    };
    let pull = Z * Z / size;
    let margin = Z * (spread / size + pull / (4.0 * size)).sqrt() / (1.0 + pull);
    let (low, high) =
        ((rate + pull / 2.0) / (1.0 + pull) - margin, (rate + pull / 2.0) / (1.0 + pull) + margin);
    // Rounding must not leave a rate of 0 or 1 outside its own interval.
    Some(Estimate { value: rate, interval: Some((low.clamp(0.0, rate), high.clamp(rate, 1.0))) })
}

/// Student's interval, cut to the range that the values can take.
pub fn mean_within(values: &[f64], range: (f64, f64)) -> Option<Estimate> {
    let (count, value) = (values.len() as f64, mean(values));
    match values.len() {
        0 => None,
        // So few can agree by chance, and would then seem to leave no doubt.
        ..6 if squares(values) < 1e-18 => Some(Estimate { value, interval: None }),
        docs => {
            let margin = student(docs - 1) * (squares(values) / (count - 1.0) / count).sqrt();
            Some(Estimate::around(value, value, margin, range))
        }
    }
}

/// Bonett and Price's interval on paired differences of pass rates.
///
/// It adds one doc won by each side, so that a few docs which all agree give no false certainty.
pub fn rate_difference(differences: &[f64]) -> Option<Estimate> {
    let padded = [differences, &[1.0, -1.0]].concat();
    let margin = Z * squares(&padded).sqrt() / padded.len() as f64;
    (!differences.is_empty()).then(|| Estimate::around(mean(differences), mean(&padded), margin, (-1.0, 1.0)))
}

fn squares(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum()
}

/// The 97.5th percentile of Student's t. Past the table, Fisher's expansion is good to three places.
fn student(freedom: usize) -> f64 {
    const FIRST: [f64; 5] = [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582];
    let terms = [
        Z,
        (Z.powi(3) + Z) / 4.0,
        (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
        (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
        (79.0 * Z.powi(9) + 776.0 * Z.powi(7) + 1482.0 * Z.powi(5) - 1920.0 * Z.powi(3) - 945.0 * Z)
            / 92160.0,
    ];
    let expansion = || terms.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom - 1).copied().unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_interval(estimate: Option<Estimate>, expected: (f64, f64)) {
        let (low, high) = estimate.unwrap().interval.unwrap();
        assert!((low - expected.0).abs() < 6e-4 && (high - expected.1).abs() < 6e-4, "{low} to {high}");
    }

    fn repeated(counts: &[(f64, usize)]) -> Vec<f64> {
        counts.iter().flat_map(|&(value, count)| vec![value; count]).collect()
    }

    #[test]
    fn percentiles_of_t_match_the_tables() {
        for (freedom, t) in [(1, 12.706), (5, 2.571), (6, 2.447), (9, 2.262), (30, 2.042), (120, 1.980)] {
            assert!((student(freedom) - t).abs() < 6e-4, "{freedom}: {}", student(freedom));
        }
    }

    #[test]
    fn with_one_seed_the_interval_is_wilsons() {
        let cases = [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0.0, 0.1611))];
        for (passed, docs, expected) in
            cases.into_iter().chain([(1, 29, (0.0061, 0.1718)), (1, 1, (0.2065, 1.0))])
        {
            assert_interval(pass_rate(&repeated(&[(1.0, passed), (0.0, docs - passed)]), docs), expected);
        }
        assert_eq!(pass_rate(&[], 0), None);
    }

    #[test]
    fn seeds_that_agree_add_no_certainty_and_seeds_that_differ_add_some() {
        let agreeing = repeated(&[(1.0, 10), (0.0, 10)]);
        assert_eq!(pass_rate(&agreeing, 200), pass_rate(&agreeing, 20));
        // The docs' rates have a variance of 0.0947, so the size is 52.8, and 46.3 after the allowance for 19 degrees.
        assert_interval(pass_rate(&repeated(&[(0.8, 10), (0.2, 10)]), 200), (0.3616, 0.6384));
    }

    #[test]
    fn intervals_cover_the_true_rate_when_docs_differ_in_difficulty() {
        let mut chance = fastrand::Rng::with_seed(1);
        let mut covers = |docs: usize, seeds: usize| {
            let mut doc = || {
                // The square of a uniform number has a mean of a third.
                let ease = chance.f64().powi(2);
                (0..seeds).filter(|_| chance.f64() < ease).count() as f64 / seeds as f64
            };
            let rates: Vec<f64> = (0..docs).map(|_| doc()).collect();
            let (low, high) = pass_rate(&rates, docs * seeds).unwrap().interval.unwrap();
            (low..=high).contains(&(1.0 / 3.0))
        };
        for (docs, seeds) in [(5, 10), (20, 5), (50, 3)] {
            let covered = (0..2000).filter(|_| covers(docs, seeds)).count();
            assert!((1870..1990).contains(&covered), "{docs} docs, {seeds} seeds: {covered} of 2000");
        }
    }

    #[test]
    fn the_mean_difference_of_students_sleep_data_has_the_known_interval() {
        let gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        assert_interval(mean_within(&gains, (-9.0, 9.0)), (0.7001, 2.4599));
        assert_interval(mean_within(&[0.9, 1.0], (0.0, 1.0)), (0.3147, 1.0));
        let interval = |docs| mean_within(&vec![0.5; docs], (0.0, 1.0)).unwrap().interval;
        assert_eq!([1, 5, 6].map(interval), [None, None, Some((0.5, 0.5))]);
    }

    #[test]
    fn paired_rates_have_bonett_and_prices_interval() {
        let differences = repeated(&[(1.0, 1), (-1.0, 7), (0.0, 13)]);
        assert_interval(rate_difference(&differences), (-0.508, -0.013));
        assert!(!rate_difference(&[1.0, 1.0]).unwrap().is_clear_of_zero());
        assert!(rate_difference(&[1.0; 8]).unwrap().is_clear_of_zero());
    }

    #[test]
    fn medians() {
        assert_eq!(
            [vec![], vec![3.0, 1.0, 2.0], vec![4.0, 1.0, 2.0, 9.0]].map(median),
            [None, Some(2.0), Some(3.0)]
        );
    }
}
