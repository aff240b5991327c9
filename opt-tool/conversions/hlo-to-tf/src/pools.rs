//! Pools over two or three axes, and running totals.

use relit_hlo::mhlo;
use relit_hlo_lowering::lower::kit::int;
use relit_hlo_lowering::matchers::pool::Pool;
use relit_hlo_lowering::matchers::slide::Margin;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DataFormat, Padding};

pub fn padding_of(margin: Margin) -> Padding {
    match margin {
        Margin::Valid => Padding::Valid,
        Margin::Same => Padding::Same,
        Margin::Explicit => Padding::Explicit,
    }
}

/// Describes the pool that takes the maximum or the average of each window of floats.
pub fn pool_of(pool: &Pool) -> Option<NewOp> {
    let (is_last, padding) = (pool.has_channels_last(), padding_of(Margin::of(&pool.slides)));
    require((is_last || pool.has_channels_first()) && padding != Padding::Explicit && pool.ty.element().is_float())?;
    let (sizes, strides): (Vec<i64>, Vec<i64>) = pool.slides.iter().map(|slide| (slide.window, slide.stride)).unzip();
    let image = if is_last { DataFormat::Nhwc } else { DataFormat::Nchw };
    let volume = if is_last { DataFormat::Ndhwc } else { DataFormat::Ncdhw };
    macro_rules! over_windows {
        ($kind:ty, $format:expr) => {
            <$kind>::new(pool.input).ksize(&sizes).strides(&strides).padding(padding).data_format($format)
        };
    }
    Some(match (pool.operator, sizes.len()) {
        (BinaryOp::Add, 4) => over_windows!(tf::AvgPool, image).untyped(),
        (BinaryOp::Add, 5) => over_windows!(tf::AvgPool3D, volume).untyped(),
        (BinaryOp::Max, 4) => over_windows!(tf::MaxPool, image).explicit_paddings(&[]).untyped(),
        (BinaryOp::Max, 5) if pool.ty.element() != Type::f64() => over_windows!(tf::MaxPool3D, volume).untyped(),
        _ => return None,
    })
}

pub fn max_pool(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let pool = Pool::of(op, ir).filter(|pool| pool.operator == BinaryOp::Max)?;
    pool_of(&pool)?.replace(op, ir)
}

pub fn running_total(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let pool = Pool::of(op, ir).filter(|pool| matches!(pool.operator, BinaryOp::Add | BinaryOp::Mul))?;
    let (axis, is_reversed) = pool.running_axis()?;
    let axis = int::<tf::Const>(ir, Type::i64(), axis);
    if pool.operator == BinaryOp::Add {
        tf::Cumsum::new(pool.input, axis).exclusive(false).reverse(is_reversed).replace(op, ir)
    } else {
        tf::Cumprod::new(pool.input, axis).exclusive(false).reverse(is_reversed).replace(op, ir)
    }
}
