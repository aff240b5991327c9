//! Ops whose results have the same shapes whatever their operands.

use super::*;

const SCALAR: &[i64] = &[];
const VECTOR: &[i64] = &[DYNAMIC];

pub fn shapes(node: Node) -> Option<Shapes> {
    let each = |shapes: &[&[i64]]| shapes.iter().map(|shape| Some(shape.to_vec())).collect();
    Some(match node.name() {
        "AnonymousIterator"
        | "CollectiveAssignGroupV2"
        | "DeviceIndex"
        | "DummySeedGenerator"
        | "EmptyTensorList"
        | "EmptyTensorMap"
        | "EncodePng"
        | "GlobalIterId"
        | "HashTableV2"
        | "Iterator"
        | "IteratorGetNextAsOptional"
        | "IteratorToStringHandle"
        | "IteratorV2"
        | "L2Loss"
        | "LookupTableSize"
        | "LookupTableSizeV2"
        | "MultiDeviceIteratorFromStringHandle"
        | "MutableDenseHashTableV2"
        | "MutableHashTableOfTensorsV2"
        | "MutableHashTableV2"
        | "OneShotIterator"
        | "OptionalFromValue"
        | "OptionalHasValue"
        | "OptionalNone"
        | "Rank"
        | "ReadFile"
        | "Size"
        | "StatelessRandomGetAlg"
        | "StringFormat"
        | "TPUCompilationResult"
        | "TensorListFromTensor"
        | "TensorListLength"
        | "TensorListPushBack"
        | "TensorListReserve"
        | "TensorListResize"
        | "TensorListScatterIntoExistingList"
        | "TensorListSetItem"
        | "TensorMapInsert"
        | "TensorMapSize"
        | "VarIsInitializedOp"
        | "XlaReplicaId" => node.for_all(SCALAR.into()),
        "BroadcastGradientArgs"
        | "ListDiff"
        | "NonMaxSuppressionV2"
        | "NonMaxSuppressionV3"
        | "RaggedRange"
        | "TPUOrdinalSelector"
        | "UnicodeDecodeWithOffsets"
        | "UnicodeEncode" => node.for_all(VECTOR.into()),
        "HashTable" | "StackV2" => each(&[&[2]]),
        "RngReadAndSkip" | "_XlaCompileMlirPlaceholderProgramKey" => each(&[&[3]]),
        "StatelessRandomGetKeyCounter" | "StatelessRandomGetKeyCounterAlg" => each(&[&[1], &[2], SCALAR]),
        "TensorArrayV3" => each(&[&[2], SCALAR]),
        "_TPUCompileMlir" => [each(&[SCALAR]), node.for_all(vec![3])].concat(),
        _ => return None,
    })
}
