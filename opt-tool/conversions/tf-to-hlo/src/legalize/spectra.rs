//! Fourier transforms over the last axes.

use relit_hlo::stablehlo::FftType;

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        forward_1 = |op: Site<tf::FFT>| complex(op.untyped(), FftType::Fft, 1),
        forward_2 = |op: Site<tf::FFT2D>| complex(op.untyped(), FftType::Fft, 2),
        forward_3 = |op: Site<tf::FFT3D>| complex(op.untyped(), FftType::Fft, 3),
        inverse_1 = |op: Site<tf::IFFT>| complex(op.untyped(), FftType::Ifft, 1),
        inverse_2 = |op: Site<tf::IFFT2D>| complex(op.untyped(), FftType::Ifft, 2),
        inverse_3 = |op: Site<tf::IFFT3D>| complex(op.untyped(), FftType::Ifft, 3),
        from_real [tf::RFFT, tf::RFFT2D, tf::RFFT3D],
        to_real [tf::IRFFT, tf::IRFFT2D, tf::IRFFT3D],
    ];
}

fn transform(op: Site, x: Term, kind: FftType, lengths: &[i64]) -> Rewrite {
    finish(op, &[op.make(hlo::Fft::new(*x).fft_type(kind).fft_length(lengths))])
}

fn complex(op: Site, kind: FftType, count: usize) -> Rewrite {
    let [x] = op.operands();
    transform(op, x, kind, &x.static_dims()?[x.rank().checked_sub(count)?..])
}

/// Cut or padded with zeros, so that its last axes have these sizes.
fn fitted<'a>(mut x: Term<'a>, sizes: &[i64]) -> Option<Term<'a>> {
    require(!sizes.is_empty() && sizes.iter().all(|&size| size > 0))?;
    let shape = [&x.static_dims()?[..x.rank().checked_sub(sizes.len())?], sizes].concat();
    let kept: Vec<_> = shape.iter().zip(x.dims()).map(|(&new, &old)| new.min(old)).collect();
    let zeros = vec![0; shape.len()];
    if kept != x.dims() {
        x = x.slice(&zeros, &kept, &vec![1; shape.len()]);
    }
    if kept != shape {
        x = x.pad(x.scalar(0.0), &zeros, &Vec::from_iter(shape.iter().zip(kept).map(|(new, kept)| new - kept)));
    }
    Some(x)
}

fn from_real(op: Site) -> Rewrite {
    let [x, lengths] = op.operands();
    let lengths = lengths.ints()?;
    transform(op, fitted(x, &lengths)?, FftType::Rfft, &lengths)
}

/// The spectrum of a real signal has just over half its length along the last axis.
fn to_real(op: Site) -> Rewrite {
    let [x, lengths] = op.operands();
    let lengths = lengths.ints()?;
    let (last, others) = lengths.split_last()?;
    transform(op, fitted(x, &[others, &[last / 2 + 1]].concat())?, FftType::Irfft, &lengths)
}
