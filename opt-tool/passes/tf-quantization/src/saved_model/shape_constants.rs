//! Gives each operand that XLA must know when it compiles its own copies of the constants that it comes from. Then
//! those can stay constants while their other users get variables.

use relit_core_dialects::func::Func;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass =
    pass!("quant-duplicate-shape-determining-constants", "Copy the constants that shapes depend on", run);

/// Such operands, with the ops that have them. The last one is -1.
const SHAPE_OPERANDS: &[(&[isize], &str)] = &[
    (&[-1], "ConcatV2"),
    (
        &[0],
        "AvgPool3DGrad AvgPoolGrad CollectiveAssignGroupV2 Concat Conv2DBackpropInput Conv3DBackpropInputV2 \
         DepthwiseConv2dNativeBackpropInput Empty Fill ParameterizedTruncatedNormal RandomStandardNormal RandomUniform \
         RandomUniformInt Split StackV2 StatelessParameterizedTruncatedNormal StatelessRandomNormal \
         StatelessRandomNormalV2 StatelessRandomUniform StatelessRandomUniformFullInt StatelessRandomUniformFullIntV2 \
         StatelessRandomUniformInt StatelessRandomUniformIntV2 StatelessRandomUniformV2 StatelessTruncatedNormal \
         StatelessTruncatedNormalV2 TensorArrayV3 TruncatedNormal",
    ),
    (
        &[1],
        "All AllToAll Any ArgMax ArgMin BatchToSpace Bincount BroadcastTo Conv2DBackpropFilter Conv3DBackpropFilterV2 \
         Cumprod Cumsum CumulativeLogsumexp DenseBincount DepthwiseConv2dNativeBackpropFilter ExpandDims IRFFT IRFFT2D \
         IRFFT3D Max Mean Min MirrorPad MirrorPadGrad Multinomial OneHot Pad PadV2 Prod RFFT RFFT2D RFFT3D Reshape \
         ResizeBilinear ResizeNearestNeighbor ReverseV2 SpaceToBatch SparseToDense StatelessMultinomial Sum \
         TensorListFromTensor Tile TopKV2 Transpose XlaRemoveDynamicDimensionSize XlaSetBound \
         XlaSetDynamicDimensionSize",
    ),
    (
        &[2],
        "GatherV2 InTopKV2 LinSpace NonMaxSuppressionV3 NonMaxSuppressionV4 ScatterNd SegmentSumV2 UnsortedSegmentMax \
         UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum XlaBroadcastHelper XlaDynamicSlice XlaGather",
    ),
    (&[0, 1], "BroadcastArgs BroadcastGradientArgs EmptyTensorList ListDiff TensorListReserve"),
    (&[0, 2], "XlaRngBitGenerator"),
    (&[1, 2], "BatchToSpaceND MaxPoolV2 Slice SpaceToBatchND SplitV"),
    (&[3, 4], "MaxPoolGradGradV2 MaxPoolGradV2"),
    (&[0, 1, 2], "Range"),
    (&[1, 2, 3], "StridedSlice XlaSelectAndScatter"),
    (&[2, 3, 4], "XlaPad"),
    (&[0, 1, 2, 3], "StridedSliceGrad"),
    (&[2, 3, 4, 5, 6], "XlaConv XlaConvV2 XlaReduceWindow"),
];

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let rows = SHAPE_OPERANDS.iter().flat_map(|&(operands, ops)| ops.split(' ').map(move |op| (op, operands)));
    let (table, mut seen): (Map<&str, &[isize]>, _) = (rows.collect(), Set::new());
    for op in function.walk::<Op>(ir) {
        let Some(operands) = table.get(op.def(ir).mnemonic()).filter(|_| tf::is_tf_op(op, ir)) else { continue };
        for &index in *operands {
            separate(op, index.rem_euclid(op.operands(ir).len() as isize) as usize, &mut seen, ir);
        }
    }
    Ok(())
}

/// `seen` are the ops whose own constants have been copied.
fn separate(op: Op, index: usize, seen: &mut Set<Op>, ir: &mut Ir) {
    let mut pending = vec![(op, index)];
    while let Some((user, index)) = pending.pop() {
        let value = user.operand(ir, index);
        match value.defining_op(ir) {
            None => {
                let message =
                    format!("Operand idx (zero-based): {index} does not have a defining op and cannot be duplicated.");
                ir.report(Diagnostic::new(Severity::Warning, user.location(ir), message));
            }
            Some(constant) if constant.is::<tf::Const>(ir) && !value.has_one_use(ir) => {
                ir.cursor_after(constant);
                let copy = ir.clone_op(constant, &mut Mapping::new());
                ir.set_operand(user, index, copy.result(ir));
            }
            // The shape of a variable is known as well as that of a constant.
            Some(source) if !source.is::<tf::Shape>(ir) && seen.insert(source) => {
                pending.extend((0..source.operands(ir).len()).map(|index| (source, index)));
            }
            Some(_) => {}
        }
    }
}
