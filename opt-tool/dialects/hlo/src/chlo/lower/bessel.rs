//! The scaled Bessel function `exp(-|x|) I1(x)`, from the Chebyshev series of the Cephes library.

use super::*;

/// The function over `x`, up to 8, in terms of `x / 2 - 2`.
#[rustfmt::skip]
const NEAR: &[f64] = &[
    2.7779141127610464e-18, -2.111421214358166e-17, 1.5536319577362005e-16, -1.1055969477353862e-15,
    7.600684294735408e-15, -5.042185504727912e-14, 3.223793365945575e-13, -1.9839743977649436e-12,
    1.1736186298890901e-11, -6.663489723502027e-11, 3.625590281552117e-10, -1.8872497517228294e-09,
    9.381537386495773e-09, -4.445059128796328e-08, 2.0032947535521353e-07, -8.568720264695455e-07,
    3.4702513081376785e-06, -1.3273163656039436e-05, 4.781565107550054e-05, -0.00016176081582589674,
    0.0005122859561685758, -0.0015135724506312532, 0.004156422944312888, -0.010564084894626197,
    0.024726449030626516, -0.05294598120809499, 0.1026436586898471, -0.17641651835783406,
    0.25258718644363365,
];

/// The function times `sqrt(x)`, from 8 on, in terms of `32 / x - 2`.
#[rustfmt::skip]
const FAR: &[f64] = &[
    7.517296310842105e-18, 4.414348323071708e-18, -4.6503053684893586e-17, -3.209525921993424e-17,
    2.96262899764595e-16, 3.3082023109209285e-16, -1.8803547755107825e-15, -3.8144030724370075e-15,
    1.0420276984128802e-14, 4.272440016711951e-14, -2.1015418427726643e-14, -4.0835511110921974e-13,
    -7.198551776245908e-13, 2.0356285441470896e-12, 1.4125807436613782e-11, 3.2526035830154884e-11,
    -1.8974958123505413e-11, -5.589743462196584e-10, -3.835380385964237e-09, -2.6314688468895196e-08,
    -2.512236237870209e-07, -3.882564808877691e-06, -0.00011058893876262371, -0.009761097491361469,
    0.7785762350182801,
];

/// How many of the last terms of each series matter in `f32`.
const TERMS_IN_F32: [usize; 2] = [17, 7];

/// Clenshaw's recurrence, from the coefficient of the highest degree.
fn chebyshev<'a>(x: Term<'a>, coefficients: &[f64]) -> Term<'a> {
    let [mut b0, mut b1, mut b2] = [0.0; 3].map(|zero| x.filled(zero));
    for &coefficient in coefficients {
        (b2, b1) = (b1, b0);
        b0 = x * b1 - b2 + x.filled(coefficient);
    }
    (b0 - b2) * x.filled(0.5)
}

pub fn i1e(x: Term) -> Term {
    let [near, far] = match x.element().is_f32() {
        true => [&NEAR[NEAR.len() - TERMS_IN_F32[0]..], &FAR[FAR.len() - TERMS_IN_F32[1]..]],
        false => [NEAR, FAR],
    };
    let size = x.abs();
    let [half, two, thirty_two, eight] = [0.5, 2.0, 32.0, 8.0].map(|number| x.filled(number));
    let near = size * chebyshev(half * size - two, near);
    let far = chebyshev(thirty_two / size - two, far) / size.sqrt();
    let unsigned = size.le(eight).select(near, far);
    x.sign() * unsigned
}
