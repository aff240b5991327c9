//! An op of the `tf` or `tf_executor` dialect as a `NodeDef`.

use relit_ir::{Attr, Diagnostic, Flags, Ir, Location, LocationKind, Name, NamedAttr, Op, Type, Value};
use relit_protobuf::Message;
use relit_tensorflow_dialects::tf_type::{self, FuncAttr, ShapeAttr};
use relit_tensorflow_dialects::{tf, tf_executor};

use super::attr::{AttrValues, attr_values};
use crate::schema::{NODE, ORIGINS};

/// Which of an op's attributes its node gets. It always gets the derived ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttrSelection {
    /// All of them, and the shapes of the results as `_output_shapes`.
    All,
    /// Those that the op's definition has, which are what its kernel reads.
    Defined,
}

/// The parts of a `NodeDef`.
pub struct Node {
    pub name: String,
    pub op: String,
    pub inputs: Vec<String>,
    pub device: Name,
    pub attrs: AttrValues,
    /// The nodes that it was made from.
    pub origins: Option<Message>,
}

impl Node {
    /// The node for `op`, with an empty input for each of its data operands.
    pub fn of(op: Op, name: &str, selection: AttrSelection, ir: &Ir) -> Result<Node, Diagnostic> {
        let refusal = |why: &str| refusal(op, why, ir);
        if !matches!(op.dialect_name(ir), "tf" | "tf_executor") {
            return Err(refusal("it is not a TensorFlow op"));
        }
        if !op.regions(ir).is_empty() {
            return Err(refusal("a node has no regions"));
        }
        let device = op.attr(ir, tf::DEVICE).map_or(Some(Name::new("")), Attr::as_name);
        let (mut kind, mut attrs) = (kind(op, ir), node_attrs(op, selection, ir));
        // A cast that only changes the shape has no kernel for some types, such as resources.
        if let Some(ty) = NamedAttr::find(&attrs, "SrcT").filter(|&ty| NamedAttr::find(&attrs, "DstT") == Some(ty))
            && op.is::<tf::Cast>(ir)
        {
            kind = "Identity".to_owned();
            attrs.retain(|attr| !matches!(attr.name.as_str(), "SrcT" | "DstT" | "Truncate"));
            attrs.push(NamedAttr::new("T", ty));
        }
        Ok(Node {
            name: name.to_owned(),
            op: kind,
            inputs: vec![String::new(); data_operands(op, ir).len()],
            device: device.ok_or_else(|| refusal("its device is not a string"))?,
            attrs: attr_values(attrs).map_err(|why| refusal(&why))?,
            origins: Some(with_origins(ORIGINS.message(), op.location(ir), name)),
        })
    }

    pub fn into_message(self) -> Message {
        let node = NODE.message().with("name", self.name).with("op", self.op).with_all("input", self.inputs);
        let node = node.with("device", self.device).with_entries("attr", self.attrs);
        node.with_all("experimental_debug_info", self.origins)
    }
}

pub fn refusal(op: Op, why: &str, ir: &Ir) -> Diagnostic {
    op.error(ir, format_args!("cannot be exported: {why}"))
}

/// The operands that are neither control inputs nor the token of a loop's back edge.
pub fn data_operands(op: Op, ir: &Ir) -> &[Value] {
    &tf_executor::split_operands(op, ir).0[op.is::<tf_executor::NextIterationSink>(ir).into()..]
}

/// TensorFlow's name for what `op` does.
fn kind(op: Op, ir: &Ir) -> String {
    let mnemonic = op.def(ir).mnemonic();
    if let Some(call) = op.cast::<tf::LegacyCall>(ir) {
        call.f(ir).to_string()
    } else if op.cast::<tf::Functional>(ir).is_some_and(|op| op.is_stateless(ir)) {
        format!("Stateless{mnemonic}")
    } else if op.dialect_name(ir) == "tf_executor" {
        let forwarded = op.results(ir).first().or(data_operands(op, ir).first());
        let is_ref = mnemonic != "_SwitchN" && forwarded.is_some_and(|value| tf_type::is_ref(value.ty(ir)));
        [if is_ref { "Ref" } else { "" }, mnemonic.trim_end_matches(".Sink")].concat()
    } else {
        mnemonic.to_owned()
    }
}

fn node_attrs(op: Op, selection: AttrSelection, ir: &Ir) -> Vec<NamedAttr> {
    let mut implied = implied_attrs(op, ir);
    let tensors: Vec<Type> = op.result_types(ir).into_iter().take_while(|ty| ty.is_shaped()).collect();
    if selection == AttrSelection::All && !tensors.is_empty() {
        implied.push(output_shapes(&tensors));
    }
    let is_wanted = |attr: &&NamedAttr| match attr.name.as_str() {
        "name" | "device" | "operandSegmentSizes" | "resultSegmentSizes" => false,
        "is_stateless" | "shape_invariant" if op.is::<tf::Functional>(ir) => false,
        "f" if op.is::<tf::LegacyCall>(ir) => false,
        name if NamedAttr::find(&implied, name).is_some() => false,
        _ if selection == AttrSelection::All => true,
        name if op.has(ir, Flags::UNREGISTERED) => !name.starts_with('_') && !name.contains('.'),
        name => op.def(ir).attr(name).is_some(),
    };
    let own: Vec<NamedAttr> = op.attrs(ir).iter().filter(is_wanted).copied().collect();
    [own, implied].concat()
}

pub fn output_shapes(types: &[Type]) -> NamedAttr {
    NamedAttr::new("_output_shapes", Attr::array(types.iter().map(|ty| ShapeAttr::new(ty.shape()))))
}

/// The attributes that TensorFlow needs and that the IR need not spell out.
fn implied_attrs(op: Op, ir: &Ir) -> Vec<NamedAttr> {
    let mut attrs = tf::derived_attrs(op, ir);
    let data = data_operands(op, ir);
    if op.dialect_name(ir) == "tf_executor" && !op.is::<tf_executor::LoopCond>(ir) {
        attrs.extend(data.first().map(|first| NamedAttr::new("T", first.ty(ir).element())));
    }
    if op.is::<tf_executor::Merge>(ir) {
        attrs.push(NamedAttr::new("N", Attr::i64(data.len() as i64)));
    }
    if op.is::<tf::XlaHostCompute>(ir) && !op.has_attr(ir, "shape_inference_graph") {
        let no_function = FuncAttr { name: Name::new(""), attrs: Attr::dictionary([]) };
        attrs.push(NamedAttr::new("shape_inference_graph", no_function));
    }
    for attr in &mut attrs {
        attr.value = attr.value.replace_nested(&mut |part| part.as_type().map(|ty| tf_type::drop_ref(ty).into()));
    }
    attrs
}

/// The name that a location gives its op, if any. The names of fused locations are joined by `;`.
pub fn location_name(location: Location) -> Option<String> {
    let (mut names, mut pending) = (Vec::new(), vec![location]);
    while let Some(location) = pending.pop() {
        match location.kind() {
            LocationKind::Named(name, _) if !is_op_type(*name) => names.extend(name.split('@').next()),
            LocationKind::CallSite { callee, .. } => pending.push(*callee),
            LocationKind::Fused { parts, .. } => pending.extend(parts.iter().rev()),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    (!names.is_empty()).then(|| names.join(";"))
}

/// TensorFlow's importer fuses a node's location with one that is named for its op type, such as `AddV2:`.
fn is_op_type(name: Name) -> bool {
    name.ends_with(':')
}

fn without_op_type(location: Location) -> Location {
    match location.kind() {
        LocationKind::Fused { parts, .. }
            if let [first, rest @ ..] = &parts[..]
                && matches!(first.kind(), LocationKind::Named(name, _) if is_op_type(*name)) =>
        {
            Location::fused(rest.iter().copied(), None)
        }
        _ => location,
    }
}

/// Adds the nodes, other than `own_name`, that a location says an op came from. The last of fused locations is the
/// op's own.
fn with_origins(origins: Message, location: Location, own_name: &str) -> Message {
    match without_op_type(location).kind() {
        LocationKind::CallSite { callee, .. } => match without_op_type(*callee).kind() {
            LocationKind::Named(name, _) if *name != own_name => {
                let mut parts = name.as_str().splitn(2, '@');
                origins.with_all("original_node_names", parts.next()).with_all("original_func_names", parts.next())
            }
            _ => origins,
        },
        LocationKind::Fused { parts, .. } if let [earlier @ .., _] = &parts[..] => {
            earlier.iter().fold(origins, |origins, &part| with_origins(origins, part, own_name))
        }
        _ => origins,
    }
}
