//! The ops that are no builtin operator: custom ops, and flex ops, which TensorFlow's own kernels run.

use relit_graphdef::{AttrSelection, Node};
use relit_ir::text::comma_list;
use relit_ir::{Attr, Diagnostic, Flags, Name, NamedAttr, Op, Verdict};
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::ConstBytes;

use super::subgraph::Body;
use super::{Exporter, Result};
use crate::flex::{self, Lists};

const FLEX_ADVICE: &str =
    "Some ops are not supported by the native TFLite runtime. With -emit-select-tf-ops they use TensorFlow's kernels.";
const CUSTOM_ADVICE: &str = "Some ops in the model are custom ops, See instructions to implement custom ops in \
    LiteRT's guide, and allow them with -emit-custom-ops.";

/// The name and options of the flex operator for a TensorFlow op.
pub fn flex_operator(op: Op, ir: &relit_ir::Ir) -> Result<(Name, Vec<u8>)> {
    let node = Node::of(op, "", AttrSelection::Defined, ir)?;
    let kind = node.op.clone();
    let options = Attr::array([kind.clone().into(), Name::new(node.into_message().to_bytes())]);
    Ok((format!("Flex{kind}").into(), encode(op, options, Lists::Untyped, ir)?))
}

/// Whether TensorFlow has a kernel for a `tf` op, so that it can be a Flex operator.
pub fn is_tensorflow_op(op: Op, ir: &relit_ir::Ir) -> bool {
    !op.has(ir, Flags::UNREGISTERED)
        || relit_tensorflow_dialects::tf::registry::Registered::find(op.def(ir).mnemonic()).is_some()
}

/// Takes each op out of the `tfl.custom_tf` that has kept passes from it.
pub(super) fn unwrap_all(module: Op, ir: &mut relit_ir::Ir) {
    for wrapper in module.walk::<relit_tflite_dialects::tfl::CustomTf>(ir) {
        if let Some(inner) = wrapper.wrapped(ir) {
            ir.set_operands(inner, Vec::from(wrapper.input(ir)));
            ir.move_op(inner, relit_ir::Place::Before(*wrapper));
            for (&old, &new) in wrapper.results(ir).to_vec().iter().zip(&inner.results(ir).to_vec()) {
                ir.set_type(new, old.ty(ir));
                ir.replace_all_uses(old, new);
            }
            ir.erase(wrapper);
        }
    }
}

fn encode(op: Op, options: Attr, lists: Lists, ir: &relit_ir::Ir) -> Result<Vec<u8>> {
    flex::encode(options, lists).map_err(|why| op.error(ir, format_args!("cannot be exported: {why}")))
}

impl Exporter<'_> {
    /// The name and options of a custom operator. `None` if the op is noted as unsupported instead.
    pub(super) fn custom_operator(&mut self, op: Op) -> Result<Option<(Name, Vec<u8>)>> {
        let (ir, mnemonic) = (self.ir, op.def(self.ir).mnemonic());
        let (name, options) = match (op.dialect_name(ir), mnemonic) {
            ("tfl", "custom") => {
                let options = op.read::<ConstBytes>(ir, "custom_option");
                return Ok(op.read(ir, "custom_code").zip(options.map(|bytes| bytes.0.to_vec())));
            }
            ("tfl", "NumericVerify") => {
                let attr = |name| op.attr_or_default(ir, name).map(|value| NamedAttr::new(name, value));
                (mnemonic.into(), Attr::dictionary(["tolerance", "log_if_failed"].into_iter().filter_map(attr)))
            }
            ("tf", _) if !op.regions(ir).is_empty() => {
                return Err(op.error(ir, "has regions, which a custom op cannot"));
            }
            ("tf", _) if self.options.flex_ops && is_tensorflow_op(op, ir) => {
                return flex_operator(op, ir).map(Some);
            }
            ("tf", _) if self.options.custom_ops => {
                let own = op.attrs(ir).iter().copied().filter(|attr| !matches!(attr.name.as_str(), "name" | "device"));
                let derived = tf::derived_attrs(op, ir).into_iter().filter(|attr| !op.has_attr(ir, &attr.name));
                (mnemonic.into(), Attr::dictionary(own.chain(derived)))
            }
            ("tf", _) => {
                self.unsupported.push(op);
                return Ok(None);
            }
            _ => return Err(op.error(ir, "has no counterpart in a TensorFlow Lite model")),
        };
        Ok(Some((name, encode(op, options, Lists::Typed, ir)?)))
    }

    /// Reports all the unsupported ops of a subgraph at once, and what would allow them.
    pub(super) fn refuse_unsupported(&self, body: &Body) -> Verdict {
        if self.unsupported.is_empty() {
            return Ok(());
        }
        let (ir, mut summary) = (self.ir, format!("failed while converting: '{}':", body.name));
        for (advice, is_custom) in [(FLEX_ADVICE, false), (CUSTOM_ADVICE, true)] {
            let describe = |op: &Op| {
                let [operands, results] = [op.operand_types(ir), op.result_types(ir)].map(comma_list);
                let attrs = Attr::dictionary(op.attrs(ir).iter().copied());
                format!("\n\t{}({operands}) -> ({results}) : {attrs}", op.name(ir))
            };
            let ops = self.unsupported.iter().filter(|op| op.has(ir, Flags::UNREGISTERED) == is_custom);
            let details: String = ops.map(describe).collect();
            if !details.is_empty() {
                summary += &format!("\n{advice}{details}");
            }
        }
        let each = self.unsupported.iter().map(|op| op.error(ir, "is neither a custom op nor a flex op"));
        Diagnostic::all(each.chain([Diagnostic::error(body.owner.location(ir), summary)]).map(Err))
    }
}
