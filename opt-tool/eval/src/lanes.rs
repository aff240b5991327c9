//! Values that differ between the replicas of a computation. An op with such an operand runs once for each replica.

use crate::{Custom, Datum};

/// One datum for each replica.
pub struct Lanes(pub(crate) Vec<Datum>);

/// On an op whose kernel takes [`Lanes`] as they are.
pub struct JoinsLanes;

impl Custom for Lanes {
    fn kind(&self) -> &'static str {
        "replicated"
    }

    fn parts(&self) -> Vec<Datum> {
        self.0.clone()
    }
}

impl Lanes {
    pub(crate) fn of(datum: &Datum) -> Option<&[Datum]> {
        let Datum::Custom(custom) = datum else { return None };
        Some(&(&**custom as &dyn std::any::Any).downcast_ref::<Lanes>()?.0)
    }

    /// What one replica sees of `datum`.
    pub fn pick(datum: &Datum, lane: usize) -> Datum {
        Lanes::of(datum).and_then(|lanes| lanes.get(lane)).unwrap_or(datum).clone()
    }
}
