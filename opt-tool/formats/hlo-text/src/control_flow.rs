//! Branches and loops. What their regions use from outside is passed in a tuple.

use relit_hlo::stablehlo;
use relit_ir::{Ir, Op, Region, Type, Value};

use crate::Result;
use crate::computation::{Computation, Instruction};
use crate::instructions::result_type;

/// Constants need not be passed.
fn without_constants(mut values: Vec<Value>, ir: &Ir) -> Vec<Value> {
    values.retain(|value| value.dense(ir).is_none());
    values
}

impl Computation<'_, '_> {
    /// Writes a region that takes one tuple of its arguments and `captures`. With `passes_on` it returns those too.
    fn region_on_tuple(&mut self, region: Region, captures: &[Value], passes_on: bool) -> Result<String> {
        let (ir, mut nested) = (self.ir(), self.nested("region"));
        let (owner, taken) =
            (region.parent(ir).expect("the region belongs to an op"), [region.args(ir), captures].concat());
        taken.iter().try_for_each(|&value| crate::shapes::check(value, owner, ir))?;
        let tuple = nested.add(Instruction::parameter(0, Type::tuple(ir.types_of(&taken))).named("arg_tuple"));
        nested.unpack(&tuple, &taken);
        let mut results = nested.body(region)?;
        let root = if passes_on {
            results.extend(nested.operands(captures, owner)?);
            nested.add(Instruction::tuple(&results))
        } else {
            nested.result(results)
        };
        Ok(nested.finish(&root, ""))
    }

    pub fn repetition(&mut self, op: stablehlo::While) -> Result<Instruction> {
        let ir = self.ir();
        let captures = without_constants(op.captures(ir), ir);
        let state = self.operands(&[op.operands(ir), &captures].concat(), *op)?;
        let state = self.add(Instruction::tuple(&state));
        let condition = self.region_on_tuple(op.cond(ir), &captures, false)?;
        let body = self.region_on_tuple(op.body(ir), &captures, true)?;
        Ok(Instruction::new("while", state.ty, &[state]).with("condition", condition).with("body", body))
    }

    /// An `if` or a `case`.
    pub fn conditional(&mut self, op: Op) -> Result<Instruction> {
        let ir = self.ir();
        let (mut operands, mut branches) = (self.operands(op.operands(ir), op)?, Vec::new());
        for &region in op.regions(ir) {
            let captures = without_constants(region.captures(ir), ir);
            let passed = self.operands(&captures, op)?;
            operands.push(self.add(Instruction::tuple(&passed)));
            branches.push(self.region_on_tuple(region, &captures, false)?);
        }
        let conditional = Instruction::new("conditional", result_type(op, ir), &operands);
        Ok(if op.is::<stablehlo::If>(ir) {
            conditional.with("true_computation", &branches[0]).with("false_computation", &branches[1])
        } else {
            conditional.with("branch_computations", format!("{{{}}}", branches.join(", ")))
        })
    }
}
