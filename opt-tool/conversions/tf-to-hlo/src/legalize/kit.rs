//! The steps that the rules share, on ranked tensors.

use relit_core_dialects::{shape, tensor};
use relit_hlo::broadcast::{last_axes, shape_of};
pub use relit_hlo::stablehlo::{self as hlo, ComparisonDirection as Direction, Math, Site, Term};
use relit_hlo::types::other_axes;
use relit_hlo::{chlo, translate};
use relit_ir::OpDef;
pub use relit_ir::tensor::BinaryOp;
use relit_ir::tensor::Tensor;
pub use relit_rewrite::formula::values;
pub use relit_rewrite::prelude::*;
pub use relit_tensorflow_dialects::tf;

/// Replaces the op. A result that is known better or worse than before is cast to the type that its users expect.
pub fn finish<V: View>(op: Site<V>, results: &[Term]) -> Rewrite {
    op.edit(|op, ir| {
        let mut results = values(results);
        for (new, old) in results.iter_mut().zip(op.op().results(ir).to_vec()) {
            if new.ty(ir) != old.ty(ir) && !old.is_unused(ir) {
                *new = tensor::Cast::new(*new).result(old.ty(ir)).value(ir);
            }
        }
        ir.replace(op, results)
    })
}

/// An op of `chlo` on two operands, which says along which axes the one of lower rank goes.
pub fn broadcasting(kind: &'static OpDef, a: Value, b: Value, ir: &Ir) -> NewOp {
    let ranks = a.ty(ir).rank().zip(b.ty(ir).rank()).filter(|(a, b)| a != b);
    let axes = ranks.map(|(a, b)| Attr::i64_array(&last_axes(a.min(b), a.max(b))));
    NewOp::new(kind).operands([a, b]).optional_attr("broadcast_dimensions", axes)
}

pub fn comparing(new: NewOp, direction: Direction) -> NewOp {
    new.optional_attr("comparison_direction", translate(direction.into(), &chlo::DIALECT))
}

/// Gives `region` a block on scalars of these elements, which returns what `compute` makes of them.
pub fn fill_body(region: Region, elements: &[Type], ir: &mut Ir, compute: impl FnOnce(&[Value], &mut Ir) -> Value) {
    let types: Vec<_> = elements.iter().map(|&element| Type::tensor(&[], element)).collect();
    let body = ir.add_block(region, &types);
    let arguments = body.args(ir).to_vec();
    ir.at(Place::End(body), |ir| {
        let result = compute(&arguments, ir);
        hlo::Return::new([result]).insert(ir);
    });
}

/// A body that combines two scalars. Without an operator it takes the second.
pub fn combiner(operator: Option<BinaryOp>, element: Type, ir: &mut Ir) -> Region {
    let region = ir.new_region();
    fill_body(region, &[element; 2], ir, |pair, ir| {
        let kind = match operator {
            None => return pair[1],
            Some(BinaryOp::Add) => hlo::Add::DEF,
            Some(BinaryOp::Sub) => hlo::Subtract::DEF,
            Some(BinaryOp::Mul) => hlo::Multiply::DEF,
            Some(BinaryOp::Max) => hlo::Maximum::DEF,
            Some(BinaryOp::Min) => hlo::Minimum::DEF,
            Some(BinaryOp::And) => hlo::And::DEF,
            Some(BinaryOp::Or) => hlo::Or::DEF,
            Some(_) => unreachable!("no rule combines with another operator"),
        };
        NewOp::new(kind).operands(pair).result(pair[0].ty(ir)).value(ir)
    });
    region
}

pub fn compare(a: Value, direction: Direction, b: Value) -> impl Build {
    hlo::Compare::new(a, b).comparison_direction(direction).compare_type(hlo::ComparisonType::Notype)
}

pub fn concat<'a>(parts: &[Term<'a>], axis: usize) -> Term<'a> {
    match parts {
        [only] => *only,
        _ => parts[0].site().make(hlo::Concatenate::new(values(parts)).dimension(axis as i64)),
    }
}

pub fn iota<'a, V: View>(op: Site<'a, V>, shape: &[i64], element: Type, axis: usize) -> Term<'a> {
    op.make(hlo::Iota::new().iota_dimension(axis as i64).result(Type::tensor(shape, element)))
}

/// For both operands of a product.
pub fn default_precision() -> Attr {
    Attr::array([hlo::Precision::Default; 2])
}

/// A real scalar.
pub fn number(element: Type, value: f64) -> Dense {
    let ty = Type::tensor(&[], element);
    if element.is_float() { Dense::from_f64s(ty, [value]) } else { Dense::from_i64s(ty, [value as i64]) }
}

/// The low and high padding of each axis, as an attribute.
pub fn padding(sides: impl ExactSizeIterator<Item = [i64; 2]>) -> Dense {
    Dense::from_i64s(Type::tensor(&[sides.len() as i64, 2], Type::i64()), sides.flatten().collect::<Vec<_>>())
}

pub trait Steps<'a>: Math<'a> {
    fn dims(self) -> &'static [i64] {
        self.term().shape().expect("rules see only ranked tensors")
    }

    fn rank(self) -> usize {
        self.dims().len()
    }

    fn static_dims(self) -> Option<&'static [i64]> {
        self.term().ty().static_shape()
    }

    /// The one number of a constant.
    fn int(self) -> Option<i64> {
        <[i64; 1]>::try_from(self.term().ints()?).ok().map(|[number]| number)
    }

    /// A new constant if it is one. XLA's kernels share none with the rest of a function.
    fn copied(self) -> Term<'a> {
        let x = self.term();
        x.site().read(|_, ir| x.dense(ir)).map_or(x, |value| x.site().constant(value))
    }

    /// One of its axes, which may be counted from the end.
    fn axis(self, axis: i64) -> Option<usize> {
        relit_ir::tensor::shape::axis(axis, self.rank())
    }

    /// An op of `chlo` that broadcasts.
    fn with<K: OpKind>(self, other: Term<'a>) -> Term<'a> {
        other.site().build(|ir| broadcasting(K::DEF, *self.term(), *other, ir).value(ir))
    }

    /// The same with a scalar, for which no axes need be named.
    fn with_scalar<K: OpKind>(self, scalar: Term<'a>) -> Term<'a> {
        scalar.site().make(NewOp::new(K::DEF).operands([*self.term(), *scalar]))
    }

    /// A comparison that broadcasts.
    fn against(self, direction: Direction, other: Term<'a>) -> Term<'a> {
        let kind = chlo::BroadcastCompare::DEF;
        other.site().build(|ir| comparing(broadcasting(kind, *self.term(), *other, ir), direction).value(ir))
    }

    /// A comparison with a tensor of the same shape.
    fn is(self, direction: Direction, other: Term<'a>) -> Term<'a> {
        other.site().make(compare(*self.term(), direction, *other))
    }

    /// In `f32` if it is a narrower float, whose sums would lose too much.
    fn widened(self) -> Term<'a> {
        let x = self.term();
        x.cast(if x.element().is_float() && x.element().bit_width() < Some(32) { Type::f32() } else { x.element() })
    }

    /// The scalar of its elements that `operator` ignores.
    fn identity(self, operator: BinaryOp) -> Term<'a> {
        let x = self.term();
        if operator == BinaryOp::Add {
            return x.scalar(-0.0);
        }
        let scalar = || Tensor::scalar(&operator.identity(x.element().as_element()?)?);
        x.site().constant(scalar().and_then(|scalar| Dense::from_tensor(scalar, x.like(&[]))).expect("it has one"))
    }

    fn reduce(self, operator: BinaryOp, axes: &[i64]) -> Term<'a> {
        self.reduce_from(self.identity(operator), operator, axes)
    }

    fn reduce_from(self, start: Term<'a>, operator: BinaryOp, axes: &[i64]) -> Term<'a> {
        let x = self.term();
        let kept: Vec<_> = other_axes(x.rank(), &[axes]).iter().map(|&axis| x.dims()[axis as usize]).collect();
        let (ty, element) = (x.like(&kept), x.element());
        let body = x.site().edit(|_, ir| combiner(Some(operator), element, ir));
        x.site().make(hlo::Reduce::new([*x], [*start]).dimensions(axes).regions([body]).result(ty))
    }

    fn transpose(self, order: &[i64]) -> Term<'a> {
        self.term().site().make(hlo::Transpose::new(*self.term()).permutation(order))
    }

    fn reverse(self, axes: &[i64]) -> Term<'a> {
        self.term().unary(|x| hlo::Reverse::new(x).dimensions(axes))
    }

    /// With new leading axes of these sizes.
    fn repeat(self, sizes: &[i64]) -> Term<'a> {
        self.term().site().make(hlo::Broadcast::new(*self.term()).broadcast_sizes(sizes))
    }

    /// Broadcast to a static shape, in which its own axes are `axes`.
    fn spread(self, shape: &[i64], axes: &[i64]) -> Term<'a> {
        let x = self.term();
        x.site().make(hlo::BroadcastInDim::new(*x).broadcast_dimensions(axes).result(x.like(shape)))
    }

    /// A scalar, broadcast to the static shape of `like`.
    fn over(self, like: Term<'a>) -> Term<'a> {
        if like.rank() == 0 { self.term() } else { self.spread(like.dims(), &[]) }
    }

    /// Broadcast to `shape`, which at run time is `sizes`.
    fn spread_by(self, sizes: Term<'a>, shape: &[i64], axes: &[i64]) -> Term<'a> {
        let x = self.term();
        x.site().make(hlo::DynamicBroadcastInDim::new(*x, *sizes).broadcast_dimensions(axes).result(x.like(shape)))
    }

    /// A vector, broadcast along one axis of `like`.
    fn along(self, like: Term<'a>, axis: usize) -> Term<'a> {
        self.spread_by(like.shape_of().extents(like.rank()), like.dims(), &[axis as i64])
    }

    fn shape_of(self) -> Term<'a> {
        self.term().site().build(|ir| shape_of(ir, *self.term()))
    }

    /// A shape of this rank as a tensor.
    fn extents(self, rank: usize) -> Term<'a> {
        let ty = Type::tensor(&[rank as i64], Type::index());
        self.term().site().make(shape::ToExtentTensor::new(*self.term()).result(ty))
    }

    /// The size of an axis, as a vector of one `i32`.
    fn size(self, axis: usize) -> Term<'a> {
        let x = self.term();
        match x.dims()[axis] {
            DYNAMIC => x.site().make(hlo::GetDimensionSize::new(*x).dimension(axis as i64)).reshape(&[1]),
            size => x.site().indices(&[size]),
        }
    }

    /// Adds and drops axes of size 1. Each new axis is the old one that it names, or is added.
    fn with_axes(self, sources: &[Option<usize>]) -> Term<'a> {
        let x = self.term();
        let shape: Vec<_> = sources.iter().map(|source| source.map_or(1, |axis| x.dims()[axis])).collect();
        if !shape.contains(&DYNAMIC) {
            return x.reshape(&shape);
        }
        let size = |source: &Option<usize>| source.map_or_else(|| x.site().indices(&[1]), |axis| x.size(axis));
        let sizes = concat(&sources.iter().map(size).collect::<Vec<_>>(), 0);
        x.site().make(hlo::DynamicReshape::new(*x, *sizes).result(x.like(&shape)))
    }

    fn with_new_axis(self, axis: usize) -> Term<'a> {
        let mut sources: Vec<_> = (0..self.rank()).map(Some).collect();
        sources.insert(axis, None);
        self.with_axes(&sources)
    }

    /// A limit is `DYNAMIC` to take all of a dynamic axis.
    fn slice(self, starts: &[i64], limits: &[i64], strides: &[i64]) -> Term<'a> {
        let (x, site) = (self.term(), self.term().site());
        if !limits.contains(&DYNAMIC) {
            return site.make(hlo::Slice::new(*x).start_indices(starts).limit_indices(limits).strides(strides));
        }
        let each = |of: &dyn Fn(usize) -> i64| (0..x.rank()).map(of).collect::<Vec<_>>();
        let count = |at: usize| (limits[at] - starts[at] + strides[at] - 1) / strides[at];
        let shape = each(&|at| if limits[at] == DYNAMIC { DYNAMIC } else { count(at) });
        let limit = |at: usize| if limits[at] == DYNAMIC { x.size(at) } else { site.indices(&limits[at..=at]) };
        let limits = concat(&(0..x.rank()).map(limit).collect::<Vec<_>>(), 0);
        let slice = hlo::RealDynamicSlice::new(*x, *site.indices(starts), *limits, *site.indices(strides));
        site.make(slice.result(x.like(&shape)))
    }

    fn slice_along(self, axis: usize, start: i64, limit: i64) -> Term<'a> {
        let (mut starts, mut limits) = (vec![0; self.rank()], self.dims().to_vec());
        (starts[axis], limits[axis]) = (start, limit);
        self.slice(&starts, &limits, &vec![1; self.rank()])
    }

    /// One entry of a vector, as a scalar.
    fn entry(self, at: usize) -> Term<'a> {
        self.slice_along(0, at as i64, at as i64 + 1).reshape(&[])
    }

    fn pad(self, value: Term<'a>, low: &[i64], high: &[i64]) -> Term<'a> {
        let pad = hlo::Pad::new(*self.term(), *value).edge_padding_low(low).edge_padding_high(high);
        value.site().make(pad.interior_padding(&vec![0; low.len()]))
    }
}

impl<'a> Steps<'a> for Term<'a> {}

/// A region on values of these types, which returns what `compute` makes of them.
pub fn region<'a>(op: Site<'a>, types: &[Type], compute: impl FnOnce(&[Term<'a>]) -> Vec<Term<'a>>) -> Region {
    let (region, arguments, outside) = op.edit(|_, ir| {
        let (region, outside) = (ir.new_region(), ir.cursor().expect("a pattern has a cursor"));
        let body = ir.add_block(region, types);
        ir.set_cursor(Place::End(body));
        (region, body.args(ir).to_vec(), outside)
    });
    let results = values(&compute(&Vec::from_iter(arguments.into_iter().map(|argument| op.term(argument)))));
    op.edit(|_, ir| {
        hlo::Return::new(results).insert(ir);
        ir.set_cursor(outside);
    });
    region
}

/// Applies `step` to the state for as long as `goes_on` holds of it.
pub fn looped<'a, const N: usize>(
    state: [Term<'a>; N],
    goes_on: impl FnOnce([Term<'a>; N]) -> Term<'a>,
    step: impl FnOnce([Term<'a>; N]) -> [Term<'a>; N],
) -> [Term<'a>; N] {
    let (op, types) = (state[0].site(), state.map(Term::ty));
    let all = |terms: &[Term<'a>]| std::array::from_fn(|at| terms[at]);
    let regions = [region(op, &types, |it| vec![goes_on(all(it))]), region(op, &types, |it| step(all(it)).to_vec())];
    all(&op.make_all(hlo::While::new(values(&state)).regions(regions).results(types)))
}

/// Sorts `keys` stably along an axis by `is_before`, and gives the position that each had.
pub fn sorted<'a>(keys: Term<'a>, axis: usize, is_before: fn(Term<'a>, Term<'a>) -> Term<'a>) -> [Term<'a>; 2] {
    let (op, positions) = (keys.site(), iota(keys.site(), keys.dims(), Type::i32(), axis));
    let types = [keys, keys, positions, positions].map(|x| x.like(&[]));
    let comparator = region(op, &types, |pairs| vec![is_before(pairs[0], pairs[1])]);
    let sort = hlo::Sort::new([*keys, *positions]).dimension(axis as i64).is_stable(true).regions([comparator]);
    let results = op.make_all(sort.results([keys.ty(), positions.ty()]));
    [results[0], results[1]]
}
