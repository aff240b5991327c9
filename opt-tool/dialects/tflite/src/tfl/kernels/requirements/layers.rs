//! The kernels that take weights.

use super::Form::{F32, I2, I4, I8, I16, I32, U4, U8};
use super::{Call, Fit, are_close, is_symmetric, needs, scale, uniform};
use crate::tfl::quantization::{Accumulator, Affine};
use crate::tfl::{DepthwiseConv2D, FullyConnected, TransposeConv};

const WEIGHTS: usize = 1;

impl Call<'_> {
    /// Convolutions and fully connected layers.
    pub(super) fn weighted_sum(&self) -> Fit {
        let Some(&Accumulator { bias, factors }) = self.op.interface(self.ir) else { return Ok(()) };
        let input = if factors[0] == WEIGHTS { factors[1] } else { factors[0] };
        let is_dense = self.op.is::<FullyConnected>(self.ir);
        self.operands_in(&[input], &[F32, I8, U8, I16])?;
        let Some(form) = self.form(input) else { return Ok(()) };
        if uniform(self.operands[WEIGHTS]).is_some_and(|weights| weights.blocks().is_some()) {
            return needs(is_dense && matches!(form, F32 | I8), "weights without blocks")
                .and_then(|()| self.result_in(&[form]));
        }
        self.operands_in(
            &[WEIGHTS],
            match form {
                U8 => &[U8],
                I16 if is_dense => &[I2, I4, I8, I16],
                _ if is_dense => &[I2, I4, I8],
                _ if self.op.is::<TransposeConv>(self.ir) => &[I8],
                _ => &[I4, I8],
            },
        )?;
        self.operands_in(&[bias], &[if form == F32 { F32 } else { I32 }])?;
        self.result_in(&[form]).or_else(|why| match form {
            I8 | U8 if is_dense => self.result_in(&[I16]).map_err(|_| why),
            _ => Err(why),
        })?;
        let has_one_scale = |&ty: &_| uniform(ty).is_none() || scale(ty).is_some();
        needs([self.operands[input], self.results[0]].iter().all(has_one_scale), "one scale for each activation")?;
        self.has_symmetric_words()?;
        let Some(weights) = uniform(self.operands[WEIGHTS]) else { return Ok(()) };
        let has_channels = weights.scales().len() > 1;
        let channels = self.op.interface::<Affine>(self.ir).and_then(|it| it.quantized_dimension);
        let is_on_channels = form != U8 && weights.axis().map(|axis| axis as usize) == channels;
        needs(!has_channels || is_on_channels, "weights with one scale, or signed with one for each output channel")?;
        let subtracts_zero_point = form == U8 || form == I8 && is_dense && !has_channels;
        needs(subtracts_zero_point || is_symmetric(self.operands[WEIGHTS]), "weights with zero points of 0")?;
        let is_grouped = self.operands[input].dim(3).zip(self.operands[WEIGHTS].dim(3)).is_some_and(|(a, b)| a != b);
        if form == F32 && (is_grouped || self.op.is::<DepthwiseConv2D>(self.ir)) {
            let count = channels.and_then(|axis| self.operands[WEIGHTS].dim(axis));
            let is_whole = count.is_none_or(|count| count == weights.scales().len() as i64);
            return needs(is_whole, "a scale for each channel of its weights, beside floats");
        }
        self.has_bias_of(bias, [input, WEIGHTS])
    }

    /// The kernel adds the stored bias to products of stored integers, whatever its type says.
    pub(super) fn has_bias_of(&self, bias: usize, factors: [usize; 2]) -> Fit {
        let [Some(own), Some(a), Some(b)] = [bias, factors[0], factors[1]].map(|at| uniform(self.operands[at])) else {
            return Ok(());
        };
        let products = a.scales().cycle().zip(b.scales().cycle()).map(|(a, b)| a * b);
        let count = [own, a, b].iter().map(|ty| ty.scales().len()).max().unwrap_or(0);
        let fits = products.zip(own.scales().cycle()).take(count).all(|(product, own)| are_close(product, own, 0.01));
        needs(
            fits && is_symmetric(self.operands[bias]),
            "a bias whose scale is that of its input times that of its weights",
        )
    }

    pub(super) fn batch_matmul(&self) -> Fit {
        self.operands_in(&[0], &[F32, I8, I16])?;
        match self.form(0) {
            Some(F32) => {
                self.operands_in(&[WEIGHTS], &[I8])?;
                self.result_in(&[F32])?;
                self.has_no_zero_points()?;
            }
            Some(I8) => self.operands_in(&[WEIGHTS], &[I8]).and_then(|()| self.result_in(&[I8, I32]))?,
            _ => self.rescales(&[I16])?,
        }
        self.has_single_scales()
    }

    /// The kernel either dequantizes the rows that it picks, or copies them.
    pub(super) fn embedding_lookup(&self) -> Fit {
        if self.result_form() != Some(F32) {
            return self.copies(&[I8, U8, I16]).and_then(|()| self.has_single_scales());
        }
        self.operands_in(&[WEIGHTS], &[I2, I4, U4, I8])?;
        let Some(table) = uniform(self.operands[WEIGHTS]).filter(|it| it.blocks().is_none()) else { return Ok(()) };
        needs(table.scales().len() == 1 || table.axis() == Some(0), "a table with one scale, or one for each row")?;
        self.has_no_zero_points()
    }
}
