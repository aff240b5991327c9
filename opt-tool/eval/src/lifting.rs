//! Running a region of scalars, such as the body of a reduction, on whole tensors.

use relit_ir::tensor::Tensor;
use relit_ir::{Flags, Map, Op, Region, Type, Value};

use crate::{Datum, Kernel, Lifts, Limits, Machine, Operands, OrFault, Result, kernel, types};

impl Machine<'_> {
    /// What `region` returns for the elements at each index of `args`, which are of one shape.
    pub fn run_elementwise(&mut self, region: Region, args: Vec<Tensor<'static>>) -> Result<Vec<Tensor<'static>>> {
        let ir = self.ir;
        let (block, shape) = (region.only_block(ir).valid()?, args.first().valid()?.shape().to_vec());
        let returned = block.terminator(ir).valid()?.operands(ir);
        if !block.ops_before_terminator(ir).all(|op| self.lifts(op)) {
            return self.run_at_each_index(region, &args, returned);
        }
        let mut known = Map::new();
        for (&value, tensor) in block.args(ir).iter().zip(args) {
            known.insert(value, types::conform(tensor.into(), any_shape(value.ty(ir)))?);
        }
        for op in block.ops_before_terminator(ir) {
            if let Some(constant) = self.constant(op)? {
                known.insert(op.result(ir), constant.tensor()?.broadcast_to(&shape).valid()?.into());
                continue;
            }
            let Some(Kernel::Plain(compute)) = Kernel::of(op.def(ir)) else { unreachable!("the op lifts") };
            let mut args = Operands::new(op, ir, self.spread(op.operands(ir), &known, &shape)?);
            let results = kernel::apply(op, ir, &mut args, any_shape, |args| compute(op, ir, args));
            let results = results.map_err(|fault| fault.at(op))?;
            self.unspecified = self.unspecified.or(args.is_unspecified.get().then_some(op));
            self.spend(1 + (results.iter().map(Datum::size).sum::<usize>() / Limits::BYTES_PER_STEP) as u64)?;
            known.extend(op.results(ir).iter().copied().zip(results));
        }
        let results = self.spread(returned, &known, &shape)?;
        drop(known);
        results.into_iter().map(Datum::into_tensor).collect()
    }

    fn lifts(&self, op: Op) -> bool {
        let ir = self.ir;
        let is_elementwise = op.has(ir, Flags::ELEMENTWISE) || op.interface::<Lifts>(ir).is_some();
        op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).rank() == Some(0))
            && match Kernel::of(op.def(ir)) {
                Some(kernel) => is_elementwise && matches!(kernel, Kernel::Plain(_)),
                None => op.constant(ir).is_some_and(|constant| constant.as_dense().is_some()),
            }
    }

    /// The data of `values`, with scalars from outside the region as splats.
    fn spread(&self, values: &[Value], known: &Map<Value, Datum>, shape: &[i64]) -> Result<Vec<Datum>> {
        let captured = |value| Ok(self.value(value)?.tensor()?.broadcast_to(shape).valid()?.into());
        values.iter().map(|&value| known.get(&value).cloned().map_or_else(|| captured(value), Ok)).collect()
    }

    fn run_at_each_index(
        &mut self,
        region: Region,
        args: &[Tensor],
        returned: &[Value],
    ) -> Result<Vec<Tensor<'static>>> {
        let mut columns = vec![Vec::new(); returned.len()];
        for at in 0..args[0].len() {
            let elements = args.iter().map(|arg| arg.get_linear(at).map(Datum::from)).collect::<Option<_>>().valid()?;
            for (column, result) in columns.iter_mut().zip(self.run_region(region, elements)?) {
                column.push(result.scalar()?);
            }
        }
        let join = |(column, value): (Vec<_>, &Value)| {
            Tensor::from_scalars(args[0].shape(), types::element(value.ty(self.ir))?, column)
        };
        columns.into_iter().zip(returned).map(join).collect::<Option<_>>().valid()
    }
}

fn any_shape(ty: Type) -> Type {
    Type::unranked_tensor(ty.element())
}
