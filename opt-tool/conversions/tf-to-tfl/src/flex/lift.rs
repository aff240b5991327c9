//! Turns each Flex operator back into the TensorFlow op that it holds.

use relit_core_dialects::func::Func;
use relit_graphdef::import::{group_lengths, read_node};
use relit_ir::def::{OPERAND_SEGMENTS, RESULT_SEGMENTS};
use relit_ir::{NewOp, Severity};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, registry::Registered};
use relit_tensorflow_dialects::tf_type::{self, FuncAttr};
use relit_tflite_dialects::tfl::Custom;

pub static PASS: Pass = pass!("tfl-lift-tflite-flex-ops", "Turn Flex operators back into TensorFlow's ops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Custom>(ir) {
        let code = op.custom_code(ir);
        let Some(kind) = code.strip_prefix("Flex") else { continue };
        // An op that cannot be lifted still runs as it is.
        if let Err(why) = lift(op, kind, ir) {
            ir.report(Diagnostic::new(Severity::Warning, op.location(ir), why));
        }
    }
    Ok(())
}

fn lift(op: Custom, kind: &str, ir: &mut Ir) -> Result<(), String> {
    let registered = Registered::find(kind).ok_or_else(|| format!("can't find registered TF op for {kind}"))?;
    let node = relit_tflite_format::flex_node(op.custom_option(ir).0);
    let node = read_node(node.ok_or("the options of the Flex operator hold no node")?)?;

    let def = ir.registry().op(&format!("tf.{kind}"));
    let symbol = |it: &NamedAttr| it.value.read::<FuncAttr>().map_or(it.value, |callee| Attr::symbol(callee.name));
    let mut attrs: Vec<_> = node.attrs.iter().map(|attr| NamedAttr::new(attr.name, symbol(attr))).collect();
    let sides = [(Flags::OPERAND_SEGMENTS, OPERAND_SEGMENTS), (Flags::RESULT_SEGMENTS, RESULT_SEGMENTS)];
    for (side, (_, name)) in sides.into_iter().enumerate().filter(|(_, (flag, _))| def.flags.contains(*flag)) {
        let lengths = group_lengths(registered, &node)?[side].iter().map(|&length| length as i64).collect::<Vec<_>>();
        attrs.push(NamedAttr::new(name, Attr::int_array(Type::i32(), lengths)));
    }
    // A model's file has integers for the handle of an array.
    let types = if def == tf::TensorArrayV3::DEF && op.results(ir).len() == 2 {
        vec![Type::tensor(&[2], tf_type::resource(&[])), Type::tensor(&[], Type::f32())]
    } else {
        op.result_types(ir).into_iter().collect()
    };
    ir.cursor_before(op);
    let lifted = NewOp::new(def).operands(op.operands(ir)).attrs(attrs).results(types).insert(ir);
    let results = lifted.results(ir).to_vec();
    ir.replace(op, &results);
    Ok(())
}
