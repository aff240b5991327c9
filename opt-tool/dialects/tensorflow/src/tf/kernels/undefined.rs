//! Kernels of ops that TensorFlow has but the dialect does not define. Nothing has verified their operands or attributes.

use relit_eval::{FromResult, IntoResults, Kernel, KernelsByName, Operands, Results, strings};
use relit_ir::{FromAttr, Ir, Name, Op};
use relit_numerics::conjugate;

use super::lists::{List, Partial};
use super::*;

pub const KERNELS: KernelsByName = KernelsByName(|name| {
    Some(match name {
        "StatelessIf" => &Kernel::Control(|op, ir, args, machine| Ok(control::branch(op, ir, args, machine)?.into())),
        "StatelessWhile" => {
            &Kernel::Control(|op, ir, args, machine| Ok(control::repeat(op, ir, args, machine)?.into()))
        }
        _ => return PLAIN.iter().find(|(own, _)| *own == name).map(|(_, kernel)| kernel),
    })
});

/// An op without a view.
struct Node<'a> {
    op: Op,
    ir: &'a Ir,
}

impl Node<'_> {
    fn attr<T: FromAttr>(&self, name: &str) -> Result<T> {
        self.op.read(self.ir, name).or_trap(format_args!("it has no valid `{name}`"))
    }

    fn flag(&self, name: &str) -> bool {
        self.op.read(self.ir, name) == Some(true)
    }

    fn result<T: FromResult>(&self, result: usize) -> Result<T> {
        T::from_result(self.op.results(self.ir).get(result..).unwrap_or_default(), self.ir)
    }

    fn resize(&self) -> Resize {
        Resize { align_corners: self.flag("align_corners"), half_pixel_centers: self.flag("half_pixel_centers") }
    }
}

/// Each entry has the op's name, a pattern for its operands, and an `Option` of its results.
macro_rules! plain_kernels {
    ($node:ident; $($name:literal $operands:pat => $results:expr,)*) => {
        &[$(($name, Kernel::Plain(|op: Op, ir: &Ir, args: &mut Operands| -> Result<Results> {
            #[allow(unused_variables)]
            let $node = Node { op, ir };
            let $operands = args.all() else { return None.or_trap("it has the wrong number of operands") };
            Ok($results.valid()?.into_results())
        }))),*]
    };
}

static PLAIN: &[(&str, Kernel)] = plain_kernels! { node;
    "AccumulateNV2" all @ [_, ..] => Some(lists::add(all.to_vec())?),
    "AssignAdd" [target, value] => Some(accumulate(target, BinaryOp::Add, value.tensor()?)?),
    "AssignSub" [target, value] => Some(accumulate(target, BinaryOp::Sub, value.tensor()?)?),
    "BesselI0" [x] => unscaled(Function::BesselI0e, x.tensor()?),
    "BesselI1" [x] => unscaled(Function::BesselI1e, x.tensor()?),
    "CropAndResize" [images, boxes, sources, size] => {
        let is_nearest = node.attr("method").ok() == Some("nearest");
        let outside = node.attr("extrapolation_value").unwrap_or(0.0);
        crop_and_resize(images.tensor()?, boxes.tensor()?, &sources.ints()?, &size.ints()?, is_nearest, outside)
    },
    "DenseBincount" [x, size, weights] => {
        (x.tensor()?.rank() < 2).or_unsupported("counts for each row")?;
        let counts = bincount(x.tensor()?, size.int()?, weights.tensor()?);
        if node.flag("binary_output") { counts.and_then(|it| it.cast(Element::Bool)?.cast(it.element())) } else { counts }
    },
    "Dilation2D" [x, filter] => {
        let how = Sliding::new(node.attr("strides")?, node.attr("padding")?, Channels::Last).dilated(node.attr("rates")?);
        how.dilation(x.tensor()?, filter.tensor()?)
    },
    "EuclideanNorm" [x, along] => euclidean_norm(x.tensor()?, along.ints()?, node.flag("keep_dims")),
    "HistogramFixedWidth" [x, range, bins] => histogram(x.tensor()?, range.tensor()?, bins.int()?, node.result(0)?),
    "InTopK" [predictions, targets] => in_top_k(predictions.tensor()?, targets.ints()?, node.attr("k")?),
    "InplaceSub" [x, rows, values] => scatter_rows(x.tensor()?, rows.tensor()?, values.tensor()?, Some(BinaryOp::Sub)),
    "InvGrad" [y, dy] => formula([y.tensor()?, dy.tensor()?], |[y, dy]| -dy * y * y),
    "LogMatrixDeterminant" [x] => log_determinant(x.tensor()?),
    "MatrixDeterminant" [x] => determinant(x.tensor()?),
    "MatrixDiagPart" [x] => Band::MAIN.take(x.tensor()?, None),
    "MatrixDiagPartV2" [x, range, padding] => Band::new(range.ints()?, crate::tf::DiagonalAlignment::LeftLeft)?.take(x.tensor()?, Some(padding.scalar()?)),
    "NthElement" [x, n] => nth_element(x.tensor()?, n.int()?, node.flag("reverse")),
    "ResizeArea" [x, size] => node.resize().area(x.tensor()?, size.ints()?),
    "ResizeBicubic" [x, size] => node.resize().bicubic(x.tensor()?, size.ints()?),
    "StringToNumber" [texts] => Some(parse_numbers(texts.tensor()?, node.result(0)?)?),
    "TensorListConcat" [list] => Some(list.downcast::<List>()?.joined(Partial(None), Vec::new(), node.result(0)?)?),
    "TensorListScatter" [rows, indices, shape] => Some(List::reserved(Partial::of(shape)?, 0)?.scattered(rows.tensor()?, indices.ints()?)?),
    "TensorListScatterV2" [rows, indices, shape, count] => {
        Some(List::reserved(Partial::of(shape)?, count.int()?.max(0))?.scattered(rows.tensor()?, indices.ints()?)?)
    },
    "TensorListSplit" [joined, _, lengths] => {
        split_sizes(joined.tensor()?, lengths.ints()?, 0).map(|items| List::optional(items.into_iter().map(Datum::from).collect()))
    },
    "TopK" [x] => top_k(x.tensor()?, node.attr("k")?, Element::I32).1,
    "UniqueWithCounts" [x] => unique_with_counts(x.tensor()?, node.result(1)?),
    "UnravelIndex" [positions, sizes] => unravel(positions.tensor()?, &sizes.ints()?),
};

fn accumulate(target: &Datum, op: BinaryOp, value: &Tensor) -> Result<Datum> {
    variables::update(target.variable()?, |old| Ok(old.binary(op, value))).map(|()| target.clone())
}

fn euclidean_norm(x: &Tensor, along: Vec<i64>, keep_dims: bool) -> Output {
    let squares = reduce(&x.binary(BinaryOp::Mul, &conjugate(x)?)?, BinaryOp::Add, along, keep_dims)?;
    squares.cast(Element::F64)?.unary(UnaryOp::Sqrt)?.cast(x.element())
}

/// A Bessel function, from the one that is scaled by `exp(-|x|)`.
fn unscaled(scaled: Function, x: &Tensor) -> Output {
    formula([x, &scaled.apply(&x.cast(Element::F64)?)?], |[x, scaled]| scaled * x.abs().exp())
}

/// Values beyond the range count in the outermost bins.
fn histogram(x: &Tensor, range: &Tensor, bins: i64, element: Element) -> Output {
    let &[low, high] = &range.values::<f64>()?[..] else { return None };
    require(low < high && !x.has_nan())?;
    let bin = |value: f64| ((value - low) / ((high - low) / bins as f64)).min((bins - 1) as f64).max(0.0);
    bincount(&x.cast(Element::F64)?.map_f64(&bin)?.cast(Element::I64)?, bins, &zeros(vec![0], element)?)
}

fn nth_element(x: &Tensor, n: i64, is_descending: bool) -> Output {
    let [sorted, _] = relit_numerics::top_k(x, n.checked_add(1)?, is_descending).filter(|_| !x.has_nan())?;
    gather(&sorted, &Tensor::scalar(&Element::I64.of_i64(n))?, -1, 0)
}

fn log_determinant(x: &Tensor) -> Outputs<2> {
    let [sign, logarithm] = relit_numerics::determinant(x)?;
    Some([sign.cast(x.element())?, logarithm.cast(x.element())?])
}

fn unique_with_counts(x: &Tensor, index: Element) -> Outputs<3> {
    let [values, places] = unique(x, Vec::new(), index)?;
    let counts = unsorted_segments(&fill_like(&places, 1)?, &places, values.len() as i64, BinaryOp::Add)?;
    Some([values, places, counts])
}

/// The index in a tensor of `sizes` of each position, along a new first dimension.
fn unravel(positions: &Tensor, sizes: &[i64]) -> Output {
    let count = shape::element_count(sizes)? as i64;
    let along = |(&size, stride): (&i64, i64)| {
        let index = |at: &Scalar| Some(at.to_i64().filter(|at| (0..count).contains(at))? / stride % size);
        positions.map(positions.element(), |at| Some(positions.element().of_i64(index(at)?)))
    };
    pack(sizes.iter().zip(shape::strides(sizes)).map(along).collect::<Option<_>>()?, 0)
}

fn parse_numbers(texts: &Tensor, element: Element) -> Result<Tensor<'static>> {
    let parse = |text: &Name| match element {
        _ if !text.bytes().all(|byte| byte.is_ascii_digit() || b"-.e".contains(&byte)) => None,
        Element::F32 => Some(element.of_f64(text.parse::<f32>().ok()?.into())),
        Element::I32 => Some(element.of_i64(text.parse::<i32>().ok()?.into())),
        Element::I64 => Some(element.of_i64(text.parse().ok()?)),
        _ => None,
    };
    let numbers = Tensor::from_scalars(texts.shape(), element, strings::of(texts).valid()?.iter().map(parse));
    numbers.or_unsupported("numbers that are not plain decimals")
}
