//! One node as an op: of the executor for V1 control flow, and otherwise of the `tf` dialect, in an island.

use relit_ir::def::{OPERAND_SEGMENTS, RESULT_SEGMENTS};
use relit_ir::{
    Attr, Build, Flags, Ir, Location, Name, NamedAttr, NewOp, OpDef, OpKind, OpSpec, Place, Type, Value, upstream_fault,
};
use relit_tensorflow_dialects::tf::{self, DeviceName};
use relit_tensorflow_dialects::tf_executor::{self as executor, Island, NextIterationSink, NextIterationSource};
use relit_tensorflow_dialects::tf_type::{self, FuncAttr};

use super::Result;
use super::functions::Scope;
use super::graph::Node;
use super::importer::Importer;
use super::signature::{Members, Signature};

/// A node with all that its op's signature says of it.
pub struct Resolved<'n> {
    pub node: &'n Node,
    /// With defaults, and with those that the op will derive from its types.
    pub attrs: Vec<NamedAttr>,
    pub operands: Vec<Value>,
    pub inputs: Members,
    pub outputs: Members,
    pub location: Location,
}

fn executor_op(kind: &str) -> Option<&'static OpDef> {
    Some(match kind {
        "Switch" => executor::Switch::DEF,
        "_SwitchN" => executor::SwitchN::DEF,
        "Merge" => executor::Merge::DEF,
        "Enter" => executor::Enter::DEF,
        "Exit" => executor::Exit::DEF,
        "LoopCond" => executor::LoopCond::DEF,
        "ControlTrigger" => executor::ControlTrigger::DEF,
        _ => return None,
    })
}

/// A device without a kind or number is the first CPU.
fn full_device_name(device: Name) -> Result<Name> {
    if device.is_empty() {
        return Ok(device);
    }
    let name = DeviceName::parse(&device).ok_or_else(|| format!("'{device}' is an invalid device name"))?;
    Ok(name.within(DeviceName { kind: Some("CPU".into()), id: Some(0), ..DeviceName::default() }).to_string().into())
}

impl Importer<'_, '_> {
    pub(super) fn add_node(&mut self, index: usize, scope: &mut Scope) -> Result<()> {
        let resolved = self.resolve(&scope.body.graph.nodes[index], scope)?;
        let controls = scope.controls_of(&resolved.node.controls);
        let made = if resolved.node.kind() == "NextIteration" {
            return self.close_loop(index, &resolved, &controls, scope);
        } else if let Some(def) = executor_op(resolved.node.kind()) {
            let types = self.executor_types(&resolved, scope);
            let new =
                NewOp::new(def).operands(&resolved.operands).operands(controls).attrs(self.op_attrs(&resolved, def)?);
            self.ir.set_cursor(Place::End(scope.block));
            new.results(types).result(executor::control_type()).at(resolved.location).insert(self.ir)
        } else {
            let op = self.make_tf_op(&resolved)?;
            self.set_result_types(op, &resolved, &scope.known)?;
            self.ir.set_cursor(Place::End(scope.block));
            let island = Island::around(self.ir, op, &controls);
            if self.library.options.infers_shapes {
                scope.known.learn(op, island.outputs(self.ir), self.ir);
            }
            *island
        };
        let (&control, outputs) = made.results(self.ir).split_last().expect("a node has a control result");
        (scope.outputs[index], scope.controls[index]) = (outputs.to_vec(), Some(control));
        Ok(())
    }

    fn resolve<'n>(&mut self, node: &'n Node, scope: &mut Scope) -> Result<Resolved<'n>> {
        let signature = self.library.signature(node.op)?;
        let attrs = signature.complete_attrs(node);
        let (inputs, outputs) = (Members::of(&signature.inputs, &attrs)?, Members::of(&signature.outputs, &attrs)?);
        if inputs.types.len() != node.inputs.len() {
            return Err(format!("it has {} inputs, but its op takes {}", node.inputs.len(), inputs.types.len()));
        }
        let mut operands = Vec::with_capacity(node.inputs.len());
        for (&port, &wanted) in node.inputs.iter().zip(&inputs.types) {
            let source = &scope.body.graph.nodes[port.node];
            if source.kind() == "NextIteration" && scope.outputs[port.node].is_empty() {
                open_loop(port.node, wanted, scope, self.ir);
            }
            let operand = scope.value(port)?;
            let given = tf_type::drop_subtypes(operand.ty(self.ir).element());
            // A feed may have been given another type on purpose.
            if given != wanted && tf_type::drop_ref(given) != wanted && operand.argument_of(self.ir).is_none() {
                return Err(format!("its input '{}' holds {given}, but it takes {wanted}", source.name));
            }
            operands.push(operand);
        }
        self.check_attrs(&signature, &attrs)?;
        let location = self.debug_info.node_location(node, scope.body.function);
        Ok(Resolved { node, attrs, operands, inputs, outputs, location })
    }

    fn check_attrs(&self, signature: &Signature, attrs: &[NamedAttr]) -> Result<()> {
        match signature.attrs.iter().find(|(name, _)| !attrs.iter().any(|attr| attr.name == *name)) {
            Some((name, _)) if !makes_up_attrs(self.ir) => Err(format!("it lacks the attribute '{name}'")),
            _ => Ok(()),
        }
    }

    /// Makes the sink of a `NextIteration`, whose source then gets its type, location and attributes.
    fn close_loop(&mut self, index: usize, resolved: &Resolved, controls: &[Value], scope: &mut Scope) -> Result<()> {
        let (attrs, input) = (self.op_attrs(resolved, NextIterationSink::DEF)?, resolved.operands[0]);
        let ir = &mut *self.ir;
        if !scope.sources.contains_key(&index) {
            open_loop(index, input.ty(ir).element(), scope, ir);
        }
        let source = scope.sources[&index];
        ir.move_op(source, Place::Start(scope.block));
        ir.set_type(source.output(ir), input.ty(ir));
        ir.set_location(source, resolved.location);
        ir.add_attrs(source, attrs.iter().copied());
        ir.set_cursor(Place::End(scope.block));
        NextIterationSink::new(source.token(ir), input, controls).attrs(attrs).at(resolved.location).insert(ir);
        Ok(())
    }

    /// The op, outside any block, with results of no rank.
    fn make_tf_op(&mut self, resolved: &Resolved) -> Result<relit_ir::Op> {
        let kind = resolved.node.op;
        let is_call = self.library.functions.contains_key(&kind);
        let mnemonic = match kind.strip_prefix("Stateless") {
            _ if is_call => "LegacyCall",
            Some(mnemonic @ ("If" | "Case" | "While")) => mnemonic,
            _ => kind.as_str(),
        };
        let def = self.ir.registry().op(&format!("tf.{mnemonic}"));
        let mut spec = OpSpec::new(def);
        spec.attrs = self.op_attrs(resolved, def)?.into();
        if is_call {
            spec.set_attr("f", Attr::symbol(self.mention(kind)?));
            let name = "_disable_call_shape_inference";
            spec.set_attr(name, spec.attr(name).unwrap_or(Attr::bool(false)));
        } else if matches!(mnemonic, "If" | "Case" | "While") {
            spec.set_attr("is_stateless", Attr::bool(kind != mnemonic));
            let shapes = NamedAttr::find(&resolved.attrs, "output_shapes").and_then(Attr::as_array);
            if mnemonic == "While" && shapes.is_some_and(|shapes| !shapes.is_empty()) {
                spec.set_attr("shape_invariant", Attr::unit());
            }
        }
        let sides = [
            (Flags::OPERAND_SEGMENTS, OPERAND_SEGMENTS, &resolved.inputs),
            (Flags::RESULT_SEGMENTS, RESULT_SEGMENTS, &resolved.outputs),
        ];
        for (_, name, members) in sides.into_iter().filter(|&(flag, ..)| def.flags.contains(flag)) {
            spec.set_attr(name, Attr::int_array(Type::i32(), members.lengths.iter().map(|&length| length as i64)));
        }
        if makes_up_attrs(self.ir) {
            let required = def.attrs.iter().filter(|attr| !attr.optional && (attr.constraint.accepts)(Attr::i64(0)));
            required.for_each(|attr| spec.set_attr(attr.name, spec.attr(attr.name).unwrap_or(Attr::i64(0))));
        }
        spec.location = Some(resolved.location);
        spec.operands = resolved.operands[..].into();
        spec.results = resolved.outputs.types.iter().map(|&element| Type::unranked_tensor(element)).collect();
        Ok(self.ir.create(&mut spec))
    }

    /// The attributes that an op of the kind `def` spells out, with symbols for the functions that they name.
    fn op_attrs(&mut self, resolved: &Resolved, def: &OpDef) -> Result<Vec<NamedAttr>> {
        let mut attrs = vec![NamedAttr::new(tf::DEVICE, Attr::string(full_device_name(resolved.node.device)?))];
        // TensorFlow looks for derived attributes by the node's op, so a `StatelessIf` keeps those of `tf.If`.
        let is_derived = |name: &str| resolved.node.op == def.mnemonic() && tf::is_derived_attr(def, name);
        let is_spelled = |attr: &&NamedAttr| attr.name != "_output_shapes" && !is_derived(&attr.name);
        for &NamedAttr { name, value } in resolved.attrs.iter().filter(is_spelled) {
            if let Some(function) = value.read::<FuncAttr>() {
                if !function.name.is_empty() {
                    attrs.push(NamedAttr::new(name, Attr::symbol(self.mention(function.name)?)));
                }
                let own = function.attrs.as_dictionary().unwrap_or_default();
                attrs.extend(own.iter().map(|it| NamedAttr::new(format!("{name}.{}", it.name), it.value)));
            } else if let Some(functions) = value.as_array().and_then(|_| value.read::<Vec<FuncAttr>>()) {
                if functions.iter().any(|function| function.attrs != Attr::dictionary([])) {
                    return Err(format!("the functions of the list '{name}' cannot have attributes"));
                }
                let named = functions.iter().filter(|function| !function.name.is_empty());
                let symbols: Result<Vec<_>> = named.map(|it| self.mention(it.name).map(Attr::symbol)).collect();
                attrs.push(NamedAttr::new(name, Attr::array(symbols?)));
            } else {
                attrs.push(NamedAttr { name, value });
            }
        }
        Ok(attrs)
    }
}

fn makes_up_attrs(ir: &Ir) -> bool {
    upstream_fault!(ir, "missing-attributes", "a node that lacks attributes is imported, with 0 for each number")
}

/// Makes the source of the `NextIteration` node `index`.
fn open_loop(index: usize, element: Type, scope: &mut Scope, ir: &mut Ir) {
    let types = [Type::unranked_tensor(element), executor::token_type(), executor::control_type()];
    ir.set_cursor(Place::Start(scope.block));
    let source = NextIterationSource::new().results(types).insert(ir);
    (scope.outputs[index], scope.controls[index]) = (vec![source.output(ir)], Some(source.control(ir)));
    scope.sources.insert(index, source);
}
