//! Running conditionals and loops. Parallel loops run in the order of their indices.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::tensor::{Scalar, SliceRange, shape};
use relit_ir::{Int, Ir, Value};

use super::{For, Forall, If, IndexSwitch, Parallel, While, end_of};
use crate::elementwise::Lane;
use crate::tensor::kernels::{PendingInsertions, resolve};

type Yielded = Result<Vec<Datum>>;

pub(super) fn conditional(op: If, ir: &Ir, args: &Operands, machine: &mut Machine) -> Yielded {
    machine.run_region(if args.bool(op.condition(ir))? { op.then_region(ir) } else { op.else_region(ir) }, Vec::new())
}

pub(super) fn switch(op: IndexSwitch, ir: &Ir, args: &Operands, machine: &mut Machine) -> Yielded {
    let flag = args.int(op.arg(ir))?;
    let case = op.cases(ir).iter().position(|&case| case == flag);
    machine.run_region(case.map_or(op.default_region(ir), |case| op.case_regions(ir)[case]), Vec::new())
}

pub(super) fn counted_loop(op: For, ir: &Ir, args: &Operands, machine: &mut Machine) -> Yielded {
    let int = |value: Value| Int::read(args.scalar(value)?).valid();
    let (mut index, upper, step) = (int(op.lower_bound(ir))?, int(op.upper_bound(ir))?, int(op.step(ir))?);
    let (signed, element) = (!op.unsigned_cmp(ir), args.element(op.step(ir))?);
    step.compare(&Int::zero(step.width()), signed).is_gt().or_undefined("its step is not positive")?;
    let mut carried = args.data(op.init_args(ir));
    while index.compare(&upper, signed).is_lt() {
        let (next, wraps) = index.overflowing_add(&step, signed);
        (!wraps).or_undefined("its induction variable overflows")?;
        carried.insert(0, Scalar::Int { value: index, signed }.cast(element).into());
        (index, carried) = (next, machine.run_region(op.region(ir), carried)?);
    }
    Ok(carried)
}

pub(super) fn while_loop(op: While, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Yielded {
    let mut carried = args.take_all();
    loop {
        carried = machine.run_region(op.before(ir), carried)?;
        if !carried.remove(0).bool()? {
            return Ok(carried);
        }
        carried = machine.run_region(op.after(ir), carried)?;
    }
}

/// The induction variables of each iteration, given each one's lower bound, upper bound and step.
fn iterations(dimensions: Vec<[i64; 3]>) -> Result<impl Iterator<Item = Vec<Datum>>> {
    let count = |&[lower, upper, step]: &[i64; 3]| {
        (step > 0).or_undefined("a step is not positive")?;
        SliceRange::until(lower, upper, step).map(|range| range.count).or_unsupported("so many iterations")
    };
    let counts = dimensions.iter().map(count).collect::<Result<Vec<_>>>()?;
    let (total, strides) =
        (shape::element_count(&counts).or_unsupported("so many iterations")?, shape::strides(&counts));
    Ok((0..total as i64).map(move |position| {
        let index = |axis: usize| {
            dimensions[axis][0]
                .wrapping_add((position / strides[axis] % counts[axis]).wrapping_mul(dimensions[axis][2]))
        };
        (0..counts.len()).map(|axis| Datum::index(index(axis))).collect()
    }))
}

pub(super) fn parallel(op: Parallel, ir: &Ir, args: &Operands, machine: &mut Machine) -> Yielded {
    let (lower, upper) = (args.each_int(op.lower_bound(ir))?, args.each_int(op.upper_bound(ir))?);
    let dimensions = args.each_int(op.step(ir))?.into_iter().enumerate().map(|(at, step)| [lower[at], upper[at], step]);
    let (mut totals, reductions) = (args.data(op.init_vals(ir)), end_of(op.region(ir), ir).regions(ir));
    for indices in iterations(dimensions.collect())? {
        let terms = machine.run_region(op.region(ir), indices)?;
        for ((total, term), &reduction) in totals.iter_mut().zip(terms).zip(reductions) {
            *total = machine.run_region(reduction, vec![total.clone(), term])?.pop().valid()?;
        }
    }
    Ok(totals)
}

/// Every iteration sees the outputs as they were at the start.
pub(super) fn forall(op: Forall, ir: &Ir, args: &Operands, machine: &mut Machine) -> Yielded {
    let bounds = |bounds: &[_; 3]| resolve(bounds, args).map(|bounds| [bounds[0], bounds[1], bounds[2]]);
    let initial = args.data(op.outputs(ir));
    let mut outputs = initial.clone();
    for indices in iterations(op.dimensions(ir).iter().map(bounds).collect::<Result<_>>()?)? {
        machine.run_region(op.region(ir), [indices, initial.clone()].concat())?;
        for (shared, ranges, part) in std::mem::take(&mut machine.state::<PendingInsertions>().0) {
            let output = &mut outputs[op.shared_args(ir).iter().position(|&arg| arg == shared).valid()?];
            *output = output.tensor()?.insert_slice(&ranges, &part).or_undefined("a slice is out of bounds")?.into();
        }
    }
    Ok(outputs)
}
