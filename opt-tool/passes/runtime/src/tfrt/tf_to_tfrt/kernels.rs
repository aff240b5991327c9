//! The ops that compute: constants, stored values, batches, and all that runs as a kernel.

use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{corert, tfrt, tfrt_fallback, tfrt_fallback_async as fallback};
use relit_tensorflow_dialects::{tf, tf_type};

use super::{Lowering, attrs};
use crate::lowering::{DEFAULT_DEVICE, device_of, is_tpu_program, protos, refusal};

/// A list of strings has no short form for equal members, and a longer one would only exhaust memory.
const MOST_STRINGS: i64 = 1 << 24;

fn is_gpu(device: &str) -> bool {
    tf::DeviceName::parse(device).is_some_and(|name| name.kind.as_deref() == Some("GPU"))
}

impl Lowering<'_> {
    pub(super) fn lower_kernel(&mut self, op: Op, converter: &Converter, ir: &mut Ir) -> Verdict {
        let (device, tensors) = (device_of(op, ir), converter.types(&op.result_types(ir)));
        if self.shared.refuses_tpu_programs && is_tpu_program(op, ir) {
            return Err(refusal(op, ir, "TPU programs are not lowered"));
        }
        let placed = |def| NewOp::new(def).attr(tf::DEVICE, device);
        let new = if op.is::<tf::TfrtGetResource>(ir) {
            // The values were stored before this function was called.
            let ready = tfrt::NewChain::build().result(tfrt::chain()).value(ir);
            let get =
                placed(fallback::GetResource::DEF).operand(ready).optional_attr("indices", op.attr(ir, "indices"));
            get.result(tfrt::chain()).results(tensors)
        } else if op.is::<tf::TfrtSetResource>(ir) {
            let set = placed(fallback::SetResource::DEF).operand(self.chains.before(op, ir));
            set.operands(&converter.operands(op, ir)).optional_attr("index", op.attr(ir, "index")).result(tfrt::chain())
        } else if op.is::<tf::BatchFunction>(ir) {
            let [values, _] = attrs::of_kernel(op, ir)?;
            let batch = placed(fallback::BatchFunction::DEF).attrs([values]).optional_attr("f", op.attr(ir, "f"));
            batch.operands(&converter.operands(op, ir)).results(tensors)
        } else if is_gpu(device) {
            self.through_handler(op, converter, ir)?
        } else if let Some(constant) = op.cast::<tf::Const>(ir) {
            lowered_constant(constant, ir)?.results(tensors)
        } else {
            self.through_fallback(op, converter, ir)?.results(tensors)
        };
        let new = new.insert(ir);
        self.replace(op, new, ir);
        Ok(())
    }

    /// All of the op but the types of its tensors.
    fn through_fallback(&mut self, op: Op, converter: &Converter, ir: &mut Ir) -> Result<NewOp, Diagnostic> {
        let mut kernel = attrs::of_kernel(op, ir)?.to_vec();
        kernel.extend([
            NamedAttr::new("op_name", op.name(ir)),
            NamedAttr::new("op_key", Attr::i64(self.shared.kernels.len() as i64)),
            NamedAttr::new(tf::DEVICE, device_of(op, ir)),
        ]);
        let new = match self.chains.is_ordered(op) {
            true => NewOp::new(fallback::ExecuteSeq::DEF).operand(self.chains.before(op, ir)).result(tfrt::chain()),
            false => NewOp::new(fallback::Execute::DEF),
        };
        let new = new
            .operands(&converter.operands(op, ir))
            .attrs(&kernel)
            .attr("_tfrt_cost", Attr::i64(self.costs.get(op, ir)));
        kernel.push(NamedAttr::new("num_args", Attr::i64(converter.operands(op, ir).len() as i64)));
        self.shared.kernels.push(kernel);
        Ok(new)
    }

    fn through_handler(&mut self, op: Op, converter: &Converter, ir: &mut Ir) -> Result<NewOp, Diagnostic> {
        let (device, entry, attrs) = (device_of(op, ir), self.chains.at_entry(ir), attrs::of_kernel(op, ir)?);
        let handler = *self.handlers.entry(device).or_insert_with(|| {
            let get = corert::GetOpHandler::build().operand(entry).attr("op_handler_name", device);
            get.result(corert::op_handler()).value(ir)
        });
        let handles: Vec<Value> =
            op.operands(ir).to_vec().into_iter().map(|it| self.as_handle(it, converter, ir)).collect();
        let new = match self.chains.is_ordered(op) {
            true => NewOp::new(corert::ExecuteSeq::DEF)
                .operands([handler, self.chains.before(op, ir)])
                .result(tfrt::chain()),
            false => NewOp::new(corert::Execute::DEF).operand(handler),
        };
        let results = vec![corert::tensor_handle(); op.results(ir).len()];
        Ok(new.operands(handles).attrs(attrs).attr("op_name", op.name(ir)).results(results))
    }

    /// What `operand` has been lowered to, as a handle.
    pub(super) fn as_handle(&self, operand: Value, converter: &Converter, ir: &mut Ir) -> Value {
        let lowered = converter.replacement(ir, operand);
        self.convert(lowered, corert::tensor_handle(), ir).unwrap_or(lowered)
    }

    /// Turns a tensor into a handle or back, at the cursor.
    pub(super) fn convert(&self, value: Value, ty: Type, ir: &mut Ir) -> Option<Value> {
        let def = match (value.ty(ir), ty) {
            pair if pair == (tfrt_fallback::tensor(), corert::tensor_handle()) => fallback::ToHandle::DEF,
            pair if pair == (corert::tensor_handle(), tfrt_fallback::tensor()) => fallback::FromHandle::DEF,
            _ => return None,
        };
        let device = self.devices.get(&value).copied().unwrap_or(DEFAULT_DEVICE);
        Some(NewOp::new(def).operand(value).attr(tf::DEVICE, device).result(ty).value(ir))
    }
}

/// All of the op but its result type.
fn lowered_constant(op: tf::Const, ir: &Ir) -> Result<NewOp, Diagnostic> {
    let value = op.value(ir);
    Ok(match value.kind() {
        AttrKind::Dense { .. } => NewOp::new(fallback::ConstDenseTensor::DEF).attr("value", value),
        AttrKind::DenseStrings { ty, strings } if tf_type::is_string(*ty) => {
            let count = ty.element_count().filter(|&count| count <= MOST_STRINGS);
            let count = count.ok_or_else(|| refusal(*op, ir, "it has too many strings"))?;
            NewOp::new(fallback::ConstStringTensor::DEF)
                .attr("shape", Attr::i64_list(ty.shape().unwrap_or_default()))
                .attr("value", Attr::array(strings.iter().cycle().take(count as usize).map(|&it| Attr::string(it))))
        }
        _ => NewOp::new(fallback::ConstTensorProto::DEF).attr("serialized_tensor_proto", protos::tensor(op, ir)?),
    })
}
