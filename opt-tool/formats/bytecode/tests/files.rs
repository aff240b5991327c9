//! What the text of a test cannot show: the order of uses, and damaged files.

mod exercise;

use exercise::{DIALECTS, LENIENT, is_accepted};
use relit_bytecode::{NEWEST_VERSION, WriteOptions, artifact, read, write};
use relit_hlo::vhlo::{Foreign, Version};
use relit_ir::{Ir, Op, Use};
use relit_syntax::{Source, parse_file};

const EVERY_KIND: &str = include_str!("../../../../test-suites/opt-tool/bytecode/round-trip.mlir");
const PORTABLE: &str = include_str!("../../../../test-suites/opt-tool/bytecode/artifacts.mlir");

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(DIALECTS);
    let root = parse_file(&mut ir, Source::new("text", text.as_bytes()), LENIENT).unwrap().root;
    (ir, root)
}

fn bytes_of(ir: &Ir, root: Op, version: u64) -> Vec<u8> {
    write(ir, root, &Vec::new(), &WriteOptions { version, ..WriteOptions::default() }).unwrap().concat()
}

/// For each value, the positions of its users and of their operands.
fn use_lists(ir: &Ir, root: Op) -> Vec<Vec<(usize, usize)>> {
    let ops = root.walk_preorder::<Op>(ir);
    let place = |operand: Use| (ops.iter().position(|&op| op == operand.user(ir)).unwrap(), operand.index(ir));
    ops.iter().flat_map(|op| op.operands(ir)).map(|value| value.uses(ir).map(place).collect()).collect()
}

#[test]
fn any_order_of_uses_is_kept() {
    let mut random = fastrand::Rng::with_seed(1);
    for moved in [0, 1, 2, 5, 100] {
        let (mut ir, root) = parse(EVERY_KIND);
        let uses = Vec::from_iter(root.walk::<Op>(&ir).into_iter().flat_map(|op| op.operand_uses(&ir)));
        for operand in (0..moved).map(|_| uses[random.usize(..uses.len())]) {
            ir.set_use(operand, operand.value(&ir));
        }
        let (bytes, mut again) = (bytes_of(&ir, root, NEWEST_VERSION), Ir::new(DIALECTS));
        let file = read(&mut again, "file".into(), &bytes, LENIENT).unwrap();
        assert_eq!(use_lists(&again, file.root), use_lists(&ir, root));
    }
}

fn samples() -> [Vec<u8>; 3] {
    let ((ir, root), (mut portable, module)) = (parse(EVERY_KIND), parse(PORTABLE));
    let artifact = artifact::serialize(&mut portable, module, Version::CURRENT, Foreign::Refused).unwrap().concat();
    [bytes_of(&ir, root, 0), bytes_of(&ir, root, NEWEST_VERSION), artifact]
}

#[test]
fn a_file_that_was_cut_short_is_refused() {
    for whole in samples() {
        assert!(is_accepted(&whole));
        assert_eq!((0..whole.len()).step_by(7).find(|&length| is_accepted(&whole[..length])), None);
    }
}

#[test]
fn damage_is_an_error_or_another_valid_file() {
    let check = |whole: Vec<u8>| {
        let mut random = fastrand::Rng::with_seed(2);
        let mut damaged = || {
            let mut bytes = whole.clone();
            (0..random.u8(1..3)).for_each(|_| bytes[random.usize(..whole.len())] ^= 1 << random.u8(..8));
            bytes
        };
        let refused = (0..400).filter(|_| !is_accepted(&damaged())).count();
        assert!((100..400).contains(&refused), "{refused}");
    };
    // An entry that holds itself recurses to the limit of nesting.
    let large_stack = std::thread::Builder::new().stack_size(relit_ir::parallel::STACK_SIZE);
    large_stack.spawn(move || samples().into_iter().for_each(check)).unwrap().join().unwrap();
}
