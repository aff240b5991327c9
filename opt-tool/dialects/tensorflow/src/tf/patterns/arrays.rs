//! Ops on shapes, layouts and handles that can be done more simply.

use relit_ir::tensor::shape::broadcast;

use super::*;

relit_ir::include_rules!("tf/patterns/arrays");

/// A bitcast to the same type changes nothing, and two in a row are one, unless three widths give another shape.
pub fn needless_bitcast(op: Bitcast, ir: &mut Ir) -> Rewrite {
    let input = op.input(ir);
    match ir.producer::<Bitcast>(input) {
        Some(inner) => {
            let size = |value: Value| Some(value.ty(ir).element().as_element()?.size());
            let [first, middle, last] = [size(inner.input(ir))?, size(input)?, size(op.result(ir))?];
            require(first == middle || middle == last || first == last)?;
            Bitcast::new(inner.input(ir)).heir_of(op, ir).replace(op, ir)
        }
        None if input.ty(ir) == op.result_type(ir) => ir.replace(op, [input]),
        None => None,
    }
}

/// The shapes of one tensor are a `tf.Shape`.
pub fn single_shape(op: ShapeN, ir: &mut Ir) -> Rewrite {
    let [input] = *op.input(ir) else { return None };
    Shape::new(input).replace(op, ir)
}

/// The static shapes become constants, and the op keeps the others.
pub fn static_shapes(op: ShapeN, ir: &mut Ir) -> Rewrite {
    let pairs = op.input(ir).iter().copied().zip(op.results(ir).iter().copied());
    let (known, unknown): (Vec<_>, Vec<_>) = pairs.partition(|(input, _)| input.ty(ir).has_static_shape());
    let element = known.first().map(|(_, result)| result.ty(ir).element()).filter(|element| element.is_integer())?;
    for (input, result) in known {
        let dims = Dense::int_vector(element, input.ty(ir).shape().unwrap_or_default());
        let dims = Const::of(dims).result(result.ty(ir)).value(ir);
        ir.replace_all_uses(result, dims);
    }
    if !unknown.is_empty() {
        let (inputs, results): (Vec<Value>, Vec<Value>) = unknown.into_iter().unzip();
        let rest = ShapeN::new(inputs).results(ir.types_of(&results)).insert(ir);
        results
            .into_iter()
            .enumerate()
            .for_each(|(index, result)| ir.replace_all_uses(result, rest.results(ir)[index]));
    }
    ir.erase(op)
}

/// A user that broadcasts needs no tile that only repeats dimensions of size 1, if its result keeps its shape.
pub fn tile_before_broadcast(op: Tile, ir: &mut Ir) -> Rewrite {
    let (input, tiled) = (op.input(ir), op.output(ir));
    let (shape, multiples) = (input.ty(ir).static_shape()?, op.multiples(ir).ints(ir)?);
    require(shape.iter().zip(multiples).all(|(&size, times)| size == 1 || times == 1))?;
    let can_do_without = |user: &Op| {
        let mut shapes =
            user.operands(ir).iter().map(|&it| if it == tiled { Some(shape) } else { it.ty(ir).static_shape() });
        let whole = shapes.try_fold(Vec::new(), |whole, next| broadcast(&whole, next?));
        user.has(ir, Flags::BROADCASTS) && whole.is_some() && whole.as_deref() == user.result_type(ir).shape()
    };
    let users: Set<Op> = tiled.users(ir).filter(can_do_without).collect();
    (!users.is_empty()).then(|| ir.replace_uses_if(tiled, input, |operand, ir| users.contains(&operand.user(ir))))
}
