//! Figures with their margins of error, and telling them from chance.

/// A margin of error covers the true figure 19 times in 20, which for many games is this many standard errors.
const STANDARD_ERRORS: f64 = 1.96;
/// Of each kind of finding, chance alone gives one in this share of reports at most.
const FALSE_ALARMS: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// `None` with too few games to tell.
    pub margin: Option<f64>,
}

impl Estimate {
    /// The mean of one value from each game.
    pub fn mean(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let value = values.iter().sum::<f64>() / count.max(1.0);
        let freedom = count - 1.0;
        let variance = values.iter().map(|other| (other - value).powi(2)).sum::<f64>() / freedom;
        // Close to Student's t, which widens the margin of a few games.
        let errors = STANDARD_ERRORS + 2.4 / freedom + 3.0 / freedom.powi(2);
        Self { value, margin: (values.len() > 2).then(|| errors * (variance / count).sqrt()) }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, margin: self.margin.map(|margin| margin * factor) }
    }
}

/// How often something happened, of the times that it could have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub times: usize,
    pub of: usize,
}

impl Share {
    /// With Wilson's margin, which is not zero for what never happened.
    pub fn per_cent(self) -> Estimate {
        let (of, square) = (self.of.max(1) as f64, STANDARD_ERRORS.powi(2));
        let value = self.times as f64 / of;
        let margin = STANDARD_ERRORS * (value * (1.0 - value) * of + square / 4.0).sqrt() / (of + square);
        Estimate { value, margin: (self.of > 0).then_some(margin) }.times(100.0)
    }

    /// Whether the true rate is surely under `rate`, where `tests` such questions are asked together.
    pub(super) fn is_surely_below(self, rate: f64, tests: usize) -> bool {
        self.chance_of_no_more(rate) < FALSE_ALARMS / tests as f64
    }

    pub(super) fn is_surely_above(self, rate: f64, tests: usize) -> bool {
        Self { times: self.of - self.times, of: self.of }.is_surely_below(1.0 - rate, tests)
    }

    /// The binomial distribution's lower tail.
    fn chance_of_no_more(self, rate: f64) -> f64 {
        if rate <= 0.0 || rate >= 1.0 {
            return 1.0;
        }
        let (mut log_chance, mut total) = (self.of as f64 * (1.0 - rate).ln(), 0.0);
        for times in 0..=self.times {
            total += log_chance.exp();
            log_chance += ((self.of - times) as f64 / (times + 1) as f64 * rate / (1.0 - rate)).ln();
        }
        total
    }
}

/// Whether some differences, one from each game, surely lie above zero, where `tests` such questions are asked
/// together. If their signs were a matter of chance, Hoeffding's inequality would bound their sum, whatever their sizes.
pub(super) fn is_surely_positive(differences: &[f64], tests: usize) -> bool {
    let sum: f64 = differences.iter().sum();
    let squares: f64 = differences.iter().map(|difference| difference.powi(2)).sum();
    sum > 0.0 && (-sum.powi(2) / (2.0 * squares)).exp() < FALSE_ALARMS / tests as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_and_chances_agree_with_their_tables() {
        let close = |value: f64, wanted: f64| assert!((value / wanted - 1.0).abs() < 0.01, "{value} is not {wanted}");
        close(Estimate::mean(&[2.0, 4.0, 6.0, 8.0, 10.0, 12.0]).margin.unwrap(), 2.571 * 14f64.sqrt() / 6f64.sqrt());
        close(Share { times: 50, of: 100 }.per_cent().margin.unwrap(), 9.62);
        close(Share { times: 2, of: 10 }.chance_of_no_more(0.5), 56.0 / 1024.0);
        close(Share { times: 2500, of: 5000 }.chance_of_no_more(0.5), 0.5056);
    }

    #[test]
    fn chance_alone_is_seldom_called_sure() {
        const REPORTS: usize = 1000;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut has_false_alarm = || {
            let differences: Vec<_> = (0..100).map(|_| rng.f64() - 0.5).collect();
            let share = Share { times: differences.iter().filter(|&&value| value > 0.25).count(), of: 100 };
            is_surely_positive(&differences, 1) || share.is_surely_above(0.25, 1)
        };
        assert!((0..REPORTS).filter(|_| has_false_alarm()).count() <= 2 * REPORTS / 100);
        assert!(is_surely_positive(&[1.0; 10], 1) && Share { times: 40, of: 100 }.is_surely_above(0.25, 1));
    }
}
