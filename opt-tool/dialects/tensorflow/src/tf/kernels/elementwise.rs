//! Ops that work on each element by itself.

use relit_ir::tensor::{BinaryOp, Predicate, Scalar, UnaryOp};

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("AddN", [first, rest @ ..]) => rest.iter().try_fold(first.borrowed().into_owned(), |sum, term| {
            sum.binary(BinaryOp::Add, term).filter(|_| term.shape() == first.shape())
        }),
        ("ClipByValue", [x, low, high]) => x.binary(BinaryOp::Min, high)?.binary(BinaryOp::Max, low),
        ("SelectV2", [condition, a, b]) => condition.select(a, b),
        ("Select", [condition, a, b]) if a.shape() == b.shape() => {
            let mut leading = condition.shape().to_vec();
            leading.resize(a.rank(), 1);
            condition.borrowed().reshape(&leading)?.select(a, b)
        }
        (_, [x]) => unary(node, x),
        (_, [x, y]) => binary(node, x, y),
        _ => None,
    }
}

fn unary(node: Node, x: &Tensor) -> Output {
    use UnaryOp::*;
    let is_int = matches!(x.element(), Element::Int { .. });
    let on_host = |function: fn(f64) -> f64| {
        x.map(x.element(), |value| Some(x.element().of_f64(function(value.as_float()?.to_f64()))))
    };
    let test = |holds: fn(f64) -> bool| x.map(Element::Bool, |value| Some(holds(value.to_f64()).into()));
    x.unary(match node.name {
        "Abs" | "ComplexAbs" => Abs,
        "Ceil" => Ceil,
        "Cos" => Cos,
        "Exp" if x.element().is_complex() => {
            let (radius, angle) = (x.unary(Real)?.unary(Exp)?, x.unary(Imag)?);
            let part = |of_angle| radius.binary(BinaryOp::Mul, &angle.unary(of_angle)?);
            return complex(&part(Cos)?, &part(Sin)?, x.element()).filter(|_| radius.all(|it| it.to_f64().is_finite()));
        }
        "Exp" => Exp,
        "Expm1" => Expm1,
        "Floor" => Floor,
        "Imag" => Imag,
        "Invert" | "LogicalNot" => Not,
        "IsFinite" => IsFinite,
        "Log" => Log,
        "Log1p" => Log1p,
        "Neg" => Neg,
        "Real" => Real,
        "Round" if is_int => return reshaped(x, x.shape()),
        "Rint" | "Round" => RoundTiesToEven,
        "Rsqrt" => Rsqrt,
        "Sigmoid" => Logistic,
        "Sign" => Sign,
        "Sin" => Sin,
        "Sqrt" => Sqrt,
        "Square" => Square,
        "Tanh" => Tanh,
        "Acos" => return on_host(f64::acos),
        "Acosh" => return on_host(f64::acosh),
        "Asin" => return on_host(f64::asin),
        "Asinh" => return on_host(f64::asinh),
        "Atan" => return on_host(f64::atan),
        "Atanh" => return on_host(f64::atanh),
        "Cosh" => return on_host(f64::cosh),
        "Sinh" => return on_host(f64::sinh),
        "Tan" => return on_host(f64::tan),
        "Elu" => return on_host(|x| if x < 0.0 { x.exp_m1() } else { x }),
        "Softplus" => return on_host(|x| x.max(0.0) + (-x.abs()).exp().ln_1p()),
        "Softsign" => return x.binary(BinaryOp::Div, &x.unary(Abs)?.binary(BinaryOp::Add, &number(x, 1.0)?)?),
        "IsInf" => return test(f64::is_infinite),
        "IsNan" => return test(f64::is_nan),
        "Cast" => return cast(node, x),
        "Conj" => return complex(&x.unary(Real)?, &x.unary(Imag)?.unary(Neg)?, x.element()),
        "Inv" | "Reciprocal" if !is_int => return number(x, 1.0)?.binary(BinaryOp::Div, x),
        "Relu" => return x.binary(BinaryOp::Max, &number(x, 0.0)?),
        "Relu6" => return x.binary(BinaryOp::Max, &number(x, 0.0)?)?.binary(BinaryOp::Min, &number(x, 6.0)?),
        "LeakyRelu" => {
            let scaled = x.binary(BinaryOp::Mul, &number(x, node.attr("alpha")?)?)?;
            return x.compare(Predicate::Lt, &number(x, 0.0)?)?.select(&scaled, x);
        }
        _ => return None,
    })
}

/// `Truncate` matters only where a float loses precision; that kind of rounding is not done here.
fn cast(node: Node, x: &Tensor) -> Output {
    let (from, to) = (x.element(), node.element()?);
    let rounds =
        matches!((from.part(), to.part()), (Element::Float(from), Element::Float(to)) if to.width() <= from.width());
    x.cast(to).filter(|_| !(rounds && from != to && node.flag("Truncate")))
}

fn complex(real: &Tensor, imaginary: &Tensor, element: Element) -> Output {
    real.zip(imaginary, element, |real, imaginary| Some(Scalar::complex(real.clone(), imaginary.clone())))
}

fn binary(node: Node, x: &Tensor, y: &Tensor) -> Output {
    use BinaryOp::*;
    let zero_if = |operand: &Tensor, result: Output| {
        let zero = number(x, 0.0)?;
        operand.compare(Predicate::Eq, &zero)?.select(&zero, &result?)
    };
    let op = match node.name {
        "Add" | "AddV2" => Add,
        "Atan2" => Atan2,
        "BitwiseAnd" | "LogicalAnd" => And,
        "BitwiseOr" | "LogicalOr" => Or,
        "BitwiseXor" => Xor,
        "RealDiv" if matches!(x.element(), Element::Int { .. }) => return None,
        "Div" | "RealDiv" => Div,
        "FloorDiv" => FloorDiv,
        "FloorMod" => FloorMod,
        "LeftShift" => ShiftLeft,
        "Maximum" => Max,
        "Minimum" => Min,
        "Mod" | "TruncateMod" => Rem,
        "Mul" => Mul,
        "Pow" => Pow,
        "RightShift" if matches!(x.element(), Element::Int { signed: true, .. }) => ShiftRightArithmetic,
        "RightShift" => ShiftRightLogical,
        "Sub" => Sub,
        "TruncateDiv" if matches!(x.element(), Element::Int { .. }) => Div,
        "TruncateDiv" => {
            let quotient = x.binary(Div, y)?;
            return quotient
                .map(x.element(), |it| Some(it.as_float()?.round_to_integral(relit_ir::Rounding::TowardZero).into()));
        }
        "ApproximateEqual" => {
            return x.binary(Sub, y)?.unary(UnaryOp::Abs)?.compare(Predicate::Lt, &number(x, node.attr("tolerance")?)?);
        }
        "Complex" => return complex(x, y, node.element()?),
        "DivNoNan" => return zero_if(y, x.binary(Div, y)),
        "MulNoNan" => return zero_if(y, x.binary(Mul, y)),
        "Xdivy" => return zero_if(x, x.binary(Div, y)),
        "Xlogy" => return zero_if(x, x.binary(Mul, &y.unary(UnaryOp::Log)?)),
        "Xlog1py" => return zero_if(x, x.binary(Mul, &y.unary(UnaryOp::Log1p)?)),
        "SquaredDifference" if !x.element().is_complex() => return x.binary(Sub, y)?.unary(UnaryOp::Square),
        _ => return compare(node, x, y),
    };
    x.binary(op, y)
}

fn compare(node: Node, x: &Tensor, y: &Tensor) -> Output {
    let predicate = match node.name {
        "Equal" => Predicate::Eq,
        "NotEqual" => Predicate::Ne,
        "Less" => Predicate::Lt,
        "LessEqual" => Predicate::Le,
        "Greater" => Predicate::Gt,
        "GreaterEqual" => Predicate::Ge,
        _ => return None,
    };
    if node.attr("incompatible_shape_error") == Some(false) && shape::broadcast(x.shape(), y.shape()).is_none() {
        return Tensor::scalar(&(predicate == Predicate::Ne).into());
    }
    x.compare(predicate, y)
}
