//! Computing with extent tensors, at the cursor. Where a rank is known, loops over it are unrolled.

use relit_core_dialects::arith::{self, CmpIPredicate};
use relit_core_dialects::{scf, shape, tensor};
use relit_rewrite::insert_or_fold;
use relit_rewrite::prelude::*;

/// A longer loop stays a loop.
const LONGEST_UNROLLED: i64 = 64;

pub fn index(ir: &mut Ir, number: i64) -> Value {
    arith::Constant::int(ir, Type::index(), number)
}

pub fn compare(ir: &mut Ir, predicate: CmpIPredicate, a: Value, b: Value) -> Value {
    insert_or_fold(ir, arith::CmpI::new(a, b).predicate(predicate))
}

pub fn rank(ir: &mut Ir, extents: Value) -> Value {
    match extents.ty(ir).dim(0) {
        Some(rank) => index(ir, rank),
        None => {
            let first = index(ir, 0);
            insert_or_fold(ir, tensor::Dim::of(extents, first))
        }
    }
}

pub fn extent(ir: &mut Ir, extents: Value, axis: Value) -> Value {
    insert_or_fold(ir, tensor::Extract::of(extents, &[axis], ir))
}

fn unrolled(count: Value, ir: &Ir) -> Option<i64> {
    count.constant(ir)?.as_i64().filter(|count| (0..=LONGEST_UNROLLED).contains(count))
}

/// The extent tensor of this rank with what `size` makes for each axis.
pub fn tabulate(ir: &mut Ir, rank: Value, size: &mut dyn FnMut(&mut Ir, Value) -> Value) -> Value {
    if let Some(rank) = unrolled(rank, ir) {
        let mut at = |axis| {
            let axis = index(ir, axis);
            size(ir, axis)
        };
        let sizes: Vec<Value> = (0..rank).map(&mut at).collect();
        return tensor::FromElements::new(sizes).result(shape::extent_tensor(Some(rank as usize))).value(ir);
    }
    let generate = tensor::Generate::new([rank]).result(shape::extent_tensor(None)).insert(ir);
    let body = ir.add_block(generate.body(ir), &[Type::index()]);
    ir.at(Place::End(body), |ir| tensor::Yield::new(size(ir, body.arg(ir, 0))).insert(ir));
    generate.result(ir)
}

/// Makes the next values from an axis and those so far.
pub type Step<'a> = dyn FnMut(&mut Ir, Value, &[Value]) -> Vec<Value> + 'a;

/// Carries values through `step` for each axis below `rank`.
pub fn fold(ir: &mut Ir, rank: Value, initial: &[Value], step: &mut Step) -> Vec<Value> {
    if let Some(rank) = unrolled(rank, ir) {
        return (0..rank).fold(initial.to_vec(), |carried, axis| {
            let axis = index(ir, axis);
            step(ir, axis, &carried)
        });
    }
    let (bounds, place) = ([index(ir, 0), rank, index(ir, 1)], ir.cursor().expect("a pattern has a cursor"));
    ir.at(place, |ir| scf::build_nest(ir, &[bounds], initial, |ir, _, axes, carried| step(ir, axes[0], carried)))
}

/// Whether `test` holds for each axis below `rank`.
pub fn all(ir: &mut Ir, rank: Value, test: &mut dyn FnMut(&mut Ir, Value) -> Value) -> Value {
    let holds = arith::Constant::bool(ir, true);
    fold(ir, rank, &[holds], &mut |ir, axis, so_far| {
        let holds = test(ir, axis);
        vec![insert_or_fold(ir, arith::AndI::new(so_far[0], holds))]
    })[0]
}

/// What `then` makes if `condition` holds, and else what `otherwise` does. Only one of them runs.
pub fn choose(ir: &mut Ir, condition: Value, ty: Type, [then, otherwise]: [&dyn Fn(&mut Ir) -> Value; 2]) -> Value {
    if let Some(holds) = condition.constant(ir).and_then(Attr::as_bool) {
        return if holds { then(ir) } else { otherwise(ir) };
    }
    let choice = scf::If::new(condition).result(ty).insert(ir);
    for (region, side) in [(choice.then_region(ir), then), (choice.else_region(ir), otherwise)] {
        let block = ir.add_block(region, &[]);
        ir.at(Place::End(block), |ir| scf::Yield::new([side(ir)]).insert(ir));
    }
    choice.result(ir)
}

/// Shapes that are aligned at their ends, and padded with 1 to the greatest rank.
pub struct Aligned {
    pub rank: Value,
    /// Each shape, and by how many axes it is padded.
    shapes: Vec<(Value, Value)>,
}

impl Aligned {
    pub fn new(ir: &mut Ir, shapes: &[Value]) -> Aligned {
        let ranks: Vec<Value> = shapes.iter().map(|&shape| rank(ir, shape)).collect();
        let greatest = ranks.iter().copied().reduce(|a, b| insert_or_fold(ir, arith::MaxUI::new(a, b)));
        let rank = greatest.unwrap_or_else(|| index(ir, 0));
        let paddings = ranks.into_iter().map(|own| insert_or_fold(ir, arith::SubI::new(rank, own)));
        Aligned { rank, shapes: shapes.iter().copied().zip(paddings).collect() }
    }

    /// The size of each shape along `axis`.
    pub fn sizes(&self, ir: &mut Ir, axis: Value) -> Vec<Value> {
        let size = |&(shape, padding): &(Value, Value)| {
            let own = |ir: &mut Ir| {
                let own_axis = insert_or_fold(ir, arith::SubI::new(axis, padding));
                extent(ir, shape, own_axis)
            };
            let is_padding = compare(ir, CmpIPredicate::Ult, axis, padding);
            choose(ir, is_padding, Type::index(), [&|ir| index(ir, 1), &own])
        };
        self.shapes.iter().map(size).collect()
    }
}

/// The last of `sizes` that is not 1, or else 1.
pub fn broadcast_size(ir: &mut Ir, sizes: &[Value]) -> Value {
    let one = index(ir, 1);
    let widen = |so_far, size| {
        let is_one = compare(ir, CmpIPredicate::Eq, size, one);
        insert_or_fold(ir, arith::Select::new(is_one, so_far, size))
    };
    sizes.iter().copied().reduce(widen).unwrap_or(one)
}
