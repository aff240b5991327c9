//! Replaces each call of a kernel with the TensorFlow op, once its tensors have known types and its attributes are
//! constants.
//!
//! The names in the kernel's signature tie types together. Operands that share a name are cast to the element type of
//! the first, and a result takes the type (and, for a list, the length) that an operand or attribute gave its name.
//! Results are unranked. A call whose op cannot be made is reported and stays.

use relit_core_dialects::func::Func;
use relit_ir::verify::verify_op;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfr;
use relit_tensorflow_dialects::tf;

use super::{attr_name, evaluation, op_name};

pub static PASS: Pass = pass!("tfr-raise-to-tf", "Replace TFR calls of kernels with TensorFlow ops", run);

/// No op has more results, and a longer list would only exhaust memory.
const LONGEST_LIST: i64 = 1 << 20;

patterns! {
    static PATTERNS for Refused = [raise_or_report];
}

/// The calls that have been reported.
type Refused = Set<Op>;

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let driver = Greedy { top_down: true, ..Greedy::default() };
    driver.run(ir, function, (PATTERNS.with(&mut Refused::new()), evaluation())).map(drop)
}

fn raise_or_report(refused: &mut Refused, call: tfr::Call, ir: &mut Ir) -> Rewrite {
    require(!refused.contains(&*call))?;
    if let Err(error) = Kernel::of(call, ir)?.raise(call, ir) {
        ir.report(error);
        refused.insert(*call);
    }
    Some(())
}

/// The op that a call stands for.
#[derive(Default)]
struct Kernel {
    name: String,
    /// Each with the name of its element type, if the signature gives one.
    operands: Vec<(Value, Option<Name>)>,
    attrs: Vec<NamedAttr>,
    /// What each name in the signature has turned out to mean: a type, a list of types, or a length.
    meanings: Map<Name, Attr>,
    outputs: &'static [Type],
}

impl Kernel {
    /// `None` if there is no signature, or not all is known yet.
    fn of(call: tfr::Call, ir: &Ir) -> Option<Kernel> {
        let signature = Function::wrap(*ir.find_symbol::<tfr::Func>(call, format!("{}_", call.callee(ir)))?);
        let (inputs, arguments) = (signature.inputs(ir), call.args(ir));
        let mut kernel =
            Kernel { name: op_name(&call.callee(ir))?, outputs: signature.outputs(ir), ..Kernel::default() };
        let kinds = |types: &[Type]| types.iter().map(|ty| ty.def()).collect::<Vec<_>>();
        require(arguments.len() <= inputs.len() && kinds(&call.result_types(ir)) == kinds(kernel.outputs))?;
        for (index, &ty) in inputs.iter().enumerate() {
            let (argument, keys) = (arguments.get(index).copied(), tfr::keys(ty));
            if ty.is(&tfr::TENSOR_TYPE) {
                kernel.add_operand(tfr::source_tensor(argument?, ir)?, keys.first().copied(), ir);
            } else if ty.is(&tfr::TENSOR_LIST_TYPE) {
                let members = ir.producer::<tfr::BuildList>(argument?)?.tensors(ir);
                let members: Vec<Value> =
                    members.iter().map(|&it| tfr::source_tensor(it, ir)).collect::<Option<_>>()?;
                // A list with one name has a type for each member.
                let is_uniform = keys.len() > 1
                    || upstream_fault!(
                        ir,
                        "tfr-mixed-list",
                        "--tfr-raise-to-tf casts a list of mixed types to the type of its first member"
                    );
                members
                    .iter()
                    .for_each(|&member| kernel.add_operand(member, keys.last().copied().filter(|_| is_uniform), ir));
                match keys[..] {
                    [length, _] => kernel.meanings.insert(length, Attr::i64(members.len() as i64)),
                    [types] => {
                        let common = kernel.meanings.get(&types).copied().filter(|_| is_uniform);
                        let ty = |member: &Value| common.unwrap_or(member.ty(ir).element().into());
                        kernel.meanings.insert(types, Attr::array(members.iter().map(ty)))
                    }
                    _ => None,
                };
            } else {
                let default = || signature.arg_attr(ir, index, tfr::DEFAULT);
                let mut value = argument.map_or_else(default, |argument| argument.constant(ir))?;
                if signature.arg_attr(ir, index, "tfr.type").and_then(Attr::as_str) == Some("tensor") {
                    value = tfr::constant_tensor(value)?;
                }
                let name = attr_name(signature, ir, index)?;
                kernel.attrs.push(NamedAttr::new(name, value));
                kernel.meanings.insert(name, value);
            }
        }
        Some(kernel)
    }

    fn add_operand(&mut self, tensor: Value, key: Option<Name>, ir: &Ir) {
        self.operands.push((tensor, key));
        if let Some(key) = key {
            self.meanings.entry(key).or_insert(tensor.ty(ir).element().into());
        }
    }

    /// The element type called `key`. A few names are the types themselves.
    fn element_type(&self, key: Name) -> Option<Type> {
        match key.as_str() {
            "i1_" => Some(Type::i1()),
            "i32_" => Some(Type::int(32)),
            "i64_" => Some(Type::int(64)),
            "f32_" => Some(Type::f32()),
            _ => self.meanings.get(&key).and_then(|ty| ty.as_type().or_else(|| ty.as_array()?.first()?.as_type())),
        }
    }

    /// The element type of each tensor in one result.
    fn element_types(&self, output: Type) -> Option<Vec<Type>> {
        match tfr::keys(output)[..] {
            [key] if output.is(&tfr::TENSOR_TYPE) => Some(vec![self.element_type(key)?]),
            [types] => self.meanings.get(&types)?.read(),
            [length, key] if output.is(&tfr::TENSOR_LIST_TYPE) => {
                let length = self.meanings.get(&length)?.as_i64().filter(|it| (0..=LONGEST_LIST).contains(it))?;
                Some(vec![self.element_type(key)?; length as usize])
            }
            _ => None,
        }
        .filter(|types| types.iter().all(|ty| !ty.is_shaped() && ty.as_function().is_none() && !ty.is_none()))
    }

    fn raise(&self, call: tfr::Call, ir: &mut Ir) -> Verdict {
        let resolve = |&output: &Type| {
            let name = tfr::keys(output).last().map_or(output.to_string(), Name::to_string);
            let unresolved = || format!("type {name} can't be resolved for the signature of the op");
            self.element_types(output).ok_or_else(|| call.plain_error(ir, unresolved()))
        };
        let groups: Vec<Vec<Type>> = self.outputs.iter().map(resolve).collect::<Result<_, _>>()?;
        let convert = |&(tensor, key): &(Value, Option<Name>)| {
            let (own, element) = (tensor.ty(ir), key.and_then(|key| self.element_type(key)));
            match element.filter(|&element| element != own.element()) {
                Some(element) => tf::cast(ir, tensor, own.with_element(element)),
                None => tensor,
            }
        };
        let operands: Vec<Value> = self.operands.iter().map(convert).collect();
        let op = NewOp::new(ir.registry().op(&self.name))
            .operands(operands)
            .results(groups.iter().flatten().map(|&element| Type::unranked_tensor(element)).collect::<Vec<_>>())
            .attrs(&self.attrs)
            .attrs(tf::device_and_underscored_attrs(*call, ir))
            .insert(ir);
        // Folders trust an op to be valid, and a signature can say anything.
        if let Err(problem) = verify_op(ir, op) {
            ir.erase(op);
            return Err(call.plain_error(ir, &problem.message));
        }
        let (mut results, types) = (op.results(ir).to_vec().into_iter(), call.result_types(ir));
        let wrap = |(group, ty): (&Vec<Type>, Type)| {
            let member_type = if ty.is(&tfr::TENSOR_TYPE) { ty } else { tfr::tensor() };
            let members: Vec<Value> =
                results.by_ref().take(group.len()).map(|result| tfr::cast(ir, result, member_type)).collect();
            if member_type == ty { members[0] } else { tfr::BuildList::new(members).result(ty).value(ir) }
        };
        let outcomes: Vec<Value> = groups.iter().zip(types).map(wrap).collect();
        ir.replace(call, outcomes);
        Ok(())
    }
}
