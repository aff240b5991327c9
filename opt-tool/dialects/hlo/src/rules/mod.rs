//! Type inference and verifiers, by theme. Each fails with a message, which is reported at the op.

/// Fails with a message unless the condition holds: `demand!(rank == 2, "has rank {rank}")`.
macro_rules! demand {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use demand;

pub mod agreement;
pub mod bodies;
pub mod calls;
pub mod communication;
pub mod control_flow;
pub mod convolution;
pub mod elementwise;
pub mod indexing;
pub mod movement;
pub mod products;
pub mod quantized;
pub mod reduction;
pub mod slicing;
pub mod solvers;
pub mod window;

/// What every file of rules needs.
pub mod prelude {
    pub use relit_ir::tensor::permutation::pick;
    pub use relit_ir::text::{comma_list, quoted_types};
    pub use relit_ir::{Attr, DYNAMIC, Dense, Ir, Op, Region, Set, Type, Value, View};
    pub use relit_ir::{compatible_dims, compatible_shapes, have_compatible_shapes};

    pub(crate) use super::demand;
    pub use crate::types::{self, Extent, dims, dims_of, extents};

    pub type Check<T = ()> = Result<T, String>;
    pub type Inferred = Check<Vec<Type>>;

    pub fn is_axis(axis: i64, rank: usize) -> bool {
        (0..rank as i64).contains(&axis)
    }

    pub fn first_repeat<'a>(values: impl IntoIterator<Item = &'a i64>) -> Option<i64> {
        let mut seen = Set::new();
        values.into_iter().copied().find(|&value| !seen.insert(value))
    }

    /// No axis is twice in two lists, which each come with their name.
    pub fn distinct_axes((a_name, a): (&str, &[i64]), (b_name, b): (&str, &[i64])) -> Check {
        let repeated = |axis| Err(format!("has duplicated dimension from {a_name} and {b_name}: {axis}"));
        first_repeat(a.iter().chain(b)).map_or(Ok(()), repeated)
    }

    /// A size that was worked out in wider integers. One that no tensor can have stays one.
    pub fn narrow(size: i128) -> i64 {
        size.clamp(i128::from(DYNAMIC + 1), i64::MAX.into()) as i64
    }

    /// `[2, ?]`.
    pub fn bracketed(shape: &[i64]) -> String {
        format!(
            "[{}]",
            comma_list(shape.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }))
        )
    }

    /// The types that a region returns. Its ops may not have been verified.
    pub fn returned(region: Region, ir: &Ir) -> Vec<Type> {
        region.entry(ir).and_then(|block| block.last_op(ir)).map(|last| last.operand_types(ir)).unwrap_or_default()
    }

    /// A result of this shape fits the op's.
    pub fn fits_result(shape: &[i64], result: Type) -> Check {
        let fits = result.shape().is_none_or(|actual| compatible_shapes(shape, actual));
        demand!(fits, "inferred shape '{}' is incompatible with return type of operation '{result}'", bracketed(shape));
        Ok(())
    }
}

/// The shape that a tensor of sizes stands for, if at least its length is known and within reason.
fn unknown_shape(sizes: relit_ir::Type) -> Option<Vec<i64>> {
    let rank = sizes.element_count().filter(|&rank| rank <= 1 << 16)?;
    Some(vec![relit_ir::DYNAMIC; rank as usize])
}
