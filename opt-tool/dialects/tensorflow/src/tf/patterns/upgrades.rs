//! Old ops become their successors, so that passes need know only those.

use super::*;

/// The successor has the same operands and attributes.
pub fn renamed<New: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    heir::<New>(op, ir, op.operands(ir)).attrs(attrs_with_defaults(op, ir)).replace(op, ir)
}

/// Only strings still need `tf.Add`.
pub fn add(op: Add, ir: &mut Ir) -> Rewrite {
    let accepts = AddV2::DEF.operands[0].constraint.accepts;
    op.operand_types(ir).into_iter().all(accepts).then(|| renamed::<AddV2>(*op, ir))?
}

/// The successor broadcasts batches, which is the same only where their sizes are known to be equal.
pub fn batch_matmul(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    op.operand_types(ir).into_iter().all(Type::has_static_shape).then(|| renamed::<BatchMatMulV2>(*op, ir))?
}

/// Without batches, it is a `tf.MatMul`.
pub fn single_matmul(op: Op, ir: &mut Ir) -> Rewrite {
    let fits = |ty: Type| ty.rank() == Some(2) && (MatMul::DEF.operands[0].constraint.accepts)(ty);
    require(op.operand_types(ir).into_iter().all(fits))?;
    let names = [("transpose_a", "adj_x"), ("transpose_b", "adj_y"), ("grad_a", "grad_x"), ("grad_b", "grad_y")];
    let flags = names.map(|(new, old)| NamedAttr::new(new, op.read(ir, old) == Some(true)));
    // The adjoint of a complex matrix is more than its transpose.
    let conjugates =
        op.result_type(ir).element().as_complex().is_some() && flags[..2].iter().any(|flag| flag.value == true.into());
    (!conjugates).then(|| heir::<MatMul>(op, ir, op.operands(ir)).attrs(flags).replace(op, ir))?
}

pub fn batch_to_space(op: BatchToSpace, ir: &mut Ir) -> Rewrite {
    let (input, crops) = (op.input(ir), op.crops(ir));
    input.ty(ir).rank().and(crops.ty(ir).rank())?;
    let block = int_vector(ir, Type::i64(), &[op.block_size(ir); 2]);
    heir::<BatchToSpaceND>(op, ir, [input, block, crops]).replace(op, ir)
}

pub fn bias_add(op: BiasAddV1, ir: &mut Ir) -> Rewrite {
    heir::<BiasAdd>(op, ir, op.operands(ir)).attr("data_format", "NHWC").replace(op, ir)
}

pub fn concat(op: Concat, ir: &mut Ir) -> Rewrite {
    heir::<ConcatV2>(op, ir, op.values(ir)).operand(op.concat_dim(ir)).replace(op, ir)
}

/// Replaces `old` with an op that has one more result, of type `extra`.
fn with_extra_result<V: View>(ir: &mut Ir, old: Op, new: NewOp<V>, extra: Type) -> Rewrite {
    let new = new.results(old.result_types(ir)).result(extra).insert(ir).op();
    let results = new.results(ir).split_last()?.1.to_vec();
    ir.replace(old, results)
}

pub fn batch_norm(op: FusedBatchNorm, ir: &mut Ir) -> Rewrite {
    let new = FusedBatchNormV3::build().operands(op.operands(ir)).attrs(op.attrs(ir));
    with_extra_result(ir, *op, new, Type::unranked_tensor(Type::f32()))
}

pub fn non_max_suppression(op: NonMaxSuppressionV3, ir: &mut Ir) -> Rewrite {
    let new = heir::<NonMaxSuppressionV4>(op, ir, op.operands(ir)).attr("pad_to_max_output_size", false);
    with_extra_result(ir, *op, new, Type::tensor(&[], Type::i32()))
}

/// Replaces `old` with a gather along the first axis.
pub fn gather_rows(ir: &mut Ir, old: Op, params: Value, indices: Value) -> Rewrite {
    let axis = constant(ir, Attr::i32(0));
    heir::<GatherV2>(old, ir, [params, indices, axis]).attr("batch_dims", Attr::i64(0)).replace(old, ir)
}

pub fn gather(op: Gather, ir: &mut Ir) -> Rewrite {
    gather_rows(ir, *op, op.params(ir), op.indices(ir))
}

/// An op on a `tf.HashTable` becomes its successor on a `tf.HashTableV2`.
pub fn hash_table<New: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    let old = ir.producer::<HashTable>(op.operand(ir, 0))?;
    // Each user gets a table op of its own, and only a name makes those one table.
    require(old.read(ir, "shared_name").is_some_and(|name: &str| !name.is_empty()))?;
    let handle = Type::tensor(&[], tf_type::resource(&[]));
    let table = heir::<HashTableV2>(old, ir, []).attrs(attrs_with_defaults(*old, ir)).result(handle).value(ir);
    heir::<New>(op, ir, [table]).operands(&op.operands(ir)[1..]).attrs(attrs_with_defaults(op, ir)).replace(op, ir)
}

pub fn matrix_diag(op: MatrixDiag, ir: &mut Ir) -> Rewrite {
    let zero = splat(Type::tensor(&[], op.diagonal(ir).ty(ir).element()), 0)?;
    let [band, rows, columns] = [0, -1, -1].map(|number| constant(ir, Attr::i32(number)));
    let padding = constant(ir, zero);
    heir::<MatrixDiagV3>(op, ir, [op.diagonal(ir), band, rows, columns, padding])
        .attr("align", "RIGHT_LEFT")
        .replace(op, ir)
}

pub fn matrix_set_diag(op: Op, ir: &mut Ir) -> Rewrite {
    let new = heir::<MatrixSetDiagV3>(op, ir, op.operands(ir));
    let new = match op.is::<MatrixSetDiag>(ir) {
        true => new.operand(constant(ir, Attr::i32(0))).attr("align", "RIGHT_LEFT"),
        false => new.attr("align", "LEFT_LEFT"),
    };
    new.replace(op, ir)
}

pub fn xla_convolution(op: Op, ir: &mut Ir) -> Rewrite {
    heir::<XlaConvV2>(op, ir, op.operands(ir))
        .attrs(attrs_with_defaults(op, ir))
        .attr("batch_group_count", Attr::i64(1))
        .replace(op, ir)
}

pub fn xla_reduce(op: Op, ir: &mut Ir) -> Rewrite {
    let groups = [op.operand_group(ir, 0), op.operand_group(ir, 1)];
    heir::<XlaVariadicReduceV2>(op, ir, []).operand_groups(&groups).attrs(attrs_with_defaults(op, ir)).replace(op, ir)
}
