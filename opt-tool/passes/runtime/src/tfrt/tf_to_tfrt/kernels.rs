//! The ops that compute: constants, stored values, batches, and all that runs as a kernel.

use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{corert, tfrt, tfrt_fallback, tfrt_fallback_async as fallback};
use relit_tensorflow_dialects::{tf, tf_type};

use super::{Lowering, attrs};
use crate::lowering::{DEFAULT_DEVICE, Lowered, device_of, is_tpu_program, protos, publish_kernel_functions, runs_on};

/// A list of strings has no short form for equal members, and a longer one would only exhaust memory.
const MOST_STRINGS: i64 = 1 << 24;

patterns! {
    pub(super) static PATTERNS for Lowering = [Lowering::fetch, Lowering::store, Lowering::batch, Lowering::kernel];
}

impl Lowering {
    fn fetch(&mut self, op: tf::TfrtGetResource, ir: &mut Ir, converter: &Converter) -> Lowered {
        // The values were stored before this function was called.
        let ready = tfrt::NewChain::new().result(tfrt::chain()).value(ir);
        let new = fallback::GetResource::new(ready).inherit(op, ir).device(device_of(op, ir));
        self.replace_chained(op, new, ir, converter)
    }

    fn store(&mut self, op: tf::TfrtSetResource, ir: &mut Ir, converter: &Converter) -> Lowered {
        let new = fallback::SetResource::new(self.chains.before(op, ir), converter.operands(op, ir)[0]);
        self.replace_chained(op, new.inherit(op, ir).device(device_of(op, ir)), ir, converter)
    }

    fn batch(&mut self, op: tf::BatchFunction, ir: &mut Ir, converter: &Converter) -> Lowered {
        let [values, _] = attrs::of_kernel(*op, ir)?;
        let new = fallback::BatchFunction::new(converter.operands(op, ir)).op_attrs(values).f(op.f(ir));
        self.replace(op, new.device(device_of(op, ir)).results(converter.types(&op.result_types(ir))), ir)
    }

    fn kernel(&mut self, op: Op, ir: &mut Ir, converter: &Converter) -> Lowered {
        if !tf::is_tf_op(op, ir) {
            return Err("only TensorFlow's ops can be lowered".into());
        }
        if self.shared.options.target_tpurt && is_tpu_program(op, ir) {
            return Err("TPU programs are not lowered".into());
        }
        publish_kernel_functions(op, ir);
        match op.cast::<tf::Const>(ir) {
            _ if runs_on("GPU", op, ir) => self.through_handler(op, ir, converter),
            Some(constant) => self.replace(op, lowered_constant(constant, ir)?.result(tfrt_fallback::tensor()), ir),
            None => {
                let kernel = self.fallback_kernel(op, &converter.operands(op, ir), ir)?;
                self.replace_with_op(op, kernel, ir)
            }
        }
    }

    /// Runs TensorFlow's kernel of `op` at the cursor.
    pub(super) fn fallback_kernel(&mut self, op: Op, args: &[Value], ir: &mut Ir) -> Result<Op, Failure> {
        let [values, functions] = attrs::of_kernel(op, ir)?;
        let kernel = fallback::Execute::new(args).op_name(op.name(ir)).op_attrs(values).op_func_attrs(functions);
        let key = self.shared.kernels.len() as i64;
        let kernel = kernel.op_key(key).device(device_of(op, ir))._tfrt_cost(self.costs.get(op, ir));
        let new = self.in_order(op, kernel, ir, |chain| fallback::ExecuteSeq::new(chain, args));
        let new = new.results(vec![tfrt_fallback::tensor(); op.results(ir).len()]).insert(ir);
        self.shared.kernels.push((new, args.len()));
        Ok(new)
    }

    fn through_handler(&mut self, op: Op, ir: &mut Ir, converter: &Converter) -> Lowered {
        let (device, entry, [values, functions]) =
            (device_of(op, ir), self.chains.at_entry(ir), attrs::of_kernel(op, ir)?);
        let get = || corert::GetOpHandler::new(entry).op_handler_name(device).result(corert::op_handler()).value(ir);
        let handler = *self.handlers.entry(device).or_insert_with(get);
        let handles: Vec<Value> =
            op.operands(ir).to_vec().into_iter().map(|it| self.as_handle(it, converter, ir)).collect();
        let kernel =
            corert::Execute::new(handler, &handles).op_name(op.name(ir)).op_attrs(values).op_func_attrs(functions);
        let new = self.in_order(op, kernel, ir, |chain| corert::ExecuteSeq::new(handler, chain, &handles));
        self.replace(op, new.results(vec![corert::tensor_handle(); op.results(ir).len()]), ir)
    }

    /// `kernel`, or if `op` must wait for others, its `chained` form with the same attributes.
    fn in_order<B: Build>(&self, op: Op, kernel: impl Build, ir: &mut Ir, chained: impl FnOnce(Value) -> B) -> NewOp {
        if !self.chains.is_ordered(op) {
            return kernel.untyped();
        }
        chained(self.chains.before(op, ir)).attrs(kernel.into_spec().attrs).result(tfrt::chain()).untyped()
    }

    /// What `operand` has been lowered to, as a handle.
    pub(super) fn as_handle(&self, operand: Value, converter: &Converter, ir: &mut Ir) -> Value {
        let lowered = converter.replacement(ir, operand);
        self.convert(lowered, corert::tensor_handle(), ir).unwrap_or(lowered)
    }

    /// Turns a tensor into a handle or back, at the cursor.
    pub(super) fn convert(&self, value: Value, ty: Type, ir: &mut Ir) -> Option<Value> {
        let device = self.devices.get(&value).copied().unwrap_or(DEFAULT_DEVICE);
        let (tensor, handle) = (tfrt_fallback::tensor(), corert::tensor_handle());
        let new = match (value.ty(ir), ty) {
            pair if pair == (tensor, handle) => fallback::ToHandle::new([value]).device(device).untyped(),
            pair if pair == (handle, tensor) => fallback::FromHandle::new([value]).device(device).untyped(),
            _ => return None,
        };
        Some(new.result(ty).value(ir))
    }
}

/// All of the op but its result type.
fn lowered_constant(op: tf::Const, ir: &Ir) -> Result<NewOp, Failure> {
    let value = op.value(ir);
    Ok(match value.kind() {
        AttrKind::Dense { .. } => fallback::ConstDenseTensor::new().with_value(value).untyped(),
        AttrKind::DenseStrings { ty, strings } if tf_type::is_string(*ty) => {
            let count = ty.element_count().filter(|&count| count <= MOST_STRINGS).ok_or("it has too many strings")?;
            let strings = Attr::array(strings.iter().cycle().take(count as usize).map(|&it| Attr::string(it)));
            fallback::ConstStringTensor::new().shape(ty.shape().unwrap_or_default()).with_value(strings).untyped()
        }
        _ => fallback::ConstTensorProto::new().serialized_tensor_proto(protos::tensor(op, ir)?).untyped(),
    })
}
