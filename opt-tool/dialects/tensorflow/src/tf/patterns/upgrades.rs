//! Old ops become their successors, so that passes need know only those.

use super::*;

relit_ir::include_rules!("tf/patterns/upgrades");

/// The successor has the same operands and attributes.
pub fn renamed<Successor: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    succeed(op, NewOp::new(Successor::DEF).operands(op.operands(ir)), ir)
}

fn succeed(old: impl View, new: impl Build, ir: &mut Ir) -> Rewrite {
    new.heir_of(old, ir).inherit_with_defaults(old, ir).replace(old, ir)
}

/// Replaces `old` with an op that has one more result, of type `extra`.
fn with_extra_result(ir: &mut Ir, old: Op, new: impl Build, extra: Type) -> Rewrite {
    let new = new.results(old.result_types(ir)).result(extra).insert(ir).op();
    let results = new.results(ir).split_last()?.1.to_vec();
    ir.replace(old, results)
}

pub fn batch_norm(op: FusedBatchNorm, ir: &mut Ir) -> Rewrite {
    let new = FusedBatchNormV3::new(op.x(ir), op.scale(ir), op.offset(ir), op.mean(ir), op.variance(ir));
    with_extra_result(ir, *op, new.attrs(op.attrs(ir)), Type::unranked_tensor(Type::f32()))
}

pub fn non_max_suppression(op: NonMaxSuppressionV3, ir: &mut Ir) -> Rewrite {
    let &[boxes, scores, most, overlap, score] = op.operands(ir) else { return None };
    let new = NonMaxSuppressionV4::new(boxes, scores, most, overlap, score).pad_to_max_output_size(false);
    with_extra_result(ir, *op, new.heir_of(op, ir), Type::tensor(&[], Type::i32()))
}

/// An op on a `tf.HashTable` becomes its successor on a `tf.HashTableV2`.
pub fn hash_table<Successor: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    let old = ir.producer::<HashTable>(*op.operands(ir).first()?)?;
    // Each user gets a table op of its own, and only a name makes those one table.
    require(!old.shared_name(ir).is_empty())?;
    let handle = Type::tensor(&[], tf_type::resource(&[]));
    let table = HashTableV2::new().heir_of(old, ir).inherit_with_defaults(old, ir).result(handle).value(ir);
    succeed(op, NewOp::new(Successor::DEF).operand(table).operands(&op.operands(ir)[1..]), ir)
}

pub fn matrix_diag(op: MatrixDiag, ir: &mut Ir) -> Rewrite {
    let zero = splat(Type::tensor(&[], op.diagonal(ir).ty(ir).element()), 0)?;
    let [band, rows, columns] = [0, -1, -1].map(|number| constant(ir, Attr::i32(number)));
    let new = MatrixDiagV3::new(op.diagonal(ir), band, rows, columns, constant(ir, zero));
    new.heir_of(op, ir).align(DiagonalAlignment::RightLeft).replace(op, ir)
}

pub fn xla_convolution(op: XlaConv, ir: &mut Ir) -> Rewrite {
    let &[lhs, rhs, strides, padding, lhs_dilation, rhs_dilation, groups] = op.operands(ir) else { return None };
    succeed(op, XlaConvV2::new(lhs, rhs, strides, padding, lhs_dilation, rhs_dilation, groups).batch_group_count(1), ir)
}

/// The first half of the operands are the inputs, and the second their initial values.
pub fn xla_reduce(op: Op, ir: &mut Ir) -> Rewrite {
    succeed(op, XlaVariadicReduceV2::new(op.operand_group(ir, 0), op.operand_group(ir, 1)), ir)
}
