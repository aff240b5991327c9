//! The types of a node's results: what its attributes declare, and with shape inference what its op's rule says.

use relit_ir::interfaces::InferTypes;
use relit_ir::{Attr, Ir, NamedAttr, Op, Type};
use relit_tensorflow_dialects::tf::shapes;
use relit_tensorflow_dialects::tf_type::{self, FuncAttr, ShapeAttr};

use super::Result;
use super::facts::{Known, NodeFacts};
use super::functions::Scope;
use super::importer::Importer;
use super::nodes::Resolved;

/// Up to this version of GraphDef, a placeholder of the shape `[]` could have any shape.
const LAST_WITHOUT_SCALAR_PLACEHOLDERS: i64 = 21;

/// Entry `index` of a list of shapes.
fn listed_shape(attrs: &[NamedAttr], list: &str, index: usize) -> Option<ShapeAttr> {
    NamedAttr::find(attrs, list)?.as_array()?.get(index)?.read()
}

/// The type that the attributes of an `_Arg` node give it.
pub fn argument_type(attrs: &[NamedAttr], element: Type) -> Type {
    if !tf_type::is_resource(element) || !tf_type::subtypes(element).is_empty() {
        return listed_shape(attrs, "_output_shapes", 0).unwrap_or(ShapeAttr(None)).tensor(element);
    }
    let held_element = NamedAttr::find(attrs, "_handle_dtypes").and_then(|types| types.as_array()?.first()?.as_type());
    let held = listed_shape(attrs, "_handle_shapes", 0).zip(held_element).map(|(shape, it)| shape.tensor(it));
    Type::unranked_tensor(tf_type::resource(held.as_slice()))
}

/// The shape that the attributes of a node of this kind state for one of its outputs.
pub fn declared_shape(kind: &str, attrs: &[NamedAttr], index: usize, producer: i64) -> Option<ShapeAttr> {
    let shape = || NamedAttr::find(attrs, "shape")?.read::<ShapeAttr>();
    let unless_scalar = || shape().filter(|shape| shape.dims() != Some(&[]));
    match kind {
        "Placeholder" if producer <= LAST_WITHOUT_SCALAR_PLACEHOLDERS => unless_scalar(),
        "Variable" => unless_scalar(),
        "Placeholder" | "PlaceholderV2" | "PlaceholderWithDefault" | "VariableV2" | "TemporaryVariable" => shape(),
        "InfeedDequeue" | "OutfeedDequeue" | "FakeParam" | "XlaRecv" | "XlaRecvFromHost" => shape(),
        "InfeedDequeueTuple" | "OutfeedDequeueTuple" => listed_shape(attrs, "shapes", index),
        "If" | "StatelessIf" | "Case" | "StatelessCase" => listed_shape(attrs, "output_shapes", index),
        _ if always_declares(kind) => listed_shape(attrs, "output_shapes", index),
        _ => None,
    }
}

/// Whether the shapes that such a node states count even without shape inference.
fn always_declares(kind: &str) -> bool {
    matches!(
        kind,
        "While" | "StatelessWhile" | "IteratorGetNext" | "IteratorGetNextSync" | "MultiDeviceIteratorGetNextFromShard"
    )
}

fn with_shape_of(ty: Type, shape: Option<&[i64]>) -> Type {
    Type::tensor_of(shape.or(ty.shape()), ty.element())
}

/// `operand` as a result whose plain element type is that of `ty`.
fn passed_on(operand: Type, ty: Type) -> Type {
    tf_type::with_subtypes(with_shape_of(ty, operand.shape()), &tf_type::subtypes(operand))
}

fn set_types(op: Op, types: &[Type], ir: &mut Ir) {
    for (index, &ty) in types.iter().enumerate() {
        ir.set_type(op.results(ir)[index], ty);
    }
}

impl Importer<'_, '_> {
    /// Those of the data results of a node of V1 control flow.
    pub(super) fn executor_types(&self, resolved: &Resolved, scope: &Scope) -> Vec<Type> {
        let mut types: Vec<Type> = resolved.outputs.types.iter().map(|&it| Type::unranked_tensor(it)).collect();
        let (kind, operands) = (resolved.node.kind(), self.ir.types_of(&resolved.operands));
        if kind == "LoopCond" {
            return vec![Type::tensor(&[], Type::i1())];
        }
        let Some(&first) = operands.first().filter(|_| self.library.options.infers_shapes) else { return types };
        match kind {
            "Merge" => {
                let is_loop = resolved.node.inputs.iter().any(|input| scope.sources.contains_key(&input.node));
                let shape = operands.iter().map(|ty| ty.shape().map(<[_]>::to_vec)).reduce(common_shape).flatten();
                types[0] = with_shape_of(types[0], shape.as_deref().filter(|_| !is_loop));
                types[1] = types[1].with_shape(&[]);
            }
            // What enters a loop may change its shape there.
            "Enter" if NamedAttr::find(&resolved.attrs, "is_constant") != Some(Attr::bool(true)) => {
                types[0] = tf_type::with_subtypes(types[0], &tf_type::subtypes(first));
            }
            _ => types.iter_mut().for_each(|ty| *ty = passed_on(first, *ty)),
        }
        types
    }

    /// `op` comes with results of no rank.
    pub(super) fn set_result_types(&mut self, op: Op, resolved: &Resolved, known: &Known) -> Result<()> {
        let (kind, attrs, options) = (resolved.node.kind(), &resolved.attrs[..], self.library.options);
        let mut types = op.result_types(self.ir);
        if let (Some(own), Some(first)) = (own_type(kind, attrs), types.first_mut()) {
            if tf_type::drop_subtypes(own.element()) != first.element() {
                return Err(format!("its value is a {own}, but its dtype is {}", first.element()));
            }
            *first = own;
            set_types(op, &types, self.ir);
        }
        let infers = options.infers_shapes || resolved.operands.is_empty();
        if infers && kind != "Const" {
            self.infer(op, resolved, known, &mut types);
        }
        let trusts_notes = options.trusts_output_shapes || options.infers_shapes && kind == "ReadVariableOp";
        for (index, ty) in types.iter_mut().enumerate().filter(|_| kind != "Const") {
            let declared =
                declared_shape(kind, attrs, index, self.producer).filter(|_| infers || always_declares(kind));
            if let Some(shape) = listed_shape(attrs, "_output_shapes", index).filter(|_| trusts_notes).or(declared) {
                *ty = shape.tensor(ty.element());
            }
        }
        set_types(op, &types, self.ir);
        Ok(())
    }

    fn infer(&mut self, op: Op, resolved: &Resolved, known: &Known, types: &mut [Type]) {
        let operands = op.operand_types(self.ir);
        let passed = match resolved.node.kind() {
            "Identity" | "IdentityN" | "RefIdentity" | "StopGradient" | "Snapshot" => Some(operands),
            "While" | "StatelessWhile" | "SymbolicGradient" => {
                Some(operands.into_iter().map(tf_type::drop_subtypes).collect())
            }
            kind if kind.trim_end_matches(['V', '2', '3', '4']).ends_with("Dataset") && kind != "ReduceDataset" => {
                Some(types.iter().map(|ty| ty.with_shape(&[])).collect())
            }
            "_Arg" => Some(types.iter().map(|ty| argument_type(&resolved.attrs, ty.element())).collect()),
            _ if let Some(callee) = self.followed_callee(resolved) => self.try_call(callee, operands),
            _ => None,
        };
        if let Some(passed) = passed {
            return types.iter_mut().zip(passed).for_each(|(ty, passed)| *ty = passed_on(passed, *ty));
        }
        // Rules take a valid op for granted. The verifier reports any other later.
        if relit_ir::verify::verify_op(self.ir, op).is_err() {
            return;
        }
        let node = shapes::Node { op, ir: self.ir, facts: &NodeFacts { known, attrs: &resolved.attrs } };
        let mut found = shapes::shapes(node);
        if let Some(InferTypes(infer)) = op.interface(self.ir).filter(|_| found.is_empty()) {
            found = infer(op, self.ir).unwrap_or_default().iter().map(|ty| ty.shape().map(<[_]>::to_vec)).collect();
        }
        types.iter_mut().zip(found).for_each(|(ty, shape)| *ty = with_shape_of(*ty, shape.as_deref()));
        // A list of which nothing is known still holds the elements that it is given.
        let element = NamedAttr::find(&resolved.attrs, "element_dtype").and_then(Attr::as_type);
        let or_element =
            |held: Vec<Type>| if held.is_empty() { Vec::from_iter(element.map(Type::unranked_tensor)) } else { held };
        if let (Some(held), Some(first)) = (shapes::held(node).map(or_element), types.first_mut()) {
            *first = tf_type::with_subtypes(*first, &held);
        }
    }

    /// The function of a call, unless shape inference is to stay out of it.
    fn followed_callee(&self, resolved: &Resolved) -> Option<relit_ir::Name> {
        let is_disabled = NamedAttr::find(&resolved.attrs, "_disable_call_shape_inference") == Some(Attr::bool(true));
        match resolved.node.kind() {
            _ if is_disabled || !self.library.options.infers_shapes => None,
            "PartitionedCall" | "StatefulPartitionedCall" => Some(resolved.node.attr("f")?.read::<FuncAttr>()?.name),
            _ => self.library.functions.contains_key(&resolved.node.op).then_some(resolved.node.op),
        }
    }
}

/// The type of a first result that the op cannot do without, as it derives attributes from it.
fn own_type(kind: &str, attrs: &[NamedAttr]) -> Option<Type> {
    let attr = |name| NamedAttr::find(attrs, name);
    let handle = match kind {
        "Const" | "HostConst" => return attr("value")?.ty().filter(|ty| ty.is_tensor()),
        "VarHandleOp" => tf_type::resource(&[attr("shape")?.read::<ShapeAttr>()?.tensor(attr("dtype")?.as_type()?)]),
        "TensorListReserve" | "EmptyTensorList" => {
            tf_type::variant(&[Type::unranked_tensor(attr("element_dtype")?.as_type()?)])
        }
        _ => return None,
    };
    Some(Type::tensor(&[], handle))
}

/// What holds of both shapes.
fn common_shape(a: Option<Vec<i64>>, b: Option<Vec<i64>>) -> Option<Vec<i64>> {
    let (a, b) = a.zip(b).filter(|(a, b)| a.len() == b.len())?;
    Some(a.into_iter().zip(b).map(|(a, b)| if a == b { a } else { relit_ir::DYNAMIC }).collect())
}
