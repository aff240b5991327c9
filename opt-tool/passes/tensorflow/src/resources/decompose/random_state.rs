//! Advancing the counter of a stateful random number generator.

use relit_ir::Sign;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, stack};
use relit_tensorflow_dialects::{tf, tf_type};

use super::update::Variables;

const PHILOX: i64 = 1;
const THREE_FRY: i64 = 2;
/// How far the counter moves for each number that is drawn.
const STEPS_PER_NUMBER: f64 = 256.0;

/// Returns the state, padded to the result's length, and adds to its counter: the words before the final key.
pub fn read_and_skip(op: Site<tf::RngReadAndSkip>) -> Rewrite {
    let [resource, algorithm, delta] = op.operands();
    let words: usize = match algorithm.ints()?[..] {
        [PHILOX] => 3,
        [THREE_FRY] => 2,
        _ => return None,
    };
    tf_type::only_subtype(resource.ty()).filter(|&ty| ty == Type::tensor(&[words as i64], Type::i64()))?;
    let &[length] = op.result_type().static_shape()? else { return None };
    let (padding, variables) = (length - words as i64, Variables::of(op)?);
    require(padding >= 0)?;
    let unsigned = Type::integer(64, Sign::Unsigned);

    let state = variables.load(resource);
    let mut parts = state.unpack(0, words, &[]);
    let mut carry = delta * op.scalar(unsigned, STEPS_PER_NUMBER);
    let (zero, one) = (op.scalar(unsigned, 0.0), op.scalar(unsigned, 1.0));
    for (index, part) in parts[..words - 1].iter_mut().enumerate() {
        let old = part.cast(unsigned);
        let new = old + carry;
        *part = new.cast_to(part.ty());
        if index + 2 < words {
            carry = op.make(tf::SelectV2::new(*new.binary(tf::Less::new, old), *one, *zero).result(one.ty()));
        }
    }
    variables.store(resource, stack(&parts, &[]));
    let paddings = op.constant(Dense::from_i64s(Type::tensor(&[1, 2], Type::i64()), [0, padding]));
    op.replace_with(tf::Pad::new(*state, *paddings))
}
