//! The passes that tell a GPU kernel what its launches know of its arguments.
//!
//! A kernel takes each memref as the members of its descriptor. It learns only what holds for all of its launches.

pub mod abi;
pub mod sizes;

use relit_codegen_dialects::gpu::LaunchFunc;
use relit_codegen_dialects::llvm;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_unreachable_blocks;

/// The numbers of the kernel's arguments that stand for one memref of a launch.
struct Descriptor {
    memref: Value,
    first: usize,
    rank: usize,
}

impl Descriptor {
    fn allocated(&self) -> usize {
        self.first
    }

    fn aligned(&self) -> usize {
        self.first + 1
    }

    fn offset(&self) -> usize {
        self.first + 2
    }

    fn size(&self, axis: usize) -> usize {
        self.first + 3 + axis
    }

    fn stride(&self, axis: usize) -> usize {
        self.size(self.rank + axis)
    }
}

/// What is known of an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    /// It equals the argument of this number, which has no such fact itself.
    SameAs(usize),
    Constant(i64),
    Aligned(i64),
    /// No other argument reaches the memory that this one does.
    Unaliased,
}

/// Facts, each with the number of its argument.
type Facts = Vec<(usize, Fact)>;

/// Gives each kernel in `root` the facts that `learn` finds for every launch of it.
fn propagate(root: Op, ir: &mut Ir, learn: &mut dyn FnMut(LaunchFunc, &[Descriptor], &Ir) -> Facts) -> Verdict {
    // Values may form cycles in such blocks, and their launches never happen.
    erase_unreachable_blocks(ir, root.region(ir, 0));
    let (mut kernels, mut known) = (Vec::new(), Map::<Op, Facts>::new());
    for launch in root.walk::<LaunchFunc>(ir) {
        let Some(kernel) = launch.callee(ir).and_then(|callee| callee.cast::<llvm::Func>(ir)) else { continue };
        let facts = learn(launch, &descriptors(launch, kernel, ir)?, ir);
        match known.get_mut(&*kernel) {
            Some(common) => common.retain(|fact| facts.contains(fact)),
            None => {
                known.insert(*kernel, facts);
                kernels.push(kernel);
            }
        }
    }
    kernels.into_iter().for_each(|kernel| apply(kernel, &known[&*kernel], ir));
    Ok(())
}

fn descriptors(launch: LaunchFunc, kernel: llvm::Func, ir: &Ir) -> Result<Vec<Descriptor>, Diagnostic> {
    let (inputs, mut descriptors, mut count) = (kernel.signature(ir).inputs, Vec::new(), 0);
    for &operand in launch.kernel_operands(ir) {
        let ty = operand.ty(ir);
        count += match ty.rank() {
            _ if !ty.is_memref() => 1,
            None => 2,
            Some(rank) => {
                descriptors.push(Descriptor { memref: operand, first: count, rank });
                3 + 2 * rank
            }
        };
    }
    ensure!(launch, ir, count == inputs.len(), "passes {count} values to a kernel that takes {}", inputs.len());
    for descriptor in &descriptors {
        let (pointers, numbers) = inputs[descriptor.first..descriptor.stride(descriptor.rank)].split_at(2);
        let fits = pointers.iter().all(|ty| ty.is(&llvm::PTR_TYPE)) && numbers.iter().all(|ty| ty.is_integer());
        ensure!(
            launch,
            ir,
            fits,
            "passes a memref where argument {} of its kernel starts no descriptor",
            descriptor.first
        );
    }
    Ok(descriptors)
}

fn apply(kernel: llvm::Func, facts: &Facts, ir: &mut Ir) {
    let Some(entry) = kernel.body(ir).entry(ir) else { return };
    let (args, mut dictionaries, mut constants) = (entry.args(ir).to_vec(), kernel.arg_dictionaries(ir), Map::new());
    ir.set_cursor(Place::Start(entry));
    ir.set_cursor_location(kernel.location(ir));
    for &(at, fact) in facts {
        let (arg, ty) = (args[at], args[at].ty(ir));
        match fact {
            Fact::SameAs(other) if args[other].ty(ir) == ty => ir.replace_all_uses(arg, args[other]),
            Fact::Constant(number) if !arg.is_unused(ir) => {
                let constant = *constants.entry((number, ty)).or_insert_with(|| llvm::Constant::index(ir, ty, number));
                ir.replace_all_uses(arg, constant);
            }
            Fact::Aligned(bytes) => {
                dictionaries[at] = dictionaries[at].with_entry("llvm.align", Some(Attr::index(bytes)))
            }
            Fact::Unaliased => dictionaries[at] = dictionaries[at].with_entry("llvm.noalias", Some(Attr::unit())),
            Fact::SameAs(_) | Fact::Constant(_) => {}
        }
    }
    Function::attr_list(dictionaries).into_iter().for_each(|list| kernel.set_arg_attrs(ir, list));
}
