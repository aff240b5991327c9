//! Lanczos's approximation, for the rewrites that spell out the gamma function:
//! `Γ(z + 1) = sqrt(2π) t^(z + 1/2) e^-t A(z)`, where `t = z + G + 1/2` and `A(z) = BASE + Σ NUMERATORS[k] / (z + k + 1)`.

pub const G: f64 = 7.0;
pub const BASE: f64 = 0.999_999_999_999_809_9;
pub const NUMERATORS: [f64; 8] = [
    676.520_368_121_885_1,
    -1_259.139_216_722_402_8,
    771.323_428_777_653_1,
    -176.615_029_162_140_6,
    12.507_343_278_686_905,
    -0.138_571_095_265_720_12,
    9.984_369_578_019_572e-6,
    1.505_632_735_149_311_6e-7,
];
