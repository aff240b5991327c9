//! How far some numbers are from others.

use std::fmt;

#[derive(Clone, Copy, Default)]
pub struct Distance {
    largest_error: f64,
    largest_value: f64,
    squared_errors: f64,
    squared_values: f64,
}

impl Distance {
    /// Takes in pairs of the number that is wanted and the one that there is.
    pub fn add(&mut self, pairs: impl Iterator<Item = (f64, f64)>) {
        for (wanted, actual) in pairs {
            let is_same = wanted == actual || wanted.is_nan() && actual.is_nan();
            let error = if is_same { 0.0 } else { (actual - wanted).abs().min(f64::INFINITY) };
            let value = if wanted.is_finite() { wanted.abs() } else { 0.0 };
            (self.largest_error, self.largest_value) = (self.largest_error.max(error), self.largest_value.max(value));
            self.squared_errors += error * error;
            self.squared_values += value * value;
        }
    }

    /// The root mean square of the errors, as a share of that of the values.
    pub fn relative(self) -> f64 {
        if self.squared_errors == 0.0 { 0.0 } else { (self.squared_errors / self.squared_values).sqrt() }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Distance { largest_error, largest_value, .. } = self;
        write!(
            out,
            "{:.2}%, and at most {largest_error:.2e} where values reach {largest_value:.2e}",
            100.0 * self.relative()
        )
    }
}
