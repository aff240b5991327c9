//! Lowers `tf.Einsum`: of one operand to a sum and a transpose, and of two to a batch matrix product between
//! transposes and reshapes. It stays if a rank is unknown, a label repeats within a tensor, or one of two operands has
//! a label to itself.

use relit_core_dialects::arith;
use relit_ir::compatible_dims;
use relit_ir::tensor::shape::{self, product, spelled};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, Term};
use relit_tensorflow_dialects::tf::{
    BatchMatMulV2, Concat, Einsum, EinsumLabel as Label, Gather, Sum, UnsortedSegmentProd, can_yield,
};

patterns! {
    pub static PATTERNS = [lower];
}

/// The labels and sizes of a tensor's dimensions.
struct Axes {
    labels: Vec<Label>,
    sizes: &'static [i64],
}

impl Axes {
    fn parse(text: &str, ty: Type) -> Option<Axes> {
        let sizes = ty.shape().filter(|sizes| !sizes.is_empty())?;
        Some(Axes { labels: Label::of_term(text, sizes.len())?, sizes })
    }

    fn has(&self, label: Label) -> bool {
        self.labels.contains(&label)
    }

    fn size(&self, label: Label) -> Option<i64> {
        Some(self.sizes[self.labels.iter().position(|&own| own == label)?])
    }

    fn those(&self, wanted: impl Fn(Label) -> bool) -> Vec<Label> {
        self.labels.iter().copied().filter(|&label| wanted(label)).collect()
    }
}

/// Where each of `wanted` is in `labels`.
fn positions(labels: &[Label], wanted: &[Label]) -> Vec<i64> {
    wanted.iter().filter_map(|label| labels.iter().position(|own| own == label)).map(|index| index as i64).collect()
}

/// As in TensorFlow, the lists that this pass makes are `arith.constant`s.
fn list<'a>(op: Site<'a, Einsum>, element: Type, values: &[i64]) -> Term<'a> {
    op.build(|ir| arith::Constant::vector(ir, element, values))
}

fn transposed<'a>(op: Site<'a, Einsum>, x: Term<'a>, from: &[Label], to: &[Label]) -> Term<'a> {
    if from == to { x } else { x.transpose_by(&positions(from, to), |order| list(op, Type::i32(), order)) }
}

fn lower(op: Site<Einsum>) -> Rewrite {
    let (inputs, output) = op.read(Einsum::equation).split_once("->")?;
    let output = Axes::parse(output, op.result_type())?;
    match (&op.all_operands()[..], inputs.split_once(',')) {
        (&[x], None) => sum_and_transpose(op, x, &Axes::parse(inputs, x.ty())?, &output),
        (&[x, y], Some((left, right))) => {
            Contraction::new(Axes::parse(left, x.ty())?, Axes::parse(right, y.ty())?, output)?.lower(op, x, y)
        }
        _ => None,
    }
}

fn sum_and_transpose<'a>(op: Site<'a, Einsum>, mut x: Term<'a>, input: &Axes, output: &Axes) -> Rewrite {
    let (kept, summed) = (input.those(|label| output.has(label)), input.those(|label| !output.has(label)));
    require(kept.len() == output.labels.len() && input.labels != output.labels)?;
    if !summed.is_empty() {
        require(can_yield::<Sum>(x.ty()))?;
        let shape: Vec<i64> = kept.iter().filter_map(|&label| input.size(label)).collect();
        x = x.sum(list(op, Type::i32(), &positions(&input.labels, &summed)), false, Some(&shape));
    }
    op.replace(transposed(op, x, &kept, &output.labels))
}

/// A shape in terms of labels: each dimension is the product of some.
type Groups = Vec<Vec<Label>>;

fn separate(labels: &[Label]) -> Groups {
    labels.iter().map(|&label| vec![label]).collect()
}

fn grouped_shape(groups: &Groups, axes: &Axes) -> Vec<i64> {
    groups.iter().map(|group| product(&Vec::from_iter(group.iter().filter_map(|&label| axes.size(label))))).collect()
}

/// Whether a constant can describe the shape to `tf.Reshape`.
fn can_spell(shape: &[i64]) -> bool {
    shape.iter().filter(|&&size| size == DYNAMIC).count() <= 1
}

/// An equation of two operands, with each label in its role in a batch matrix product.
struct Contraction {
    left: Axes,
    right: Axes,
    output: Axes,
    batch: Vec<Label>,
    rows: Vec<Label>,
    summed: Vec<Label>,
    columns: Vec<Label>,
}

impl Contraction {
    fn new(left: Axes, right: Axes, output: Axes) -> Option<Contraction> {
        let batch = left.those(|label| right.has(label) && output.has(label));
        let summed = left.those(|label| right.has(label) && !output.has(label));
        let (rows, columns) = (left.those(|label| !right.has(label)), right.those(|label| !left.has(label)));
        let is_product = rows.iter().chain(&columns).all(|&label| output.has(label))
            && batch.len() + rows.len() + columns.len() == output.labels.len()
            && summed
                .iter()
                .all(|&label| left.size(label).zip(right.size(label)).is_some_and(|(a, b)| compatible_dims(a, b)));
        is_product.then_some(Contraction { left, right, output, batch, rows, summed, columns })
    }

    /// Whether grouping the labels leaves a tensor's shape as it is. Labels of size 1 make no difference.
    fn keeps_shape(&self, groups: &Groups) -> bool {
        let is_unit = |label| match self.output.size(label) {
            Some(size) => size == 1,
            None => self.left.size(label) == Some(1) && self.right.size(label) == Some(1),
        };
        let without_units = |groups: &Groups| -> Groups {
            groups.iter().map(|group| group.iter().copied().filter(|&label| !is_unit(label)).collect()).collect()
        };
        without_units(groups) == without_units(&separate(&groups.concat()))
    }

    fn lower<'a>(&self, op: Site<'a, Einsum>, x: Term<'a>, y: Term<'a>) -> Rewrite {
        // With no batch, the right side is one matrix, and broadcasting lets the left keep its dimensions.
        let rows =
            if self.batch.is_empty() && !self.rows.is_empty() { separate(&self.rows) } else { vec![self.rows.clone()] };
        let (batch, summed, columns) = (separate(&self.batch), vec![self.summed.clone()], vec![self.columns.clone()]);
        let left = [&batch[..], &rows, &summed].concat();
        let right = [&batch[..], &summed, &columns].concat();
        let result = [&batch[..], &rows, &columns].concat();

        let (left_shape, right_shape) = (grouped_shape(&left, &self.left), grouped_shape(&right, &self.right));
        let mut shape = shape::broadcast(&left_shape[..batch.len()], &right_shape[..batch.len()])?;
        shape.extend(grouped_shape(&rows, &self.left).into_iter().chain(grouped_shape(&columns, &self.right)));
        let labels = result.concat();
        let ungrouped = grouped_shape(&separate(&labels), &self.output);
        let is_computed = |groups, shape| !self.keeps_shape(groups) && !can_spell(shape);
        // Computed shapes are for true contractions, and take the batch sizes from the left side.
        let computes_inputs = is_computed(&left, &left_shape) || is_computed(&right, &right_shape);
        let may_be_unit = |axis: usize| {
            left_shape[axis] == 1 || left_shape[axis] == DYNAMIC && matches!(self.batch[axis], Label::Implied(_))
        };
        let left_is_broadcast = (0..batch.len()).any(|axis| may_be_unit(axis) && right_shape[axis] != 1);
        let is_refused =
            computes_inputs && self.summed.is_empty() || is_computed(&result, &ungrouped) && left_is_broadcast;
        require(!is_refused && can_yield::<BatchMatMulV2>(x.ty()) && x.element() == y.element())?;

        let a = transposed(op, x, &self.left.labels, &left.concat());
        let b = transposed(op, y, &self.right.labels, &right.concat());
        let (a, b) = (self.grouped(op, a, &left, &left_shape), self.grouped(op, b, &right, &right_shape));
        let mut product = op.make(BatchMatMulV2::new(*a, *b).adj_x(false).adj_y(false).result(x.like(&shape)));
        if can_spell(&ungrouped) {
            product = product.reshape_by(list(op, Type::i64(), &spelled(&ungrouped)), &ungrouped);
        } else if !self.keeps_shape(&result) {
            product = product.reshape_by(self.product_sizes(op, x, y), &ungrouped);
        }
        op.replace(transposed(op, product, &labels, &self.output.labels))
    }

    /// Reshapes `x` so that it has a dimension for each group of its labels.
    fn grouped<'a>(&self, op: Site<'a, Einsum>, x: Term<'a>, groups: &Groups, shape: &[i64]) -> Term<'a> {
        if self.keeps_shape(groups) {
            return x;
        }
        if can_spell(shape) {
            return x.reshape_by(list(op, Type::i64(), &spelled(shape)), shape);
        }
        let segments: Vec<i64> = (0..).zip(groups).flat_map(|(index, group)| vec![index; group.len()]).collect();
        let rank = groups.len() as i64;
        let i32 = Type::i32();
        let sizes = UnsortedSegmentProd::new(*x.sizes(i32), *list(op, i32, &segments), *op.int(i32, rank));
        x.reshape_by(op.make(sizes.result(Type::tensor(&[rank], i32))), shape)
    }

    /// The sizes of the batch, row and column labels, read from the operands at run time.
    fn product_sizes<'a>(&self, op: Site<'a, Einsum>, x: Term<'a>, y: Term<'a>) -> Term<'a> {
        let gather = |sizes: Term<'a>, axes: &Axes, labels: &[Label]| {
            let gather = Gather::new(*sizes, *list(op, Type::i32(), &positions(&axes.labels, labels)));
            op.make(gather.validate_indices(true).result(sizes.like(&[labels.len() as i64])))
        };
        let (x_sizes, y_sizes) = (x.sizes(Type::i32()), y.sizes(Type::i32()));
        let leading = gather(x_sizes, &self.left, &[&self.batch[..], &self.rows].concat());
        let trailing = gather(y_sizes, &self.right, &self.columns);
        let ty = leading.like(&[self.output.labels.len() as i64]);
        op.make(Concat::new(*op.int(Type::i32(), 0), [*leading, *trailing]).result(ty))
    }
}
