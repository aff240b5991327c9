//! Computations, which are HLO's functions and regions. Each sees only its parameters, and comes before its callers.

use std::fmt::{Display, Write};

use relit_hlo::stablehlo;
use relit_ir::{Dense, Function, Ir, Map, Op, Region, Type, TypeKind, Value};

use crate::instructions::joined;
use crate::literals::literal;
use crate::{Result, shapes, shardings};

/// The result of an instruction.
#[derive(Clone)]
pub struct Named {
    name: String,
    pub ty: Type,
}

fn shape(ty: Type, with_layout: bool) -> String {
    shapes::shape(ty, with_layout).expect("the types of values were checked")
}

/// One that has not been added yet.
pub struct Instruction {
    stem: String,
    ty: Type,
    /// All after its type.
    text: String,
    parameter: Option<usize>,
}

impl Instruction {
    fn with_inside(opcode: &str, ty: Type, inside: impl Display) -> Instruction {
        Instruction { stem: opcode.to_owned(), ty, text: format!("{opcode}({inside})"), parameter: None }
    }

    pub fn new(opcode: &str, ty: Type, operands: &[Named]) -> Instruction {
        let operands = operands.iter().map(|operand| format!("{} %{}", shape(operand.ty, true), operand.name));
        Instruction::with_inside(opcode, ty, joined(operands, ", "))
    }

    pub fn parameter(index: usize, ty: Type) -> Instruction {
        Instruction { parameter: Some(index), ..Instruction::with_inside("parameter", ty, index) }
            .named(&format!("Arg_{index}"))
    }

    pub fn tuple(members: &[Named]) -> Instruction {
        Instruction::new("tuple", Type::tuple(Vec::from_iter(members.iter().map(|member| member.ty))), members)
    }

    pub fn member(tuple: &Named, index: usize) -> Instruction {
        let TypeKind::Tuple(members) = tuple.ty.kind() else { unreachable!("only tuples have members") };
        Instruction::new("get-tuple-element", members[index], std::slice::from_ref(tuple)).with("index", index)
    }

    pub fn named(self, stem: &str) -> Instruction {
        Instruction { stem: stem.to_owned(), ..self }
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Instruction {
        let _ = write!(self.text, ", {key}={value}");
        self
    }

    pub fn optional(self, key: &str, value: Option<impl Display>) -> Instruction {
        value.into_iter().fold(self, |instruction, value| instruction.with(key, value))
    }
}

pub struct Program<'a> {
    ir: &'a Ir,
    text: String,
    /// It numbers all names, so that they differ.
    count: usize,
    /// The name of each function that has been written, and `None` for one that is being written.
    functions: Map<Op, Option<String>>,
}

impl<'a> Program<'a> {
    pub fn new(ir: &'a Ir) -> Program<'a> {
        Program { ir, text: String::new(), count: 0, functions: Map::default() }
    }

    fn name(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("{stem}.{}", self.count)
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

pub struct Computation<'p, 'a> {
    program: &'p mut Program<'a>,
    name: String,
    /// The name of each instruction, and the rest of its line.
    lines: Vec<(String, String)>,
    parameters: Vec<(usize, Named)>,
    values: Map<Value, Named>,
}

impl<'p, 'a> Computation<'p, 'a> {
    pub fn new(program: &'p mut Program<'a>, stem: &str) -> Computation<'p, 'a> {
        Computation { name: program.name(stem), program, lines: vec![], parameters: vec![], values: Map::default() }
    }

    /// Another one, to be finished before this goes on.
    pub fn nested(&mut self, stem: &str) -> Computation<'_, 'a> {
        Computation::new(self.program, stem)
    }

    pub fn ir(&self) -> &'a Ir {
        self.program.ir
    }

    pub fn add(&mut self, instruction: Instruction) -> Named {
        let named = Named { name: self.program.name(&instruction.stem), ty: instruction.ty };
        self.lines.push((named.name.clone(), format!("{} {}", shape(named.ty, true), instruction.text)));
        self.parameters.extend(instruction.parameter.map(|index| (index, named.clone())));
        named
    }

    pub fn define(&mut self, value: Value, named: Named) {
        self.values.insert(value, named);
    }

    /// Defines values as the first members of a tuple.
    pub fn unpack(&mut self, tuple: &Named, values: &[Value]) {
        for (at, &value) in values.iter().enumerate() {
            let member = self.add(Instruction::member(tuple, at));
            self.define(value, member);
        }
    }

    /// A constant is written where it is first needed, in each computation that needs it.
    pub fn operands(&mut self, values: &[Value], user: Op) -> Result<Vec<Named>> {
        let ir = self.ir();
        let operand = |value: &Value| {
            if !self.values.contains_key(value) {
                let dense = value.dense(ir).ok_or_else(|| user.error(ir, "uses a value from outside its region"))?;
                let constant = self.constant(dense);
                self.define(*value, constant);
            }
            Ok(self.values[value].clone())
        };
        values.iter().map(operand).collect()
    }

    fn constant(&mut self, dense: Dense) -> Named {
        let ty = dense.ty();
        if dense.len() < 2 || !dense.is_splat() {
            return self.add(Instruction::with_inside("constant", ty, literal(dense)));
        }
        let scalar = self.constant(dense.with_type(ty.with_shape(&[])));
        self.add(Instruction::new("broadcast", ty, &[scalar]).with("dimensions", "{}"))
    }

    /// Writes the ops of a region whose arguments are defined, and gives what it returns.
    pub fn body(&mut self, region: Region) -> Result<Vec<Named>> {
        let ir = self.ir();
        let owner = region.parent(ir).expect("the region belongs to an op");
        let block = region.only_block(ir).ok_or_else(|| owner.error(ir, "needs a body of one block in HLO"))?;
        for op in block.ops_before_terminator(ir) {
            op.results(ir).iter().try_for_each(|&result| shapes::check(result, op, ir))?;
            if op.is::<stablehlo::Constant>(ir) {
                continue;
            }
            let sharding = shardings::read(op.attr(ir, shardings::ATTR), op, ir)?;
            let instruction = self.instruction(op)?.optional("sharding", sharding);
            let named = self.add(instruction);
            match op.results(ir) {
                &[only] if only.ty(ir) == named.ty => self.define(only, named),
                results => self.unpack(&named, results),
            }
        }
        let last = block.terminator(ir).ok_or_else(|| owner.error(ir, "has a body that does not return"))?;
        self.operands(last.operands(ir), last)
    }

    /// Several results, or none, are a tuple.
    pub fn result(&mut self, mut results: Vec<Named>) -> Named {
        if results.len() == 1 { results.remove(0) } else { self.add(Instruction::tuple(&results)) }
    }

    /// Writes a region that has a parameter for each argument, and gives its name.
    pub fn region(&mut self, region: Region) -> Result<String> {
        let (ir, mut nested) = (self.ir(), self.nested("region"));
        for (at, &argument) in region.args(ir).iter().enumerate() {
            shapes::check(argument, region.parent(ir).expect("the region belongs to an op"), ir)?;
            let parameter = nested.add(Instruction::parameter(at, argument.ty(ir)));
            nested.define(argument, parameter);
        }
        let results = nested.body(region)?;
        let root = nested.result(results);
        Ok(nested.finish(&root, ""))
    }

    /// Writes a function once, and gives its name.
    pub fn function(&mut self, function: Function) -> Result<String> {
        let ir = self.ir();
        if let Some(known) = self.program.functions.get(&*function) {
            return known.clone().ok_or_else(|| function.error(ir, "is recursive, which HLO cannot be"));
        }
        self.program.functions.insert(*function, None);
        let name = self.region(function.body(ir))?;
        self.program.functions.insert(*function, Some(name.clone()));
        Ok(name)
    }

    /// Adds it to the program after `prefix`, and gives its name.
    pub fn finish(mut self, root: &Named, prefix: &str) -> String {
        self.parameters.sort_by_key(|(index, _)| *index);
        let parameters = self.parameters.iter().map(|(_, it)| format!("{}: {}", it.name, shape(it.ty, false)));
        let (text, parameters) = (&mut self.program.text, joined(parameters, ", "));
        let _ = writeln!(text, "\n{prefix}%{} ({parameters}) -> {} {{", self.name, shape(root.ty, false));
        for (name, rest) in &self.lines {
            let _ = writeln!(text, "  {}%{name} = {rest}", if *name == root.name { "ROOT " } else { "" });
        }
        text.push_str("}\n");
        format!("%{}", self.name)
    }
}
