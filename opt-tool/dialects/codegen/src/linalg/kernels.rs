//! Running `linalg.generic` one element at a time, with its loops in order, so that operands that overlap show it.

use relit_eval::{Buffer, Datum, Fault, Machine, Operands, OrFault, Result};
use relit_ir::tensor::{Tensor, shape};
use relit_ir::{Ir, Type, Value};

use super::{Generic, LoopIndex, verify};

/// The indices of each `linalg.generic` that is running, innermost last.
#[derive(Default)]
struct Running(Vec<Vec<i64>>);

enum Operand<'a> {
    Whole(&'a Datum),
    Tensor(&'a Tensor<'static>),
    /// A buffer, or the copy of an output tensor that is being written.
    Buffer(Buffer),
}

impl<'a> Operand<'a> {
    fn new(datum: &'a Datum, ty: Type, is_output: bool) -> Result<Operand<'a>> {
        Ok(match () {
            () if ty.is_memref() => Operand::Buffer(datum.downcast::<Buffer>()?.clone()),
            () if !ty.is_tensor() => Operand::Whole(datum),
            () if is_output => Operand::Buffer(Buffer::holding(datum.tensor()?, ty)?),
            () => Operand::Tensor(datum.tensor()?),
        })
    }

    fn shape(&self) -> &[i64] {
        match self {
            Operand::Whole(_) => &[],
            Operand::Tensor(tensor) => tensor.shape(),
            Operand::Buffer(buffer) => &buffer.sizes,
        }
    }

    fn load(&self, index: &[i64]) -> Result<Datum> {
        match self {
            Operand::Whole(datum) => Ok((*datum).clone()),
            Operand::Tensor(tensor) => tensor.get(index).map(Datum::from).or_undefined("an index is out of bounds"),
            Operand::Buffer(buffer) => buffer.load(index).map(Datum::from),
        }
    }

    fn buffer(&self) -> Result<&Buffer> {
        if let Operand::Buffer(buffer) = self { Ok(buffer) } else { Err(Fault::unsupported("a vector as an output")) }
    }
}

pub(super) fn generic(op: Generic, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Tensor<'static>>> {
    let (maps, inputs) = (op.maps(ir), op.inputs(ir).len());
    let operand = |(at, value): (usize, &Value)| Operand::new(&args.all()[at], value.ty(ir), at >= inputs);
    let operands: Vec<Operand> = op.operands(ir).iter().enumerate().map(operand).collect::<Result<_>>()?;
    let shapes: Vec<&[i64]> = operands.iter().map(Operand::shape).collect();
    let sizes = op.loop_sizes(ir, &shapes).valid()?;
    let fits = |at| verify::misfit(at, maps[at], shapes[at], &sizes).is_none();
    (sizes.contains(&0) || (0..maps.len()).all(fits)).or_undefined("the sizes of its operands disagree")?;

    for point in shape::indices(&sizes) {
        let indices: Vec<Vec<i64>> = maps.iter().map(|map| map.evaluate(&point, &[]).valid()).collect::<Result<_>>()?;
        let elements =
            operands.iter().zip(&indices).map(|(operand, index)| operand.load(index)).collect::<Result<_>>()?;
        machine.state::<Running>().0.push(point);
        let results = machine.run_region(op.region(ir), elements);
        machine.state::<Running>().0.pop();
        for (at, result) in (inputs..).zip(results?) {
            operands[at].buffer()?.store(&indices[at], result.scalar()?)?;
        }
    }
    operands[inputs..].iter().take(op.results(ir).len()).map(|output| output.buffer()?.content()).collect()
}

pub(super) fn index(op: LoopIndex, ir: &Ir, _: &Operands, machine: &mut Machine) -> Result<Datum> {
    let point = machine.state::<Running>().0.last().valid()?;
    point.get(op.dim(ir) as usize).copied().map(Datum::index).valid()
}
