//! Advancing the counter of a stateful random number generator.

use relit_ir::Sign;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::formula::Formula;
use crate::resources::{assign, held_type, read};

const PHILOX: i64 = 1;
const THREE_FRY: i64 = 2;
/// How far the counter moves for each number that is drawn.
const STEPS_PER_NUMBER: i64 = 256;

/// Returns the state, padded to the result's length, and adds to its counter: the words before the final key.
pub fn read_and_skip(op: tf::RngReadAndSkip, ir: &mut Ir) -> Rewrite {
    let words: usize = match tf::constant_int(op.alg(ir), ir)? {
        PHILOX => 3,
        THREE_FRY => 2,
        _ => return None,
    };
    let (resource, delta) = (op.resource(ir), op.delta(ir));
    let state_type = held_type(resource, ir).filter(|&ty| ty == Type::tensor(&[words as i64], Type::i64()))?;
    let &[length] = op.result_type(ir).static_shape()? else { return None };
    let padding = Some(length - words as i64).filter(|&padding| padding >= 0)?;
    let unsigned_element = Type::integer(64, Sign::Unsigned);
    let (signed, unsigned) = (Type::tensor(&[], Type::i64()), Type::tensor(&[], unsigned_element));

    let state = read(ir, resource, state_type);
    let unpack = tf::Unpack::build().operand(state).attr("axis", Attr::i64(0)).results(vec![signed; words]).insert(ir);
    let mut parts = unpack.results(ir).to_vec();
    let f = Formula::new(ir, unsigned_element);
    let mut carry = f.term(delta) * f.number(STEPS_PER_NUMBER);
    let (zero, one) = (f.number(0), f.number(1));
    for (index, part) in parts[..words - 1].iter_mut().enumerate() {
        let old = f.make(|ir| tf::cast(ir, *part, unsigned));
        let new = old + carry;
        *part = f.make(|ir| tf::cast(ir, new.value, signed)).value;
        if index + 2 < words {
            carry = f.op_like::<tf::SelectV2>(1, [f.op::<tf::Less>(&[new, old]), one, zero]);
        }
    }
    let advanced = tf::Pack::build().operands(parts).attr("axis", Attr::i64(0)).result(state_type).value(ir);
    assign(ir, resource, advanced);
    let paddings = tf::constant(ir, Dense::from_i64s(Type::tensor(&[1, 2], Type::i64()), [0, padding]));
    tf::Pad::build().operands([state, paddings]).replace(op, ir)
}
